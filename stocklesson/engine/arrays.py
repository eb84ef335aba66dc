"""Every NumPy trick that the rules need, so that the rules themselves need none.

Many games are played at once, so where one game has a number, a batch has an array whose last axis
is the game. A mask is True or False for each game; as a factor it is 1 or 0. `games` lists the games
that an operation is about, in ascending order. Most of these are several times as fast as plain NumPy.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The limits on rules keep every value inside its type. Multiply a count by money, never by a count.
ID = np.int8  # a card, a pile, a seat, a company
COUNT = np.int16
MONEY = np.int32
NONE = -1  # no card, no bidder, not known, "I pass"
MANY = 2000  # numbers in an array. With fewer, the quickest way is the one with the fewest calls.


@lru_cache(maxsize=16)
def every(size: int) -> Array:
    """All the games of a batch."""
    return frozen(np.arange(size))


@lru_cache(maxsize=64)
def rows(count: int) -> Array:
    """0, 1, 2, ... as a column, to compare with one value for each game."""
    return frozen(np.arange(count, dtype=ID)[:, None])


def frozen(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def which(mask: Array) -> Array:
    """The places where a mask holds, or a number is not 0."""
    return (mask if mask.dtype == bool else mask != 0).nonzero()[0]


def of(array: Array, games: Array) -> Array:
    """`array[..., games]`. Indexing would change the memory order and slow down the next sum."""
    return array if len(games) == array.shape[-1] else array.take(games, -1, mode="wrap")


def look_up(table: Array, places: Array) -> Array:
    """`table[..., places]`. NONE is the last entry."""
    return table.take(places, -1, mode="wrap")


def add(array: Array, games: Array, amount: Array) -> None:
    if len(games) == array.shape[-1]:
        array += amount
    elif array.ndim == 1:
        np.add.at(array, games, np.asarray(amount, array.dtype))
    elif amount.size <= MANY:
        array[:, games] = of(array, games) + amount
    else:
        for row, amounts in zip(array, amount, strict=True):
            add(row, games, amounts)


def add_for(array: Array, seat: int | Array | None, games: Array, amount: Any) -> None:
    """Add to [seat, game]: for one seat, for each game's own seat, or with None a row for every seat."""
    if isinstance(seat, np.ndarray):
        add_at(array, _places(array, seat, games), amount)
    else:
        add(array if seat is None else array[seat], games, amount)


def pick(array: Array, row: Array, games: Array | None = None) -> Array:
    """Each game's own row of [row, game], or of [seat, row, game]. NONE picks nothing of any use."""
    if games is None and row is rows(len(array)):  # every row, in order
        return array
    if _is_narrow(array, row):
        return total(array * is_each(row, len(array)))
    return look_up(
        array.ravel() if array.ndim == 2 else array.reshape(len(array), -1), _places(array, row, games)
    )


def put(array: Array, row: Array, games: Array, values: Any) -> None:
    """Set what `pick` reads."""
    if _is_narrow(array, row):
        array += (values - array) * is_each(row, len(array))
    elif array.ndim == 2:
        put_at(array, _places(array, row, games), values)
    else:
        array.reshape(len(array), -1, copy=False)[:, _places(array, row, games)] = values


def cells(row: Array | int, games: Array, size: int) -> Array:
    """Where each game's own row is in any [row, game], for `array.take`, `put_at` and `add_at`.

    It is quicker than `pick` and `put` when several arrays are read at the same places.
    """
    places: Array = np.multiply(row, size, dtype=np.intp) + games
    return places


def put_at(array: Array, cells: Array, values: Any) -> None:
    array.reshape(-1, copy=False)[cells] = values


def add_at(array: Array, cells: Array, amount: Any) -> None:
    array.reshape(-1, copy=False)[cells] += amount


def _is_narrow(array: Array, row: Array) -> bool:
    """Whether sums over all rows are quicker than finding each game's."""
    return array.dtype == ID and row.shape == array.shape[1:] and array.ndim == 2 and array.size > MANY


def _places(array: Array, row: Array, games: Array | None) -> Array:
    size = array.shape[-1]
    places: Array = row.astype(np.int32 if row.size > MANY else np.intp) * size
    return places + (every(size) if games is None else games)


def ones(mask: Array) -> Array:
    """1 where the mask holds, and 0 elsewhere."""
    return mask.view(ID)


def is_each(ids: Array, kinds: int) -> Array:
    """[kind, game]: 1 in the row of each game's id, such as one card of that company."""
    return ones(ids == rows(kinds))


def where(mask: Array, yes: Any, no: Any) -> Array:
    """`yes if mask else no`, for whole numbers."""
    chosen: Array = no + np.subtract(yes, no) * ones(mask)
    return chosen


def only(mask: Array, ids: Array | int) -> Array:
    """The ids where the mask holds, and NONE elsewhere."""
    chosen: Array = ids | (ones(mask) - 1)  # NONE has every bit set
    return chosen


def at_least(least: Any, values: Array) -> Array:
    raised: Array = np.maximum(values, _for_each_game(least, values))
    return raised


def at_most(most: Any, values: Array) -> Array:
    lowered: Array = np.minimum(values, _for_each_game(most, values))
    return lowered


def _for_each_game(limit: Any, values: Array) -> Any:
    """NumPy is many times quicker with a whole row than with one number, unless there are few."""
    return (
        np.full(values.shape[-1], limit, values.dtype)
        if values.size > MANY and isinstance(limit, int)
        else limit
    )


def within(values: Array, span: range) -> bool:
    """Whether every value is."""
    return bool(span[0] <= np.minimum.reduce(values, None) and np.maximum.reduce(values, None) <= span[-1])


def count(mask: Array) -> Array:
    """How many rows hold in each game (at most 127)."""
    return total(ones(mask))


def in_all_rows(mask: Array) -> Array:
    holds: Array = np.logical_and.reduce(mask, -2)
    return holds


def total(array: Array, kind: type | None = None) -> Array:
    """The sum of the rows. Give a larger kind of number if theirs cannot hold it."""
    summed: Array = np.add.reduce(array, -2, kind or array.dtype)
    return summed


def tally(ids: Array, kinds: int) -> Array:
    """How often each id from 0 to `kinds - 1` occurs in the rows."""
    return count(ids == rows(kinds)[:, None])


def nth(mask: Array, skip: Array | int = 0) -> Array:
    """The first row that holds after skipping that many of them; the number of rows if there is none."""
    seen, row = np.zeros((2, mask.shape[-1]), ID)
    for holds in ones(mask):
        seen += holds
        row += ones(seen <= skip)
    return row


def highest(scores: Array) -> Array:
    top: Array = np.maximum.reduce(scores)
    return top


def lowest(scores: Array) -> Array:
    bottom: Array = np.minimum.reduce(scores)
    return bottom


def first(mask: Array) -> Array:
    """`nth(mask)`, but quicker."""
    return len(mask) - highest(ones(mask) * _countdown(len(mask)))


@lru_cache(maxsize=64)
def _countdown(count: int) -> Array:
    return count - rows(count)


def best(scores: Array) -> Array:
    """The first row with the highest score."""
    return first(scores == highest(scores))


def ranks(scores: Array) -> Array:
    """For each row, how many come before it, from the lowest score up."""
    return scores.argsort(axis=0).argsort(axis=0)
