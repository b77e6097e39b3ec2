"""The chip readers on the virtual clock, against simulated readers whose times are computed and not measured."""

from collections import Counter
from random import Random
from statistics import quantiles

from firmware_app.games.bets import Spot
from firmware_app.station.view import Task
from tests.benchmarks.figure import Figure
from tests.support import bench

RUSH_SECONDS = 1.5
NATURAL = ("QC", "4S", "AC", "4H")
FRESH_SHOE = "set shoe.shuffled_every_round true; set shoe.burn none"  # so that the same cards may come every round
CHIP = 500
TRIALS = 200


def put(table, spot, chips):
    rig = table.rig
    rig.lay(spot, rig.stacks.get(spot, []) + [uid for _ in range(chips) for uid in rig.chips_for(spot, CHIP)])


def full_table(table):
    """Three spots at each seat, or at roulette every position."""
    file = table.rig.table_file
    if file.game.colours:
        return [Spot(1 + number % len(file.game.colours), spot.bet) for number, spot in enumerate(file.spots)]
    return [spot for spot in file.spots if spot.bet in ("banker", "tie", "player-pair")]


def rush(table, chance):
    """Each player has a bet or two down. In the last moments, each adds a bet, tops one up or takes one back."""
    file = table.rig.table_file
    bets = [bet for bet in file.bets if file.game.bets[bet].kind in ("main", "side")]
    acts = []
    for seat in range(1, file.setup.table.seats + 1):
        first, *spots = [Spot(seat, bet) for bet in chance.sample(bets, chance.randint(2, 3))]
        for spot in spots:
            put(table, spot, chance.randint(1, 5))
        acts.append((chance.uniform(0, RUSH_SECONDS), chance.choice([first, first, spots[0]]), chance.random() < 0.5))
    table.perform(table.dealer.chips_read())
    table.clock.run(chance.random())
    now = 0.0
    for at, spot, takes_back in sorted(acts):
        table.clock.run(at - now)
        now = at
        if takes_back and spot in table.rig.stacks:
            table.dealer.take_chips(spot)
        else:
            put(table, spot, chance.randint(1, 5))
    table.clock.run(RUSH_SECONDS - now)


def close_and_play(table, closed_by):
    """Nobody waits for the table but as its prompt asks. A first card is followed by the others at a dealer's pace."""
    wheel = table.rig.wheel
    if closed_by == "key":
        table.do("close")
    if wheel:
        for state, seconds in ((4, 4.0), (5, 1.0)):
            wheel.enter(state, "17" if state == 5 else None)
            table.clock.run(seconds)
    else:
        for card in NATURAL:
            table.rig.shoe.draw(card)
            table.clock.run(0.6)
    table.perform(table.dealer.taken_in())


def rushed_rounds(preset, closed_by, rounds, settings=""):
    """How many rounds had an alarm, had a doubt, and played a stake that did not lie on the felt."""
    chance, counts = Random(1), Counter()
    with bench(settings if preset == "roulette" else f"{FRESH_SHOE}; {settings}", table=preset) as table:
        for _ in range(rounds):
            if wheel := table.rig.wheel:
                wheel.enter(2)
                wheel.enter(3)
            rush(table, chance)
            felt = {spot: table.rig.chips.worth(uids) for spot, uids in table.rig.stacks.items()}
            close_and_play(table, closed_by)
            counts["alarm"] += bool(set(table.alarms) - {"stake-doubt"})
            counts["doubt"] += "stake-doubt" in table.alarms
            if table.view.task is Task.CHECK_STAKES:
                table.do("confirm")
            counts["wrong"] += {bet.spot: bet.stake for bet in table.view.settlement.bets} != felt
            table.do("next")
    return counts


def closing_sweeps(preset, chips, trials, settings=""):
    """The time of each, from closes at random moments, and the limit: one reading of each stack on the busiest bus."""
    chance, times = Random(1), []
    with bench(settings, table=preset) as table:
        file, sensors = table.rig.table_file, table.dealer.controller.diagnostics.sensors
        for spot in full_table(table):
            put(table, spot, chips)
        table.perform(table.dealer.chips_read())
        sites = {table.rig.site(spot) for spot in table.rig.stacks}
        limit = max(
            len(sites & bus.keys()) * file.setup.readers[name].reading_seconds(chips)
            for name, bus in file.antennas.items()
        )
        for _ in range(trials):
            table.clock.run(chance.uniform(1, 2))
            table.rig.keypad.hold("A", True)
            table.clock.run(1, lambda: sensors.is_sweeping)
            began = table.clock.now
            table.rig.keypad.hold("A", False)
            table.perform(table.dealer.swept())
            times.append(table.clock.now - began)
            table.do("wait 0.1")
            table.perform(table.dealer.turn_key(True))
            table.do("press 0 1 enter B")  # void the round, and leave the chips where they are
    return times, limit


def times_to_value(preset, chips, trials):
    """From a stack of five going down on an empty spot, beside a full table's stacks, to its worth in the view."""
    chance, times = Random(1), []
    with bench(table=preset) as table:
        full = full_table(table)[:: 2 if table.rig.wheel else 1]
        for spot in full:
            put(table, spot, chips)
        table.perform(table.dealer.chips_read())
        empty = [spot for spot in table.rig.table_file.spots if spot not in map(table.rig.site, full)]
        for _ in range(trials):
            table.clock.run(chance.uniform(0.5, 1.5))
            site = chance.choice(empty)
            spot, began = Spot(site.seat or 1, site.bet), table.clock.now
            put(table, spot, 5)
            table.clock.run(60, lambda spot=spot: table.view.felt.get(spot) == 5 * CHIP)
            times.append(table.clock.now - began)
            table.dealer.take_chips(spot)
            table.perform(table.dealer.chips_read())
    return times


def chips(rounds):
    figures = []
    for preset, stack in (("smart-baccarat", 5), ("smart-baccarat", 20), ("roulette", 5)):
        what = f"`{preset}`, {'every position with' if preset == 'roulette' else '18 stacks of'} {stack}"
        times, limit = closing_sweeps(preset, stack, TRIALS // 4)
        shown = f"{max(times):.2f} s ({max(times) / limit:.2f}x)"
        baseline = f"one reading of each stack on the busiest bus: {limit:.2f} s"
        figures.append(
            Figure(f"Slowest closing sweep: {what}", shown, baseline, "at most 1.3x", max(times) <= 1.3 * limit)
        )
        p99 = quantiles(times_to_value(preset, stack, TRIALS), n=100, method="inclusive")[-1]
        name = f"Chips down to valued, p99: {what.replace('every', 'every other')}"
        figures.append(Figure(name, f"{p99:.2f} s", "", *(("at most 0.5 s", p99 <= 0.5) if stack == 5 else ())))
    closings = [
        ("baccarat", "key"),
        ("smart-baccarat", "key"),
        ("roulette", "key"),
        ("roulette", "wheel"),
        ("baccarat", "first card"),
    ]
    for preset, closed_by in closings:
        counts = rushed_rounds(preset, closed_by, rounds)
        shown = f"{counts['wrong']} wrong, {counts['doubt']} with `stake-doubt`, {counts['alarm']} with another alarm"
        by_card = closed_by == "first card"
        is_met = not (counts["wrong"] or counts["alarm"] or (counts["doubt"] and not by_card))
        target = "none wrong" if by_card else "none wrong, no alarm"
        figures.append(
            Figure(f"{rounds:,} rushed rounds of `{preset}`, closed by {closed_by}", shown, "", target, is_met)
        )
    return figures
