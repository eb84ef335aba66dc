"""What one seat thinks its cards and the piles are worth, in the sixteenths of `values`."""

import numpy as np

from stocklesson.bots.stockpile.values import CELLS, LONGEST_LEAD, NEWS, ORDINARY, SPLIT, TIP, UNIT, values
from stocklesson.engine.arrays import (
    COUNT,
    ID,
    MONEY,
    NONE,
    Array,
    at_least,
    at_most,
    highest,
    look_up,
    ones,
    only,
    pick,
    rows,
    total,
)
from stocklesson.engine.rules import ASSETS
from stocklesson.engine.stockpile.rules import BOOM, BUST
from stocklesson.engine.stockpile.sight import StockpileSight

FEE, UNSEEN = BUST + 1, BUST + 2  # the last rows of `cards`


def beliefs_about(sight: StockpileSight, tips: Array | None) -> Array:
    """[company, game]: where my belief about each forecast begins in `kept`, if I act on these tips."""
    news, doubtful = sight.public_forecasts, sight.rules.tips_can_lie
    sure = news if tips is None or doubtful else np.maximum(news, tips)
    elsewhere = np.bitwise_or.reduce(ones(sure >= 0) << at_least(0, sure))
    belief = np.maximum(elsewhere, only(sure >= 0, NEWS + sure))
    if tips is not None and doubtful:
        belief = np.maximum(belief, only((tips >= 0) & (belief < NEWS), TIP + tips))
    return belief * COUNT(CELLS)


class Appraisal:
    def __init__(self, sight: StockpileSight) -> None:
        self.sight, self.rules, self.values = sight, sight.rules, values(sight.rules)
        self.rounds_left = self.rules.rounds - sight.round

    def kept(self, beliefs: Array, cells: Array, kind: int | slice = slice(None)) -> Array:
        """[kind, ...]: the worth of a card that is held through this round's movement."""
        return self._look_up(self.values.kept[self.rounds_left, kind], beliefs + cells)

    def bonus(self, lead: Array, one_more: bool = False) -> Array:
        """What I expect of the majority bonus with that lead over `rivals`, or what one more share adds."""
        table = self.values.more_bonus if one_more else self.values.bonus
        lead = at_least(-LONGEST_LEAD, at_most(LONGEST_LEAD, lead))
        return self._look_up(table[self.rounds_left], lead + LONGEST_LEAD)

    def cards(self, beliefs: Array) -> Array:
        """[card, game]: what winning one more would be worth. Fees are left to the cost of a pile."""
        sight, rules = self.sight, self.rules
        worth = np.zeros((UNSEEN + 1, sight.size), MONEY)
        bonus = self.bonus(sight.shares - sight.most_that_a_rival_shows(), one_more=True)
        worth[:ASSETS] = np.maximum(self.kept(beliefs, sight.cells, ORDINARY) + bonus, sight.prices * UNIT)
        if rules.investors:
            worth[:ASSETS] += sight.has("graham") * MONEY(UNIT)
        worth[BOOM] = (highest(sight.shares) + 1) * MONEY(rules.action_steps * UNIT * 3 // 4)
        worth[BUST] = rules.action_steps * UNIT
        fees = sum(rules.fee_cards) * UNIT * (rules.fees == "charge")
        shares, booms = total(worth[:ASSETS]).astype(float), worth[BOOM].astype(float)
        worth[UNSEEN] = (shares * rules.share_cards + booms * rules.booms - fees) / rules.deck_size
        return worth

    def push(self, beliefs: Array, push: Array | int) -> Array:
        """[kind, company, game]: what a card gains from one of the pushes, if I may then sell."""
        cells = self.sight.cells
        move = np.asarray(push, COUNT) * CELLS + cells
        before, after = (
            np.maximum(self.kept(beliefs, cell), look_up(self.values.sold, cell))
            for cell in (cells, self._look_up(self.values.pushed_to, move))
        )
        cash, ordinary, split = self._look_up(self.values.pushed, move)
        gain: Array = cash + ordinary * after[ORDINARY] + split * after[SPLIT] - before
        return gain

    def _look_up(self, table: Array, places: Array) -> Array:
        if self.rules.blended:
            places = places + self.rules.part * (table.shape[-1] // len(self.rules.blended))
        return look_up(table, places)


def worth_of(cards: Array, worths: Array) -> Array:
    """[row, game]: the worth of these cards. One that I have not seen counts as the deck's average."""
    return pick(worths, at_most(FEE, cards) + ones(cards == NONE) * (UNSEEN - NONE))


def on_piles(sight: StockpileSight, slots: Array | slice = slice(None)) -> Array:
    """[pile, slot, game]: whether the card in that slot lies on that pile."""
    lies: Array = sight.table_piles[slots] == rows(sight.rules.piles)[:, None]
    return lies


def piles_worth(sight: StockpileSight, worths: Array) -> Array:
    """[pile, game]"""
    filled = sight.table_piles[:, 0] != NONE  # the same in every game
    cards = worth_of(sight.table_cards[filled], worths)
    return np.array([total(ones(lies) * cards) for lies in on_piles(sight, filled)])


def piles_fees(sight: StockpileSight) -> Array:
    """[pile, game]: the fee cards that I have seen."""
    fits = max(sight.rules.fee_cards, default=0) * sight.rules.slots <= np.iinfo(ID).max
    return total(ones(on_piles(sight)) * sight.rules.fee_of(sight.table_cards), ID if fits else COUNT)
