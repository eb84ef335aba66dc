"""The trading floor's experiments. In each, bots play many markets of one round."""

import tomllib
from functools import cache
from typing import Any

import numpy as np

from stocklesson.bots.roster import find_bot
from stocklesson.charts.floor import last_prices_chart, paths_chart
from stocklesson.charts.lessons import Bar, bars
from stocklesson.common.checks import Switch, Whole
from stocklesson.common.files import DATA
from stocklesson.common.language import N_, _
from stocklesson.engine.arrays import Array
from stocklesson.engine.rules import Rules
from stocklesson.lessons.activities.floor import Floor
from stocklesson.lessons.activities.markets import MARKETS, Markets, bots_markets, median_paths
from stocklesson.lessons.activity import Activity
from stocklesson.lessons.experiments.kind import FEW, Spec, kind
from stocklesson.lessons.finding import Finding
from stocklesson.study.setup import Setup
from stocklesson.web.style import CHANGE, colour

PEOPLES_MARKETS = 200  # they are long, and vary little
_ROUND = N_("Profit in an average round")


@kind("floor.twenty", Floor, keys=("rules",), sets_rules=True)
def twenty(spec: Spec, seed: int, **sliders: Any) -> Finding:
    markets = bots_markets(spec.market(sliders), seed)
    order = markets.values[:FEW].argsort(kind="stable")
    values, last, usual = markets.values[order], markets.last[order], markets.rules.usual_value
    sentence = _(
        "With no tip, a trader expects {usual:.0f}. In {right} of these {markets} markets, "
        "the last price was on the same side of that as the true value."
    ).format(usual=usual, right=((values - usual) * (last - usual) > 0).sum(), markets=FEW)
    prices, top = {_("Last price"): last.tolist()}, markets.rules.pays.max()
    chart = last_prices_chart(
        _("Where the price ended"),
        _("Market"),
        range(1, FEW + 1),
        values.tolist(),
        prices,
        top,
        sentence,
        usual,
    )
    return Finding(chart, small_print=_about(markets, FEW))


@kind("floor.prices", Floor, keys=("rules",), sets_rules=True, tests_a_guess=True)
def prices(spec: Spec, seed: int, **sliders: Any) -> Finding:
    """The guess is about the late price of the best outcome."""
    markets = bots_markets(spec.market(sliders), seed)
    rules, paths = markets.rules, median_paths(markets.values, markets.tape)
    if not paths:
        raise ValueError(_("Under these rules the bots never trade, so there are no prices to show."))
    low, high = min(paths), max(paths)
    sentence = _(
        "Late in the round, a share worth {high} sold for {dear:.0f}, and one worth {low} for {cheap:.0f}."
    )
    sentence = sentence.format(high=high, dear=paths[high][-1], low=low, cheap=paths[low][-1])
    title = _("How much the price gives away")
    chart = paths_chart(title, {_("Median price"): paths}, rules.usual_value, rules.pays.max(), sentence)

    rows = _profits(markets, markets.insiders, ~markets.insiders)
    text = _("All traders together made {all:z.0f} a round.").format(all=markets.profits.sum(axis=0).mean())
    beside = bars(_("Who gains"), _(_ROUND), rows, text, (-10, 90))
    return Finding(chart, paths[high][-1], "y", small_print=_about(markets), beside=beside)


@kind(
    "floor.dealer",
    Floor,
    keys=("rules",),
    sliders=lambda seats: {"insiders": Whole(0, seats - 2), "spread": Whole(1, 5000)},
)
def dealer(spec: Spec, seed: int, insiders: int = 1, spread: int = 12) -> Finding:
    """Only the dealer posts prices, and it is never an insider."""
    rules = spec.market({}).rules
    rules = rules.but(tips=[0] * (rules.players - insiders) + [1] * insiders, insiders=insiders)
    markets = _played(rules, [f"dealer(spread={spread})"], "insider(posts=False)", seed)
    customers = np.arange(rules.players)[:, None] > 0
    made = float(markets.profits[0].mean())
    rows = [Bar(_("The dealer"), made, colour("green"))]
    rows += _profits(markets, markets.insiders, ~markets.insiders & customers)
    sentence = _("The dealer makes {dealer:z.1f} a round, and each outsider {outsider:z.1f}.")
    sentence = sentence.format(dealer=made, outsider=rows[-1].value)
    chart = bars(_("A dealer among insiders"), _(_ROUND), rows, sentence, (-90, 90), "+z.1f")
    return Finding(chart, small_print=_about(markets))


