"""The preview of a pasted stat block, and the form for a character from paper."""

from gmkit import hominid

APE = "Ape\nSTR 9 CON 9 SIZ 9 INT 9 POW 9 DEX 9 APP 9 EDU 4\nPoke 10% 1D2"


def test_the_preview_switches_kind_and_says_what_saving_replaces(campaign, screen):
    tool = screen.desk.tool("beasts")
    tool.tap("preview", text=APE)
    assert all(words in tool.draw() for words in ("APP is read as CHA.", "“EDU 4”", "replace the built-in Ape"))
    tool.tap("read_as", chosen="beast")
    assert "“APP 9 EDU 4”" in tool.draw()
    tool.tap("save_block", text=APE)
    assert hominid.beast("ape", rules=campaign.rules).beast
    tool.tap("preview", text=APE)
    assert "replace your own Ape" in tool.draw()
    tool.tap("preview", text=APE, name="Imp")
    assert "replace" not in tool.draw()


def test_the_paper_form_says_how_it_read_the_goods(screen):
    paper = {"name": "Ug", "species": "Human", "goods": "Cudgel 46% 1D6 HP8, 2 bone beads, Cugdel"}
    scores = dict.fromkeys(hominid.CHARACTERISTICS, 10)
    notice = screen.desk.tool("characters").tap("from_paper", paper=paper, characteristics=scores, numbers={})
    assert notice.text.endswith("Cudgel (46%, 1D6, 8 HP), 2 × Bone bead (value 2), Cugdel (a keepsake, value 0).")
