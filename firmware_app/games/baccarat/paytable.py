"""What each baccarat bet wins or loses on a coup, including insurance and Power 9."""

from decimal import Decimal
from fractions import Fraction

from firmware_app.errors import KeyProblemError
from firmware_app.games.baccarat.settings import BaccaratSettings, Insurance, InsuranceRow, Power9
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import LOSE, PUSH, Bet, Meter, Offer, Payout, Prize, Seats, Spot
from firmware_app.games.cards import Card, parse_card, point_total, points
from firmware_app.games.game import Lack
from firmware_app.games.money import cents

POWER9 = "power9"

TwoCards = tuple[Card, ...]  # sorted, since their order does not count
FIRST_TWO_CARDS_DECIDE: dict[str, tuple[Side, ...]] = {
    "player-pair": ("player",),
    "banker-pair": ("banker",),
    "either-pair": SIDES,
    POWER9: SIDES,
}


def other(side: Side) -> Side:
    return "banker" if side == "player" else "player"


class InsuranceTable:
    """Which insurance the open cards allow, and what it pays."""

    def __init__(self, settings: Insurance) -> None:
        self._settings = settings
        self._rows: dict[tuple[Side, str, int], list[InsuranceRow]] = {}
        for row in settings.offers:
            if row.against[0] > row.against[1]:
                raise KeyProblemError("insurance.offers", f"write against = {list(row.against[::-1])}, lowest first.")
            for side in SIDES if row.side == "either" else (row.side,):
                self._rows.setdefault((side, row.cards, row.total), []).append(row)

    def offers(self, face_up: Coup) -> tuple[Offer, ...]:
        """`face_up` holds the open cards of a coup that is not yet decided."""
        rows = {side: self._row(side, face_up.hand(side), face_up.hand(other(side))) for side in SIDES}
        return tuple(
            Offer(f"{side}-insurance", side, Fraction(row.pays), Fraction(self._settings.cap), bool(row.on_tie))
            for side, row in rows.items()
            if row
        )

    def payout(self, offer: Offer, coup: Coup) -> Fraction:
        if offer.on_tie:
            return offer.pays if coup.winner == "tie" else LOSE
        if coup.winner == "tie":
            return PUSH if self._settings.on_tie == "push" else LOSE
        return LOSE if coup.winner == offer.insures else offer.pays

    def _row(self, side: Side, insured: tuple[Card, ...], rival: tuple[Card, ...]) -> InsuranceRow | None:
        third = points(insured[2]) if len(insured) == 3 else None
        for row in self._rows.get((side, f"{len(insured)}/{len(rival)}", point_total(insured)), ()):
            if row.against[0] <= point_total(rival) <= row.against[1] and row.third in (None, third):
                return row
        return None


def is_royal_9(cards: TwoCards) -> bool:
    return cards[0][0] == "9" and cards[1][0] in "JQK"


class Power9Prizes:
    """Power 9's meters and prizes."""

    def __init__(self, settings: Power9, seats: Seats) -> None:
        self._settings = settings
        self.printed = dict(zip(seats, [_printed_cards(text) for text in settings.printed], strict=False))
        if len(set(self.printed.values())) < len(self.printed):
            raise KeyProblemError("power9.printed", "two seats have the same cards. Give each its own.")
        self.meters = {
            "star": Meter(POWER9, cents(settings.star_seed), Fraction(settings.star_percent) / 100),
            "banker": Meter(POWER9, cents(settings.banker_seed), Fraction(settings.banker_percent) / 100),
            "player": Meter(POWER9, cents(settings.player_seed), Fraction(settings.player_percent) / 100),
        }

    def prize(self, seat: int, coup: Coup) -> Prize:
        """The first prize that applies, and no other."""
        settings, own = self._settings, self.printed[seat]
        player, banker = hands = tuple(sorted(coup.player[:2])), tuple(sorted(coup.banker[:2]))
        if own in hands:
            return Prize(meter="star" if player == banker else "banker" if banker == own else "player")
        other_seats = sum(hand in self.printed.values() for hand in hands)
        royal = sum(map(is_royal_9, hands))
        suited = sum(is_royal_9(hand) and hand[0][1] == hand[1][1] for hand in hands)
        ladder = (
            (other_seats >= (2 if settings.other_seat == "both" else 1), settings.other_seat_prize),
            (suited == 2, settings.both_suited),
            (royal == 2, settings.both_royal),
            (suited == 1, settings.one_suited),
            (royal == 1, settings.one_royal),
        )
        return next((Prize(cents(amount)) for applies, amount in ladder if applies), Prize())


