"""What each baccarat bet wins or loses on a coup."""

from decimal import Decimal
from fractions import Fraction

from firmware_app.games.baccarat.settings import Pays
from firmware_app.games.baccarat.tableau import Coup
from firmware_app.games.bets import LOSE, PUSH, Bet


class PayTable:
    def __init__(self, pays: Pays) -> None:
        self._pays = pays
        self.bets = {
            "player": Bet("main", "PLAYER"),
            "banker": Bet("main", "BANKER"),
            "tie": Bet("side", "TIE"),
            "player-pair": Bet("side", "P-PAIR"),
            "banker-pair": Bet("side", "B-PAIR"),
        }
        if pays.either_pair is not None:
            self.bets["either-pair"] = Bet("side", "PAIR", usual=False)

    def payout(self, bet: str, coup: Coup) -> Fraction:
        if self.bets[bet].kind == "main" and coup.winner == "tie":
            return PUSH
        odds = self._odds_won(bet, coup)
        return LOSE if odds is None else Fraction(odds)

    def _odds_won(self, bet: str, coup: Coup) -> Decimal | None:
        pays = self._pays
        match bet:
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
