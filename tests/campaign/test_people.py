"""People of either game: in the party, in a fight, and named in words."""

import pytest

import gmkit
from gmkit import GmkitError, dandanon, hominid
from gmkit.campaign import problems_in
from gmkit.campaign.players import players_view
from gmkit.hominid.gathering import Part, parts
from gmkit.hominid.skills import chance_at


@pytest.fixture
def aldric(campaign):
    """A Poor Merchant, by the humans' roll of 90."""
    return campaign.people.save_dandanon(dandanon.character("human", name="Aldric", class_roll=90, seed=1))


@pytest.fixture
def pair(campaign):
    """Toeskin, and a printed Fisher called Mossa."""
    fisher = hominid.beast("Fisher", typical=True).but(name="Mossa")
    return campaign.party.add(hominid.beast("Toeskin", typical=True), fisher)


def test_a_character_has_no_hp_until_one_number_is_typed(campaign, aldric, fight):
    assert (aldric.hp, aldric.max_hp, aldric.alive, aldric.beast, aldric.order) == (None, None, True, False, 10)
    assert aldric.about == "Human · Poor Merchant"
    with pytest.raises(GmkitError, match="Type it"):
        fight.add("Aldric")
    for field in ("hp", "max_hp"):
        typed = campaign.people.edit(aldric, **{field: 12})
        assert (typed.hp, typed.max_hp) == (12, 12)
        campaign.undo()
    campaign.people.edit(aldric, hp=5, max_hp=12)
    assert campaign.people.edit(aldric, max_hp=20).hp == 5
    assert campaign.people.edit(aldric, max_hp=4).hp == 4


def test_a_new_class_brings_its_bonuses_and_leaves_the_money(campaign, aldric):
    row = gmkit.Rules().frame("class bonuses").set_index("name").loc["Royalty"]
    new = campaign.people.edit(aldric, social_class="royalty", money=7, stats={"pstr": 3}, weapon=" Axe ")
    assert (new.social_class.name, new.social_class.money, new.stats["PSTR"], new.weapon) == ("Royalty", 7, 3, "Axe")
    assert new.social_class.read_write == row["read_write"] > aldric.social_class.read_write
    assert new.social_class.bonuses != aldric.social_class.bonuses
    assert campaign.people.edit(aldric, social_class="Beggar").social_class.money == 7
    with pytest.raises(GmkitError):
        campaign.people.edit(aldric, social_class="Wizard")


def test_a_character_is_one_record_in_the_party_and_a_fight(campaign, aldric, fight):
    campaign.people.edit(aldric, hp=12, order=99)
    campaign.party.add("Aldric")
    assert fight.add("the party", "party") == ["Aldric"] and fight.next_turn() == "Aldric"
    blow = fight.attack("Slaver 1", "Aldric", weapon="rock", attack_roll=1, defence_roll=1, damage_roll=2)
    assert blow.defence is None and blow.wound == 2 + 3  # the Slaver's bonus, with no armour
    fight.heal("Aldric", 1)
    assert isinstance(fight["Aldric"], dandanon.Character)
    assert fight["Aldric"].hp == campaign.party["Aldric"].hp == fight.fighter("Aldric").hp == 8
    campaign.people.edit(aldric, name="Aldo", order=1)
    seen = players_view(campaign).order[-1]
    assert (seen.label, seen.hp, seen.health) == ("Aldo", 8, "hurt")
    for refused in (
        lambda: fight.attack("Aldo", "Slaver 1"),
        lambda: fight.odds(10),
        lambda: hominid.odds("the party", "ape", 10, rules=campaign.rules),
        lambda: campaign.journey.forage("Aldo"),
        lambda: campaign.party.roll("See", who=["Aldo"]),
        lambda: campaign.people.save_dandanon(aldric),
    ):
        with pytest.raises(GmkitError, match=r"has no attack|Dandanon character|without HP"):
            refused()
    assert fight.play_turn(seed=1) is None
    fight.end()
    assert "Aldo" in fight.recap() and list(campaign.party.to_frame()["hp"]) == [8]
    campaign.files.import_json(campaign.files.export_json())
    assert fight["Aldo"].hp == 8 and problems_in(campaign.folder) == []


def test_a_character_eats_and_does_not_forage(campaign, aldric):
    campaign.party.add(aldric)
    campaign.journey.set_food(10)
    campaign.journey.next_day(seed=1)
    daily = gmkit.Rules().frame("travel").set_index("name").loc["Meals a day", "number"]
    assert campaign.world.food == 10 - daily