def _printed_cards(text: str) -> TwoCards:
    try:
        cards = tuple(sorted(map(parse_card, text.split())))
    except ValueError as error:
        raise KeyProblemError("power9.printed", str(error)) from error
    if len(cards) != 2:
        raise KeyProblemError("power9.printed", f"'{text}' is not two cards. Write them as \"QH 9C\".")
    return cards


class PayTable:
    """The bets that a table's settings offer, and their payouts."""

    def __init__(self, settings: BaccaratSettings, seats: Seats) -> None:
        self._pays = settings.pays
        self.first_seat = seats[0]
        self.insurance = InsuranceTable(settings.insurance)
        self.power9 = Power9Prizes(settings.power9, seats)
        self.withheld = {}
        if settings.pays.either_pair is None:
            self.withheld["either-pair"] = Lack("pays.either_pair", "either-pair has no odds. Set them here")
        if bare := [str(seat) for seat in seats if seat not in self.power9.printed]:
            which = f"seat {bare[0]} has" if len(bare) == 1 else f"seats {', '.join(bare)} have"
            remedy = f'Give each of the {len(seats)} seats its two, as "QH 9C"'
            self.withheld[POWER9] = Lack("power9.printed", f"{which} no printed cards. {remedy}")
        bets = {
            "player": Bet("main", "PLAYER"),
            "banker": Bet("main", "BANKER", commission=settings.pays.banker < 1 and settings.pays.banker_six is None),
            "tie": Bet("side", "TIE"),
            "player-pair": Bet("side", "P-PAIR"),
            "banker-pair": Bet("side", "B-PAIR"),
            "either-pair": Bet("side", "PAIR", usual=False),
            "lucky6": Bet("side", "LUCKY6", usual=False),
            POWER9: Bet("jackpot", "POWER9", usual=False, stakes=(cents(settings.power9.stake),)),
            "player-insurance": Bet("insurance", "P-INS", usual=False),
            "banker-insurance": Bet("insurance", "B-INS", usual=False),
        }
        self.bets = {name: bet for name, bet in bets.items() if name not in self.withheld}

    def payout(self, spot: Spot, coup: Coup) -> Payout:
        bet = spot.bet
        if bet == POWER9:
            return self.power9.prize(spot.seat, coup)
        if self.bets[bet].kind == "main" and coup.winner == "tie":
            return PUSH
        odds = self._odds_won(bet, coup)
        return LOSE if odds is None else Fraction(odds)

    def _odds_won(self, bet: str, coup: Coup) -> Decimal | None:
        pays = self._pays
        banker_six = coup.winner == "banker" and point_total(coup.banker) == 6
        match bet:
            case "banker" if banker_six and pays.banker_six is not None:
                return pays.banker_six
            case "lucky6" if banker_six:
                return pays.lucky6_two_cards if len(coup.banker) == 2 else pays.lucky6_three_cards
            case "player" if coup.winner == "player":
                return pays.player
            case "banker" if coup.winner == "banker":
                return pays.banker
            case "tie" if coup.winner == "tie":
                return pays.tie
            case "player-pair" if coup.has_pair("player"):
                return pays.player_pair
            case "banker-pair" if coup.has_pair("banker"):
                return pays.banker_pair
            case "either-pair" if coup.has_pair("player") or coup.has_pair("banker"):
                return pays.either_pair
        return None
