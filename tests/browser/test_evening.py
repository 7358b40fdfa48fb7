"""The Disease from start to finish, with a players' screen open."""

from playwright.sync_api import expect
from stage import GM, TABLET, Server

from gmkit import Campaign


def test_an_evening(browser, tmp_path):
    with Server(tmp_path) as server, GM(browser, server.address, TABLET) as gm:
        campaign, table = Campaign(tmp_path), gm.context.new_page()
        table.goto(server.players)
        gm.page.bring_to_front()
        seen = table.locator("main")

        gm.tap("Add The Disease…")
        gm.tap("Show it to the players")
        expect(seen).to_contain_text("The coughing starts before dawn")
        gm.tap("Edit")
        gm.page.keyboard.type("They suspect the elders.")
        gm.tap("Done")

        gm.open("Characters")
        gm.type("Name", "Spul")
        gm.tap("Make one in a tap")
        gm.tap("Add to the party")
        assert len(campaign.party) == 5

        gm.type("Search", "toes", "Enter")
        gm.tap("Barter")
        gm.tap("Cudgel…", gm.person.locator("[data-key=seller]"))
        gm.tap("Suggest a fair offer")
        gm.tap("Swap the goods")
        expect(gm.notice).to_contain_text("Elkorn gives Toeskin the flint firemaker for the cudgel")

        gm.open("World")
        gm.tap("Wetlands")
        gm.tap("Next day: on to Wetlands")
        gm.open("Adventure")
        expect(gm.main).to_contain_text("They suspect the elders.")
        gm.tap("The wary Fishers")
        gm.tap("Call for Trading")
        gm.type("Rainong’s d100", 12, "Enter")
        expect(gm.main).to_contain_text("Rainong succeeds")
        gm.open("World")
        gm.tap("Barrens")
        gm.tap("Next day: on to Woodland")
        gm.tap("Next day: on to Barrens")

        gm.open("Adventure")
        gm.tap("The rescue")
        expect(gm.main).to_contain_text("A near-certain win")
        gm.tap("Run The children's guards")
        gm.field("Hidden").check()
        gm.tap("+ Raptor")
        gm.tap("Raptor 1…", gm.row("Raptor 1"))
        gm.tap("Fled")
        gm.tap("Start the fight")
        expect(seen).to_contain_text("Round 1")
        fight = campaign.encounter("The children's guards")

        def strike(target, damage):
            gm.tap(f"Attack {target}")
            gm.choose("Attacker", "Elkorn")
            gm.type("To hit 67%", 20, "Enter")
            gm.field("Defence d100").fill("90")
            gm.tap("Evade 45%")
            gm.type("1D8 shows", damage, "Enter")

        strike("Slaver 1", 2)  # mistyped
        gm.tap("Undo…")
        gm.type("1D8 shows", 7, "Enter")
        expect(gm.notice).to_contain_text("1D8 [7] + 1 + 1 − 1 armour = 8")
        expect(seen).to_contain_text("badly hurt")

        gm.page.reload()
        gm.settle()
        expect(gm.row("Slaver 1")).to_contain_text("5 / 13 HP")
        assert len(fight.log()) == 2
        for slaver in ("Slaver 1", "Slaver 2"):
            gm.tap(f"{slaver}…", gm.row(slaver))
            gm.tap("Surrendered")
        assert "Raptor" not in table.content() and "/ 13 HP" in seen.inner_text()
        assert b"Slaver 2 surrenders" in gm.download("↓ Recap")
        gm.tap("Close Slaver 2")
        gm.tap("End the fight")
        expect(seen).to_contain_text("⚑ Barrens")

        gm.open("Adventure")
        gm.tap("The homecoming")
        gm.tap("Cure them")
        gm.open("Party")
        gm.unfold("Type real dice")
        gm.field("Elkorn: Fire-hardened spear").fill("68")
        gm.tap("End of adventure")
        expect(gm.main).to_contain_text("Fire-hardened spear 67 →")
        assert not any(each.ticks for each in campaign.party)

        gm.open("Dandanon characters")
        for race in ("Dwarf", "Half Elf", "Goblin"):
            gm.choose("Race", race)
            gm.tap("Roll nine")
            gm.tap("Allocate for me")
            if not gm.notice.get_by_role("alert").count():  # once in thousands, the rolls have no legal allocation
                gm.tap("Save the character")
                gm.press("Escape")
        table.set_content(gm.download("↓ Sheet to print").decode())
        assert table.locator(".card").count() == len(campaign.people.dandanon) > 0
        assert table.pdf(format="A4").startswith(b"%PDF") and gm.errors == []
