"""A game's rules and components, as one checked value."""

import copy
import json
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from stocklesson.common.checks import Check, ListOf, Number, Whole, mistake, unknown
from stocklesson.common.files import DATA
from stocklesson.common.language import N_, _
from stocklesson.engine.arrays import NONE, Array, of
from stocklesson.engine.house_rule import HouseRule

LARGEST_FILE = 100_000  # bytes
ASSETS = 6  # companies or goods


class Option(NamedTuple):
    """One keyword. Set-up panels and the lab build their controls from these."""

    kind: Literal["rule", "what_if", "component"]
    label: str
    check: Check
    default: Any
    simple: Check | None = None  # what a control offers, where Python also takes a list with each seat's own
    off: Any = None  # see `component`


def rule(label: str, check: Check, default: Any, simple: Check | None = None) -> Any:
    return field(metadata={"option": Option("rule", label, check, default, simple)})


def what_if(label: str, check: Check, default: Any, simple: Check | None = None) -> Any:
    return field(metadata={"option": Option("what_if", label, check, default, simple)})


def component(label: str, check: Check, off: Any = None) -> Any:
    """Its default is in the game's file under `data/`.

    Stored codes ignore a new component while it is off: 0, false or empty, unless `off` says otherwise.
    """
    return field(metadata={"option": Option("component", label, check, None, off=off)})


@dataclass(frozen=True, eq=False, repr=False)
class Rules:
    game: ClassVar[str]
    title: ClassVar[str]
    assets: ClassVar[tuple[str, ...]]  # the ids of the companies or goods
    short: ClassVar[dict[str, Any]]  # the keywords of a game that fits into a lesson
    own_measure: ClassVar[str]  # what the lab can measure in this game alone
    asset_field: ClassVar[str]  # what moves and events call an asset
    labels: ClassVar[dict[str, str]] = {}  # for its own measures and its rules' choices; translate at display
    notes: ClassVar[dict[str, str]] = {}  # what a set-up panel says under a rule; translate at display
    python_only: ClassVar[tuple[str, ...]] = ()  # rules that no screen offers or shows
    hues: ClassVar[tuple[str, ...]] = ()  # the assets' colours, unless they are the usual ones
    first_components: ClassVar[tuple[str, ...]] = ()  # of 0.1.0; its codes cover them even when off
    dials: ClassVar[tuple[str, ...]] = ()  # numbers that may differ within a batch
    market_measures: ClassVar[tuple[str, ...]] = ()  # columns of the result that are the same for every seat
    seats_matter: ClassVar[bool] = True  # if so, an experiment plays each deal from every seat
    blended: ClassVar[tuple[Any, ...]] = ()  # the rules that were blended
    part: ClassVar[Array]  # [game]: a place in `blended`

    keywords: dict[str, Any]  # those that differ from the game as written; a house rule only by its name
    house_rule: HouseRule | None
    names: dict[str, str]
    players: int = rule(N_("Players"), Whole(2, 5), 4)

    @classmethod
    def build(
        cls, components: str | PathLike[str] | None = None, house_rule: object = None, **keywords: Any
    ) -> Self:
        """Keywords win over a teacher's file of components, which wins over `data/`."""
        options = cls.options()
        values = {key: option.default for key, option in options.items()}
        usual = dict(values)
        for source in ({} if components is None else _read(components), keywords):
            for key, value in source.items():
                if key not in options:
                    raise unknown(_("rule"), key, [*options, "house_rule"])
                if value is not None or usual[key] is not None:
                    values[key] = _merged(values[key], options[key].check(key, value))
        own = None if house_rule is None else HouseRule.of(house_rule)
        named = {"house_rule": own.text} if own else {}
        return cls(keywords=_changes(usual, values) | named, house_rule=own, **values)

    @classmethod
    @cache
    def options(cls) -> dict[str, Option]:
        options = {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}
        for key, value in _read(DATA / f"{cls.game}.toml").items():
            options[key] = options[key]._replace(default=options[key].check(key, value))
        return options

    @classmethod
    def for_each_seat(cls, item: Check) -> ListOf:
        """The check of a list with one item for each seat, at any table that the game allows."""
        players = cls.options()["players"].check
        assert isinstance(players, Whole)
        return ListOf(item, players.low, players.high)

    def but(self, **keywords: Any) -> Self:
        """These rules with some keywords changed."""
        return self.build(**_merged(self.keywords | {"house_rule": self.house_rule}, keywords))

    def among(self, games: Array) -> Self:
        """The rules of some games. A sweep blends many rules in one batch, with an array for each dial."""
        if not self.blended or len(games) == len(self.part):
            return self
        some = copy.copy(self)
        for key in ("part", *self.dials):
            if not isinstance(values := getattr(self, key), int | float):
                vars(some)[key] = of(values, games)
        return some

    @property
    def form(self) -> tuple[object, ...]:
        """Rules of one form differ only in their dials, and have the same what-if rules on."""
        fixed = {key: value for key, value in self.keywords.items() if key not in self.dials}
        return self.game, json.dumps(fixed, sort_keys=True)

    @property
    def seat_lists(self) -> dict[str, tuple[Any, ...]]:
        """The rules that were given seat by seat. They belong to the players, and move with them."""
        given = self.keywords.items()
        return {key: each for key, each in given if isinstance(each, tuple) and self.options()[key].simple}

    @property
    def bulk(self) -> int:
        """The memory that one game takes, in seats of a usual game."""
        return self.players

    @property
    def goal(self) -> str:
        """The column of the result that players are trying to raise."""
        return "wealth"

    def disqualified(self, score: Mapping[str, int]) -> bool:
        """Whether a seat with this row of the result could not win, however rich it was."""
        return bool(score.get("out"))

    def name(self, asset: str) -> str:
        """A company or a good, as players read it."""
        return _(self.names[asset])

    def plain(self, key: str, value: Any) -> Any:
        """A number from the arrays as moves, events and views give it: company 2 is "steel"."""
        if isinstance(value, list):
            return [self.plain(key, item) for item in value]
        if key not in self.ids:
            return value
        return None if value == NONE else self.ids[key][value]

    @cached_property
    def ids(self) -> dict[str, Any]:
        """For each field that holds an id or NONE, what the ids stand for."""
        raise NotImplementedError

    def _fill_in(self, key: str, value: Any) -> None:
        """Settle a default that depends on the other rules."""
        object.__setattr__(self, key, value)

    @cached_property
    def _text(self) -> str:
        return self.game + json.dumps(self.keywords, sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self._text, self.house_rule) == (other._text, other.house_rule)

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.keywords.items())})"


