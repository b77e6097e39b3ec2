"""A saved script is played before it is given out, so that it can say where it differs from the page."""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import firmware_app
from firmware_app.games.money import with_cents
from firmware_app.journal.chain import Record
from firmware_app.journal.store import LAST_SEQ, read_journal
from firmware_app.records import events, outcomes
from hal_sim.demo.turn import SavedTurn
from hal_sim.script.readings import round_in_words

CHECK_SECONDS = 120.0
MOST_DIFFERENCES = 10
ALIKE = "It was played when it was saved, and gave the same results and money as the page."


def results_and_money(records: Iterable[Record], first_round: int) -> dict[str, str]:
    """Each round's last result, and then each total of money that moved outside a result."""
    facts: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for record in records:
        entry, name = record.entry(), f"round {record.round - first_round + 1}"
        match entry:
            case outcomes.Settlement():
                bets = ((bet.seat, bet.bet, bet.stake, bet.net, bet.multiple) for bet in entry.bets)
                meters = (f"{meter} meter {with_cents(level)}" for meter, level in entry.meters.items())
                facts[name] = " | ".join([round_in_words(entry.result, bets), *meters])
            case outcomes.PaymentsChecked():
                facts[f"the payments of {name}"] = ", ".join(f"{each.spot} {each.checked}" for each in entry.spots)
            case outcomes.Metered(kind, cents) | outcomes.BookEntry(_, kind, cents):
                totals[kind] += cents
            case outcomes.TicketMoved(_, cents, fate):
                totals[f"tickets {fate}"] += cents
            case outcomes.SignedOff(award):
                totals["jackpots signed off"] += award.cents
            case events.Corrected():
                totals["corrections"] += entry.now - entry.was
    return facts | {f"the total of {kind}": with_cents(cents) for kind, cents in totals.items()}


def differences(on_the_page: dict[str, str], replayed: dict[str, str]) -> list[str]:
    differing = [name for name in on_the_page | replayed if on_the_page.get(name) != replayed.get(name)]
    notes = []
    for name in differing[:MOST_DIFFERENCES]:
        notes.append(f"Differs: {name}.")
        notes.append(f"  on the page: {on_the_page.get(name, 'nothing')}")
        notes.append(f"  in this script: {replayed.get(name, 'nothing')}")
    if more := differing[MOST_DIFFERENCES:]:
        notes.append(f"Differs: {len(more)} more.")
    return notes


def as_text(turn: SavedTurn, findings: list[str]) -> str:
    heading = f"Saved from the simulator page. It starts at the page's round {turn.first_round}, and calls that 1."
    comments = [f"# {' '.join(note.splitlines())}" for note in (heading, *turn.notes, *findings)]
    return "\n".join([*comments, *turn.lines, ""])


async def check(turn: SavedTurn, state: Path) -> list[str]:
    """It plays in a process of its own, which cannot hold the table up."""
    with tempfile.TemporaryDirectory() as folder:
        if trouble := await _play(as_text(turn, []), Path(folder)):
            return [f"Not checked against the page: {trouble}"]
        replayed = await asyncio.to_thread(_read, Path(folder), 1, 0, LAST_SEQ)
    on_the_page = await asyncio.to_thread(_read, state, turn.first_round, turn.after_seq, turn.last_seq)
    return differences(on_the_page, replayed) or [ALIKE]


async def _play(script: str, state: Path) -> str:
    """Returns what went wrong, if anything did."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "firmware_app", "play", "-", "--state", state),
        cwd=Path(firmware_app.__file__).parent.parent,  # so that -m finds this package, and no other of its name
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            _, said = await process.communicate(script.encode())
    except TimeoutError:
        return f"it takes over {CHECK_SECONDS:g} s to play."
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    last_words = said.decode(errors="replace").strip().rpartition("\n")[2]
    return f"it does not play. {last_words}" if process.returncode else ""


def _read(state: Path, first_round: int, after_seq: int, last_seq: int) -> dict[str, str]:
    with read_journal(state) as journal:
        records = (record for record in journal.records(after=after_seq) if record.seq <= last_seq)
        return results_and_money(records, first_round)
