"""Every trade and every event of the games that `simulate` plays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from stocklesson.common.checks import ListOf, unknown
from stocklesson.common.language import _
from stocklesson.engine.arrays import Array
from stocklesson.engine.chance import checked_seed
from stocklesson.engine.event_table import Recorder, Recording, event_table
from stocklesson.engine.games import PARTS
from stocklesson.study.machine import WORKROOM, check_memory, free_memory, share_out
from stocklesson.study.setup import Setup
from stocklesson.study.simulate import GAME_COUNT, labelled, repeated

if TYPE_CHECKING:
    import pandas as pd

SAMPLE = 50  # games played first, to learn how large the whole table will be
CHUNK = 10_000
CELL_BYTES = 9
ROWS_A_STEP = 6  # generous: a step of the schedule makes one to three events on average


def trades(
    game: str,
    bots: Sequence[object] | None = None,
    games: int = 1000,
    seed: int | None = None,
    *,
    jobs: int = 1,
    **rules: Any,
) -> "pd.DataFrame":
    """A row for each seat and asset traded: game, round, seat, bot, asset, shares, price, other, tip.

    `shares` above 0 were bought, and `price` is for one share. `other` is the seat on the other side,
    and empty for the bank. `tip` is the move, in steps, that the seat had seen in private for that asset.
    """
    setup, seed = Setup.build(game, bots, **rules), checked_seed(seed)
    table = _table(setup, GAME_COUNT("games", games), seed, ["trade"], jobs)
    del table["phase"], table["kind"]
    table["seat"], table["shares"] = table["seat"].astype(np.int64), table["shares"].astype(np.int64)
    names: Any = repeated([str(bot) for bot in setup.bots], 1)
    table.insert(3, "bot", names[table["seat"].to_numpy()])
    return labelled(table, "trades", setup, seed)


def events(
    game: str,
    bots: Sequence[object] | None = None,
    games: int = 1000,
    seed: int | None = None,
    *,
    kinds: Sequence[str] | str | None = None,
    jobs: int = 1,
    **rules: Any,
) -> "pd.DataFrame":
    """All that happened, secrets included: game, round, phase, kind, seat, and the fields of those kinds.

    events("stockpile", kinds=["forecast", "cash"])
    """
    setup, seed = Setup.build(game, bots, **rules), checked_seed(seed)
    known = PARTS[type(setup.rules)].tidier.kinds

    def kind(key: str, name: Any) -> str:
        if not isinstance(name, str) or name not in known:
            raise unknown(_("kind of event"), name, known)
        return name

    wanted = list(known) if kinds is None else [kinds] if isinstance(kinds, str) else kinds
    table = _table(setup, GAME_COUNT("games", games), seed, ListOf(kind, 1, 100)("kinds", wanted), jobs)
    return labelled(table, "events", setup, seed)


def _table(setup: Setup, games: int, seed: int, kinds: Sequence[str], jobs: int) -> "pd.DataFrame":
    first = 0 if _surely_fits(setup, games, kinds) else min(games, SAMPLE, setup.chunk)
    parts: list[Recording] = []
    if first:
        parts += share_out(_record, [(setup, seed, np.arange(first), kinds)], 1)
        rows = max(len(parts[0].columns["game"]), 1)  # The fewer, the more another seed's sample differs.
        check_memory(games, CELL_BYTES * rows * len(parts[0].columns) // first, doubt=6 / rows**0.5)
    rest = [(setup, seed, first + deals, kinds) for deals in setup.shared_out(games - first, jobs, CHUNK)]
    parts += share_out(_record, rest, jobs)
    return event_table(setup.rules, parts)


def _surely_fits(setup: Setup, games: int, kinds: Sequence[str]) -> bool:
    rows = games * len(PARTS[type(setup.rules)].schedule(setup.rules)) * ROWS_A_STEP
    needed = rows * len(Recorder(setup.rules, kinds).fields) * CELL_BYTES
    return not setup.rules.house_rule and needed + WORKROOM < free_memory()


def _record(setup: Setup, seed: int, deals: Array, kinds: Sequence[str]) -> Recording:
    recorder = Recorder(setup.rules, kinds)
    setup.play(seed, deals, recorder)
    return recorder.finish(deals)