def test_a_rehearsal_neither_harms_nor_keeps_a_character(campaign, aldric, fight):
    aldric = campaign.people.edit(aldric, hp=12)
    fight.add(aldric)
    rehearsal = fight.rehearse()
    rehearsal.damage("Aldric", 5)
    assert campaign.people.kept == campaign.people.dandanon == [aldric] == [campaign.people["Aldric"]]
    assert list(campaign.people.to_frame()["name"]).count("Aldric") == 1
    rehearsal.delete()
    assert campaign.store.all(dandanon.Character) == [aldric] and campaign.world.passing == ()


def test_a_character_who_is_let_go_lasts_as_long_as_their_fight(campaign, aldric, fight):
    campaign.people.edit(aldric, hp=12)
    fight.add(aldric)
    campaign.people.let_go(aldric)
    assert (campaign.people.kept, campaign.people.home_of(aldric), fight["Aldric"].hp) == ([], "", 12)
    fight.remove("Aldric")
    assert campaign.people.get(aldric.id) is None


def test_the_kept_are_oldest_first_and_outside_the_party(campaign, aldric):
    ug = campaign.people.stranger("Ug", seed=1)
    elf = campaign.people.stranger(game="dandanon", seed=1)
    assert campaign.people.kept == [aldric, ug, elf] and ug.skills and elf.game == "Dandanon"
    campaign.undo()
    campaign.party.add(aldric)
    assert campaign.people.kept == [ug]
    assert [campaign.people.home_of(each) for each in (aldric, ug)] == ["The party", "Kept"]
    assert campaign.people.stranger("ug", seed=1).name == "ug 2"
    campaign.party.remove(aldric)
    campaign.people.let_go(aldric)
    assert campaign.party.members == campaign.people.dandanon == []


def test_typing_finds_starts_first_and_then_the_party(campaign, fight):
    for name in ["Noel", "Élan", "Elk", "Mel"]:
        campaign.people.stranger(name, seed=1)
    campaign.party.add("Noel", "Elk")
    assert [each.name for each in campaign.people.matching("EL")] == ["Elk", "Élan", "Noel", "Mel"]
    assert [each.name for each in campaign.people.matching("", most=3)] == ["Noel", "Elk", "Élan"]
    assert campaign.people.matching("slaver") == []


def test_the_frame_has_everyone_with_their_tribe_and_skills(campaign, aldric, pair):
    tribe = campaign.tribes.roll(seed=1)
    frame = campaign.people.to_frame().set_index("name")
    assert len(frame) == 3 + len(tribe) and frame.loc["Aldric", "game"] == "Dandanon"
    assert frame.loc["Toeskin", "See"] == 57
    assert frame.loc[tribe.leader.name, "tribe"] == campaign.people.home_of(tribe.leader) == tribe.name


def test_nobody_is_rolled_for_unless_asked(campaign, pair, aldric):
    campaign.party.add(aldric)

    def rollers(**options):
        return [each.people[0].name for each in campaign.party.roll("See", **options)]

    assert rollers(rolls={"Mossa": 99, "Toeskin": None}) == ["Mossa"]
    assert rollers(who=["Toeskin"], rolls={"Mossa": 1}) == ["Toeskin"]
    assert campaign.party["Mossa"].ticks == ()
    assert rollers(rolls={"Mossa": None}) == rollers() == ["Toeskin", "Mossa"]
    with pytest.raises(GmkitError, match="Nobody is chosen"):
        rollers(who=[])


def test_making_it_ticks_without_a_die(campaign, pair):
    assert campaign.party.made_it("see", "Toeskin").text == "Toeskin makes it (See)."
    assert campaign.party["Toeskin"].ticks == ("See",)
    with pytest.raises(GmkitError, match="has not learned"):
        campaign.party.made_it("Art", "Mossa")


def test_the_chance_is_the_base_for_an_untried_skill_and_none_for_unlearned_magic(pair, aldric):
    mossa = pair[1]
    assert chance_at(mossa, "paddling") == sum(mossa.characteristics[key] for key in ("STR", "INT", "DEX"))
    assert chance_at(mossa, "Art") is chance_at(aldric, "See") is chance_at(mossa.hurt(99), "See") is None


