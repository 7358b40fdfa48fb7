"""What the GM is told of a file before it is saved, and of the tables that are in the campaign."""

import pytest

from gmkit import GmkitError, Rules
from gmkit.campaign import check
from gmkit.hominid.bestiary import BeastBlock
from gmkit.hominid.gear import Weapon


def rules_with(tmp_path, **files):
    """Each keyword is a file's name, with an underscore for its dot."""
    return Rules(
        Rules().tables.after({tmp_path / name.replace("_", "."): text.encode() for name, text in files.items()})
    )


def tables(*names):
    return "".join(f"## {name}\n\n| d2 | Result |\n|---|---|\n| 1 | elk |\n| 2 | eel |\n\n" for name in names)


def table_problems(rules):
    """Trying out every row of every list is slow, and is left out."""
    return list(check._table_problems(rules, built_in=False))


@pytest.mark.parametrize(("lost", "ending"), [(20, "Find 20."), (21, "Find 20, and 1 more.")])
def test_a_preview_names_up_to_20_tables_that_would_be_lost(campaign, lost, ending):
    names = [f"Find {number:02}" for number in range(1, lost + 1)]
    campaign.library.add("Cave.md", tables("Smells", *names))
    assert campaign.library.preview("Cave.md", tables("Smells", "Sounds")).effects == [
        "It replaces your file Cave.md.",
        f"These tables go with the old file: {', '.join(names[:19])}, {ending}",
    ]


def test_a_preview_says_which_table_gives_way(campaign):
    library = campaign.library
    library.add("Cave.md", tables("Smells", "Sounds"))
    assert library.preview("Smells.txt", "rot\nsmoke").effects == ["Smells replaces the table of that name in Cave.md."]
    assert library.preview("Smell.txt", "rot\nsmoke").effects == []
    assert library.preview("Meals.txt", "nuts\neggs").effects == ["Meals replaces the built-in table."]


def test_a_table_that_takes_the_place_of_a_whole_file_keeps_its_name_in_the_preview(campaign):
    campaign.library.add("Smells.txt", "rot\nsmoke")
    arrival = campaign.library.preview("Cave.md", tables("Smells", "Sounds"))
    assert (list(arrival.tables), arrival.effects) == (["Smells", "Sounds"], ["It replaces your file Smells.txt."])


def test_a_roll_table_with_three_columns_of_a_list_is_told_how_to_join_it(campaign):
    hint = "Arms will be a roll table. To add its rows to the list, call it Weapons."
    assert campaign.library.preview("Arms.csv", "name,damage,hp\nAxe,1D8,2D6\nAdze,1D6,1D6").effects == [hint]
    assert campaign.library.preview("Arms.csv", "name,damage\nAxe,1D8\nAdze,1D6").effects == []


def test_a_list_s_preview_tells_what_changes_what_stays_and_what_is_not_read(campaign):
    (campaign.folder / "tables" / "goods.tsv").write_text("name\tvalue\tcomplete\nFur hood\t9\tyes")
    heading = "name,value,complete,removed,remark"
    rows = ["Fur cloak,5,,,", "Fur hood,1,,,", "Skin mat,3,yes,,", "Skin tunic,,,yes,", "Tusk,8,,,"]
    assert campaign.library.preview("goods.csv", "\n".join([heading, *rows])).effects == [
        "It changes: Fur cloak, Skin mat.",
        "These were saved whole, and stay as they are: Fur hood.",
        "It takes away: Skin tunic.",
        "These columns are not used: remark.",
    ]


def test_a_file_of_which_no_row_can_be_used_is_refused_with_its_first_fault(campaign):
    with pytest.raises(GmkitError, match=r"goods\.csv, row 2"):
        campaign.library.add("goods.csv", "name,value\nTusk,much\nHorn,little")


def test_answers_are_saved_with_a_roll_table_and_never_with_a_list(campaign):
    answers = {"Omens": {"dice": "1D2"}}
    assert campaign.library.preview("Omens.txt", "crow\nowl", answers=answers).answers == answers
    assert campaign.library.preview("goods.csv", "name,value\nTusk,8", answers=answers).answers == {}


def test_only_the_gm_s_rows_that_cannot_be_used_have_faults(tmp_path):
    rows = "name,damage,hp,discovery\nCudgel,lots,2D6,\nAxe,1D8,2D6,bows\nFur hood,1D4,1D4,\nFur hoods,1D4,1D4,"
    faults = check.row_faults(Weapon, rules_with(tmp_path, weapons_csv=rows))
    assert faults.keys() == {"cudgel", "axe", "furhood"}
    assert faults["axe"] == "Write its discovery as Bow."
    assert faults["furhood"] == "The list of goods has that name too, and would be used instead."


def test_a_built_in_row_that_lacks_something_is_not_a_fault_of_the_gm_s_rows(tmp_path):
    rules = rules_with(tmp_path, discoveries_csv="name,removed\nBow,yes", weapons_csv="name,value\nCudgel,2")
    assert check.fault(rules.rows(Weapon)["Bow"], rules)
    assert check.row_faults(Weapon, rules) == {}


def test_a_built_in_encounter_whose_beast_is_gone_is_reported_unless_the_table_is_replaced(tmp_path):
    no_apes = {"beasts_csv": "name,removed\nApe,yes"}
    rules = rules_with(tmp_path, **no_apes)
    assert "Ape" not in rules.rows(BeastBlock)
    assert any(each.startswith("Forest encounters: ") for each in table_problems(rules))
    replaced = rules_with(tmp_path, **no_apes, **{"Forest encounters_txt": "bees\nrain"})
    assert not any(each.startswith("Forest encounters: ") for each in table_problems(replaced))


def test_two_tables_of_one_name_are_reported_only_if_something_rolls_on_it(tmp_path):
    files = {"Cave_md": tables("Smells", "Sounds"), "Lake_md": tables("Smells", "Sights")}
    assert table_problems(rules_with(tmp_path, **files)) == []
    assert table_problems(rules_with(tmp_path, **files, Omens_txt="a whiff of [[Smells]]\ncrow")) == [
        "Smells is in both Cave.md and Lake.md. The first is the one rolled on."
    ]


def test_a_chain_of_tables_that_is_too_deep_to_roll_counts_as_a_loop(tmp_path):
    chain = {f"Step {number}_txt": f"a [[Step {number + 1}]]\nthe [[Step {number + 1}]]" for number in range(1, 21)}
    rules = rules_with(tmp_path, **chain, **{"Step 21_txt": "elk\neel"})
    assert table_problems(rules) == ["Step 1 loops: every roll on it leads to another, without end."]
    assert rules.roll("Step 2", seed=1).text.endswith(("elk", "eel"))
    with pytest.raises(GmkitError, match="more than 20 deep"):
        rules.roll("Step 1", seed=1)


def test_a_check_finds_the_faults_of_the_gm_s_rows_and_tables(tmp_path):
    rules = rules_with(tmp_path, weapons_csv="name,discovery\nCudgel,bows", Echo_txt="a [[Echo]]\nthe [[Echo]]")
    assert list(check.problems(rules)) == [
        "weapons.csv, Cudgel: Write its discovery as Bow.",
        "Echo loops: every roll on it leads to another, without end.",
    ]


def test_a_change_is_blamed_only_for_the_rows_that_it_breaks(tmp_path):
    faulty = {"weapons_csv": "name,discovery\nCudgel,Iron"}
    after = rules_with(tmp_path, **faulty, discoveries_csv="name,removed\nBow,yes")
    assert check.broken_by(rules_with(tmp_path, **faulty), after) == ["Bow"]
