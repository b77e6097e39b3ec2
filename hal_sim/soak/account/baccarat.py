"""Baccarat, face up or squeezed, with insurance and Power 9."""

from fractions import Fraction
from typing import Any

from hal_sim.soak.account.expected_round import ExpectedRound, Keys, in_cents
from hal_sim.soak.account.table_actions import TableActions, pips

# For each of Banker's totals, the values of Player's third card against which it draws.
BANKER_DRAWS = {**dict.fromkeys(range(3), "0123456789"), 3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""}
RIVAL = {"player": "banker", "banker": "player"}


def play(table: TableActions, expected: ExpectedRound) -> dict[str, Any]:
    coup = _Coup(table, expected)
    coup.deal()
    player, banker = coup.hands.values()
    lead = pips(player) - pips(banker)
    winner = "player" if lead > 0 else "banker" if lead < 0 else "tie"
    for seat, bet in expected.stakes:
        if bet in expected.keys["side_bets"]:
            expected.pay(seat, bet, expected.declared_multiple(bet, winner=winner, **_facts(player, banker)))
        elif bet != "power9":
            expected.pay(seat, bet, _multiple(expected.keys["pays"], bet, winner, player, banker))
    for (seat, bet, stake), row in zip(expected.insurance, coup.rows_taken, strict=True):
        wins = winner == ("tie" if row["on_tie"] else RIVAL[bet.removesuffix("-insurance")])
        is_returned = winner == "tie" and expected.keys["insurance"]["on_tie"] == "push"
        expected.pay(seat, bet, Fraction(row["pays"]) if wins else 0 if is_returned else -1, stake)
    expected.feed_meters("power9")
    for seat in reversed(expected.seats_on("power9")):
        own = _printed(expected.keys)[expected.seats.index(seat)]
        expected.award(seat, "power9", *_power9(expected.keys, own, sorted(player[:2]), sorted(banker[:2])))
    return {"winner": winner, "player": player, "banker": banker}


