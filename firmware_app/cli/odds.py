"""The odds sheet, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from firmware_app.config.table_file import TableFile
from firmware_app.errors import UnusableInputError
from firmware_app.games.bets import Payout, Prize
from firmware_app.games.cards import Card, fresh_shoe, parse_card
from firmware_app.games.chances import MachineOdds
from firmware_app.games.game import TwoSidedGame
from firmware_app.games.money import with_cents
from firmware_app.games.odds import BetOdds, OddsSheet, odds_sheet, sheet_of
from firmware_app.region.notation import PLAIN, Notation, terminal_notation


def work_out(table_file: TableFile) -> OddsSheet:
    """With a progress bar, if the game reports any and somebody is watching."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Counting every deal", total=None)
        decks = table_file.setup.shoe.decks
        return odds_sheet(
            table_file.game, table_file.bets, decks, lambda done, total: bar.update(task, completed=done, total=total)
        )


def cards_named(text: str) -> list[Card]:
    try:
        return [parse_card(word) for word in text.replace(",", " ").split()]
    except ValueError as error:
        raise UnusableInputError(f"--without: {error}") from error


def work_out_without(table_file: TableFile, gone: Sequence[Card]) -> OddsSheet:
    game, decks = table_file.game, table_file.setup.shoe.decks
    if not isinstance(game, TwoSidedGame):
        raise UnusableInputError(
            f"--without: it prices baccarat and Dragon Tiger, and not {table_file.setup.game}. Leave it out."
        )
    card, copies = Counter(gone).most_common(1)[0]
    if copies > decks:
        raise UnusableInputError(f"--without: it has {copies} of {card}, and the shoe holds {decks}. Remove some.")
    shoe = fresh_shoe(decks) - Counter(gone)
    if shoe.total() < game.most_cards:
        raise UnusableInputError(
            f"--without: it leaves {shoe.total()} cards, and a round may take {game.most_cards}. Remove some."
        )
    return sheet_of(game, table_file.bets, game.chances_from(shoe))


def as_json(table_file: TableFile, sheet: OddsSheet, gone: Sequence[Card] = ()) -> dict[str, Any]:
    cells = [
        {"bet": cell.offer.bet, "position": cell.position, "frequency": float(cell.frequency), **_bet_json(odds)}
        for cell, odds in sheet.insurance
    ]
    meters = {
        name: {
            "seed": with_cents(meter.seed),
            "probability": float(meter.chance),
            "break_even": None if meter.break_even is None else with_cents(meter.break_even),
        }
        for name, meter in sheet.meters.items()
    }
    bets = {name: estimate._asdict() for name, estimate in sheet.estimates.items()}
    bets |= {name: _bet_json(odds) for name, odds in sheet.bets.items()}
    setup = table_file.setup
    found = {"game": setup.game, "decks": setup.shoe.decks, "bets": bets, "insurance": cells, "jackpots": meters}
    machines = {name: _machine_json(odds) for name, odds in sheet.machines.items()}
    return found | ({"machines": machines} if machines else {}) | ({"without": list(gone)} if gone else {})


def print_sheet(table_file: TableFile, sheet: OddsSheet, gone: Sequence[Card] = ()) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    setup = table_file.setup
    shoe = f", from a fresh {setup.shoe.decks}-deck shoe" if "shoe" in table_file.game.equipment else ""
    if gone:
        shoe = f", from the {52 * setup.shoe.decks - len(gone)} cards that are left of {52 * setup.shoe.decks}"
    console.print(f"{setup.table.id}: {setup.game}{shoe}")
    for name, estimate in sheet.estimates.items():
        console.print(f"{name}: house edge {estimate.house_edge:.3%}, within {estimate.error:.3%}. {estimate.method}")
    if sheet.machines:
        console.print("For each unit staked, at the most lines. Fewer lines return the same.")
        console.print(_machines_table(sheet.machines))
        return
    console.print("Payouts are to 1. A negative edge favours the player.")
    for table in _tables(table_file, sheet):
        if table.row_count:
            console.print(table)


