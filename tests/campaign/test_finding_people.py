"""Finding people by name, and knowing where they belong."""

import pytest

from gmkit import GmkitError, hominid
from gmkit.campaign import census

FISHER = hominid.beast("Fisher", seed=1)


def keep(campaign, *names):
    return campaign.people.keep(*(FISHER.but(name=name) for name in names))


def test_a_name_in_any_alphabet_is_found_in_any_case_as_soon_as_it_is_saved(campaign):
    assert campaign.people.called("éowa") is None
    [eowa] = keep(campaign, "Éowa")
    assert campaign.people.called("éowa") == eowa
    campaign.undo()
    assert campaign.people.called("éowa") is None


def test_names_that_start_with_the_text_come_first(campaign):
    keep(campaign, "Amok", "Okra", "Ug", "Éok", "Oka")
    assert campaign.people.names_with("ok", 9) == ["Oka", "Okra", "Amok", "Éok"]
    assert campaign.people.names_with("ok", 2) == ["Oka", "Okra"]


def test_eight_people_match_unless_another_number_is_asked_for(campaign):
    kept = keep(campaign, *(f"Ug {number}" for number in range(9)))
    people = campaign.people
    assert (people.matching("ug"), people.matching("ug", 0), people.matching("ug", 1_000_000)) == (kept[:8], [], kept)
    for most in (-1, 1_000_001):
        with pytest.raises(GmkitError, match="from 0 to 1,000,000"):
            people.matching("ug", most)


@pytest.mark.parametrize(
    ("typed", "meant", "other"),
    [("Moss", "Mossa", "Som"), ("Ugo", "Ugor", "Ug"), ("Stonebreaker", "Stonebreakerr", "Stonebreake")],
)
def test_the_shortlist_for_a_misspelt_name_goes_by_shared_pairs_of_letters(campaign, monkeypatch, typed, meant, other):
    monkeypatch.setattr(census, "MOST_ALIKE", 1)
    keep(campaign, other, meant)
    assert campaign.people.names_like(typed) == [meant]


def test_those_who_are_only_in_a_fight_mend_too_unless_the_settled_are_asked_for(campaign, fight):
    fight.damage("Slaver 1", 1)
    assert (campaign.people.mending(), campaign.people.mending(settled=True)) == ([fight["Slaver 1"]], [])


def test_a_rehearsal_s_copies_are_told_from_real_people_and_all_of_them_belong(campaign, fight):
    [ug] = campaign.party.add(FISHER.but(name="Ug"))
    [og] = keep(campaign, "Og")
    fight.add_party()
    rehearsal, people = fight.rehearse(), campaign.people
    assert people.rehearsing([ug.id, rehearsal["Slaver 1"].id])
    assert not any(people.rehearsing([each.id]) for each in (ug, og, fight["Slaver 1"]))
    assert people.referenced() == {og.id, *fight.people, *rehearsal.people}
