"""Each feature through Python and the command line."""

import itertools
import random
import statistics
import subprocess
import sys
import tracemalloc
from datetime import UTC, datetime, timedelta

import numpy as np
from benchmarks.figures import campaign_of, ratio, report, seconds, table_of
from benchmarks.yardstick import attacks_a_second

import gmkit
from gmkit import dandanon, hominid, ui
from gmkit.campaign.last_time import last_time
from gmkit.campaign.lines import id_at
from gmkit.campaign.players import players_view


def dice(folder):
    for notation, count, sides in [("3D6+6", 3, 6), ("d100", 1, 100), ("7D8+2", 7, 8)]:
        generator = np.random.default_rng(1)

        def numpy(count=count, sides=sides, generator=generator):
            return generator.integers(1, sides + 1, (count, 1_000_000), dtype=np.int16).sum(axis=0, dtype=np.int16)

        report(
            f"A million rolls of {notation}, to NumPy's int16",
            ratio(lambda n=notation: gmkit.Dice(n).sample(1_000_000), numpy),
            "×",
            most=1.5,
        )


def generators(folder):
    seeds = itertools.count()
    report("A tribe", 1000 * seconds(lambda: hominid.tribe(seed=next(seeds)), 40), "ms", most=50)
    report(
        "1,000 Hominid characters",
        1000 * seconds(lambda: [hominid.character(seed=n) for n in range(1000)], 3),
        "ms",
        most=1000,
    )
    report("1,000 Dandanon characters", 1000 * seconds(lambda: dandanon.crowd(1000), 3), "ms", most=1000)
    thousand, largest = (lambda people=people: dandanon.village("human", people) for people in (1000, 10_000))
    report("A village of 1,000", 1000 * seconds(thousand, 9), "ms", most=100)
    report("A village of 10,000, to one of 1,000", ratio(largest, thousand), "×", most=13)


def villages(folder):
    campaign = gmkit.Campaign(folder / "villages")
    tool = ui.tool("Social class", campaign=campaign, people=10_000)
    tool.tap("roll_village")
    numbers = itertools.count(1)
    taps = {
        "turning a page": lambda: tool.tap("turn_to", number=next(numbers)),
        "finding a villager": lambda: tool.tap("set", search=f"a {'eio'[next(numbers) % 3]}"),
        "meeting a villager": lambda: tool.tap("meet", id=tool.saved.id, number=next(numbers)),
    }
    for name, tap in taps.items():
        report(f"In a village of 10,000, {name}", 1000 * seconds(tap, 9), "ms", most=100)


def years(folder):
    seeds = itertools.count()
    for name, tribe in {
        "a new tribe": hominid.tribe(seed=1),
        "a tribe a century old": hominid.give_past(hominid.tribe(seed=1), 100, 1),
    }.items():
        taken = ratio(
            lambda tribe=tribe: [hominid.pass_year(tribe, seed) for seed in range(10)],
            lambda: [hominid.tribe(seed=1) for _ in range(10)],
        )
        report(f"A year of {name}, to making the tribe", taken, "×", most=1)
    for preset in (None, "Fishers"):
        tribe = hominid.tribe(seed=1, preset=preset)
        taken = seconds(lambda tribe=tribe: hominid.give_past(tribe, 100, next(seeds)), 5)
        report(f"A century of {len(tribe)} people", 1000 * taken, "ms", most=1000)


def tables(folder):
    for suffix in (".csv", ".md", ".xlsx"):
        times = []
        for rows in (1000, 10_000):
            (folder / "source.csv").write_bytes(table_of(rows))
            gmkit.read_table(folder / "source.csv").save(path := folder / f"{rows}{suffix}")
            times.append(
                seconds(lambda path=path: gmkit.rolltables.cells.read_range.cache_clear() or gmkit.read_table(path), 5)
            )
        report(f"Loading 1,000 rows of {suffix}", 1000 * times[0], "ms", most=50)
        report(f"Loading 10,000 rows of {suffix}, to 1,000", times[1] / times[0], "×", most=15)


