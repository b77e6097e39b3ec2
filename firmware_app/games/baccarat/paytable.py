"""What each baccarat bet wins or loses on a coup."""

from decimal import Decimal
from fractions import Fraction

from firmware_app.games.baccarat.insurance import InsuranceTable
from firmware_app.games.baccarat.power9 import POWER9, Power9Prizes
from firmware_app.games.baccarat.settings import BaccaratSettings
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import LOSE, PUSH, Bet, Payout, Spot
from firmware_app.games.cards import point_total
from firmware_app.games.money import cents

FIRST_TWO_CARDS_DECIDE: dict[str, tuple[Side, ...]] = {
    "player-pair": ("player",),
    "banker-pair": ("banker",),
    "either-pair": SIDES,
    POWER9: SIDES,
}


class PayTable:
    def __init__(self, settings: BaccaratSettings, seats: int) -> None:
        self._pays = settings.pays
        self.insurance = InsuranceTable(settings.insurance)
        self.power9 = Power9Prizes(settings.power9, seats)
        self.withheld = {}
        if settings.pays.either_pair is None:
            self.withheld["either-pair"] = "Set pays.either_pair."
        if len(settings.power9.printed) < seats:
            self.withheld[POWER9] = f"Give each of the {seats} seats its cards in power9.printed."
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