class _Coup:
    def __init__(self, table: TableActions, expected: ExpectedRound) -> None:
        self._table = table
        self._expected = expected
        self._face_down = expected.keys["dealing"]["face_down"]
        self._open = {"player": 0, "banker": 0}
        self._covered: dict[tuple[int, str], Fraction] = {}
        self.hands: dict[str, list[str]] = {"player": [], "banker": []}
        self.rows_taken: list[Keys] = []

    def deal(self) -> None:
        chance, printed = self._table.chance, _printed(self._expected.keys)
        # Left to chance, a jackpot would hardly ever be hit.
        wishes = [chance.choice(printed) if printed and chance.random() < 0.15 else ["", ""] for _ in RIVAL]
        for first_or_second in (0, 1):
            for side, wish in zip(RIVAL, wishes, strict=True):
                self._draw(side, wish[first_or_second])
        self._open_all()
        player, banker = map(pips, self.hands.values())
        if max(player, banker) > 7 or min(player, banker) > 5:
            return
        self._offer()
        if player < 6:
            self._draw("player")
            if not (self._face_down and banker < 3 and chance.random() < 0.5):
                self._open_all()
                if str(pips(self.hands["player"][2:])) not in BANKER_DRAWS[banker]:
                    return
                self._offer()
        self._draw("banker")
        self._open_all()

    def _draw(self, side: str, wish: str = "") -> None:
        hand = self.hands[side]
        hand.append(self._table.draw(f"{side}-{len(hand) + 1}", face_down=self._face_down, wish=wish))
        if not self._face_down:
            self._open[side] += 1

    def _open_all(self) -> None:
        sides = [side for side, hand in self.hands.items() if self._open[side] < len(hand)]
        self._table.chance.shuffle(sides)
        for side in sides:
            self._table.turn(side, self.hands[side])
            self._open[side] = len(self.hands[side])
            if side != sides[-1]:
                self._offer()

    def _offer(self) -> None:
        expected, chance = self._expected, self._table.chance
        rows = {f"{side}-insurance": row for side in RIVAL if (row := self._row(side))}
        rows = {bet: row for bet, row in rows.items() if bet in expected.bets}
        if not self._table.offer({bet: Fraction(row["pays"]) for bet, row in rows.items()}):
            return
        for (seat, side), stake in expected.stakes.items():
            if stake and (row := rows.get(bet := f"{side}-insurance")) and chance.random() < 0.5:
                odds, covered = Fraction(row["pays"]), self._covered.get((seat, side), Fraction(0))
                most = int((stake * Fraction(expected.keys["insurance"]["cap"]) - covered) / odds)
                if cents := chance.choice([most, most // 2, most // 300 * 100]):
                    self._table.insure(seat, bet, cents)
                    self._covered[seat, side] = covered + cents * odds
                    self.rows_taken.append(row)

    def _row(self, side: str) -> Keys | None:
        own, other = (self.hands[each][: self._open[each]] for each in (side, RIVAL[side]))
        for row in self._expected.keys["insurance"]["offers"]:
            if (
                row["side"] in (side, "either")
                and (row["cards"], row["total"]) == (f"{len(own)}/{len(other)}", pips(own))
                and row["against"][0] <= pips(other) <= row["against"][1]
                and (row["third"] is None or (len(own) == 3 and row["third"] == pips(own[2:])))
            ):
                return dict(row)
        return None


def _multiple(pays: Keys, bet: str, winner: str, player: list[str], banker: list[str]) -> Fraction | int:
    on_six = winner == "banker" and pips(banker) == 6
    pairs = [player[0][0] == player[1][0], banker[0][0] == banker[1][0]]
    won = {"player-pair": pairs[0], "banker-pair": pairs[1], "either-pair": any(pairs), "lucky6": on_six, winner: True}
    if not won.get(bet):
        return 0 if bet in RIVAL and winner == "tie" else -1
    if bet == "banker" and pays["banker_seven_pushes"] and (pips(banker), len(banker)) == (7, 3):
        return 0
    if bet == "lucky6":
        return Fraction(pays["lucky6_three_cards" if banker[2:] else "lucky6_two_cards"])
    return Fraction((bet == "banker" and on_six and pays["banker_six"]) or pays[bet.replace("-", "_")])


def _facts(player: list[str], banker: list[str]) -> dict[str, object]:
    facts: dict[str, object] = {
        "margin": abs(pips(player) - pips(banker)),
        "cards": len(player + banker),
        "natural": pips(player[:2]) > 7 or pips(banker[:2]) > 7,
        "twin_pairs": len({card[0] for card in player[:2] + banker[:2]}) == 1,
    }
    for side, hand in (("player", player), ("banker", banker)):
        pair = "suited" if hand[0] == hand[1] else "unsuited" if hand[0][0] == hand[1][0] else "none"
        facts |= {f"{side}_total": pips(hand), f"{side}_cards": len(hand), f"{side}_pair": pair}
    return facts


def _printed(keys: Keys) -> list[list[str]]:
    texts = keys["power9"]["printed"][: keys["table"]["seats"]]
    return [sorted(text.upper().replace("10", "T").split()) for text in texts]


def _power9(keys: Keys, own: list[str], *hands: list[str]) -> tuple[int, str]:
    given, printed = keys["power9"], _printed(keys)
    matches = [hand == own for hand in hands]
    if any(matches):
        return 1, "star" if all(matches) else "banker" if matches[1] else "player"
    royal = [hand for hand in hands if {card[0] for card in hand} in ({"9", "J"}, {"9", "Q"}, {"9", "K"})]
    suited = [hand for hand in royal if hand[0][1] == hand[1][1]]
    if (all if given["other_seat"] == "both" else any)(hand in printed for hand in hands):
        return in_cents(given["other_seat_prize"]), ""
    if not royal:
        return 0, ""
    return in_cents(given[f"{'both' if royal[1:] else 'one'}_{'suited' if suited == royal else 'royal'}"]), ""
