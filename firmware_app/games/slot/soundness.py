"""What a machine's keys must satisfy together."""

import re
from collections.abc import Sequence

from firmware_app.errors import KeyProblemError, suggest
from firmware_app.games.slot.hits import Hits
from firmware_app.games.slot.reels import Machine
from firmware_app.games.slot.settings import Design

# These bound the work of counting a machine's odds.
MOST_STOPS = 256
MOST_LINES = 20
MOST_SYMBOLS = 12

_NAME = re.compile(r"[a-z][a-z0-9-]{0,23}")
_NAMING = "Use up to 24 small letters, digits and hyphens, with a letter first."


def require_sound(name: str, design: Design) -> None:
    if not _NAME.fullmatch(name):
        raise KeyProblemError("machines", f"{name[:60]!r} cannot name a machine. {_NAMING}")
    key = f"machines.{name}"
    _check_strips(design, f"{key}.strips")
    _check_lines(design, f"{key}.lines")
    _check_symbols(design, key)
    _check_wild_except(design, f"{key}.wild_except")
    _check_pays(design, f"{key}.pays")
    _check_scatters(design, key)


def require_countable(name: str, machine: Machine) -> None:
    if not Hits(machine, len(machine.lines)).can_be_counted():
        raise KeyProblemError(
            f"machines.{name}.pays",
            "so many symbols pay only for four or five, on so many lines and stops, that the hit rate cannot be "
            "counted. Let more of them pay for three, or use fewer lines, wilds or stops.",
        )


def _check_strips(design: Design, key: str) -> None:
    if len(design.strips) not in (4, 5):
        raise KeyProblemError(key, f"it lists {len(design.strips)} reels. List 4 or 5.")
    least = max(2, design.rows)
    for reel, strip in enumerate(design.strips, 1):
        if not least <= len(strip) <= MOST_STOPS:
            raise KeyProblemError(key, f"reel {reel} has {len(strip)} stops. Give it {least} to {MOST_STOPS}.")


def _check_lines(design: Design, key: str) -> None:
    if not 1 <= len(design.lines) <= MOST_LINES:
        raise KeyProblemError(key, f"it lists {len(design.lines)} lines. List 1 to {MOST_LINES}.")
    for number, line in enumerate(design.lines, 1):
        if len(line) != len(design.strips):
            raise KeyProblemError(key, f"line {number} has {len(line)} rows. Give it {len(design.strips)}, one a reel.")
        if max(line) > design.rows:
            raise KeyProblemError(key, f"line {number} takes row {max(line)}. Keep to rows 1 to {design.rows}.")
        if (first := design.lines.index(line) + 1) < number:
            raise KeyProblemError(key, f"line {number} is the same as line {first}. Change or remove one.")


def _check_symbols(design: Design, key: str) -> None:
    on_reels = sorted({symbol for strip in design.strips for symbol in strip})
    declared = [("pays", symbol) for symbol in design.pays]
    declared += [(field, symbol) for field, symbol in (("wild", design.wild), ("scatter", design.scatter)) if symbol]
    for field, symbol in declared:
        if not _NAME.fullmatch(symbol):
            raise KeyProblemError(f"{key}.{field}", f"{symbol[:60]!r} cannot name a symbol. {_NAMING}")
        if symbol not in on_reels:
            raise KeyProblemError(f"{key}.{field}", f"'{symbol}' is on no strip. {suggest(symbol, on_reels)}")
    known = sorted({symbol for _, symbol in declared})
    for reel, strip in enumerate(design.strips, 1):
        if unknown := [symbol for symbol in strip if symbol not in known]:
            remedy = f"Give it pays, all 0 for a blank, or mend it. {suggest(unknown[0], known)}"
            raise KeyProblemError(f"{key}.strips", f"'{unknown[0]}' on reel {reel} is not a known symbol. {remedy}")
    if len(known) > MOST_SYMBOLS:
        raise KeyProblemError(f"{key}.strips", f"they hold {len(known)} symbols. Use {MOST_SYMBOLS} at most.")
    if design.scatter and design.scatter == design.wild:
        raise KeyProblemError(f"{key}.scatter", f"'{design.wild}' is the wild too. Give each a symbol of its own.")


def _check_wild_except(design: Design, key: str) -> None:
    if not design.wild_except:
        return
    if not design.wild:
        raise KeyProblemError(key, "there is no wild. Name one, or remove this.")
    others = sorted(design.pays.keys() - {design.wild})
    for symbol in design.wild_except:
        if symbol == design.wild:
            raise KeyProblemError(key, f"'{symbol}' is the wild itself. Take it off this list.")
        if symbol == design.scatter:
            raise KeyProblemError(key, f"'{symbol}' is the scatter, for which no wild stands. Take it off this list.")
        if symbol not in others:
            raise KeyProblemError(key, f"'{symbol}' is not a symbol in pays. {suggest(symbol, others)}")
        if design.wild_except.count(symbol) > 1:
            raise KeyProblemError(key, f"'{symbol}' is listed twice. Remove one.")
    if len(design.wild_except) == len(others):
        raise KeyProblemError(key, "the wild would stand for nothing. List fewer, or remove both this and wild.")


def _check_pays(design: Design, key: str) -> None:
    if design.scatter in design.pays:
        raise KeyProblemError(f"{key}.{design.scatter}", "the scatter pays on no line. Move this to scatter_pays.")
    for symbol, pays in design.pays.items():
        _check_by_count(pays, design, f"{key}.{symbol}")
    if not any(map(any, design.pays.values())):
        raise KeyProblemError(key, "no symbol pays anything. Give one a pay.")


def _check_by_count(awards: Sequence[int], design: Design, key: str) -> None:
    reels = len(design.strips)
    if len(awards) != reels:
        raise KeyProblemError(key, f"it lists {len(awards)} numbers. List {reels}: what 1 to {reels} of a symbol win.")
    for count in range(1, reels):
        if awards[count] < awards[count - 1]:
            raise KeyProblemError(key, f"{count + 1} win less than {count} do. Give them {awards[count - 1]} or more.")


def _check_scatters(design: Design, key: str) -> None:
    for field, awards in (("scatter_pays", design.scatter_pays), ("free_spins", design.free_spins)):
        if awards is not None:
            _check_by_count(awards, design, f"{key}.{field}")
            if not design.scatter:
                raise KeyProblemError(f"{key}.{field}", "there is no scatter to win it. Name one, or remove this.")
    machine = Machine(design)
    if design.scatter and not any(machine.scatter_pays + machine.free_spins):
        raise KeyProblemError(f"{key}.scatter", "it wins nothing. Give scatter_pays or free_spins.")
    for reel, strip in enumerate(design.strips):
        if any(machine.scatters([machine.column(reel, stop)]) > 1 for stop in range(len(strip))):
            remedy = f"Keep them {design.rows} stops apart or more, round the strip's ends too."
            raise KeyProblemError(f"{key}.strips", f"reel {reel + 1} can show two scatters at once. {remedy}")
    ways = machine.scatter_ways()
    awarded = sum(machine.free_spins[scatters] * count for scatters, count in ways.items())
    if design.retrigger and awarded >= ways.total():
        raise KeyProblemError(
            f"{key}.free_spins",
            f"a free spin awards {awarded / ways.total():.2f} more on average, so they might never end. "
            "Award fewer, or set retrigger = false.",
        )
