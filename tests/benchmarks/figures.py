"""What the benchmarks share: timing, the campaigns that they use, and the table that they print."""

import statistics
import time

from stage import furnish

from gmkit import Campaign, dandanon, hominid


def seconds(work, repeats=7):
    """The median time of some runs, after one to warm up."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times[1:])


def ratio(work, yardstick, repeats=7):
    """The median of time ÷ the yardstick's time, with the two taking turns."""
    return statistics.median(seconds(work, 1) / seconds(yardstick, 1) for _ in range(repeats))


def report(what, figure, unit, *, most=None, least=None):
    goal = f"≤ {most}" if most else f"≥ {least}" if least else ""
    missed = (most and figure > most) or (least and figure < least)
    places = 0 if figure >= 10 else 1 if figure >= 3 else 2
    print(f"| {what} | {figure:,.{places}f} {unit} | {goal}{' MISSED' if missed else ''} |", flush=True)


def campaign_of(folder, scale):
    """At 1, about 200 people, 10 fights and a battle of 30. At 10, ten times that, and a battle of 100."""
    campaign = Campaign(folder)
    with campaign.action("Prepare"):
        furnish(campaign)
        while len(campaign.people.referenced()) < 190 * scale:
            campaign.tribes.add(hominid.tribe(seed=len(campaign.tribes.saved)))
        for number in range(10 * scale - 7):
            campaign.encounter(f"Old fight {number}").add("2 apes")
        for number in range(5 * scale):
            campaign.people.save_dandanon(dandanon.npc(seed=number))
        campaign.library.add("Loot.csv", table_of(100 * scale))
        battle, size = campaign.encounter("Battle"), 30 if scale == 1 else 100
        battle.add_party()
        battle.add(f"{size // 2 - 4} fishers", "party", rolled=True, seed=1)
        battle.add(f"{size // 2 - 3} slavers, 3 apes", rolled=True, seed=2)
        battle.next_turn()
    return campaign


def table_of(rows):
    return "\n".join(["Roll,Find", *(f"{2 * n + 1}-{2 * n + 2},1D4 beads of kind {n}" for n in range(rows))]).encode()