@dataclass(frozen=True, eq=False, repr=False)
class BoardRules(Rules):
    """A board game: players sit in a ring, prices move along tracks, and a bank takes every trade."""

    dials: ClassVar[tuple[str, ...]] = ("shock", "caught", "fine")

    shock: int = what_if(N_("Largest shock to all prices together, in steps"), Whole(0, 10), 0)
    caught: float = what_if(N_("Chance that the regulator catches an insider"), Number(0, 1), 0.0)
    fine: float = what_if(N_("Fine, as a multiple of the gain"), Number(0, 20), 3.0)

    @property
    def form(self) -> tuple[object, ...]:
        return *super().form, self.has_regulator, bool(self.shock)

    @cached_property
    def has_regulator(self) -> bool:
        return bool(np.any(self.caught))


def check_rising(key: str, values: tuple[int, ...], strictly: bool = True) -> None:
    if list(values) != sorted(set(values) if strictly else values):
        raise mistake(key, _("a list that rises from first to last"), list(values))


def _read(file: str | PathLike[str]) -> dict[str, Any]:
    if not isinstance(file, str | PathLike):
        raise mistake("components", _("the path of a TOML file"), file)
    path = Path(file).expanduser()
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(_("It is larger than {limit:,} bytes.").format(limit=LARGEST_FILE))
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        message = _("{file} cannot be read as a TOML file in UTF-8. {cause}")
        raise ValueError(message.format(file=path.name, cause=error)) from None


def _merged(usual: Any, given: Any) -> Any:
    if not (isinstance(usual, Mapping) and isinstance(given, Mapping)):
        return given
    return {**usual, **{key: _merged(usual.get(key), value) for key, value in given.items()}}


def _changes(usual: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(usual[key], value) if isinstance(value, Mapping) else value
        for key, value in values.items()
        if value != usual[key]
    }
