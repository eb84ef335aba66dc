"""The four decisions of a Stockpile round: place, bid, action and sell."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from stocklesson.common.language import _
from stocklesson.engine.arrays import (
    ID,
    NONE,
    Array,
    add,
    at_most,
    count,
    is_each,
    of,
    pick,
    put,
    where,
    which,
)
from stocklesson.engine.decision import Choice, Decision, Move
from stocklesson.engine.rules import ASSETS
from stocklesson.engine.stockpile import investors, what_ifs
from stocklesson.engine.stockpile.market import move_price
from stocklesson.engine.stockpile.rules import BOOM, BUST, StockpileRules
from stocklesson.engine.stockpile.sight import StockpileSight
from stocklesson.engine.stockpile.state import StockpileState
from stocklesson.engine.stockpile.words import card_name, pile_name


@dataclass(frozen=True)
class Place(Decision):
    """S9: card `up` of the hand goes face up on one pile, and the other face down on any pile."""

    name = "place"
    slot: int  # the first of the two slots that the cards fill

    def ranges(self, rules: StockpileRules) -> dict[str, range]:
        piles = range(rules.piles)
        return {"both_down": range(2), "up": range(2), "up_pile": piles, "down_pile": piles}

    def legal(self, sight: StockpileSight, move: Choice) -> Array:
        legal: Array = (move.both_down == 0) | investors.may_hide_both(sight)
        return legal

    def apply(self, state: StockpileState, seat: int, games: Array, move: Choice) -> None:
        # Every game is asked, so whole rows can be set.
        up, down = self.slot, self.slot + 1
        state.table_cards[up], state.table_cards[down] = _up_and_down(state.hands[seat], move)
        state.table_piles[up], state.table_piles[down] = move.up_pile, move.down_pile
        state.face_up[up] = move.both_down == 0
        state.hands[seat] = NONE
        if state.heard:
            for slot in (up, down):
                for face_up, secret in ((True, ""), (False, "card")):
                    some = which(state.face_up[slot] == face_up)
                    pile, card = state.table_piles[slot, some], state.table_cards[slot, some]
                    state.tell("place", some, seat, secret, slot=slot, pile=pile, face_up=face_up, card=card)

    def details(self, sight: StockpileSight, move: Choice) -> dict[str, Array]:
        return dict(zip(("up_card", "down_card"), _up_and_down(sight.hand, move), strict=True))

    def named(self, rules: StockpileRules, fields: dict[str, Any]) -> dict[str, Any]:
        return super().named(rules, fields) | {"both_down": bool(fields["both_down"])}

    def words(self, rules: StockpileRules, move: Move) -> str:
        if move.both_down:
            text = _(
                "put {first} face down on pile {first_pile} and {second} face down on pile {second_pile}"
            )
        else:
            text = _("put {first} face up on pile {first_pile} and {second} face down on pile {second_pile}")
        cards = {"first": card_name(rules, move.up_card), "second": card_name(rules, move.down_card)}
        return text.format(first_pile=pile_name(move.up_pile), second_pile=pile_name(move.down_pile), **cards)


def _up_and_down(hand: Array, move: Choice) -> tuple[Array, Array]:
    first, second = hand
    return where(move.up == 0, first, second), where(move.up == 0, second, first)


class Bid(Decision):
    """S10, S24: put a free marker on a cell of one pile's bid track."""

    name = "bid"

    def asked(self, state: StockpileState, seat: int) -> Array:
        return count(state.bidders == seat) < state.rules.markers

    def ranges(self, rules: StockpileRules) -> dict[str, range]:
        return {"pile": range(rules.piles), "cell": range(len(rules.bids))}

    def legal(self, sight: StockpileSight, move: Choice) -> Array:
        legal: Array = move.cell > pick(sight.bid_cells, move.pile)
        legal &= sight.rules.amount_of(move.cell) <= sight.budget
        if sight.rules.markers > 1:
            legal &= pick(sight.bidders, move.pile) != sight.seat
        return legal

    def apply(self, state: StockpileState, seat: int, games: Array, move: Choice) -> None:
        if state.heard:
            amount, outbid = state.rules.amount_of(move.cell), pick(state.bidders, move.pile, games)
            state.tell("bid", games, seat, pile=move.pile, amount=amount, outbid=outbid)
        put(state.bid_cells, move.pile, games, move.cell)
        put(state.bidders, move.pile, games, seat)

    def named(self, rules: StockpileRules, fields: dict[str, Any]) -> dict[str, Any]:
        return {"pile": fields["pile"], "amount": rules.bids[fields["cell"]]}

    def words(self, rules: StockpileRules, move: Move) -> str:
        return _("bid {amount} on pile {pile}").format(amount=move.amount, pile=pile_name(move.pile))