def simulator(folder):
    party, band = hominid.the_disease().party, "1 slaver, 2 fishers, 2 apes"
    warriors = [hominid.character(seed=seed, role="Warrior") for seed in range(20)]
    weakest = {"targets": "weakest"}
    afar = weakest | {"distance": 25}
    for name, sides, options, goal in [
        ("4 Fishers, 4 Slavers, evading", ("4 fishers", "4 slavers"), {"defence": "evade"}, 33),
        ("4 Fishers, 4 Slavers, parrying", ("4 fishers", "4 slavers"), {"defence": "parry"}, 22),
        ("Fishers and Toeskin, Slavers and an ape", ("4 fishers, Toeskin", "2 slavers, 1 ape"), {}, 15),
        ("The ready party, a mixed band", (party, band), {}, 15),
        ("The same, weakest first", (party, band), weakest, 15),
        ("The same, from 25 m", (party, band), afar, 15),
        ("4 Slavers, a mammoth in a pit", ("4 slavers", "1 mammoth at 20 m in a pit"), {}, 15),
        ("10 Fishers, 10 Slavers, from 25 m, throwing all", ("10 fishers", "10 slavers"), afar | {"throws": "all"}, 15),
        ("10 rolled warriors a side, from 25 m", (warriors[:10], warriors[10:]), afar, 15),
        ("10 Fishers a side, from 25 m", ("10 fishers", "10 fishers"), afar, 15),
        ("10 Fishers, 2 Fishers, from 25 m, throwing all", ("10 fishers", "2 fishers"), afar | {"throws": "all"}, 15),
        ("30 Fishers, 30 Slavers", ("30 fishers", "30 slavers"), {}, None),
    ]:
        fights = 200_000 if goal else 60_000
        attacks = hominid.odds(*sides, fights, seed=1, **options).attacks
        speeds = [
            attacks / seconds(lambda: hominid.odds(*sides, fights, seed=1, **options), 1) / attacks_a_second()
            for _ in range(5)
        ]
        report(f"Attacks a second, to plain Python: {name}", statistics.median(speeds), "×", least=goal)
    for foe in ("a T-Rex", "a T-Rex at 50 m", "a mammoth"):
        taken = seconds(lambda: hominid.odds("100 fishers", foe, 1000, seed=1), 3)
        what = f"1,000 fights of 100 Fishers against {foe}, to plain Python's 2,000,000 attacks"
        report(what, taken * attacks_a_second() / 2_000_000, "×", most=1)
    for sides, fights in [(("4 fishers", "4 slavers"), 3_000_000), (("100 fishers", "100 fishers"), 12_000)]:
        tracemalloc.start()
        hominid.odds(*sides, fights)
        report(f"Memory for {fights:,} fights of {sides[0]}", tracemalloc.get_traced_memory()[1] / 1e6, "MB", most=100)
        tracemalloc.stop()


def advice(folder):
    for name, sides in [
        ("4 Fishers, 4 Slavers", ("4 fishers", "4 slavers")),
        ("4 Fishers, 4 Slavers in ambush", ("4 fishers", "4 slavers at 25 m in ambush")),
        ("The ready party, a mixed band", (hominid.the_disease().party, "2 slavers, 1 fisher, 1 ape")),
    ]:
        taken = seconds(lambda sides=sides: hominid.advice(*sides, seed=1), 5)
        report(f"The advice: {name}", 1000 * taken, "ms", most=1000)
        report("The same, in plain Python's attacks", taken * attacks_a_second() / 1e6, "million")


def history(folder):
    fresh, worn = (campaign_of(folder / name, 1).encounter("Battle") for name in ("fresh", "worn"))
    for number in range(10_000):
        (worn.heal if number % 2 else worn.damage)("Elkorn", 1)

    def actions(fight):
        return lambda: [(fight.damage("Elkorn", 1), fight.heal("Elkorn", 1)) for _ in range(5)]

    report("An action after 10,000 others, to an early one", ratio(actions(worn), actions(fresh), 9), "×", most=1.5)


