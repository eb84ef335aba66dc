"""Experiments with many small set-ups, where the fixed cost of a batch counts most."""

import numpy as np

import stocklesson as sl
from tests.benchmarks.harness import Figure, seconds

TWENTY = np.linspace(0, 1, 20)
MOODY = [("insider", "nerve"), ("holder", "grip"), ("follower", "faith")]
SIXTEEN = [
    *("random", "outsider", "insider", "manipulator", "holder", "follower", "insider(selfish=False)"),
    *(f"{bot}({trait}={chance})" for bot, trait in MOODY for chance in (0.25, 0.5, 0.75)),
]

# game, values, must.
SWEEPS = [
    ("stockpile", {"cash": range(10, 30), "majority_bonus": range(20)}, 9),
    ("stockpile", {"caught": TWENTY, "bots[0].nerve": TWENTY}, 9),
    ("hab_gut", {"caught": TWENTY, "fine": range(20)}, 9),
    ("stockpile", {"booms": range(20), "busts": range(20)}, 9),
]


def figures():
    for game, values, must in SWEEPS:
        took = seconds(lambda game=game, values=values: sl.sweep(game, values, games=20, seed=1), 1)
        yield Figure(f"`sweep`, 400 points of 20 games: {game}, {' by '.join(values)}", took, "s", must)
    for game in ("stockpile", "hab_gut"):
        took = seconds(lambda game=game: sl.tournament(game, SIXTEEN, seed=1), 1)
        yield Figure(f"`tournament`, 16 bots: {game}", took, "s", 7.5)