@cache
def plott_and_sunder() -> dict[str, Any]:
    return tomllib.loads((DATA / "plott_sunder.toml").read_text(encoding="utf-8"))


@kind("floor.people", Activity, sliders=lambda seats: {"learning": Switch()})
def people(spec: Spec, seed: int, learning: bool = True) -> Finding:
    data = plott_and_sunder()
    bots = [f"insider(learning={int(learning)})"] * len(data["rules"]["kinds"])
    markets = bots_markets(Setup.build("floor", bots, **data["rules"]), seed, PEOPLES_MARKETS)
    rules, outcomes = markets.rules, data["outcomes"]
    ends = [round(float(markets.last[markets.values == value].mean())) for value in rules.values]
    final = dict(zip(outcomes, data["last_prices"], strict=True))
    sentence = _(
        "After good news the people's final price was {good}, and the bots' average {bots_good}. "
        "After bad news the people's was {bad}, and the bots' {bots_bad}."
    ).format(good=final[0], bots_good=ends[0], bad=final[1], bots_bad=ends[1])
    last = {_("People, 1982"): data["last_prices"], _("Our bots"): [ends[each] for each in outcomes]}
    told = rules.pays.max(axis=0)[outcomes].tolist()  # The keenest buyers would set the price.
    title, level = _("Last prices: people and bots"), _("If everyone knew")
    chart = last_prices_chart(
        title, _("Round"), data["periods"], told, last, rules.pays.max(), sentence, level=level
    )
    credit = _(
        "People: Plott and Sunder (1982), market 3, as transcribed by Sirui Zou "
        "(github.com/siruizou2005/Plott-Sunder-1982, CC BY 4.0)."
    )
    return Finding(chart, small_print=f"{credit} {_about(markets, PEOPLES_MARKETS)}")


@kind(
    "floor.believers",
    Floor,
    keys=("rules",),
    sliders=lambda seats: {"believers": Whole(0, seats - 1)},
    tests_a_guess=True,
)
def believers(spec: Spec, seed: int, believers: int = 1) -> Finding:
    """One pumper, against the same deals with no talk. The guess is about its gain."""
    rules = spec.market({}).rules
    doubters = rules.players - 1 - believers
    markets = _played(rules.but(rumours=True), ["pumper", *["believer"] * believers], "insider", seed)
    quiet = _played(
        rules.but(rumours=False), ["pumper"], "insider", seed
    )  # A believer would play no other way.
    gains = (markets.profits - quiet.profits).mean(axis=1)
    rows = [Bar(_("The talker"), gains[0], CHANGE)]
    rows += [Bar(_("Each believer"), gains[1 : 1 + believers].mean())] if believers else []
    rows += [Bar(_("Each doubter"), gains[-doubters:].mean(), colour("green"))] if doubters else []
    sentence = _("Talking changed the talker's profit by {gain:+z.0f} a round.").format(gain=gains[0])
    if believers:
        text = _("It changed that of all the believers together by {gain:+z.0f}.")
        sentence += " " + text.format(gain=gains[1 : 1 + believers].sum())
    title, axis = _("What one rumour does"), _("Change in profit")
    chart = bars(title, axis, rows, sentence, (-40, 60), "+z.0f")
    return Finding(chart, float(gains[0]), "x", small_print=_about(markets))


def _played(rules: Rules, first: list[str], others: str, seed: int) -> Markets:
    names = first + [others] * (rules.players - len(first))
    return bots_markets(Setup(rules, tuple(find_bot(rules.game, name) for name in names)), seed)


def _profits(markets: Markets, insiders: Array, outsiders: Array) -> list[Bar]:
    roles = ((_("Each insider"), insiders, (CHANGE,)), (_("Each outsider"), outsiders, ()))
    return [Bar(name, float(markets.profits[who].mean()), *look) for name, who, look in roles if who.any()]


def _about(markets: Markets, count: int = MARKETS) -> str:
    text = _("From {markets:,} markets of {traders} bots, with {turns} turns each.")
    return text.format(markets=count, traders=markets.rules.players, turns=markets.rules.laps)
