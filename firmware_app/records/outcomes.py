"""What the core concludes from its events. The journal keeps these too, as the record of what was paid."""

from enum import StrEnum
from fractions import Fraction
from typing import Literal, Self

from msgspec import Struct, field

from firmware_app.games.bets import Payout, Prize, Spot
from firmware_app.games.game import Result
from firmware_app.games.money import Cents, Rounding
from firmware_app.records.events import BookKind, Entry

Verdict = Literal["win", "lose", "push"]
Checked = Literal["right", "over", "short", "not-collected", "unseen"]
CabinetMeter = Literal["bills-in", "tickets-in", "coin-in", "coin-out", "tickets-out", "hand-pays"]


def verdict(gain: Payout | int) -> Verdict:
    if isinstance(gain, Prize):
        return "win" if gain.flat or gain.meter else "lose"
    return "win" if gain.numerator > 0 else "lose" if gain.numerator < 0 else "push"


class AlarmCode(StrEnum):
    LATE_BET = "late-bet"
    BET_LIFTED = "bet-lifted"
    BET_LIMIT = "bet-limit"
    BET_REFUSED = "bet-refused"
    STAKE_DOUBT = "stake-doubt"
    STAKE_SHORT = "stake-short"
    WRONG_PAY = "wrong-pay"
    NOT_COLLECTED = "not-collected"
    DISPUTE = "dispute"
    BAD_MOVE = "bad-move"
    OVERDRAW = "overdraw"
    SHOE_SPENT = "shoe-spent"
    IMPOSSIBLE_CARD = "impossible-card"
    UNSHUFFLED = "unshuffled"
    MISREAD = "misread"
    RESULT_MISMATCH = "result-mismatch"
    DEVICE_FAULT = "device-fault"
    DEVICE_LOST = "device-lost"
    UNKNOWN_CHIP = "unknown-chip"
    DUPLICATE_CHIP = "duplicate-chip"
    TICKET_REFUSED = "ticket-refused"
    BILL_REFUSED = "bill-refused"
    IN_DOUBT = "in-doubt"
    JOURNAL_DAMAGED = "journal-damaged"


class Alarm(Entry, frozen=True, tag="alarm"):
    code: AlarmCode
    detail: str = ""
    spot: Spot | None = None
    device: str = ""


