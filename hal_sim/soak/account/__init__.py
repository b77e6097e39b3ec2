"""The soak's own account of each game's rules: how it is dealt, who wins, and what is paid.

It is an independent check, so it imports nothing of the controller's, and reads only the table file's settings.
"""

from hal_sim.soak.account import baccarat, blackjack, dragon_tiger, niu_niu, roulette
from hal_sim.soak.account.table_actions import Play

GAMES: dict[str, Play] = {
    "baccarat": baccarat.play,
    "blackjack": blackjack.play,
    "dragon-tiger": dragon_tiger.play,
    "niu-niu": niu_niu.play,
    "roulette": roulette.play,
}
