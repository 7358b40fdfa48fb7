import pytest

from gmkit import GmkitError, Rules, dandanon, hominid
from gmkit.campaign import check
from gmkit.rolltables.writing import write_rows

WOLF = "name,STR,CON,SIZ,INT,POW,DEX,attacks,skills\nWolf,2D6,10,8,1D4,2D6,3D6+6,Bite 40% 1D8,Listen 70"


def put(campaign, name, text):
    (campaign.folder / "tables" / name).write_text(text, encoding="utf-8")


def test_the_built_in_tables_are_sound():
    assert list(check.problems(Rules(), built_in=True)) == []
    assert Rules().frame("weapons").set_index("name").loc["Cudgel", "value"] == 1


def test_a_new_beast_shows_at_once_in_the_tracker_and_the_odds(campaign, fight):
    put(campaign, "Beasts.csv", WOLF)
    assert fight.add("2 wolves") == ["Wolf 1", "Wolf 2"] and fight["Wolf 1"].hp == 9
    assert hominid.odds("wolf", "wolf", 5000, seed=1, rules=campaign.rules).win == pytest.approx(0.5, abs=0.03)


def test_a_list_saved_by_pandas_with_a_column_of_remarks_reads_the_same(campaign):
    Rules().frame("people").astype({"CON": float, "armour": float}).assign(Remarks="checked").to_csv(
        campaign.folder / "tables" / "people.csv", index=False
    )
    assert campaign.library.problems() == []
    assert hominid.beast("slaver", typical=True, rules=campaign.rules) == hominid.beast("slaver", typical=True)


def test_an_override_leaves_saved_people_their_numbers(campaign, fight):
    put(campaign, "people.csv", "name;hp\nslaver;20")
    put(campaign, "weapons.csv", "name,damage\nLarge club,3D6")
    fight.add("1 slaver")
    assert (fight["Slaver 1"].hp, fight["Slaver 3"].hp, fight["Slaver 1"].weapon("Large club").damage) == (
        13,
        20,
        "1D8",
    )
    assert fight["Slaver 3"].weapon("Large club").damage == "3D6"


def test_a_new_race_with_a_class_table_of_its_own(campaign):
    put(campaign, "races.csv", "name,SIZE,classes,bonuses\nGnome,x0.5,Classes of gnomes,Mechanical 30")
    put(campaign, "classes of gnomes.txt", "01-50 Artisan\n51-00 Hermit")
    gnome = dandanon.character("gnomes", [10] * 9, class_roll=50, rules=campaign.rules)
    assert (gnome.stats["SIZE"], gnome.skill_bonuses["Mechanical"]) == (5, 50)


@pytest.mark.sweep
def test_every_built_in_table_can_be_copied_and_means_the_same(campaign):
    tables = campaign.rules.tables
    for name in tables.built_in:
        campaign.library.copy(name)
    rules = campaign.rules
    assert campaign.library.problems() == [] and len(rules.tables.own) == len(tables.built_in)
    assert all(rules.frame(name).equals(Rules().frame(name)) for name in tables.built_in)
    with pytest.raises(GmkitError, match="already has"):
        campaign.library.copy("beasts")


def test_bad_files_are_all_listed_and_stop_nothing(campaign):
    put(campaign, "beasts.csv", WOLF + "\nBlob,lots,1,1,1,1,1,,")
    put(campaign, "gap.csv", "d6,A\n1,a\n3-6,b")
    put(campaign, "ring.txt", "1. [[ring]]")
    put(campaign, "lost.txt", "1. [[nowhere]]")
    put(campaign, "fine.txt", "one\ntwo")
    put(campaign, "~$fine.xlsx", "Excel's lock file")
    problems = "\n".join(campaign.library.problems())
    assert len(campaign.library.problems()) == 3
    assert all(words in problems for words in ("beasts.csv, row 3", "gap.csv", "ring loops"))
    assert campaign.rules.roll("fine", roll=2).text == "two" and hominid.beast("wolf", rules=campaign.rules).alive


def test_pasted_blocks_are_saved_beside_the_gms_own_rows(campaign):
    put(campaign, "beasts.csv", WOLF)
    for text in (
        "APE\nSTR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 Poke 10% 1D2",
        "Ug. Giant male. STR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 CHA 9 Cudgel 50% 1D6 HP4",
    ):
        reading = hominid.read_block(text)
        campaign.library.save_block(reading.block)
        assert hominid.beast(reading.block.name, typical=True, rules=campaign.rules) == reading.creature
    assert hominid.beast("wolf", rules=campaign.rules).skills["Listen"] == 70


def test_editing_keeps_the_old_version_and_refuses_a_broken_one(campaign):
    library = campaign.library
    library.add("loot.xlsx", original := write_rows([["d2", "Find"], [1, "nut"], [2, "egg"]], "loot", ".xlsx"))
    with pytest.raises(GmkitError, match="gap"):
        library.edit("loot.xlsx", library.text("loot.xlsx").replace("1D2", "1D4"))
    library.edit("loot.xlsx", library.text("loot.xlsx").replace("egg", "fig"))
    assert list(library.files) == ["loot.md"] and campaign.rules.roll("loot", roll=2).text == "fig"
    assert campaign.undo() == "Edit loot.xlsx"
    assert [path.read_bytes() for path in library.files.values()] == [original]


