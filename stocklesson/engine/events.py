"""The log of one game: everything that happened, and who may see each part."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from stocklesson.engine.rules import Rules
from stocklesson.engine.state import WHOLE, Listener, Report, State


@dataclass(frozen=True)
class Event:
    """Ids and numbers only. Whoever shows an event words it in the viewer's language."""

    round: int
    phase: str
    kind: str
    seat: int | None
    fields: dict[str, Any]
    secret: tuple[str, ...] = ()  # the fields that only `seat` may see

    def seen_by(self, seat: int | None) -> "Event":
        """The event without others' secrets. None is a spectator."""
        if not self.secret or self._is_own(seat):
            return self
        fields = {key: value for key, value in self.fields.items() if key not in self.secret}
        return replace(self, fields=fields, seat=None if "seat" in self.secret else self.seat)

    def is_hidden_from(self, seat: int | None) -> bool:
        return WHOLE in self.secret and not self._is_own(seat)

    def to_dict(self) -> dict[str, Any]:
        return {"round": self.round, "phase": self.phase, "kind": self.kind, "seat": self.seat, **self.fields}

    def _is_own(self, seat: int | None) -> bool:
        return seat is not None and seat == self.seat


@dataclass
class Log:
    """Listens to a batch of one."""

    events: list[Event] = field(default_factory=list)
    also: Listener | None = None  # hears everything too

    def __call__(self, state: State, report: Report) -> None:
        if self.also:
            self.also(state, report)
        self.events += _events(state, report, 0)


class Logs:
    """Listens to a small batch, and keeps a log of some kinds of event for each game."""

    def __init__(self, games: int, kinds: Container[str]) -> None:
        self.each: list[list[Event]] = [[] for _game in range(games)]
        self.kinds = kinds

    def __call__(self, state: State, report: Report) -> None:
        for place, game in enumerate(report.games if report.kind in self.kinds else ()):
            self.each[game] += _events(state, report, place)


def _events(state: State, report: Report, place: int) -> list[Event]:
    """For one of the report's games. Cash makes an event for each seat that pays or is paid."""
    step, kind, secret = state.step, report.kind, report.secret
    fields = {key: _plain(state.rules, key, value, place) for key, value in report.fields.items()}
    seat = report.seat.item(place) if isinstance(report.seat, np.ndarray) else report.seat
    if kind != "cash":
        return [Event(step.round, step.phase, kind, seat, fields, secret)]
    amounts = enumerate(fields["amount"]) if seat is None else [(seat, fields["amount"])]
    return [
        Event(step.round, step.phase, kind, paid, fields | {"amount": amount}, secret)
        for paid, amount in amounts
        if amount
    ]


def _plain(rules: Rules, key: str, value: Any, place: int) -> Any:
    value = rules.plain(key, value[..., place].tolist() if isinstance(value, np.ndarray) else value)
    return [item for item in value if item is not None] if isinstance(value, list) else value
