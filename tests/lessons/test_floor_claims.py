"""What the floor's two lessons teach holds over seeds. What a class is promised holds for noisy traders."""

from itertools import pairwise

import numpy as np
import pytest

from stocklesson.board.floor.findings import misled, rumours
from stocklesson.engine.events import Logs
from stocklesson.engine.floor.record import Record
from stocklesson.lessons.activities.floor import LIVE_LAPS
from stocklesson.lessons.activities.markets import outcome_of, part_of_the_way, paths_of
from stocklesson.lessons.catalog import find_lesson
from stocklesson.lessons.experiments.floor import plott_and_sunder
from stocklesson.study.setup import Setup
from tests.lessons.students import FLOOR_LESSONS

FLOOR, RUMOURS = map(find_lesson, FLOOR_LESSONS)
each_seed = pytest.mark.parametrize("seed", [1, 2, 3])
CLASS = {"insiders": 5, "laps": LIVE_LAPS, "practice": False}  # of 20, as the plans describe it


def rules_of(lesson):
    return lesson.activity.setups["all"].rules


def bars(chart):
    names = [name for name, _figure in chart.table.rows]
    return dict(zip(names, chart.data[0]["x"], strict=True))


def late_prices(finding):
    return {row[1]: row[-1] for row in finding.chart.table.rows}


def gap(finding):
    """Between the late prices of the best news and the worst."""
    return late_prices(finding)[90] - late_prices(finding)[20]


def rising(values):
    return all(one < other for one, other in pairwise(values))


def test_the_text_quotes_the_rules():
    rules = rules_of(FLOOR)
    assert (rules.players, rules.insiders, rules.rounds, rules.practice) == (12, 3, 3, True)
    assert (rules.values.tolist(), rules.usual_value) == ([20, 30, 80, 90], 55)
    rules = rules_of(RUMOURS)
    assert (rules.players, rules.rounds, rules.values.tolist(), rules.chances[0]) == (12, 3, [20, 80], 0.5)
    assert not FLOOR.stale_prose and not RUMOURS.stale_prose


@each_seed
def test_insiders_make_prices_truer_compete_their_gain_away_and_cost_the_others(seed):
    found = {n: FLOOR.trial("thousands").run(seed, {"insiders": n}) for n in (0, 1, 2, 3, 4, 6)}
    assert abs(gap(found[0])) <= 2 and rising(map(gap, found.values()))
    assert 55 + 8 < found[3].truth < 90 - 8  # part of the secret
    made = {n: bars(finding.beside) for n, finding in found.items()}
    assert rising(-made[n]["Each insider"] for n in (1, 2, 3, 4, 6))
    assert rising(-made[n]["Each outsider"] for n in (0, 1, 2, 3))
    for n in (1, 2, 3, 4, 6):
        assert made[n]["Each outsider"] < made[0]["Each outsider"] < made[n]["Each insider"]
        assert (
            n * made[n]["Each insider"] + (12 - n) * made[n]["Each outsider"] < 12 * made[0]["Each outsider"]
        )


@each_seed
def test_a_price_is_a_clue_and_no_proof_and_published_news_makes_it_true(seed):
    def last_prices(insiders):
        rules = {"insiders": insiders, "rounds": 1, "laps": 8, "payoffs": rules_of(FLOOR).payoffs}
        state = Setup.build("floor", **rules).play(seed, np.arange(400))
        return state.last_prices[1], state.rules.values[state.outcome]

    last, values = last_prices(3)
    assert 0.7 < ((last > 55) == (values > 55)).mean() < 0.98
    assert np.abs(np.subtract(*last_prices(12))).max() <= 10  # what a card adds or takes


@each_seed
def test_without_learning_less_gets_out_and_insiders_gain_more(seed):
    found = [FLOOR.trial("learning").run(seed, {"learning": n}) for n in (0, 50, 100)]
    assert rising(map(gap, found))
    assert rising(-bars(each.beside)["Each insider"] for each in found)


