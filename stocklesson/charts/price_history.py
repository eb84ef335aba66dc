"""The price chart beside a board, made from the events that one seat saw."""

import math
from collections import defaultdict
from collections.abc import Sequence

from stocklesson.charts.chart import Chart, Numbers
from stocklesson.charts.traces import Trace, dots, line
from stocklesson.common.language import N_, _, labelled
from stocklesson.engine.events import Event
from stocklesson.engine.games import new_ledger
from stocklesson.engine.ledger import SOURCES
from stocklesson.engine.rules import Rules
from stocklesson.web import style

CHARTED = {"round", "price", "split", "bankruptcy", "dividend", "win", "sell", "trade", "final"}
HEIGHT = 168

# kind: its sign, and its name in the key
_SIGNS = {
    "bought": ("▲", N_("I bought")),
    "sold": ("▼", N_("I sold")),
    "dividend": ("$", N_("dividend")),
    "split": ("×2", N_("split")),
    "bankruptcy": ("✕", N_("bankrupt")),
}
_TRIANGLES = {"bought": "triangle-up", "sold": "triangle-down"}  # The other signs stand in a ring.


class PriceHistory:
    """Each asset's price at each moment, with what moved it, and the happenings to mark."""

    def __init__(self, rules: Rules, events: Sequence[Event], seat: int | None) -> None:
        self.rules, self.round, self.ledger = rules, 1, new_ledger(rules, seat or 0)
        self.now = dict(self.ledger.prices)
        self.prices = {asset: {0.0: price} for asset, price in self.now.items()}
        self.reasons: dict[tuple[str, float], list[str]] = defaultdict(list)
        self.signs: dict[str, list[tuple[str, float, str]]] = defaultdict(list)
        self._upset: int | None = None  # A split or a bankruptcy comes before the move that caused it.
        for event in events:
            if event.kind in CHARTED:
                moment = event.round - 1 + self.ledger.moments.get(event.phase, 1.0)
                self._note(event, moment)
                if event.seat == seat:
                    self._note_mine(event, moment)

    def _note(self, event: Event, moment: float) -> None:
        fields = event.fields
        asset = fields.get(self.rules.asset_field, "")
        if event.kind in ("round", "final"):
            self.round = event.round
            for each, price in self.now.items():
                self.prices[each][event.round - (event.kind == "round")] = price
        elif event.kind == "price":
            moment += 0.2 * (event.phase == "trading")
            self.now[asset] = self.prices[asset][moment] = fields["after"]
            cause = _((SOURCES | self.ledger.causes)[fields["cause"]])
            reasons = self.reasons[asset, moment]
            if self._upset is None:
                reasons.append("{0} {steps:+}: {before} → {after}".format(cause, **fields))
            else:
                reasons.insert(self._upset, "{0} {steps:+}".format(cause, **fields))
            self._upset = None
        elif event.kind == "dividend":
            self._sign("dividend", asset, moment, _("It paid {rate} a share.").format(**fields))
        elif event.kind == "split":
            self._sign("split", asset, moment, _("It split: ordinary cards now count as two shares."))
        elif event.kind == "bankruptcy":
            self._sign("bankruptcy", asset, moment, _("It went bankrupt: all its shares were lost."))

    def _note_mine(self, event: Event, moment: float) -> None:
        for asset, change in self.ledger.bought(event).items():
            about = {"count": abs(change), "price": self.now[asset]}
            if change > 0:
                text = _("I bought {count} when the price was {price}.")
                self._sign("bought", asset, moment, text.format(**about))
            elif change < 0:
                self._sign("sold", asset, moment, _("I sold {count} at {price}.").format(**about))

    def _sign(self, kind: str, asset: str, moment: float, text: str) -> None:
        self.prices[asset].setdefault(moment, self.now[asset])
        if kind in ("split", "bankruptcy") and self._upset is None:
            self._upset = len(self.reasons[asset, moment])
        self.signs[kind].append((asset, moment, text))
        self.reasons[asset, moment].append(f"{_SIGNS[kind][0]} {text}")

    def mark(self, asset: str) -> style.Marker:
        return style.mark(self.rules.assets.index(asset), self.rules.hues)

    def hover(self, asset: str, moment: float) -> str:
        title = f"<b>{style.label(self.rules.name(asset))}: {self.prices[asset][moment]}</b>"
        return "<br>".join([title, *self.reasons.get((asset, moment), [])])


