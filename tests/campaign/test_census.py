"""What the save's indexes answer is what reading every record would answer."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest

from gmkit import Campaign, GmkitError, dandanon, hominid
from gmkit.campaign.records import SavedTribe
from gmkit.campaign.search import Search
from gmkit.dandanon import Character
from gmkit.hominid import Creature
from gmkit.hominid.fight import Fight
from gmkit.hominid.skills import skill_names
from gmkit.names import fold, plain

NAMES = ["Ug", "ug", "U-g", "Üg", "O`g", "O’g", "Old Ug_2", "Straße", "STRASSE", "Ｕｇ", "Уг", '5% "Ug"', "Gug\\"]
TRIBE = hominid.tribe(seed=1)


def assert_as_if_everyone_were_read(campaign):
    people, store, world = campaign.people, campaign.store, campaign.world
    creatures, characters = store.all(Creature), store.all(Character)
    tribes, fights = store.all(SavedTribe), store.all(Fight)
    kept = {*world.kept, *(each.id for each in characters if each.id not in world.passing)} - {*world.party}
    ids = {*kept, *world.party, *(id for tribe in tribes for id in tribe.members)}
    settled = sorted((each for each in creatures + characters if each.id in ids), key=lambda each: each.id)
    hominids = [each for each in creatures if each.id in ids]

    assert people.settled_names() == {each.id: each.name for each in settled}
    assert campaign.tribes.names == [each.tribe.name for each in tribes]
    assert list(campaign.encounters) == [each.name for each in fights]
    for each in creatures + characters:
        theirs = [fight for fight in fights if each.id in [one.id for one in fight.combatants]]
        assert store.fights_of(each.id) == theirs
        assert (people.is_settled(each.id), people.is_kept(each.id)) == (each.id in ids, each.id in kept)
        assert campaign.tribes.of(each.id) == next((tribe for tribe in tribes if each.id in tribe.members), None)
        assert people.rehearsing([each.id]) == (each.id not in ids and any(fight.rehearsal for fight in theirs))

    for beasts in (False, True):
        theirs = [each for each in reversed(settled) if each.id in kept and each.beast == beasts]
        assert people.newest_kept(2, beasts=beasts) == (theirs[:2], len(theirs))

    def can_change(each):
        return each.hp < each.max_hp or each.sick_days is not None or each.dosed or each.painted or each.inspired

    assert people.mending() == [each for each in creatures if each.alive and can_change(each)]
    assert people.sick() == [each for each in hominids if each.sick_days is not None]
    assert people.with_notes() == [each for each in characters + creatures if each.notes]
    adepts = [each for each in hominids if each.alive and {*each.skills} & {*skill_names("magic", campaign.rules)}]
    for name in [*NAMES, "g", "ü"]:
        typed = plain(name)
        assert list(people.namesakes(name)) == [each.id for each in settled if fold(each.name) == fold(name)]
        found = [each for each in settled if typed in plain(each.name)]
        later = {each.name: not plain(each.name).startswith(typed) for each in found}
        found.sort(key=lambda each: (later[each.name], each.id not in world.party, plain(each.name)))
        assert people.matching(name, 3) == found[:3]
        assert people.names_with(name, 3) == sorted(later, key=lambda known: (later[known], known))[:3]
        named = [each for each in adepts if typed in plain(each.name)]
        assert list(people.with_magic(name)) == sorted(named, key=lambda each: each.id not in world.party)


def do_something(campaign, random):
    people, tribes, name = campaign.people, campaign.tribes, random.choice(NAMES)
    someone = random.choice(sorted(people.referenced()) or [name])
    tribe, fight = random.choice(tribes.names or [name]), random.choice(["Ford", "Cave"])
    members = tuple(each.but(name=random.choice(NAMES)) for each in random.sample(TRIBE.members, 3))
    ailment = random.choice(
        [{"hp": 0}, {"hp": 1}, {"sick_days": 0}, {"notes": "Owes us."}, {"skills": {"Ceremony": 50}}]
    )

    def think_again():
        with campaign.action("Nothing"):
            tribes.add(TRIBE.but(members=members))
            campaign.search("ug")
            raise GmkitError("No.")

    actions = [
        lambda: tribes.add(TRIBE.but(members=members)),
        lambda: tribes.edit(tribe, name=f"The {name}"),
        lambda: tribes.delete(tribe),
        lambda: tribes.reroll(tribe, tribes.record(tribe).members[0], seed=1),
        lambda: people.keep(members[0]),
        lambda: people.keep(dandanon.npc(seed=1).but(name=name, hp=5, max_hp=5)),
        lambda: people.keep(hominid.beast("ape", seed=1)),
        lambda: people.let_go(someone),
        lambda: people.edit(someone, name=name),
        lambda: people.edit(people.hominid(someone), **ailment),
        lambda: people.edit(people.hominid(someone), **ailment),
        lambda: campaign.party.add(people[someone]),
        lambda: campaign.party.remove(someone),
        lambda: campaign.encounter(fight).add([people[someone], "1 ape"], seed=1),
        lambda: campaign.encounter(fight).remove(someone),
        lambda: campaign.encounter(fight).rehearse(),
        lambda: campaign.encounter(fight).delete(),
        lambda: campaign.journey.rest(1, seed=1),
        lambda: campaign.files.import_json(campaign.files.export_json()),
        lambda: campaign.files.restore(campaign.files.backups[-1]),
        think_again,
        campaign.undo,
        campaign.undo,
        campaign.redo,
    ]
    with suppress(GmkitError):
        random.choice(actions)()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_the_indexes_are_right_whatever_either_of_two_programs_does(campaign, seed):
    random, other = Random(seed), Campaign(campaign.folder)
    campaign.tribes.add(TRIBE.but(members=TRIBE.members[:4]))
    campaign.files.back_up()
    for step in range(1, 61):
        do_something(random.choice([campaign, other]), random)
        assert_as_if_everyone_were_read(campaign)
        campaign.search("ug")
        if step % 6:  # a fresh search takes longer than all the rest
            continue
        afresh = Search(campaign)
        for text in ("the ug", "party", "strasse", TRIBE.name):
            kept_up, new = (
                {hit for hit in search(text, 1000) if hit.kind == "person"} for search in (campaign.search, afresh)
            )
            assert kept_up == new


def test_an_older_save_gets_its_indexes_filled(tmp_path):
    with closing(sqlite3.connect(tmp_path / "campaign.sqlite")) as db:
        db.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
    campaign = Campaign(tmp_path)
    assert campaign.people.names() and campaign.encounters
    assert_as_if_everyone_were_read(campaign)


def test_a_misspelt_name_is_put_right_among_more_people_than_are_compared(campaign):
    names = [*(f"Ug {number}" for number in range(300)), "Stilorn"]
    campaign.tribes.add(TRIBE.but(members=tuple(TRIBE.members[0].but(name=name) for name in names)))
    with pytest.raises(GmkitError, match="Did you mean Stilorn"):
        campaign.encounter("Ford").add("Stilron")
    with pytest.raises(GmkitError, match="Did you mean Stilorn"):
        campaign.people["Tilorn"]


def test_every_adept_is_found_however_many_there_are(campaign):
    adepts = [TRIBE.members[0].but(name=f"Ug {number}", skills={"Ceremony": 50}) for number in range(20)]
    kept = campaign.people.keep(*adepts)
    campaign.party.add(kept[-1])
    assert list(campaign.people.with_magic()) == [kept[-1], *kept[:-1]]