@each_seed
def test_more_insiders_need_a_wider_spread_and_outsiders_pay_it(seed):
    trial = FLOOR.trial("dealer")
    needed = []
    for insiders in (0, 1, 2):
        made = (
            (spread, bars(trial.run(seed, {"insiders": insiders, "spread": spread}).chart))
            for spread in trial.sliders[1].values
        )
        needed.append(
            next((spread, each["Each outsider"]) for spread, each in made if each["The dealer"] >= 0)
        )
    assert rising(spread for spread, _made in needed) and rising(-made for _spread, made in needed)
    for spread in trial.sliders[1].values:
        assert bars(trial.run(seed, {"insiders": 5, "spread": spread}).chart)["The dealer"] < 0


@each_seed
def test_the_people_of_1982_are_like_the_bots_that_learn(seed):
    def errors(learning):
        rows = FLOOR.trial("people").run(seed, {"learning": learning}).chart.table.rows[-2:]
        return [abs(bots / people - 1) for _period, _told, people, bots in rows]

    (good, bad), (_good, bad_unlearned) = errors(True), errors(False)
    assert max(good, bad) < 0.1 < bad_unlearned
    rules = Setup.build("floor", players=12, **plott_and_sunder()["rules"]).rules
    assert (rules.insiders, *rules.pays.max(axis=0), round((rules.pays @ rules.chances).max())) == (
        6,
        400,
        175,
        220,
    )


@each_seed
def test_a_rumour_pays_only_with_believers_who_lose_more_than_it_gains(seed):
    made = {n: bars(RUMOURS.trial("believers").run(seed, {"believers": n}).chart) for n in (0, 2, 4, 6, 8)}
    assert abs(made[0]["The talker"]) < 2 and rising(each["The talker"] for each in made.values())
    for n in (2, 4, 6, 8):
        assert -n * made[n]["Each believer"] > made[n]["The talker"]
        assert made[n]["Each doubter"] > -0.5
    assert made[6]["Each doubter"] > 2


@each_seed
def test_nine_noisy_classes_in_ten_see_what_the_plan_promises(seed):
    setup = Setup.build(
        "floor", ["insider(noise=0.3)"] * 20, **rules_of(FLOOR).keywords | CLASS | {"players": 20}
    )
    state = setup.play(seed, np.arange(300), logs := Logs(300, Record.kinds()))
    markets = [outcome_of(Record(setup.rules).read(log), 0)["market"] for log in logs.each]
    right = [part_of_the_way(paths_of([market]), 55) > 0 for market in markets]
    assert np.mean(right) >= 0.9
    insiders, convicted = state.insiders, state.convicted
    medians = [np.nanmedian(np.where(role, state.wealth(), np.nan), axis=0) for role in (insiders, ~insiders)]
    assert ((state.made[1:].sum(axis=0) * insiders).sum(axis=0) > 0).mean() >= 0.9
    assert (medians[0] > medians[1]).mean() >= 0.9
    assert ((convicted & insiders).any(axis=0) & (convicted & ~insiders).any(axis=0)).mean() >= 0.9


@each_seed
def test_nine_noisy_classes_in_ten_pay_for_following_a_false_rumour(seed):
    bots = [f"{bot}(noise=0.3)" for bot in ["pumper"] * 4 + ["believer"] * 8 + ["insider"] * 8]
    setup = Setup.build("floor", bots, **rules_of(RUMOURS).keywords | CLASS | {"players": 20})
    setup.play(seed, np.arange(100), logs := Logs(100, Record.kinds()))
    records = [Record(setup.rules).read(log) for log in logs.each]
    lied_to = [record for record in records if not all(rumour.true for rumour in rumours(record))]
    assert len(lied_to) > 70
    assert np.mean([sum(sum(misled(record, seat)) for seat in range(20)) < 0 for record in lied_to]) >= 0.9