def price_chart(rules: Rules, events: Sequence[Event], seat: int | None = None) -> Chart:
    """Prices round by round, with splits, bankruptcies, dividends and that seat's trades."""
    history = PriceHistory(rules, events, seat)
    rounds = max(history.round, 2)  # The axis grows with the game, which leaves the marks more room.
    lines = [_line(history, asset) for asset in rules.assets]
    signs = [_signs(history, kind) for kind in _SIGNS if kind in history.signs]
    fixed = {"automargin": False, "tickangle": 0, "ticklabeloverflow": "allow"}  # No label needs measuring.
    top = max(price for prices in history.prices.values() for price in prices.values())
    across = {"range": [-0.03 * rounds, 1.04 * rounds], "dtick": 1 + rounds // 13, "zeroline": False}
    up = {"range": [-0.06 * top, 1.15 * max(top, 2 * history.prices[rules.assets[0]][0])]}
    layout = {
        "font": {"size": 12},
        "hovermode": "closest",
        "showlegend": False,
        "margin": {"l": 28, "r": 4, "t": 4, "b": 20},
        "xaxis": across | fixed,
        "yaxis": up | fixed,
    }
    marked = [_SIGNS[kind] for kind in _SIGNS if kind in history.signs]
    key = (f"{sign}\N{NO-BREAK SPACE}{_(name)}" for sign, name in marked)
    sentence = f"{_sentence(history)} {' · '.join(key)}"
    data = [*lines, _ends(history), *signs]
    return Chart(data=data, layout=layout, height=HEIGHT, table=_table(history), sentence=sentence)


def _line(history: PriceHistory, asset: str) -> Trace:
    moments = sorted(history.prices[asset])
    prices = [history.prices[asset][at] for at in moments]
    trace = line(history.rules.name(asset), moments, prices, history.mark(asset).colour, width=1.5)
    return trace | {"hovertext": [history.hover(asset, at) for at in moments], "hoverinfo": "text"}


def _ends(history: PriceHistory) -> Trace:
    """Only a line's end has its symbol, so that the signs stand out."""
    x, y = zip(*(max(prices.items()) for prices in history.prices.values()), strict=True)
    colours, symbols, _glyphs = zip(*map(history.mark, history.prices), strict=True)
    return dots("", x, y, colours, symbol=symbols, size=9) | {"hoverinfo": "skip"}


def _signs(history: PriceHistory, kind: str) -> Trace:
    (sign, name), points = _SIGNS[kind], [(asset, moment) for asset, moment, _text in history.signs[kind]]
    x, y = [moment for _asset, moment in points], [history.prices[asset][moment] for asset, moment in points]
    colours = [history.mark(asset).colour for asset, _moment in points]
    if kind in _TRIANGLES:
        edge = {"color": style.PAPER, "width": 1}
        trace = dots(_(name), x, y, colours, symbol=_TRIANGLES[kind], size=10, line=edge)
    else:
        trace = dots(
            _(name),
            x,
            y,
            style.PAPER,
            size=19 if kind == "split" else 15,
            line={"color": colours, "width": 1.5},
        )
        font = {"color": style.TEXT, "size": 12}
        trace |= {"mode": "markers+text", "text": sign, "textfont": font}
    return trace | {"hovertext": [history.hover(*point) for point in points], "hoverinfo": "text"}


def _sentence(history: PriceHistory) -> str:
    now, name = history.now, history.rules.name
    high, low = max(now, key=lambda asset: now[asset]), min(now, key=lambda asset: now[asset])
    if now[high] == now[low]:
        return _("Prices by round: all stand at {price}.").format(price=now[high])
    text = _("Prices by round: {high} is highest, {low} lowest.")
    return text.format(high=name(high), low=name(low))


def _table(history: PriceHistory) -> Numbers:
    """Prices as each round ended, and what was marked during it."""
    rules, columns = history.rules, history.prices.values()
    rounds = sorted(int(moment) for moment in set.intersection(*map(set, columns)) if moment % 1 == 0)
    marked = defaultdict(list)
    for signs in history.signs.values():
        for asset, moment, text in signs:
            marked[math.ceil(moment)].append(labelled(rules.name(asset), text))
    rows = [
        [round, *(prices.get(round) for prices in columns), " ".join(marked[round])]
        for round in sorted({*rounds, *marked})
    ]
    return Numbers([_("Round"), *map(rules.name, rules.assets), _("What happened")], rows)
