"""The chart that matches each experiment's table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from stocklesson.charts.chart import Chart, Numbers
from stocklesson.charts.findings import OF_THE_MARKET, figures, finding, measure_name, scale, small_print
from stocklesson.charts.outcomes import discovery_chart, distribution_chart, fan_chart
from stocklesson.charts.price_history import price_chart
from stocklesson.charts.tape import tape_chart
from stocklesson.charts.traces import DASHES, axis, bar_trace, marked_line
from stocklesson.common.checks import OneOf, mistake, unknown
from stocklesson.common.language import _
from stocklesson.engine.arrays import Array
from stocklesson.engine.game import Game
from stocklesson.engine.rules import BoardRules
from stocklesson.study.compare import EVERYONE
from stocklesson.study.intervals import Estimate
from stocklesson.web import style

FEW_SEATS = 5


def plot(result: pd.DataFrame | Game, measure: str | None = None, player: int = 0) -> Chart:
    """Draw what `simulate`, `price_paths`, `compare`, `sweep` or `tournament` returned, or a game's prices.

    A measure is "wealth", "spread", "bad_tail" or "win_rate", or on the trading floor "news_in_price";
    for `price_paths`, "price" or "value".
    The chart's `figure` is Plotly's own.
    """
    if isinstance(result, Game):
        return (
            game_chart(result) if isinstance(result.rules, BoardRules) else tape_chart(result.log_for(None))
        )
    match result.attrs.get("kind") if isinstance(result, pd.DataFrame) and len(result) else None:
        case "simulate":
            return distribution_chart(dict(_wealth_by_player(result)))
        case "games":
            mine = _only(result[["setup", "player", "wealth"]], "player", player)
            return distribution_chart(
                {str(name): _wealth(mine, "setup", name) for name in mine["setup"].unique()}
            )
        case "price_paths" if "lap" in result:
            OneOf(("price",))("measure", measure or "price")
            return discovery_chart({_("All prices"): result})
        case "price_paths":
            if OneOf(("price", "value"))("measure", measure or "price") == "value":
                return fan_chart({_("Buy and hold"): result}, column="value")
            return fan_chart({_("All prices"): result})
        case "compare":
            return comparison_chart(result, measure or "wealth", player)
        case "sweep":
            return sweep_chart(result, measure or "wealth", player)
        case "tournament":
            return tournament_chart(result, measure or "win_rate")
    raise mistake(
        "result", _("a game, or a table from simulate, price_paths, compare, sweep or tournament"), result
    )


def game_chart(game: Game) -> Chart:
    """The board's small chart of prices, with room for a key. Its sentence explains the signs."""
    small = price_chart(game.rules, game.log_for(None))
    across = axis(_("Round")) | {key: small.layout["xaxis"][key] for key in ("range", "dtick", "zeroline")}
    up = axis(_("Price")) | {"range": small.layout["yaxis"]["range"]}
    layout = {"xaxis": across, "yaxis": up, "hovermode": "closest"}
    count = len(game.rules.assets)
    ends, *signs = small.data[count:]
    signs = [sign | {"showlegend": False} for sign in signs]
    lines = [
        line | {"mode": "lines+markers", "marker": {"symbol": symbol, "size": 7}}
        for line, symbol in zip(small.data[:count], ends["marker"]["symbol"], strict=True)
    ]
    return replace(small, data=lines + signs, layout=layout, height=380)


def comparison_chart(result: pd.DataFrame, measure: str, player: int) -> Chart:
    """A bar for each player in each set-up. The sentence is about one player."""
    rows = _only(result, "measure", measure)
    rows = rows.assign(who=rows["player"].map(lambda each: _("Player {number}").format(number=each)))
    if measure in OF_THE_MARKET:
        rows = _only(rows, "player", player).assign(who=_("The whole market"))
    elif rows["player"].nunique() > FEW_SEATS:  # One of each bot stands for the others.
        others = rows[rows["player"] != player].drop_duplicates(["setup", "bot"])
        rows = rows[rows["player"].isin([player, *others["player"]])]
    sentence = " ".join([*findings(result, measure, player), small_print()])
    return bar_chart(rows, "who", measure_name(measure), sentence)


def findings(result: pd.DataFrame, measure: str, player: int = 0) -> Iterator[str]:
    """A sentence on each set-up after the first."""
    first, *others = _only(_only(result, "measure", measure), "player", player).to_dict("records")
    for row in others:
        text = all_alike(_only(result, "setup", row["setup"]), measure)
        text = text or finding(measure, _estimate(first), _estimate(row), _difference(row))
        yield f"{row['setup']}: {text}" if len(others) > 1 else text


def all_alike(rows: pd.DataFrame, measure: str) -> str:
    """Among players who are all alike, only ties and games with no winner move the count of wins."""
    alike = rows.attrs["alike"]
    if measure != "win_rate" or not all(map(alike.get, rows.get("setup", alike))):
        return ""
    return _("All {n} players are alike, so none wins more often than another.").format(n=max(alike.values()))