def test_words_name_blocks_people_and_the_party_and_read_back(campaign, pair):
    for name in ["Ug and Og", "3 Bears", "An Li", "Li"]:
        campaign.people.stranger(name, seed=1)
    found = parts("2 slavers, mossa and the party; 1d4+1 giants, ug and og + 3 bears, An Li", campaign.rules)
    assert found == [
        Part("2", "Slaver", True),
        Part("1", "Mossa", False),
        Part("1", "The party", False),
        Part("1d4+1", "Giant", True),
        *(Part("1", name, False) for name in ["Ug and Og", "3 Bears", "An Li"]),
    ]
    assert parts(", ".join(map(str, found)), campaign.rules) == found
    assert parts(" , ", campaign.rules) == []
    for words, cause in [("Mosa", "Did you mean Mossa"), ("2 Mossa", "one person")]:
        with pytest.raises(GmkitError, match=cause):
            parts(words, campaign.rules)
    with pytest.raises(GmkitError, match="Only a campaign has a party"):
        parts("the party")


def test_nobody_saved_is_mustered_twice(campaign, pair):
    rules = campaign.rules
    assert hominid.muster(["Mossa, the party", pair[0]], rules=rules) == pair[::-1]
    with pytest.raises(GmkitError, match="Mossa cannot be on both sides"):
        hominid.odds("the party", "Mossa", 10, rules=rules)
    campaign.people.edit("Mossa", hp=0)
    assert hominid.muster("the party", rules=rules) == pair[:1]


def test_the_rules_are_equal_whatever_their_people(campaign):
    rules = campaign.rules
    alone = gmkit.Rules(rules.tables)
    assert rules == alone and hash(rules) == hash(alone)


def test_one_foe_varies_while_the_others_stay(campaign, pair):
    ladder = hominid.how_many("the party, 6 fishers", "Mossa", 50, beside="slaver", seed=1, rules=campaign.rules)
    assert [fate.label for fate in ladder.rungs[1].fates if fate.side] == ["Slaver", "Mossa 2", "Mossa 3"]
    assert ladder.ends_early(1) and not ladder.ends_early(0.1)


def test_hidden_war_paint_frightens_nobody_in_the_tracker_or_its_odds(campaign, fight):
    def frightened():
        assert {each.label for each in fight.fighters()[0] if each.frightened} == {c.label for c in fight.frightened}
        return [each.label for each in fight.frightened]

    campaign.people.edit(fight["Slaver 1"], painted=True)
    assert frightened() == ["Fisher 1", "Fisher 2"]
    fight.mark("Slaver 1", hidden=True)
    assert frightened() == []


def test_the_players_get_a_whole_name_and_no_numbers(campaign, fight):
    campaign.people.edit(fight["Fisher 1"], name="Ug (Sam)")
    fight.next_turn()
    fight.play(hominid.roll_skill, "Ug (Sam)", skill="See", roll=1)
    assert players_view(campaign).log == ("Ug (Sam) succeeds.",)


def test_two_handles_on_one_fight_are_equal(campaign, fight):
    assert {fight} == {campaign.encounters["Ambush"]} and fight != campaign.encounter("Another")


def test_an_item_is_haggled_over_once_in_a_deal_and_undo_takes_the_price_back(campaign, pair):
    campaign.people.give("Mossa", hominid.Item(name="Amber", value=5))
    campaign.people.give("Toeskin", hominid.Item(name="Shell", value=2))
    deal = campaign.deal("Toeskin", "Mossa")
    deal.haggle("Mossa", "amber", roll=100)
    assert deal.haggled("Mossa", "amber") and deal.price("Mossa", "amber") == 5
    with pytest.raises(GmkitError, match="already"):
        deal.haggle("Mossa", "amber", roll=1)
    assert campaign.undo() == "Haggle over the amber" and not deal.haggled("Mossa", "amber")
    deal.haggle("Mossa", "amber", roll=1)  # a critical is worth 2
    deal.haggle("Toeskin", "shell", roll=15)
    assert (deal.price("Mossa", "amber"), deal.price("Toeskin", "shell")) == (3, 3)
    assert campaign.deal(campaign.people.stranger(seed=1), "Mossa").price("Mossa", "amber") == 5
    deal.swap(["shell"], ["amber"])
    assert deal.state.prices == () and deal.price("Toeskin", "amber") == 5
    campaign.undo()
    assert deal.price("Mossa", "amber") == 3