def test_a_files_name_cannot_lead_out_of_the_folder(campaign):
    assert campaign.library.add("../../a:b", b"one\ntwo") == "a b.txt"
    assert campaign.library.add("nul", b"one\ntwo") == "nul table.txt"


def test_a_roll_table_can_share_a_lists_name(campaign):
    put(campaign, "Weapons.md", "|d2|Name|\n|-|-|\n|1|Flail|\n|2|Pike|")
    assert campaign.library.problems() == [] and campaign.rules.roll("weapons", roll=2).text == "Pike"


def test_every_table_in_a_lists_file_counts_and_a_pasted_block_leaves_the_file_alone(campaign):
    put(
        campaign,
        "beasts.md",
        note := "Notes.\n\n|name|hp|\n|-|-|\n|Ape|3|\n\nMore.\n\n|name|armour|\n|-|-|\n|Raptor|9|",
    )
    campaign.library.save_block(hominid.read_block("BOAR STR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 Tusk 40% 2D6 HP 14").block)
    ape, raptor, boar = (hominid.beast(name, typical=True, rules=campaign.rules) for name in ("ape", "raptor", "boar"))
    assert (ape.hp, raptor.armour, boar.hp, campaign.library.text("beasts.md")) == (3, 9, 14, note)


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("Classes of humans.csv", "d100,Class\n1-100,Pirate", "Pirate"),
        ("weapons.csv", "name,discovery\nWood spear,Bow", "Wood spear"),
    ],
)
def test_homebrew_that_would_break_a_tool_is_found(campaign, name, text, problem):
    put(campaign, name, text)
    assert problem in "".join(campaign.library.problems())


def test_an_encounter_tables_headings_can_be_in_any_case_and_a_typed_roll_stands(campaign):
    put(campaign, "woodland encounters.csv", "d2,What,foes,season\n1,Birds,,\n2,Howls,2 apes,winter")
    assert {campaign.journey.next_day(seed=seed).encounter for seed in range(6)} == {"Birds"}
    assert campaign.journey.next_day(encounter_roll=2).foes == "2 apes"


def test_a_foundry_table_survives_an_edit(campaign):
    result = '{"range": [1, 1], "text": "Surges", "documentCollection": "RollTable"}'
    campaign.library.add("wild.json", f'{{"name": "Wild", "results": [{result}]}}')
    campaign.library.edit("wild.json", campaign.library.text("wild.json"))
    assert campaign.library.problems() == [] and campaign.rules.roll("Wild").text == "Surges"


@pytest.mark.sweep
@pytest.mark.parametrize("name", Rules().tables.lists)
def test_a_file_with_a_lists_name_and_none_of_its_columns_is_a_roll_table(campaign, name):
    put(campaign, f"{name}.csv", "name,text\nDrowned,x\nBurnt,y")
    put(campaign, "Fate.txt", f"1-2 [[{name}|text]]\n3-4 [[{name}|text]]")
    rules = campaign.rules
    assert [entry.text for entry in rules.table(name).entries] == ["Drowned · x", "Burnt · y"]
    assert rules.roll("Fate").text in ("x", "y")
    assert rules.tables.cells(name) == Rules().tables.cells(name) and campaign.library.problems() == []


@pytest.mark.parametrize(
    ("name", "headings"),
    [("Deaths", "name,chance"), ("Deaths", "Death,chance"), ("Line", "name,description"), ("Ages", "name,comment")],
)
def test_columns_that_any_table_can_have_do_not_make_a_list(campaign, name, headings):
    put(campaign, f"{name}.csv", f"{headings}\nDrowned,1\nBurnt,1")
    assert not campaign.rules.tables.own_lists(name) and campaign.rules.tables.name_of(name) == f"{name} ({name}.csv)"


@pytest.mark.parametrize(
    ("name", "row", "column"),
    [("discoveries", "Wheel", "description"), ("skills", "Hide", "description"), ("beasts", "Raptor", "note")],
)
def test_such_columns_still_add_to_a_list_that_can_use_the_row(campaign, name, row, column):
    put(campaign, f"{name}.csv", f"name,{column}\n{row},Mine")
    assert campaign.library.row(name, row)[column] == "Mine" and not campaign.rules.tables.own_tables


def test_a_list_whose_only_column_is_misspelt_is_refused_and_not_taken_for_a_roll_table(campaign):
    with pytest.raises(GmkitError, match="Did you mean armour"):
        campaign.library.add("beasts.csv", b"name,armor\nRaptor,4\nApe,1")


def test_saving_a_row_that_has_an_unknown_column_names_the_column(campaign):
    put(campaign, "weapons.csv", "name,damage,hp,notes\nHarpoon,1D8,2D6,For seals")
    with pytest.raises(GmkitError, match="no column called “notes”"):
        campaign.library.save_row("weapons", {"value": 2}, was="Harpoon")