class SettledBet(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`stake` and `net` are None where the table saw a bet and could not value it."""

    seat: int
    bet: str
    stake: Cents | None
    net: Cents | None
    verdict: Verdict
    multiple: str  # of the stake, as an exact fraction: "19/20", "-1"; empty for a jackpot bet
    prize: Cents = 0  # what a jackpot bet won, its stake being collected
    pending: bool = False  # it hit a shared meter, and the floor's award is yet to be added to `net`

    @classmethod
    def at_odds(cls, rounding: Rounding, spot: Spot, stake: Cents | None, multiple: Fraction) -> Self:
        net = None if stake is None else rounding.net(stake, multiple)
        # A win that is rounded down to nothing is still a win.
        fate = verdict(multiple if net is None or multiple.numerator > 0 else net)
        return cls(*spot, stake, net, fate, str(multiple))

    @property
    def spot(self) -> Spot:
        return Spot(self.seat, self.bet)


class Award(Struct, frozen=True):
    """A win from a meter. It is paid once a supervisor has signed it off."""

    round: int
    seat: int
    meter: str
    cents: Cents


class Settlement(Entry, frozen=True, tag="settlement"):
    """A round's result and its bets, in paying order. A later one for the same round replaces it."""

    round: int
    release: str
    game: str
    result: Result | None  # None if the round is void
    bets: tuple[SettledBet, ...]
    void_reason: str = ""
    meters: dict[str, Cents] = field(default_factory=dict)  # after the round
    awards: tuple[Award, ...] = ()

    @property
    def status(self) -> str:
        return "void" if self.result is None else "settled"

    def hit_a_meter(self, bet: SettledBet) -> bool:
        return bet.pending or any((award.seat, award.cents) == (bet.seat, bet.prize) for award in self.awards)


class CheckedSpot(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What the readers saw of the taking or paying of one bet."""

    seat: int
    bet: str
    checked: Checked
    overpaid: Cents = 0  # what the mistake costs the house. It is negative for a short pay
    put_right: bool = False

    @property
    def spot(self) -> Spot:
        return Spot(self.seat, self.bet)

    @property
    def is_wrong(self) -> bool:
        return self.checked not in ("right", "unseen")


class PutRight(Entry, frozen=True, tag="put-right"):
    spot: Spot


class PaymentsChecked(Entry, frozen=True, tag="payments-checked"):
    """How each bet's payment stood as its round ended."""

    round: int
    dealer: str
    spots: tuple[CheckedSpot, ...]


class Rated(Entry, frozen=True, tag="rated"):
    """The rated players who had a bet in a round that is ending."""

    round: int
    players: dict[int, str]  # by seat


class BookEntry(Entry, frozen=True, tag="book-entry"):
    """A line of the table's books. One that reverses another has its kind, and minus its amount."""

    number: int  # from 1 in each shift
    kind: BookKind
    cents: Cents
    by: str
    slip: str = ""
    seat: int = 0
    reverses: int = 0
    reason: str = ""


class HandedOver(Entry, frozen=True, tag="handed-over"):
    """What a `HandOver` asked for has now happened."""

    closed_shift: bool = False
    dealer: str = ""


class RoundEnded(Entry, frozen=True, tag="round-ended"):
    round: int
    hands: tuple[str, ...] = ()  # as they were last on show
    next_round: int = 0  # if it is not the next in order, because the records of those between are lost


class SignedOff(Entry, frozen=True, tag="signed-off"):
    award: Award


class ShakeOrdered(Entry, frozen=True, tag="shake-ordered"):
    count: int  # in this round


class Concealed(Entry, frozen=True, tag="concealed"):
    """The event before this names a card that was not face up, so reports mask it."""


class Refused(Entry, frozen=True, tag="refused"):
    """The answer to a user's command that is not allowed now. It is no alarm for the table."""

    why: str


class Metered(Entry, frozen=True, tag="metered"):
    """A line of a cabinet's books. Coin in is a bet, and coin out a win."""

    meter: CabinetMeter
    cents: Cents
    credit: Cents  # after it


class HandPay(Entry, frozen=True, tag="hand-pay"):
    """Money that a cabinet owes, and that an attendant pays once a supervisor has signed it off."""

    cents: Cents
    why: str


class TicketMoved(Entry, frozen=True, tag="ticket"):
    """A line of the ticket ledger. A claim on the floor's ledger is asked, and then redeemed or released."""

    number: str
    cents: Cents
    fate: Literal["issued", "asked", "released", "redeemed", "expired"]
    claim: int = 0
    days: int = 0  # for which an issued ticket is valid


class Hit(Struct, frozen=True):
    seat: int
    bet: str
    meter: str
    share: str  # of the meter, as an exact fraction


class MeterMoves(Entry, frozen=True, tag="meter-moves"):
    """What a round does to the floor's meters: its contributions, and then its hits in paying order."""

    serial: int
    round: int
    contributions: dict[str, Cents]
    hits: tuple[Hit, ...] = ()
    replaces: int = 0  # the serial of moves that are first to be reversed


class LateAward(Entry, frozen=True, tag="late-award"):
    """The floor priced a hit after its round had ended. It adds to that bet's net."""

    award: Award
    bet: str


_Money = Metered | HandPay | TicketMoved | MeterMoves | LateAward
_Pit = PutRight | PaymentsChecked | Rated | BookEntry | HandedOver
Outcome = Concealed | Refused | Alarm | Settlement | RoundEnded | SignedOff | ShakeOrdered | _Money | _Pit
