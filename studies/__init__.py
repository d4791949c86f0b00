"""Studies of blackjack strategy, and their plots.

Only the names in `__all__` are public. numpy and matplotlib are imported on first use.
"""

from .bust import bust_rate, bust_table, main
from .bust.infinite_deck import BustRate, get_card, score, stand
from .converge import run_convergence
from .converge.precision import Band, Convergence
from .roi import Returns, run_all_simulations, run_simulation
from .roi.hand import BlackJackHand, CardDecks, play_hand

__all__ = [
    "Band",
    "BlackJackHand",
    "BustRate",
    "CardDecks",
    "Convergence",
    "Returns",
    "bust_rate",
    "bust_table",
    "get_card",
    "main",
    "play_hand",
    "run_all_simulations",
    "run_convergence",
    "run_simulation",
    "score",
    "stand",
]
