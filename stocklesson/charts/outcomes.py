"""The spread of outcomes over many games. Only bins and percentiles reach the browser."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from stocklesson.charts.chart import Chart, Numbers
from stocklesson.charts.traces import Trace, axis, dashed_line, line, marked_line
from stocklesson.common.language import _, labelled
from stocklesson.engine.arrays import Array
from stocklesson.web import style

if TYPE_CHECKING:
    import pandas as pd

BINS = 30
BAND = (0.1, 0.5, 0.9)


def distribution_chart(wealth: Mapping[str, Array], height: int = 320, bins: int = BINS) -> Chart:
    """One outline for each named list of final wealths, on about this many shared bins."""
    edges = _edges(np.concatenate([np.ravel(values) for values in wealth.values()]), bins)
    middles = (edges[:-1] + edges[1:]) / 2
    traces, shares, sentences = [], [], []
    for position, (name, values) in enumerate(wealth.items()):
        counts = np.histogram(np.clip(values, edges[0], edges[-1]), edges)[0]
        shares.append(np.round(100 * counts / counts.sum(), 2))
        outline = dashed_line(position, name, middles, shares[-1], shape="hvh")
        traces.append(outline | {"fill": "tozeroy", "opacity": 0.85})
        low, _middle, high = np.quantile(values, BAND)
        text = _("{name}: 8 games in 10 end between {low:,.0f} and {high:,.0f}.")
        sentences.append(text.format(name=name, low=low, high=high))
    return Chart(
        title=_("How the games ended"),
        data=traces,
        layout={
            "xaxis": axis(_("Final wealth")),
            "yaxis": axis(_("Games in 100")),
            "hovermode": "x unified",
            "margin": {"l": 50},  # for two digits: Plotly draws twice when a margin changes
        },
        sentence=" ".join(sentences),
        table=Numbers([_("Final wealth from"), *wealth], list(zip(edges[:-1] + 0.5, *shares, strict=True))),
        height=height,
    )


def fan_chart(paths: Mapping[str, "pd.DataFrame"], height: int = 320, column: str = "price") -> Chart:
    """For each named result of `price_paths`: the middle price or value, in a band that holds 8 in 10."""
    if column == "price":
        title, up = _("Where prices went"), _("Price")
        text = _("{name}: 8 prices in 10 end between {low:,.0f} and {high:,.0f}.")
    else:
        title, up = _("What 100 became, with splits and dividends"), _("Value")
        text = _("{name}: 8 investments in 10 end between {low:,.0f} and {high:,.0f}.")
    traces: list[Trace] = []
    middles: list[Trace] = []
    rows: list[list[object]] = []
    sentences = []
    for position, (name, frame) in enumerate(paths.items()):
        when, values = frame["round"].to_numpy(), frame[column].to_numpy()
        rounds = np.flatnonzero(np.bincount(when))  # round by round, because groupby would copy the table
        low, middle, high = np.array([np.quantile(values[when == each], BAND) for each in rounds]).T
        band = dashed_line(position, name, np.r_[rounds, rounds[::-1]], np.r_[high, low[::-1]], width=1)
        traces.append(band | {"fill": "toself", "opacity": 0.4, "showlegend": False, "hoverinfo": "skip"})
        # The first, dotted line goes on top, where it shows even if nothing changed.
        middles.insert(0, dashed_line(position, name, rounds, middle, width=3) | {"legendrank": position})
        rows += [[name, *row] for row in zip(rounds.tolist(), low, middle, high, strict=True)]
        sentences.append(text.format(name=name, low=low[-1], high=high[-1]))
    return Chart(
        title=title,
        data=traces + middles,
        layout={"xaxis": axis(_("After round")), "yaxis": axis(up), "hovermode": "x unified"},
        sentence=" ".join(sentences),
        table=Numbers([_("Set-up"), _("After round"), _("Low"), _("Middle"), _("High")], rows),
        height=height,
    )


def discovery_chart(paths: Mapping[str, "pd.DataFrame"], height: int = 320) -> Chart:
    """For results of `price_paths` with laps: how the average price moves towards each true value.

    Of several results, it shows only the highest and the lowest value.
    """
    traces: list[Trace] = []
    rows: list[list[object]] = []
    sentences, levels = [], set()
    text = _("A share worth {high:,} ends at {dear:,.0f} on average, and one worth {low:,} at {cheap:,.0f}.")
    for position, (name, frame) in enumerate(paths.items()):
        means = _means_by_lap(frame)
        low, high = min(means), max(means)
        for place, value in enumerate(sorted(means if len(paths) == 1 else {low, high}, reverse=True)):
            laps, prices = np.arange(len(means[value])), means[value].round(2)
            if len(paths) == 1:
                worth = _("Worth {value:,}").format(value=value)
                traces.append(marked_line(style.mark(place), worth, laps, prices, size=6))
            else:
                traces.append(dashed_line(position, name, laps, prices, width=3) | {"showlegend": not place})
            rows += [[name, value, *point] for point in zip(laps.tolist(), prices.tolist(), strict=True)]
            levels.add(value)
        sentence = text.format(high=high, dear=means[high][-1], low=low, cheap=means[low][-1])
        sentences.append(labelled(name, sentence) if len(paths) > 1 else sentence)
    ends = [end for _value in levels for end in (0, max(len(trace["x"]) for trace in traces) - 1, None)]
    heights = [each for value in sorted(levels) for each in (value, value, None)]
    true = line(_("True value"), ends, heights, style.MUTED, dash="dash", width=1) | {"hoverinfo": "skip"}
    return Chart(
        title=_("How much the price gives away"),
        data=[*traces, true],
        layout={"xaxis": axis(_("Turns taken by each trader")), "yaxis": axis(_("Price"))},
        sentence=" ".join(sentences),
        table=Numbers(
            [_("Set-up"), _("True value"), _("Turns taken by each trader"), _("Average price")], rows
        ),
        height=height,
    )


def _means_by_lap(frame: "pd.DataFrame") -> dict[int, Array]:
    """For each true value. One at a time, because groupby would copy the table."""
    laps, prices, values = (frame[column].to_numpy() for column in ("lap", "price", "true_value"))
    means = {}
    for value in np.flatnonzero(np.bincount(values)).tolist():
        some = values == value
        means[value] = np.bincount(laps[some], prices[some]) / np.bincount(laps[some])
    return means


def _edges(values: Array, bins: int) -> Array:
    """Bins of a round width. Wealth is a whole number, so uneven bins would show false peaks."""
    low, high = np.quantile(values, [0.001, 0.999])  # the end bins take the few beyond
    widths = (step * 10**power for power in range(12) for step in (1, 2, 5))
    width = next(width for width in widths if (high - low) / width <= bins * 1.3)
    edges: Array = np.arange(low // width, high // width + 2) * width - 0.5
    return edges