def growth(folder):
    def size(campaign):
        campaign.store.query("PRAGMA wal_checkpoint(TRUNCATE)")
        shelved = (campaign.folder / "backups" / "files").glob("[0-9a-f]*")
        return sum(path.stat().st_size for path in [campaign.store.path, *shelved])

    campaign = gmkit.Campaign(folder / "notes")
    [person] = campaign.people.keep(hominid.character(seed=1))
    words, typing = hominid.the_disease().text.split(), random.Random(1)
    ways = {
        "notes": lambda text: campaign.people.edit(person, notes=text),
        "a page": lambda text: campaign.pages.write("Long", text),
    }
    for what, save in ways.items():
        before, text = size(campaign), ""
        for burst in range(12):  # each is five minutes of typing, and one step of undo
            for _ in range(100):
                text += " " + " ".join(typing.choices(words, k=3))
                with campaign.action("Type", run=f"{what} {burst}"):
                    save(text)
        report(f"An hour's typing in {what}, to its text", (size(campaign) - before) / len(text), "×", most=20)

    campaign, actions, grown = gmkit.Campaign(folder / "fights"), 0, 0
    for seed in range(20):
        fight = campaign.encounter(f"Fight {seed}")
        fight.add("5 fishers", "party", rolled=True, seed=seed)
        fight.add("5 slavers", rolled=True, seed=seed)
        before = size(campaign)
        while len({each.side for each in fight.standing}) == 2:
            fight.play_turn(actions := actions + 1)
        grown += size(campaign) - before
    report("A played turn in a fight of ten, with its line of the log", grown / actions, "bytes", most=1000)


def campaigns(folder):
    for scale, size in [(1, "usual"), (10, "tenfold")]:
        campaign = campaign_of(folder / size, scale)
        fight = campaign.encounter("Battle")
        for what, work in {
            "Opening": lambda: gmkit.Campaign(campaign.folder).close(),
            "An attack": lambda: fight.attack("Mossa", "Slaver 1"),
            "A played turn": fight.play_turn,
            "Next day": campaign.journey.next_day,
            "Undo": campaign.undo,
            "Export": campaign.files.export_json,
        }.items():
            report(f"{what}, {size} campaign", 1000 * seconds(work), "ms")
        report(
            f"`gmkit check`, {size} campaign",
            1000 * seconds(command("-m", "gmkit", "check", "--campaign", campaign.folder), 3),
            "ms",
        )


def journal(folder):
    """A fight of 50 blows and 50 other lines, 500 times: as 100 evenings, and then as one."""
    for shape, days_apart in [("100 evenings", 7), ("one evening", 0)]:
        campaign = campaign_of(folder / shape, 10)
        fight = campaign.encounter("Battle")
        fight.attack("Mossa", "Slaver 1", attack_roll=1, damage_roll=1)
        blow, walk = fight.log()[-1], campaign.journal.write("travel", "On.", public="On.", about=[fight["Mossa"]])
        with campaign.action("A long campaign"):
            for number in range(50_000):
                ago = timedelta(days=1 + number // 500 * days_apart, seconds=number % 500 if days_apart else number)
                id = id_at(datetime.now(UTC) - ago) + f"{number:010x}"
                old_fight = f"{number // 100:021x}"
                campaign.store.put(blow.but(id=id, fight=old_fight) if number % 100 < 50 else walk.but(id=id))
        screen, mossa = ui.gm_screen(campaign), fight["Mossa"].id
        journal = screen.desk.tool("journal")
        taps = {
            "Opening the Journal": lambda: screen.tap("open_tab", tab="journal"),
            "Showing the oldest line": lambda: journal.show(id),
            "A person's card": lambda: screen.tap("open_person", who=mossa),
            "Adding a line": lambda: screen.tap("add_line", line="Rain."),
            "Last time": lambda: last_time(campaign),
            "The players' view": lambda: players_view(campaign),
            "Opening the tracker": lambda: screen.tap("open_tab", tab="encounter"),
        }
        for what, work in taps.items():
            report(f"{what}, with 50,000 lines in {shape}", 1000 * seconds(work), "ms", most=100)
        screen.desk.jobs.stop()
        report(f"The journal as a DataFrame, {shape}", 1000 * seconds(campaign.journal.to_frame, 1), "ms")


def command(*arguments):
    return lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def command_line(folder):
    pandas = command("-c", "import pandas")
    (folder / "loot.csv").write_bytes(table_of(1000))
    report(
        "`gmkit roll 3d6`, to importing pandas", ratio(command("-m", "gmkit", "roll", "3d6"), pandas, 5), "×", most=0.7
    )
    report(
        "`gmkit roll` on 1,000 rows, to importing pandas",
        ratio(command("-m", "gmkit", "roll", folder / "loot.csv"), pandas, 3),
        "×",
    )


BENCHMARKS = [
    dice,
    generators,
    years,
    villages,
    tables,
    simulator,
    advice,
    history,
    growth,
    campaigns,
    journal,
    command_line,
]
