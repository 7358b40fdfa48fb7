"""Pages, their links and their pictures, in a campaign."""

import json
from io import BytesIO

import pytest
from PIL import Image

from gmkit import Campaign, GmkitError, hominid
from gmkit.campaign import problems_in
from gmkit.campaign.players import players_view
from gmkit.page import Link


def outside(campaign, file, content):
    path = campaign.folder / "pages" / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def a_photo(size=(4000, 3000), kind="JPEG"):
    """Red on the left as it is stored, with a note that it was taken on its side, and where."""
    picture, exif, data = Image.new("RGB", size, "blue"), Image.Exif(), BytesIO()
    picture.paste("red", (0, 0, size[0] // 2, size[1]))
    exif.update({0x0112: 6, 0x010E: "my secret garden"})
    picture.save(data, kind, exif=exif)
    return data.getvalue()


@pytest.fixture
def ug(campaign):
    return campaign.people.stranger("Ug", seed=1)


def test_a_page_is_a_file_and_each_change_can_be_undone(campaign):
    path = campaign.folder / "pages" / "The ford.md"
    campaign.pages.write("The ford", "Mist")
    campaign.pages.write("the FORD", "Rain")
    assert path.read_text() == "Rain"
    campaign.pages.delete("The ford")
    assert not path.exists()
    assert [campaign.undo() and campaign.pages["The ford"].text for _ in range(2)] == ["Rain", "Mist"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_any_editor_shows_at_once(campaign, encoding):
    assert campaign.pages.names == []
    outside(campaign, "Ford.md", "## Gué\r\n> “Brume”\r\n".encode(encoding))
    assert campaign.adventures.scene("Ford", "Gué").read_aloud == "“Brume”"


def test_a_vault_keeps_its_folders_and_aliases(campaign):
    outside(campaign, "Ug.md", "top")
    outside(campaign, "People/Ug.md", "---\naliases: [The boy]\n---\nnested")
    outside(campaign, ".obsidian/workspace.md", "x")
    outside(campaign, "Story.md", "[[the boy]]")
    assert sorted(campaign.pages.names) == ["People/Ug", "Story", "Ug"]
    assert campaign.pages["Ug"].text == "top" and campaign.pages["The boy"].file == "People/Ug.md"
    assert campaign.pages.mentioning("People/Ug") == ["Story"] and campaign.pages.mentioning("Ug") == []
    campaign.pages.write("The boy", "another")  # an alias is not enough to replace a page
    assert "nested" in campaign.pages["People/Ug"].text


@pytest.mark.parametrize("name", ["Who? Me: <yes>", "CON", ".hidden", "a|b#c", "End.", "😀" * 80])
def test_any_name_makes_a_file_that_any_disk_takes(campaign, name):
    page = campaign.pages.write(name, "text")
    [file] = [path.name for path in (campaign.folder / "pages").iterdir()]
    assert not set(file) & set('<>:"|?*#') and file[0] != "." and file != "CON.md" and len(file.encode()) < 255
    assert campaign.pages[page.name].text == campaign.pages.write(name, "text").text == "text"
    assert len(campaign.pages) == 1


@pytest.mark.parametrize("name", ["../x", "/etc/x", "a/../../x", "..\\x", "", "out/x"])
def test_no_name_leads_out_of_the_campaign(campaign, tmp_path_factory, name):
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    (campaign.folder / "pages" / "out").symlink_to(elsewhere)
    with pytest.raises(GmkitError):
        campaign.pages.write(name, "text")
    assert not list(campaign.folder.rglob("x.md")) and not list(elsewhere.iterdir())


def test_a_file_that_is_elsewhere_or_too_large_is_named_and_never_read_or_typed_over(campaign, tmp_path_factory):
    (secret := tmp_path_factory.mktemp("elsewhere") / "secret").write_text("hunter2")
    (campaign.folder / "pages" / "Link.md").symlink_to(secret)
    outside(campaign, "Huge.md", "x" * 1_000_001)
    assert [page.text for page in campaign.pages] == ["", ""]
    huge, link = campaign.pages.problems()
    assert "limit of 1 MB" in huge and "leads out" in link
    with pytest.raises(GmkitError, match="limit"):
        campaign.pages.write("Huge", "typed", was="")


def test_a_change_outside_and_one_being_typed_are_both_kept(campaign):
    campaign.pages.write("Ford", was := "Mist.\nHerons.\n")
    outside(campaign, "Ford.md", "Thick mist.\nHerons.\n")
    assert campaign.pages.write("Ford", was + "Reeds.", was=was).text == "Thick mist.\nHerons.\nReeds."


def test_a_run_of_typing_leaves_no_copy_but_that_which_undo_needs(campaign):
    campaign.pages.write("Ford", "first")
    for length in range(1, 20):
        with campaign.action("Write", run="typing"):
            campaign.pages.write("Ford", "x" * length)
    assert [path.read_text() for path in (campaign.folder / "backups/files").glob("[0-9a-f]*")] == ["first"]
    assert campaign.undo() and campaign.pages["Ford"].text == "first"
    assert campaign.redo() and campaign.pages["Ford"].text == "x" * 19


def test_a_link_leads_to_each_kind_of_thing(campaign, ug):
    campaign.tribes.roll(preset="Slavers", seed=1)
    campaign.encounter("Dusk")
    campaign.pages.write("Ford", "")
    kinds = {"ug": "person", "Slavers": "tribe", "mammoths": "beast", "Wetlands": "place", "Spirits": "table"}
    kinds |= {"Dusk": "fight", "Parry": "rule", "dodge": "rule", "ford": "page", "Nobody": "nothing"}
    assert {name: campaign.links.target(Link(name)).kind for name in kinds} == kinds
    for name in kinds:
        campaign.pages.write("Story", f"[[{name}]]")
        assert campaign.pages.mentioning(name.upper()) == ["Story"]


def test_renaming_someone_keeps_their_links_and_fights_in_one_step(campaign, ug):
    text = "[[Ug]], [[ug|he]], Ug, [[Ugly]], `[[Ug]]`\n\n| a |\n|-|\n| [[Ug\\|he]] |\n\n`fight: Ug, 2 apes`"
    campaign.pages.write("Ford", text)
    campaign.pages.write("Ug", "About him")
    og = campaign.people.edit(campaign.people.stranger("Og", seed=2), notes="Hates [[Ug]].")
    fight = campaign.adventures.fight("Ford", "Ug, 2 apes")
    campaign.people.edit(ug, name="Big Ug")
    assert campaign.pages["Ford"].text == (
        "[[Big Ug]], [[Big Ug|he]], Ug, [[Ugly]], `[[Ug]]`\n\n| a |\n|-|\n| [[Big Ug\\|he]] |\n\n"
        "`fight: Big Ug, 2 apes`"
    )
    assert campaign.people[og].notes == "Hates [[Big Ug]]." and campaign.pages["Big Ug"].text == "About him"
    assert campaign.adventures.fight("Ford", "Big Ug, 2 apes") == fight
    campaign.undo()
    assert campaign.pages["Ford"].text == text and campaign.people[og].notes == "Hates [[Ug]]."


def test_renaming_a_page_a_tribe_or_a_fight_keeps_their_links(campaign):
    campaign.tribes.roll(preset="Slavers", seed=1)
    campaign.pages.write("Places/Ford", "## Dusk\n`fight: 1 ape`")
    campaign.pages.write("Story", "[[Places/Ford#Dusk]] [it](Ford.md) [[Slavers]] [[Dusk]]")
    fight = campaign.adventures.fight("Ford", "Dusk")
    campaign.pages.rename("Ford", "Old ford")
    campaign.tribes.edit("Slavers", name="Raiders")
    fight.change(name="Night")
    assert campaign.pages["Story"].text == "[[Old ford#Dusk]] [it](Old%20ford.md) [[Raiders]] [[Night]]"
    assert campaign.pages["Old ford"].file == "Places/Old ford.md"
    assert campaign.adventures.fight("Old ford", "Dusk") == fight
    with pytest.raises(GmkitError, match="already a page"):
        campaign.pages.rename("Old ford", "story")


def test_a_page_that_is_renamed_outside_keeps_its_fights_and_a_copy_has_its_own(campaign):
    path = outside(campaign, "Ford.md", "`fight: 1 ape`")
    fight = campaign.adventures.fight("Ford", "1 ape")
    assert campaign.adventures.fight(campaign.pages.copy("Ford").name, "1 ape") != fight
    path.rename(path.with_name("Bridge.md"))
    assert campaign.adventures.fight("Bridge", "1 ape") == fight


def test_check_names_each_mistake_by_its_line(tmp_path):
    (tmp_path / "pages").mkdir()
    text = "`dice: 1d`\n`dice: 2D6` `roll: See -5` [[Nobody]]\n`roll: Flying`\n`fight: 3 slavres`\n![[gone.png]]"
    (tmp_path / "pages" / "Ford.md").write_text(text)
    found = problems_in(tmp_path)
    assert [each.split(",")[1].split(":")[0] for each in found] == [" line 1", " line 3", " line 4", " line 5"]
    assert "Did you mean Slaver?" in found[2]


def test_a_phones_photo_is_saved_upright_smaller_and_without_its_metadata(campaign):
    assert [campaign.pictures.add("IMG_1.JPEG", a_photo()) for _ in range(2)] == ["IMG_1.jpg", "IMG_1 2.jpg"]
    path = campaign.folder / "pages" / "IMG_1.jpg"
    with Image.open(path) as saved:
        assert saved.size == (2250, 3000) and saved.getpixel((1000, 100))[0] > 200
    assert b"secret" not in path.read_bytes()


@pytest.mark.parametrize("data", [b"", b"<svg/>", a_photo((400, 300))[:900], a_photo((9, 9), "TIFF")], ids=len)
def test_what_is_no_whole_picture_is_refused(campaign, data):
    with pytest.raises(GmkitError, match="not a whole PNG, JPEG or WebP"):
        campaign.pictures.add("cave.png", data)
    assert campaign.pictures.files == []


def test_the_players_view_names_no_file(campaign):
    outside(campaign, "Art/traitor.png", a_photo((40, 30), "PNG"))
    campaign.show("traitor.png")
    assert players_view(campaign).picture and "traitor" not in repr(players_view(campaign))
    assert b"secret" not in campaign.pictures.webp("traitor.png")
    campaign.undo()
    assert not players_view(campaign).picture
    with pytest.raises(GmkitError, match="no picture"):
        campaign.show("../campaign.sqlite")


def test_an_adventure_of_format_1_becomes_a_page_with_its_notes_and_fights(campaign):
    old = Campaign.scratch()
    (fight := old.encounter("The she-cat")).add("1 sabretooth")
    export = json.loads(old.files.export_json()) | {"format": 1}
    scene = {"name": "Den", "read_aloud": "Bones.", "fights": ["The she-cat: 1 sabretooth + 2 fishers"]}
    adventure = {"name": "Cat: part 1/2", "scenes": [scene]}
    saved = {"id": "1", "adventure": adventure, "fights": {"The she-cat": fight.id}, "notes": {"Den": "Cubs\n\nfled"}}
    export["records"]["adventure"] = [saved]
    campaign.files.import_json(json.dumps(export).encode())
    assert campaign.pages.names == ["Cat: part 1/2"]
    assert campaign.adventures.scene("Cat: part 1/2", "Den") == hominid.Scene(**scene, notes="Cubs\n\nfled")
    assert campaign.adventures.fight("Cat: part 1/2", "The she-cat").id == fight.id
