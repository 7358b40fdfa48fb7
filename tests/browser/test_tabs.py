"""Each tab, used under real Voila."""

import json

from playwright.sync_api import expect

from gmkit import hominid


def test_tribe_beasts_and_a_routine_attack(gm, campaign):
    gm.open("Tribe")
    gm.choose("Species", "Giant")
    gm.type("Seed", 7, "Enter")
    leader = hominid.tribe("giant", seed=7).leader.name
    gm.tap(f"{leader}…", gm.row(leader))
    gm.unfold("Edit", gm.person)
    gm.type("Name", " ", "Enter", gm.person)
    expect(gm.notice).to_contain_text("cannot be empty")
    gm.tap("Keep this tribe")
    gm.type("Name", "<b>Ug", "Enter", gm.person)
    assert "\\<b\\>Ug" in gm.download("↓ Markdown").decode()
    gm.main.get_by_label("Pick <b>Ug").check()
    gm.choose("Side in the fight", "party")
    gm.tap("Send the ticked")

    gm.open("Beasts")
    gm.tap("Mammoth")
    gm.unfold("Type real dice")
    gm.field("d100").fill("55")
    gm.tap("Tusk…")
    expect(gm.notice).to_contain_text("Mammoth hits (Tusk 55%, rolled 55)")
    gm.type("How many", 2, "Enter")
    gm.tap("Roll")
    gm.tap("Send to the fight")
    gm.tap("Open")
    gm.tap("Start the fight")
    fight = campaign.encounter("Fight 1")
    assert sorted(fight.order) == ["<b>Ug", "Mammoth 1", "Mammoth 2"]
    gm.tap("Attack Mammoth 1")
    gm.tap("Roll it all")
    assert len(fight.log()) == 1
    gm.unfold("Add to the fight")
    gm.type("Who", "2 dragons", "Enter")
    expect(gm.notice).to_contain_text("no beast or person called “dragons”")
    expect(gm.field("Who")).to_have_value("2 dragons")
    expect(gm.field("Who")).to_have_attribute("aria-invalid", "true")


def test_social_class_and_dandanon_characters(gm, campaign):
    gm.open("Social class")
    gm.type("d100", 101, "Enter")
    expect(gm.notice).to_contain_text("from 1 to 100")
    gm.type("d100", "00", "Enter")
    expect(gm.main.locator("tr[aria-current=true]")).to_contain_text("Royal Aristocracy")
    gm.tap("Roll a village")
    gm.unfold("Classes, rename")
    assert len(gm.download("↓ CSV").splitlines()) == 101

    gm.open("Dandanon characters")
    gm.choose("Race", "Hill Elf")
    for number, roll in enumerate([20, 14, 17, 9, 10, 15, 16, 18, 16], start=1):
        gm.type(f"Roll {number}", roll)
    for roll, stat in [(9, "SIZE"), (20, "PSTR")]:
        gm.tap(str(roll))
        gm.tap(f"{stat}…")
    expect(gm.notice).to_contain_text("at most SIZE + 10")
    for stat, roll in {
        "PSTR": 14,
        "MDEX": 10,
        "AGIL": 16,
        "HLTH": 15,
        "MSTR": 17,
        "INTL": 20,
        "MEMR": 18,
        "PBUT": 16,
    }.items():
        gm.tap(str(roll))
        gm.tap(f"{stat}…")
    gm.type("Name", "Tim")
    gm.tap("Save the character")
    gm.unfold("Type real dice", gm.person)
    for label, text in {"Multiplier": "1", "d100": "17", "Increase d100": "3"}.items():
        gm.field(label).fill(text)
    gm.tap("Roll MSTR 17")
    gm.unfold("Edit", gm.person)
    gm.type("AGIL", 15, "Enter", gm.person)
    assert list(campaign.people.dandanon[0].stats.values()) == [12, 10, 15, 14, 18, 21, 20, 17, 6]


def test_magic_barter_camp_and_time(gm, campaign):
    campaign.party.add(hominid.beast("fisher", typical=True).hurt(5))
    campaign.people.keep(hominid.beast("Toeskin", typical=True))
    gm.open("Party")
    gm.tap("Toeskin…")
    gm.tap("Barter")
    gm.tap("Bone knife…")
    gm.field("d100").fill("45")
    gm.tap("Haggle: bone knife")
    gm.tap("Suggest a fair offer")
    gm.tap("Swap the goods")
    assert [item.name for item in campaign.party["Fisher"].gear] == ["Wood spear", "Bone knife"]

    gm.tap("Magic")
    gm.field("Bone knife (3)").check()
    gm.type("d100, 36%", 36, "Enter")
    assert campaign.party["Fisher"].skills["Art"] == 32
    gm.type("d100", 63, "Enter", gm.person.locator("[data-key=Medicines]"))

    gm.tap("Camp")
    gm.tap("Fisher", gm.person)
    gm.type("Each hour’s d100", "1, 30 31", "Enter")
    expect(gm.notice).to_contain_text("2 meals in 3 hours")
    gm.open("Time")
    gm.field("Medicine").fill("3")
    gm.tap("A day passes")
    expect(gm.main).to_contain_text("Fisher heals 3 HP")


