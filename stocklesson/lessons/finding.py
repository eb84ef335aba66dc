"""What an experiment found. A student's guess and result are drawn on it afterwards."""

from dataclasses import dataclass, replace
from typing import Any

from stocklesson.charts.chart import Chart
from stocklesson.common.language import _
from stocklesson.web import style


@dataclass(frozen=True)
class Finding:
    chart: Chart
    truth: float | None = None  # the answer to the prediction, where the chart shows it
    guess_axis: str = ""  # "x" or "y": the axis that is on the prediction's scale
    wealth_axis: str = ""  # the axis on which the student's own final wealth belongs
    small_print: str = ""
    beside: Chart | None = None  # a second chart, such as the spread of outcomes
    faint: bool = False  # whether the effect is too small for a class to see

    def drawn(self, guess: float | None = None, wealth: float | None = None, label: str = "") -> Chart:
        """The chart with a line for the guess, and one for the student's own game."""
        chart = self.chart
        if guess is not None and self.guess_axis:
            chart = with_line(
                chart, self.guess_axis, guess, label or _("Your guess: {n:,.0f}").format(n=guess)
            )
        if wealth is not None and self.wealth_axis:
            chart = with_line(chart, self.wealth_axis, wealth, _("You: {n:,.0f}").format(n=wealth))
            own = _("You ended with {n:,.0f}.").format(n=wealth)
            chart = replace(chart, sentence=f"{chart.sentence} {own}")
        return chart


def with_line(chart: Chart, axis: str, value: float, label: str) -> Chart:
    """A labelled line across the chart, at this value of the axis."""
    other = "y" if axis == "x" else "x"
    place: dict[str, Any] = {f"{axis}ref": axis, f"{other}ref": "paper"}
    line = place | {f"{axis}0": value, f"{axis}1": value, f"{other}0": 0, f"{other}1": 1}
    line |= {"type": "line", "line": {"color": style.GUESS, "width": 3, "dash": "dash"}}
    if axis == "y":  # Anywhere on a level line a label could hide the data, so the legend names it.
        added = {"shapes": line | {"name": style.label(label), "showlegend": True}}
        margin = {}
    else:
        tag = {"x": value, "y": 1, "text": style.label(label), "showarrow": False, "yanchor": "bottom"}
        frame = {"bgcolor": style.PAPER, "bordercolor": style.GUESS, "borderwidth": 2, "borderpad": 2}
        added = {"shapes": line, "annotations": place | tag | frame}
        margin = {"t": 36, "l": 70, "r": 70}  # the label must fit at either end
    layout = {key: [*chart.layout.get(key, []), item] for key, item in added.items()}
    return replace(chart, layout=chart.layout | layout | {"margin": margin})