class PlayAction(Decision):
    """S13: play a boom or a bust on a company."""

    name = "action"

    def asked(self, state: StockpileState, seat: int) -> Array:
        asked: Array = state.actions[seat].any(axis=0)
        return asked

    def ranges(self, rules: StockpileRules) -> dict[str, range]:
        return {"card": range(BOOM, BUST + 1), "company": range(ASSETS)}

    def legal(self, sight: StockpileSight, move: Choice) -> Array:
        return pick(sight.actions, move.card - BOOM) > 0

    def apply(self, state: StockpileState, seat: int, games: Array, move: Choice) -> None:
        add(state.actions[seat], games, -is_each(move.card - BOOM, 2))
        state.tell("action", games, seat, card=move.card, company=move.company)
        steps = ID(state.rules.among(games).action_steps)
        move_price(state, games, move.company, where(move.card == BOOM, steps, -steps), "action", seat)

    def words(self, rules: StockpileRules, move: Move) -> str:
        text = _("play a boom on {company}") if move.card == "boom" else _("play a bust on {company}")
        return text.format(company=rules.name(move.company))


@dataclass(frozen=True)
class Sell(Decision):
    """S14: sell some cards of one company. Asked for all six at once, it would have thousands of moves."""

    name = "sell"
    company: int

    def asked(self, state: StockpileState, seat: int) -> Array:
        holds: Array = state.ordinary[seat, self.company] + state.split[seat, self.company] > 0
        return holds

    def ranges(self, rules: StockpileRules) -> dict[str, range]:
        return dict.fromkeys(("split", "ordinary"), range(int(np.max(rules.share_cards)) + 1))

    def legal(self, sight: StockpileSight, move: Choice) -> Array:
        ordinary, split = sight.holding(self.company)
        legal: Array = (move.ordinary <= ordinary) & (move.split <= split)
        return legal

    def apply(self, state: StockpileState, seat: int, games: Array, move: Choice) -> None:
        selling = which(move.ordinary + move.split > 0)
        if not len(selling):
            return
        games, move, mine = games[selling], move.among(selling), (seat, self.company)
        shares, price = move.ordinary + 2 * move.split, of(state.prices[self.company], games)
        add(state.ordinary[mine], games, -move.ordinary)
        add(state.split[mine], games, -move.split)
        what_ifs.tell_regulator(state, seat, self.company, games, -shares)
        add(state.known_shares[mine], games, -at_most(shares, of(state.known_shares[mine], games)))
        state.tell("sell", games, seat, company=self.company, shares=shares, price=price, **vars(move))
        state.pay(seat, games, shares * price, "sale", company=self.company)
        investors.pay_commission(state, seat, games, shares)

    def named(self, rules: StockpileRules, fields: dict[str, Any]) -> dict[str, Any]:
        shares = fields["ordinary"] + 2 * fields["split"]
        return {"company": rules.assets[self.company], "shares": shares, **fields}

    def words(self, rules: StockpileRules, move: Move) -> str:
        if not move.shares:
            text = _("keep all of {company}")
        elif not move.split:
            text = _("sell {shares} of {company}")
        else:
            text = _("sell {shares} of {company} (split cards: {split})")
        return text.format(company=rules.name(move.company), shares=move.shares, split=move.split)
