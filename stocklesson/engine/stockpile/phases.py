"""The parts of a Stockpile game in which nobody has a choice, in the rulebook's order."""

import numpy as np

from stocklesson.engine.arrays import (
    COUNT,
    ID,
    MONEY,
    NONE,
    Array,
    count,
    highest,
    is_each,
    look_up,
    nth,
    only,
    pick,
    tally,
    total,
    where,
    which,
)
from stocklesson.engine.chance import Chance
from stocklesson.engine.rules import ASSETS
from stocklesson.engine.stockpile import investors, what_ifs
from stocklesson.engine.stockpile.market import move_price, pay_dividend
from stocklesson.engine.stockpile.rules import BOOM, BUST, StockpileRules
from stocklesson.engine.stockpile.sight import StockpileSight
from stocklesson.engine.stockpile.state import StockpileState


def set_up(state: StockpileState) -> None:
    """S6: each seat starts with a different company, and the rest of that set joins the deck."""
    rules, games = state.rules, state.games
    companies = state.chance("first cards").order_of_six()
    state.deck = _shuffled_deck(rules, companies[rules.players :], state.chance("deck"))
    for seat in range(rules.players):
        state.ordinary[seat] += is_each(companies[seat], ASSETS)
        state.tell("first_card", games, seat, secret="company", company=companies[seat])
    if not rules.investors:
        cash = rules.two_player_cash if rules.players == 2 else rules.cash
        state.pay(None, games, state.zeros(MONEY, rules.players) + cash, "start")


def _shuffled_deck(rules: StockpileRules, spare: Array, chance: Chance) -> Array:
    """Blended rules may have decks of several sizes, so each gives only the cards that will be drawn."""
    if not rules.blended:
        return chance.shuffle(np.vstack([spare, rules.deck[ASSETS:, None].repeat(spare.shape[-1], axis=1)]))
    drawn = np.zeros((rules.rounds * rules.slots, len(rules.part)), ID)
    for part, each in enumerate(rules.blended):
        games = which(rules.part == part)
        drawn[:, games] = _shuffled_deck(each, spare[:, games], chance.among(games))[: len(drawn)]
    return drawn


def deal_pairs(state: StockpileState) -> None:
    """S8, S22: pair the companies with the forecasts. One pair is public, and each player sees their own."""
    rules, games, chance = state.rules, state.games, state.chance("pairs", state.step.round)
    state.tell("round", games, state.in_turn[0])
    state.pair_company = chance("companies").order_of_six()
    state.pair_forecast = what_ifs.draw_forecasts(rules, chance)
    state.pair_tip = what_ifs.tips_about(state.pair_forecast, rules, chance)
    for pair in rules.public:
        company, forecast = state.pair_company[pair], state.pair_forecast[pair]
        state.tell("news", games, company=company, forecast=forecast, pair=pair)
    for seat in state.in_turn:
        for pair in rules.private[seat]:
            company, tip = state.pair_company[pair], state.pair_tip[pair]
            state.tell("tip", games, seat, "company forecast", company=company, forecast=tip, pair=pair)


def start_piles(state: StockpileState) -> None:
    """S9: one face-up card for each pile."""
    for pile in range(state.rules.piles):
        state.table_cards[pile] = _rounds_cards(state)[pile]
        state.table_piles[pile], state.face_up[pile] = pile, True
        state.tell("pile", state.games, pile=pile, slot=pile, card=state.table_cards[pile])


def draw_cards(state: StockpileState) -> None:
    """S9, S23: everyone draws two cards before anyone places."""
    on_table = np.count_nonzero(state.table_piles[:, 0] != NONE)  # the same in every game
    deck = _rounds_cards(state)[on_table:]
    for seat in state.in_turn:
        state.hands[seat], deck = deck[:2], deck[2:]
        state.tell("draw", state.games, seat, secret="cards", cards=state.hands[seat])


def _rounds_cards(state: StockpileState) -> Array:
    """The deck, without the cards of earlier rounds."""
    return state.deck[(state.step.round - 1) * state.rules.slots :]


def take_piles(state: StockpileState) -> None:
    """S11, S12: each player pays for a pile and takes it; with two players, for each of two."""
    for seat in state.in_turn:
        for marker in range(state.rules.markers):
            _take_pile(state, seat, nth(state.bidders == seat, marker))
    for array in (state.table_cards, state.table_piles, state.bid_cells, state.bidders):
        array.fill(NONE)
    state.face_up.fill(False)


def _take_pile(state: StockpileState, seat: int, pile: Array) -> None:
    rules, cards = state.rules, only(state.table_piles == pile, state.table_cards)
    won, shown = tally(cards, BUST + 1), tally(only(state.face_up, cards), ASSETS)
    state.ordinary[seat] += won[:ASSETS]  # share cards go into the portfolio
    state.actions[seat] += won[BOOM:]  # booms and busts are kept for S13
    state.known_shares[seat] += shown
    what_ifs.tell_regulator(state, seat, slice(ASSETS), state.games, shown)

    cell, fees = pick(state.bid_cells, pile), total(rules.fee_of(cards), COUNT)
    paid = investors.cost_of_pile(StockpileSight(state, seat, state.games), cell, fees)
    if state.heard:
        specials = np.sort(only(cards >= BOOM, cards), axis=0)  # their order would tell who placed them
        public = {"bid": rules.amount_of(cell), "paid": paid, "specials": specials}
        shares = total(won[:ASSETS])
        state.tell("win", state.games, seat, secret="cards", pile=pile, shares=shares, cards=cards, **public)
    state.pay(seat, state.games, -paid, "auction")


def move_prices(state: StockpileState) -> None:
    """S15: the players' pairs in turn, then the public pair, then the hidden ones."""
    rules = state.rules
    held = [pair for seat in state.in_turn for pair in range(seat, rules.piles, rules.players)]
    for pair in [*held, *range(rules.piles, ASSETS)]:
        company, forecast = state.pair_company[pair], state.pair_forecast[pair]
        state.tell("forecast", state.games, company=company, forecast=forecast, pair=pair)
        move_price(state, state.games, company, look_up(rules.forecast_steps, forecast), "forecast")
        paying = which(look_up(rules.forecast_pays, forecast))
        pay_dividend(state, paying, company[paying], rules.among(paying).dividend, "forecast")
    state.last_company, state.last_forecast = state.pair_company, state.pair_forecast
    state.pair_company, state.pair_forecast, state.pair_tip = state.nothing(3, ASSETS)


def pay_bonuses(state: StockpileState) -> None:
    """S18: each company's largest holder gets the bonus, and tied ones half. S19 is `state.result`."""
    shares, full = state.shares(), MONEY(state.rules.majority_bonus)
    for company in range(ASSETS):
        held = shares[:, company]
        largest = (held == highest(held)) & (held > 0)
        tied = count(largest) > 1
        bonus = largest * where(tied, full // 2, full)
        state.bonus += bonus
        cards = {"ordinary": state.ordinary[:, company], "split": state.split[:, company]}
        price = state.prices[company]
        state.tell("final", state.games, None, "", company=company, price=price, bonus=bonus, **cards)
        state.pay(None, state.games, bonus, "bonus", company=company)
    state.known_shares = shares
    for seat in state.in_turn:
        investors.pay_commission(state, seat, state.games, total(shares[seat]))