def test_odds_and_dice(gm):
    gm.open("Odds")
    gm.choose("Defence", "Evade")
    expect(gm.main).to_contain_text("A likely win, but expect a death")
    gm.main.get_by_label("Number of Slaver").fill("4")
    expect(gm.main).to_contain_text("Hopeless")
    expect(gm.main).to_contain_text("How many can they take?")
    gm.open("Dice")
    gm.type("Dice", "2d6", "Enter", gm.main)
    gm.type("Number", 10)
    expect(gm.main).to_contain_text("At least 10: 16.7%")


def test_tables_homebrew_and_the_campaign(gm, campaign):
    def upload(name, data):
        gm.main.locator("[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    gm.open("Tables")
    gm.unfold("Add a table")
    upload("huge.csv", bytes(5_000_001))
    expect(gm.notice).to_contain_text("larger than the limit")
    upload("Omens.csv", "d4;Omen\n1–3;Café\n4;=1d1".encode("cp1252"))
    gm.tap("Add to the campaign")
    gm.type("1D4", 2, "Enter")
    expect(gm.main.locator("tr[aria-current=true]")).to_contain_text("Café")
    gm.field("Search names and rows").fill("turns most spears")
    expect(gm.main.get_by_role("button", name="Spirits")).to_have_count(0)
    gm.tap("Beasts", gm.main)
    gm.tap("Copy to the campaign")
    gm.type("The file", "name,hp\nApe,77")
    gm.tap("Save the file")

    gm.open("Beasts")
    expect(gm.main).to_contain_text("77 / 77 HP")
    gm.unfold("Paste a stat block")
    gm.type(
        "A block from Hominid or a related game",
        "WOLF\nSTR 9 CON 9 SIZ 9 INT 3 POW 9 DEX 9\nBite 40% 1D8\nHowls 3 times",
    )
    gm.tap("Preview")
    expect(gm.main).to_contain_text("Not used: “Howls 3 times”")
    gm.tap("Save the block")
    assert hominid.beast("wolf", rules=campaign.rules).skills == {"Bite": 40}

    gm.open("Campaign")
    gm.field("96–00 always fails").check()
    export = gm.download("Export the campaign")
    assert set(json.loads(export)["files"]) == {"tables/Omens.csv", "tables/beasts.csv"}
    gm.tap("Undo…")
    expect(gm.field("96–00 always fails")).not_to_be_checked()
    upload("mine.json", export)
    expect(gm.field("96–00 always fails")).to_be_checked()


def test_the_commonest_jobs_take_few_actions_and_no_change_of_place(gm, campaign, fight):
    fight.next_turn()
    gm.open("Encounter")

    gm.actions = 0
    gm.tap("Attack Slaver 1")
    gm.type("Throw (m)", "22 metres", "Enter")
    gm.type("To hit 45%", 45, "Enter")
    gm.type("Defence d100", 45, "Enter")
    gm.type("1D8 shows", 8, "Enter")
    gm.tap("Next turn")
    assert (gm.actions, fight["Slaver 1"].hp, fight.current) == (6, 13 - (8 - 4 - 1), "Fisher 2")
    assert fight["Fisher 1"].weapon("Wood spear").thrown

    gm.actions = 0
    for button in ("Attack Slaver 2", "Roll it all", "Next turn"):
        gm.tap(button)
    assert (gm.actions, len(fight.log()), fight.current) == (3, 2, "Slaver 1")

    gm.actions = 0
    gm.type("Search", "Grok", "Shift+Enter")
    gm.type("Notes, saved as you type", "Sells beads.")
    assert (gm.actions, campaign.people["Grok"].notes) == (2, "Sells beads.")
    expect(gm.main).to_contain_text("Round 1")


def test_taking_a_fallen_foes_spear_takes_three_actions_from_the_last_blow(gm, campaign):
    fight = campaign.encounter("The ford")
    fight.add("2 slavers", side="party")
    fight.add("1 fisher")
    fight.next_turn()
    fight.attack("Slaver 1", "Fisher 1", defence="none", attack_roll=20, damage_roll=8)
    gm.open("Encounter")
    expect(gm.main).to_contain_text("End it for the spoils: Wood spear, Wood knife.")

    gm.actions = 0
    for button in ("End the fight", "Give to Slaver 2", "Wood spear to Slaver 2…"):
        gm.tap(button)
    assert (gm.actions, fight["Slaver 2"].weapon("Wood spear").hp) == (3, 9)
    assert [each.name for each in fight["Fisher 1"].gear] == ["Wood knife"]