def bar_chart(rows: pd.DataFrame, along: str, title: str, sentence: str, height: int = 320) -> Chart:
    """Rows of a summary as bars with their intervals: a colour for each set-up, a group for each `along`."""
    traces = []
    for position, (name, some) in enumerate(rows.groupby("setup", sort=False)):
        pattern = {"shape": "/.x"[position // 2 % 3] if position % 2 == 0 else "", "solidity": 0.6}
        groups, colour = list(map(style.label, some[along])), style.mark(position).colour
        bars = bar_trace(name, groups, _scaled(some)[0].round(2), colour, pattern=pattern)
        traces.append(bars | {"error_y": _errors(some)})
    table = _table(rows, {"setup": _("Set-up"), along: _("Of"), "bot": _("Bot")})
    return Chart(title=title, data=traces, sentence=sentence, table=table, height=height)


def sweep_chart(result: pd.DataFrame, measure: str = "wealth", player: int = 0, height: int = 320) -> Chart:
    """The first parameter runs along the bottom. A second one gives a line for each of its values."""
    rows = _only(_only(result, "measure", measure), "player", player)
    swept = result.attrs["swept"]
    lines = rows.groupby(swept[1], sort=False) if len(swept) > 1 else [("", rows)]
    traces = []
    for position, (value, some) in enumerate(lines):
        x = [style.label(each) if isinstance(each, str | bool) else each for each in some[swept[0]].tolist()]
        name = f"{swept[1]} = {value}" if len(swept) > 1 else measure_name(measure)
        trace = marked_line(style.mark(position), name, x, _scaled(some)[0].round(2), size=9)
        trace["line"]["dash"] = DASHES[(position + 1) % len(DASHES)]
        traces.append(trace | {"error_y": _errors(some)})
    best = rows.to_dict("records")[int(rows["value"].argmax())]
    if any(_difference(row).clear for row in rows.to_dict("records")):
        text = _("{measure} peaked at {value} (95% interval {low} to {high}), with {where}.")
    else:
        text = _("{measure}: no clear difference from the first value.")
    where = ", ".join(f"{key} = {best[key]}" for key in swept)
    sentence = text.format(measure=measure_name(measure), where=where, **_figures(best))
    return Chart(
        title=measure_name(measure),
        data=traces,
        layout={"xaxis": axis(swept[0])},
        sentence=all_alike(result, measure) or sentence,
        table=_table(rows, {key: key for key in swept}),
        height=height,
    )


def tournament_chart(result: pd.DataFrame, measure: str = "win_rate", highlight: str = "") -> Chart:
    """The standings, best first."""
    measured = _only(result, "measure", measure)
    rows = _only(measured, "opponent", EVERYONE).sort_values("value", ascending=False)
    top = rows.to_dict("records")[0]
    colours = [style.CHANGE if bot == highlight else style.BASELINE for bot in rows["bot"]]
    bars = bar_trace("", list(map(style.label, rows["bot"])), _scaled(rows)[0].round(2), colours, across=True)
    text = _("{bot} came first. {measure}: {value} (95% interval {low} to {high}).")
    sentence = text.format(bot=top["bot"], measure=measure_name(measure), **_figures(top))
    if len(rows) > 1 and rows["high"].iloc[1] >= top["low"]:
        text = _("{bot} is close enough that luck may explain the gap.")
        sentence += " " + text.format(bot=rows["bot"].iloc[1])
    return Chart(
        title=measure_name(measure),
        data=[bars | {"error_x": _errors(rows)}],
        layout={"yaxis": {"autorange": "reversed", "type": "category", "ticklabelstandoff": 6}},
        sentence=sentence,
        table=_table(rows, {"bot": _("Bot")}),
        height=60 + 36 * len(rows),
    )


def _wealth_by_player(result: pd.DataFrame) -> Iterator[tuple[str, Array]]:
    """Seat by seat. Where roles are dealt, a bot's games with tips and its games without."""
    if "insider" not in result:
        for seat, bot in result[["seat", "bot"]].drop_duplicates("seat").sort_values("seat").to_numpy():
            yield f"{seat}: {bot}", _wealth(result, "seat", seat)
        return
    for bot in result["bot"].unique():
        for insider, name in ((False, _("{bot}, without tips")), (True, _("{bot}, with tips"))):
            if (some := (result["bot"] == bot) & (result["insider"] == insider)).any():
                yield name.format(bot=bot), result["wealth"].to_numpy()[some]


def _wealth(result: pd.DataFrame, column: str, value: Any) -> Array:
    """Without a copy of the other columns, for which a large table leaves no room."""
    return np.asarray(result["wealth"].to_numpy()[result[column] == value])


def _only(result: pd.DataFrame, column: str, value: object) -> pd.DataFrame:
    if value not in result[column].unique().tolist():
        raise unknown(column, value, map(str, result[column].unique()))
    return result[result[column] == value]


def _estimate(row: dict[Any, Any]) -> Estimate:
    return Estimate(row["value"], row["low"], row["high"])


def _difference(row: dict[Any, Any]) -> Estimate:
    return Estimate(row["difference"], row["difference_low"], row["difference_high"])


def _figures(row: dict[Any, Any]) -> dict[str, str]:
    return dict(zip(Estimate._fields, figures(row["measure"], _estimate(row)), strict=True))


def _scaled(rows: pd.DataFrame) -> Any:
    """The values, lows and highs, as readers see them."""
    return rows[["value", "low", "high"]].to_numpy().T * [scale(measure) for measure in rows["measure"]]


def _errors(rows: pd.DataFrame) -> dict[str, Any]:
    value, low, high = _scaled(rows)
    arms = {"array": (high - value).round(2), "arrayminus": (value - low).round(2)}
    return arms | {"color": style.TEXT, "thickness": 1.5}


def _table(rows: pd.DataFrame, names: dict[str, str]) -> Numbers:
    numbers = zip((_("Value"), _("95% from"), _("95% to")), _scaled(rows).tolist(), strict=True)
    return Numbers.of(*((name, rows[key].tolist()) for key, name in names.items() if key in rows), *numbers)
