"""The jackpot bet Power 9."""

from fractions import Fraction

from firmware_app.errors import KeyProblemError
from firmware_app.games.baccarat.settings import Power9
from firmware_app.games.baccarat.tableau import Coup
from firmware_app.games.bets import Meter, Prize, Seats
from firmware_app.games.cards import Card, parse_card
from firmware_app.games.game import PayNote, PrizeSheet
from firmware_app.games.money import cents

POWER9 = "power9"

TwoCards = tuple[Card, ...]  # sorted, since their order does not count


def is_royal_9(cards: TwoCards) -> bool:
    return cards[0][0] == "9" and cards[1][0] in "JQK"


class Power9Prizes:
    """Power 9's meters and prizes."""

    def __init__(self, settings: Power9, seats: Seats) -> None:
        self.printed = dict(zip(seats, [_printed_cards(text) for text in settings.printed], strict=False))
        if len(set(self.printed.values())) < len(self.printed):
            raise KeyProblemError("power9.printed", "two seats have the same cards. Give each its own.")
        self.meters = {
            "star": Meter(POWER9, cents(settings.star_seed), Fraction(settings.star_percent) / 100),
            "banker": Meter(POWER9, cents(settings.banker_seed), Fraction(settings.banker_percent) / 100),
            "player": Meter(POWER9, cents(settings.player_seed), Fraction(settings.player_percent) / 100),
        }
        self._prizes = {
            "both-match": Prize(meter="star"),
            "banker-matches": Prize(meter="banker"),
            "player-matches": Prize(meter="player"),
            f"{settings.other_seat}-other": Prize(cents(settings.other_seat_prize)),
            "both-suited": Prize(cents(settings.both_suited)),
            "both-royal": Prize(cents(settings.both_royal)),
            "one-suited": Prize(cents(settings.one_suited)),
            "one-royal": Prize(cents(settings.one_royal)),
        }

    def sheet(self) -> PrizeSheet:
        face_first = {seat: cards[::-1] for seat, cards in self.printed.items()}
        return PrizeSheet(self._prizes, face_first, [PayNote("royal-9")])

    def prize(self, seat: int, coup: Coup) -> Prize:
        """The first prize that applies, and no other."""
        own = self.printed[seat]
        player, banker = tuple(sorted(coup.player[:2])), tuple(sorted(coup.banker[:2]))
        if banker == own:
            return self._prizes["both-match" if player == own else "banker-matches"]
        if player == own:
            return self._prizes["player-matches"]
        hands = player, banker
        other_seats = sum(hand in self.printed.values() for hand in hands)
        royal = sum(map(is_royal_9, hands))
        suited = sum(is_royal_9(hand) and hand[0][1] == hand[1][1] for hand in hands)
        applies = {
            "both-other": other_seats == 2,
            "either-other": other_seats >= 1,
            "both-suited": suited == 2,
            "both-royal": royal == 2,
            "one-suited": suited == 1,
            "one-royal": royal == 1,
        }
        return next((prize for event, prize in self._prizes.items() if applies.get(event)), Prize())


def _printed_cards(text: str) -> TwoCards:
    try:
        cards = tuple(sorted(map(parse_card, text.split())))
    except ValueError as error:
        raise KeyProblemError("power9.printed", str(error)) from error
    if len(cards) != 2:
        raise KeyProblemError("power9.printed", f"'{text}' is not two cards. Write them as \"QH 9C\".")
    return cards
