"""The simulated dealer's own knowledge of the games: how each is dealt, who wins, and what is paid.

It is a second opinion, so it imports nothing of the controller's, and reads only the table file's settings.
"""

from hal_sim.soak.account import baccarat, blackjack, dragon_tiger, niu_niu, roulette
from hal_sim.soak.account.felt import Play

GAMES: dict[str, Play] = {
    "baccarat": baccarat.play,
    "blackjack": blackjack.play,
    "dragon-tiger": dragon_tiger.play,
    "niu-niu": niu_niu.play,
    "roulette": roulette.play,
}
