"""Steps that do one thing and guess nothing, so that a script can repeat exactly what a person did."""

from typing import get_args

from firmware_app.games.cards import parse_card
from firmware_app.games.money import parse_amount_or_nothing
from firmware_app.records.events import AmountKeyed, CardKeyed, DealerEvent, Key, Wait
from hal_sim.person import Act, Until
from hal_sim.script.simulation import Simulation, Step
from hal_sim.script.words import Words

USER = "script-supervisor"
LONGEST_COMMAND = 40
MOST_WAITS = 1_000_000
PAGES_SECONDS = 120.0  # the pay interval starts only when the prompt has shown every payment


def _draw(words: Words) -> Step:
    words.plays_with("shoe")
    card = parse_card(words.word().upper())

    def draw(sim: Simulation) -> Act:
        yield from sim.dealer.draw(card)
        yield from sim.dealer.announce()

    return draw


def _key_switch(words: Words) -> Step:
    words.needs("key_switch")
    turned = words.choice("on or off", ["on", "off"]) == "on"

    def turn(sim: Simulation) -> Act:
        yield from sim.dealer.turn_key(turned)
        yield from sim.dealer.taken_in()

    return turn


def _event_of(words: Words) -> DealerEvent:
    first = words.word()
    if first == "stake":
        return AmountKeyed(words.spot(), parse_amount_or_nothing(words.word()))
    if first == "no-card":
        return CardKeyed(None, user=USER)
    name = f"{first} {words.text().lower()}".strip()
    if len(name) > LONGEST_COMMAND or not (name.isascii() and name.isprintable()):
        raise ValueError(f"a command is up to {LONGEST_COMMAND} plain letters and digits, as in: command open player")
    return Key(name.removesuffix(" to-check"), supervisor=True, to_check=name.endswith(" to-check"), user=USER)


def _command(words: Words) -> Step:
    event = _event_of(words)

    def give(sim: Simulation) -> Act:
        if sim.dealer.power_is_off:
            yield from sim.dealer.power_back()
        sim.dealer.controller.submit(event)
        yield from sim.dealer.taken_in()

    return give


def _wait_until(words: Words) -> Step:
    name, times = words.choice("a wait of the table's", get_args(Wait)), words.count(MOST_WAITS)
    rules = words.table_file.rules
    patience = max(rules.pay_interval, rules.abandon_after) + PAGES_SECONDS

    def wait(sim: Simulation) -> Act:
        ended = sim.disk.waits_ended
        for count in range(ended[name] + 1, times + 1):
            yield Until(lambda: ended[name] >= count, patience)  # noqa: B023 (it is over before the next turn)
            if ended[name] < count:
                return

    return wait


STEPS = {
    "draw CARD": _draw,
    "key-switch on|off": _key_switch,
    "command NAME...": _command,
    "wait-until WAIT COUNT": _wait_until,
}