def _bet_json(odds: BetOdds) -> dict[str, Any]:
    outcomes = [{"payout": _payout(payout), "probability": float(chance)} for payout, chance in odds.chances.items()]
    return {"house_edge": float(odds.house_edge), "exact_house_edge": str(odds.house_edge), "outcomes": outcomes}


def _machine_json(odds: MachineOdds) -> dict[str, Any]:
    return {
        "title": odds.title,
        "lines": odds.lines,
        "return": float(odds.total_return),
        "exact_return": str(odds.total_return),
        "return_from": {source: float(share) for source, share in odds.returns.items()},
        "hit_rate": float(odds.hit_rate),
        "exact_hit_rate": str(odds.hit_rate),
        "volatility": odds.volatility,
        "exact_variance": str(odds.variance),
        "free_spins_chance": float(odds.free_spins_chance),
        "free_spins_a_game": float(odds.free_spins_a_game),
    }


def _machines_table(machines: Mapping[str, MachineOdds]) -> Table:
    table = _table("Machine", "Figure", "Value", words=2)
    for name, odds in machines.items():
        figures = {"return": _percent(odds.total_return)}
        figures |= {
            f"  from {part.replace('_', ' ')}": _percent(share) for part, share in odds.returns.items() if share
        }
        figures["house edge"] = _percent(1 - odds.total_return)
        figures["lines"] = str(odds.lines)
        figures["hit rate"] = _percent(odds.hit_rate)
        figures["volatility (standard deviation)"] = f"{odds.volatility:.4f}"
        if odds.free_spins_chance:
            figures["chance of free spins"] = _chance(odds.free_spins_chance)
            figures["free spins when won, on average"] = f"{float(odds.free_spins_a_game / odds.free_spins_chance):.2f}"
        for line, (figure, value) in enumerate(figures.items()):
            table.add_row("" if line else name, figure, value)
        table.add_section()
    return table


def _tables(table_file: TableFile, sheet: OddsSheet) -> Iterator[Table]:
    money = terminal_notation(table_file.region)
    bets = _table("Bet", "Outcome", "Probability", "House edge", words=2)
    for name, odds in sheet.bets.items():
        if any(cell.offer.bet == name for cell, _ in sheet.insurance):
            bets.add_row(name, "every offer taken", "", _percent(odds.house_edge))
            continue
        for line, (payout, chance) in enumerate(odds.chances.items()):
            label, edge = ("", "") if line else (name, _percent(odds.house_edge))
            bets.add_row(label, _payout(payout, money), _chance(chance), edge)
    yield bets

    meters = _table("Meter", "Seed", f"Won (seat {table_file.seats[0]})", "Break-even meter")
    for name, meter in sheet.meters.items():
        break_even = "none" if meter.break_even is None else money.full(meter.break_even)
        meters.add_row(name, money.full(meter.seed), _chance(meter.chance), break_even)
    yield meters

    cells = _table("Insurance", "Pays", "Wins", "House edge")
    for cell, odds in sheet.insurance:
        pays = f"{float(cell.offer.pays):g}{' on a tie' if cell.offer.on_tie else ''}"
        wins = odds.chances.get(cell.offer.pays, Fraction(0))
        cells.add_row(cell.position, pays, _percent(wins, 2), _percent(odds.house_edge, 2))
    yield cells


def _table(*headings: str, words: int = 1) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for number, heading in enumerate(headings):
        table.add_column(heading, justify="left" if number < words else "right")
    return table


def _payout(payout: Payout, money: Notation = PLAIN) -> str:
    if not isinstance(payout, Prize):
        lost = "loses" if payout == -1 else f"loses {float(-payout):g}"
        return f"pays {float(payout):g}" if payout > 0 else lost if payout else "returned"
    if payout.meter:
        return f"{f'{float(payout.share):.0%} of ' if payout.share < 1 else ''}the {payout.meter} meter"
    return f"prize of {money.brief(payout.flat)}" if payout.flat else "loses"


def _chance(chance: Fraction) -> str:
    return f"1 in {round(1 / chance):,}" if 0 < chance < Fraction(1, 1000) else _percent(chance)


def _percent(share: Fraction, places: int = 4) -> str:
    return f"{float(share):.{places}%}"
