"""F8: a market in which anybody may act at any moment. It is its rules, its seed, and a list of entries."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from stocklesson.common.checks import OneOf, Whole
from stocklesson.common.language import _
from stocklesson.engine.arrays import COUNT, ID, NONE
from stocklesson.engine.chance import Chance
from stocklesson.engine.decision import Decision, Step
from stocklesson.engine.events import Event, Log
from stocklesson.engine.floor import inquiry, phases
from stocklesson.engine.floor.orders import Order
from stocklesson.engine.floor.rules import NO_BID, NO_OFFER, SIDES, FloorRules
from stocklesson.engine.floor.sight import FloorSight
from stocklesson.engine.floor.state import FloorState
from stocklesson.engine.state import IllegalMove, Player
from stocklesson.engine.view import View, views

GO_ON, SKIP, ACCUSE, EXCUSE = "go_on", "skip", "accuse", "excuse"
WAITING = Decision()  # for the host to go on


class Entry(NamedTuple):
    seat: int | None  # None is the host, who can GO_ON, or between rounds SKIP the rest of them
    act: str  # one of SIDES, ACCUSE or EXCUSE
    number: int  # the price, or the alias
    time: float  # seconds for which this round has been open


class LiveMarket:
    """Its phases are "set_up", then "trading" and "bell" for each round, "inquiry" and "over"."""

    def __init__(self, rules: FloorRules, seed: int, deal: int = 0, entries: Iterable[Entry] = ()) -> None:
        if rules.house_rule:
            raise ValueError(_("A live market cannot have a house rule."))
        self.rules, self.seed, self.deal = rules, seed, deal
        self.entries: list[Entry] = []
        self.times: dict[int, list[float]] = {round: [] for round in rules.all_rounds}  # of each step
        self.state = FloorState(rules, _schedule(rules), Chance.for_games(seed, np.array([deal])), FloorSight)
        self.state.listener = self._log = Log()
        self.state.advance()
        for entry in entries:
            self.enter(entry)

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def phase(self) -> str:
        return "over" if self.over else self.state.step.phase

    @property
    def log(self) -> list[Event]:
        """All that happened, secrets included."""
        return self._log.events

    def view(self, seat: int) -> View:
        return views(self._sight(seat))[0]

    def withdrawals(self, seat: int) -> list[str]:
        """The acts that would leave that seat with no standing order."""
        bid, offer = self.state.bids[seat].item(), self.state.offers[seat].item()
        return ["withdraw_bid"] * (bid != NO_BID) + ["withdraw_offer"] * (offer != NO_OFFER)

    def enter(self, entry: Entry) -> None:
        """Carry it out and note it, or raise a ValueError that says why not and change nothing."""
        if entry.seat is None:
            self._go_on(entry)
        elif entry.act in (ACCUSE, EXCUSE):
            self._vote(self._sight(entry.seat), entry)
        else:
            self._order(self._sight(entry.seat), entry)
        self.entries.append(entry)

    def let_bot(self, seat: int, bot: Player, time: float, elapsed: float) -> None:
        """At most one order, while the market is open. `elapsed` is the part of the round that has gone."""
        self.state.elapsed = elapsed
        sight = self._sight(seat)
        sight.decision = Order()
        choice = bot(sight, self.state.chance("bot", "live", len(self.entries), seat))
        if (act := SIDES[choice.side.item()]) != "wait":
            self.enter(Entry(seat, act, choice.price.item(), time))

    def _sight(self, seat: int) -> FloorSight:
        return FloorSight(self.state, Whole(0, self.rules.players - 1)("seat", seat), self.state.games)

    def _go_on(self, entry: Entry) -> None:
        OneOf((GO_ON, SKIP) if self.phase in ("set_up", "bell") else (GO_ON,))("act", entry.act)
        if self.over:
            raise IllegalMove(_("The game is over, so no move can be played."))
        self.state.bookmark += 1
        while entry.act == SKIP and self.state.step.phase not in ("inquiry", "verdict"):
            self.state.bookmark += 1
        self.state.advance()

    def _order(self, sight: FloorSight, entry: Entry) -> None:
        state = self.state
        if self.phase != "trading":
            raise IllegalMove(_("The market is closed, so that order was not placed."))
        move = Order().checked(sight, entry.act, entry.number)
        if state.steps == len(state.tape):  # There is no telling how many orders will come.
            state.tape = np.vstack([state.tape, np.zeros(state.tape.shape, COUNT)])
        Order().apply(state, sight.seat, state.games, move)
        self.times[state.step.round].append(entry.time)

    def _vote(self, sight: FloorSight, entry: Entry) -> None:
        """A vote may be changed until the verdict."""
        if self.phase != "inquiry":
            raise IllegalMove(_("The inquiry is not open."))
        alias = Whole(0, self.rules.players - 1)("alias", entry.number)
        accused = [each for each in _accused(sight) if each != alias] + [alias] * (entry.act == ACCUSE)
        inquiry.check_accused(sight, accused)
        self.state.accused[sight.seat] = NONE
        self.state.accused[sight.seat, : len(accused), 0] = np.array(accused, ID)


def _accused(sight: FloorSight) -> list[int]:
    return [alias for alias in sight.accused[:, 0].tolist() if alias != NONE]


def _schedule(rules: FloorRules) -> tuple[Step, ...]:
    first, last = rules.all_rounds[0], rules.rounds
    steps = [Step(first, "set_up", phases.deal_roles), Step(first, "set_up", WAITING)]
    for round in rules.all_rounds:
        steps += [Step(round, "opening", phases.open_market), Step(round, "trading", WAITING)]
        steps += [Step(round, "bell", phases.ring_bell), Step(round, "bell", WAITING)]
    steps += [Step(last, "inquiry", WAITING)] if rules.accusations else []
    return (*steps, Step(last, "verdict", inquiry.count_votes))
