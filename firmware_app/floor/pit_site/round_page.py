"""One finished round, for a dispute: its cards, what each bet was due, and all that was noted about it."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from firmware_app.floor.database import Row
from firmware_app.floor.pit_site.floor_pages import table_link
from firmware_app.floor.pit_site.hands import is_slot_game, summary, what_was_dealt
from firmware_app.floor.pit_site.markup import (
    Column,
    Content,
    Html,
    Page,
    figures,
    join,
    listing,
    note,
    section,
    tag,
)
from firmware_app.floor.pit_site.reader import BadQueryError, Query, Reader, number_in
from firmware_app.floor.pit_site.round_list import JOURNALS, round_finder, round_link
from firmware_app.floor.pit_site.trouble import title_of

MOST_ALARMS = 100

_OF_THE_ROUND = "WHERE journal = %s AND round = %s"
_VERDICTS = {"win": "Won", "lose": "Lost", "push": "Push"}
_MISTAKES = {
    "over": "Paid too much",
    "short": "Paid too little",
    "not-collected": "Loser not taken",
    "right": "Wrong, then put right",
}
_PAYMENTS = (
    Column("Bet", "long"),
    Column("Player"),
    Column("Stake", "number"),
    Column("Ruling"),
    Column("Payment"),
    Column("Player's net", "number"),
)
_AMENDMENTS = (
    Column("Bet", "long"),
    Column("Time"),
    Column("Added to the net", "number"),
    Column("By"),
    Column("Reason", "long"),
)
_WRONG_PAYS = (
    Column("Bet", "long"),
    Column("Mistake"),
    Column("Cost to the house", "number"),
    Column("Dealer"),
    Column("Time"),
)
_ALARMS = (Column("Alarm", "long"), Column("Time"), Column("Detail", "long"))


def round_page(reader: Reader, query: Query) -> Page:
    table = reader.table(query)
    name, number, journal = table["table_id"], number_in(query, "round"), number_in(query, "journal")
    if number is None:
        raise BadQueryError("Give a round's number.")
    with_this_number = reader.rows(
        f"SELECT * FROM floor.rounds WHERE journal = ANY ({JOURNALS}) AND round = %s ORDER BY journal DESC",
        name,
        number,
    )
    title = f"Round {number} at {name}"
    heading = tag("h1", tag("span", f"Round {number} at ", table_link(name)))
    round_ = next((each for each in with_this_number if journal in (None, each["journal"])), None)
    if round_ is None:
        why = tag("p", _why_missing(table, number), class_="message", role="alert")
        return Page(title, join(heading, why, round_finder(name)), status=404)
    facts = {
        "Game": round_["game"],
        "Dealer": round_["dealer"],
        "Handle": reader.money(round_["handle"]),
        "House's win": reader.money(round_["win"]),
    }
    body = join(
        heading,
        tag("p", f"Ended at {reader.full_time(round_['ended_at'])}."),
        _others_with_its_number(reader, [each for each in with_this_number if each is not round_]),
        figures(facts),
        section("Result", tag("p", summary(round_), class_="result"), what_was_dealt(round_)),
        reader.section("Payments", _payments, round_),
        reader.section("Wrong pays", _wrong_pays, round_),
        reader.section("Corrections and late awards", _amendments, round_),
        reader.section("Alarms raised in this round", _alarms, round_),
        _neighbours(reader, round_),
    )
    return Page(title, body)


def wrong_pays(reader: Reader, found: Sequence[Row], *, with_round: bool = True) -> Html:
    rows = (
        [
            join(round_link(each), f", seat {each['seat']}, {each['bet']}") if with_round else _spot(each),
            _MISTAKES.get(each["checked"], each["checked"]),
            reader.money(each["overpaid"]),
            each["dealer"],
            reader.time(each["at"]),
        ]
        for each in found
    )
    return listing(_WRONG_PAYS, rows, "None was seen. Only a table whose readers check payments can see one.")


def _why_missing(table: Row, number: int) -> str:
    if table["state"] == "no contact":
        return (
            "The floor does not have this round, and has no contact with the table. Recall it at the table's console."
        )
    if number == table["round"]:
        return "This round is in play. It comes here when the next opens. Until then, recall it at the console."
    return f"The floor has no such round. The table is at round {table['round']}."


def _others_with_its_number(reader: Reader, others: list[Row]) -> Html | None:
    if not others:
        return None
    links = (round_link(each, f"Ended at {reader.time(each['ended_at'])}") for each in others)
    words = "This table has counted from 1 more than once, so other rounds have this number:"
    return tag("div", words, tag("p", *links, class_="steps"), class_="message")


def _neighbours(reader: Reader, round_: Row) -> Html:
    links = []
    for side, order in (("<", "DESC"), (">", "ASC")):
        links += reader.rows(
            f"SELECT table_id, journal, round FROM floor.rounds WHERE journal = %s AND round {side} %s"
            f" ORDER BY round {order} LIMIT 1",
            *_key(round_),
        )
    return tag("p", *map(round_link, links), class_="steps")


def _key(round_: Row) -> tuple[int, int]:
    return round_["journal"], round_["round"]


def _spot(row: Row) -> str:
    return f"Seat {row['seat']}, {row['bet']}"


def _payments(reader: Reader, round_: Row) -> Html:
    bets = reader.rows(f"SELECT * FROM floor.payments {_OF_THE_ROUND} ORDER BY seat, position", *_key(round_))
    rated = reader.rows_if_granted(f"SELECT player, seats FROM floor.rated_rounds {_OF_THE_ROUND}", *_key(round_))
    players = {seat: each["player"] for each in rated for seat in each["seats"]}
    rows = (
        [
            _spot(bet),
            players.get(bet["seat"]),
            reader.money(bet["stake"]) or "Not valued",
            *_ruling_and_payment(reader, bet, round_),
            join(reader.money(bet["net"]), ", amended" if bet["net"] != bet["ruled"] else None),
        ]
        for bet in bets
    )
    meaning = note("A payment is as the table ruled it, with split hands added up. A correction amends only the net.")
    return join(listing(_PAYMENTS, rows, "No bet was made."), meaning if bets else None)


def _ruling_and_payment(reader: Reader, bet: Row, round_: Row) -> tuple[Content, Content]:
    if round_["result"] is None:
        return "Void", "Stake returned"
    if is_slot_game(round_) and bet["ruled"] is not None:  # it takes the stake first, and then credits any win
        won = bet["ruled"] + bet["stake"]
        return ("Won", join("Credited ", reader.money(won))) if won else ("Lost", None)
    return _ruling(reader, bet), _payment(reader, bet)


def _ruling(reader: Reader, bet: Row) -> str:
    verdict = _VERDICTS.get(bet["verdict"], "")
    times = abs(Fraction(bet["multiple"] or 1))
    if times in (0, 1):
        return verdict
    decimal = Decimal(times.numerator) / times.denominator
    written = f"{decimal:f}".replace(".", reader.notation.decimal) if 10_000 % times.denominator == 0 else times
    return f"{verdict} {written} \N{MULTIPLICATION SIGN} stake"


def _payment(reader: Reader, bet: Row) -> Content:
    ruled = bet["ruled"]
    if bet["pending"]:
        return "Jackpot, amount pending"
    if ruled is None:
        return None
    if bet["verdict"] == "win" and not bet["multiple"]:  # a jackpot bet, whose stake is always taken
        prize = ruled + bet["stake"]
        return join("Take ", reader.money(bet["stake"]), ", pay ", reader.money(prize) if prize else "the late award")
    return join("Pay " if ruled > 0 else "Take ", reader.money(abs(ruled))) if ruled else "Stake returned"


def _wrong_pays(reader: Reader, round_: Row) -> Html:
    found = reader.rows(f"SELECT * FROM floor.wrong_pays {_OF_THE_ROUND} ORDER BY seat", *_key(round_))
    return wrong_pays(reader, found, with_round=False)


def _amendments(reader: Reader, round_: Row) -> Html:
    rows = (
        [
            _spot(each),
            reader.time(each["at"]),
            reader.money(each["amount"]),
            each["made_by"],
            "A jackpot's award, priced after the round" if each["kind"] == "award" else each["reason"],
        ]
        for each in reader.rows(f"SELECT * FROM floor.amendments {_OF_THE_ROUND} ORDER BY at", *_key(round_))
    )
    return listing(_AMENDMENTS, rows, "None.")


def _alarms(reader: Reader, round_: Row) -> Html:
    found = reader.rows(
        f"SELECT * FROM floor.alarms {_OF_THE_ROUND} ORDER BY at LIMIT {MOST_ALARMS + 1}", *_key(round_)
    )
    rows = ([title_of(each["code"]), reader.time(each["at"]), each["detail"]] for each in found[:MOST_ALARMS])
    cut = note(f"Only the first {MOST_ALARMS} are listed.") if len(found) > MOST_ALARMS else None
    return join(listing(_ALARMS, rows, "None."), cut)
