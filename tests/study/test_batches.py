"""Sharing a batch, and a bot's notes, save time and change nothing."""

import random

import numpy as np
import pytest

from stocklesson.bots.roster import ROSTER
from stocklesson.engine.games import GAMES, make_rules, start
from stocklesson.study.batches import MOST_RULES, batches, play_together
from stocklesson.study.setup import Setup
from stocklesson.study.watchers import CashByReason
from tests.engine.leaks import SET_UPS

DEALS = np.arange(7)


def alone(setup, listener):
    """With neither company nor notes."""
    state = start(setup.rules, 5, DEALS)
    state.listener = listener
    return state.play_out(setup.bots)


def assert_as_if_alone(setups):
    shared = 0
    for group, deals in batches(setups, len(DEALS), 1000):
        cash = CashByReason()
        together = play_together(group, 5, deals, cash).result() | cash.sums
        shared += len(group) > 1
        for place, setup in enumerate(group):
            cash = CashByReason()
            expected = alone(setup, cash).result() | cash.sums
            for key, values in together.items():
                assert (np.hsplit(values, len(group))[place] == expected.get(key, 0)).all(), (key, setup)
    assert shared


def any_bots(game, players, rng):
    def bot(kind):
        chances = [key for key, trait in kind.traits().items() if isinstance(trait.default, float)]
        return kind(**{key: rng.choice([0, 0.3, 1]) for key in chances})

    return [
        bot(kind) for kind in rng.choices([k for k in ROSTER[game].values() if not k.needs_log], k=players)
    ]


def any_value(rules, dial, rng):
    """Often at a limit, where a small kind of number would overflow."""
    if dial == "start_price":
        return rng.choice(rules.track)
    check = rules.options()[dial].check
    usual = rng.random() if isinstance(getattr(rules, dial), float) else rng.randint(1, min(check.high, 40))
    return rng.choice([check.low, check.high, min(check.high, 1000), usual, usual])


@pytest.mark.parametrize("set_up", SET_UPS)
def test_any_dials_and_bots_in_one_batch(set_up):
    (game, keywords), rng = SET_UPS[set_up], random.Random(set_up)
    rules = make_rules(game, **keywords)
    dials = [dial for dial in rules.dials if dial != "charity_target" or "variant" in keywords]
    setups = [
        Setup.build(game, any_bots(game, rules.players, rng), **keywords | values)
        for values in ({dial: any_value(rules, dial, rng) for dial in dials} for _ in range(10))
    ]
    assert_as_if_alone(setups)


def test_decks_of_different_sizes_share_a_batch_if_their_games_are_equally_long():
    decks = [(10, 0, 8), (30, 30, 0), (12, 3, 3), (2, 1, 0), (2, 0, 2)]
    setups = [Setup.build("stockpile", share_cards=n, booms=up, busts=down) for n, up, down in decks]
    assert [len(group) for group, _deals in batches(setups, len(DEALS), 1000)] == [3, 2]
    assert_as_if_alone(setups)


@pytest.mark.parametrize("game", GAMES)
def test_bots_that_differ_only_in_a_chance(game):
    trait = "learning" if game == "floor" else "nerve"
    assert_as_if_alone([Setup.of(game, {f"bots[0].{trait}": chance}) for chance in (0, 0.5, 1)])


def test_notes_do_not_hide_a_price_that_a_house_rule_moves_between_bids():
    def jolt(event, table):
        if event.kind == "bid":
            table.move_price("labs", 3)

    setup = Setup.build("stockpile", house_rule=jolt, rounds=2)
    assert (setup.play(5, DEALS).wealth() == alone(setup, None).wealth()).all()


def test_a_batch_keeps_to_its_limits_and_every_deal_is_played_once():
    setups = [
        Setup.build("stockpile", cash=cash, fees=fees) for cash in range(40) for fees in ("rebate", "charge")
    ]
    setups += [Setup.build("stockpile", [bot, "random"]) for bot in ("expert", lambda view, moves: None)]
    for games, largest in [(20, 10_000), (20, 50), (20, 7), (5000, 100_000)]:
        played = {setup: [] for setup in setups}
        for group, deals in batches(setups, games, largest):
            assert len(group) <= MOST_RULES and len(group) * len(deals) <= largest
            assert len({setup.rules.fees for setup in group}) == 1
            assert len(group) == 1 or all(setup.rules.players == 4 for setup in group)
            for setup in group:
                played[setup] += deals.tolist()
        assert all(deals == list(range(games)) for deals in played.values())
