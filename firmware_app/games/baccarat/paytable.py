"""The bets that a baccarat table offers, and what each wins or loses on a coup."""

from decimal import Decimal

from firmware_app.games.baccarat.facts import Pair, facts_of
from firmware_app.games.baccarat.insurance import InsuranceTable
from firmware_app.games.baccarat.power9 import POWER9, Power9Prizes
from firmware_app.games.baccarat.settings import BaccaratRow, BaccaratSettings, Pays
from firmware_app.games.baccarat.tableau import SIDES, Coup, Side
from firmware_app.games.bets import Bet, Payout, Seats, Spot
from firmware_app.games.game import WhyWithheld
from firmware_app.games.money import cents
from firmware_app.games.side_bets import PayRows, declared

RETURNED = Decimal(0)
ANY_PAIR: tuple[Pair, ...] = ("unsuited", "suited")

# The conditions that the first two cards of some hands decide.
_HANDS_NEEDED: dict[str, tuple[Side, ...]] = {
    "player_pair": ("player",),
    "banker_pair": ("banker",),
    "twin_pairs": SIDES,
}


class PayTable:
    def __init__(self, settings: BaccaratSettings, seats: Seats) -> None:
        self.insurance = InsuranceTable(settings.insurance)
        self.power9 = Power9Prizes(settings.power9, seats)
        self.withheld = {}
        if settings.pays.either_pair is None:
            self.withheld["either-pair"] = WhyWithheld("pays.either_pair", "either-pair has no odds. Set them here")
        if lacking := [str(seat) for seat in seats if seat not in self.power9.printed]:
            which = f"seat {lacking[0]} has" if len(lacking) == 1 else f"seats {', '.join(lacking)} have"
            remedy = f'Give each of the {len(seats)} seats its two, as "QH 9C"'
            self.withheld[POWER9] = WhyWithheld("power9.printed", f"{which} no printed cards. {remedy}")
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
        self.rows = _built_in_rows(settings.pays)
        self.bets = {name: bet for name, bet in bets.items() if name not in self.withheld}
        for name, label, rows in declared(settings.side_bets, bets):
            self.bets[name], self.rows[name] = Bet("side", label, is_declared=True), rows

    def payout(self, spot: Spot, coup: Coup) -> Payout:
        if spot.bet == POWER9:
            return self.power9.prize(spot.seat, coup)
        return self.rows[spot.bet].payout(facts_of(coup))

    def decided_by_two_cards_of(self, bet: str) -> set[Side]:
        """The hands whose first two cards decide the bet. It is empty if the bet needs the result."""
        if bet == POWER9:
            return set(SIDES)
        if bet not in self.rows or not self.rows[bet].depends_on <= _HANDS_NEEDED.keys():
            return set()
        return {side for condition in self.rows[bet].depends_on for side in _HANDS_NEEDED[condition]}


def _built_in_rows(pays: Pays) -> dict[str, PayRows]:
    tie_returns = BaccaratRow(winner="tie", pays=RETURNED)
    banker = [tie_returns]
    if pays.banker_seven_pushes:
        banker.append(BaccaratRow(winner="banker", banker_total=7, banker_cards=3, pays=RETURNED))
    if pays.banker_six is not None:
        banker.append(BaccaratRow(winner="banker", banker_total=6, pays=pays.banker_six))
    rows = {
        "player": PayRows(tie_returns, BaccaratRow(winner="player", pays=pays.player)),
        "banker": PayRows(*banker, BaccaratRow(winner="banker", pays=pays.banker)),
        "tie": PayRows(BaccaratRow(winner="tie", pays=pays.tie)),
        "player-pair": PayRows(BaccaratRow(player_pair=ANY_PAIR, pays=pays.player_pair)),
        "banker-pair": PayRows(BaccaratRow(banker_pair=ANY_PAIR, pays=pays.banker_pair)),
        "lucky6": PayRows(
            BaccaratRow(winner="banker", banker_total=6, banker_cards=2, pays=pays.lucky6_two_cards),
            BaccaratRow(winner="banker", banker_total=6, banker_cards=3, pays=pays.lucky6_three_cards),
        ),
    }
    if pays.either_pair is not None:
        rows["either-pair"] = PayRows(
            BaccaratRow(player_pair=ANY_PAIR, pays=pays.either_pair),
            BaccaratRow(banker_pair=ANY_PAIR, pays=pays.either_pair),
        )
    return rows
