"""Handed-in games, played again from the start: a whole class's as one batch."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

import numpy as np

from stocklesson.bots.roster import find_bot
from stocklesson.common.language import N_
from stocklesson.engine.chance import Chance
from stocklesson.engine.codes import BadCode, Playback, Stored, unpack
from stocklesson.engine.decision import Choice
from stocklesson.engine.events import Event, Logs
from stocklesson.engine.game import Game
from stocklesson.engine.games import start
from stocklesson.engine.moves import legal_options, options
from stocklesson.engine.sight import Sight

SAMPLE = 200  # deals that show how bots play
REFUSED = N_("The game does not replay with this class's rules and deal, so it does not count.")
OTHER_BOTS = N_("The bots did not play as they do here, so the game is left out of the class's results.")


class Replayed(NamedTuple):
    over: bool = False
    outcomes: tuple[dict[str, Any], ...] = ()
    doubt: str = ""


class Reader(NamedTuple):
    """For an outcome that takes more than the final scores."""

    kinds: Container[str]  # of event
    outcome: Callable[[list[Event]], dict[str, Any]]


def replay(fresh: Game, codes: Sequence[object], reader: Reader | None = None) -> list[Replayed]:
    """How each code ends for seat 0, if it is this very game. The bots' moves are checked too."""
    expected = unpack(fresh.code)
    stored = {place: each for place, code in enumerate(codes) if (each := _if_like(expected, code))}
    results = dict(zip(stored, _play(fresh, list(stored.values()), reader), strict=True)) if stored else {}
    return [results.get(place, Replayed(doubt=REFUSED)) for place in range(len(codes))]


def how_bots_play(fresh: Game) -> list[list[int]]:
    """Each seat's wealth on some fixed deals. It changes with the bots' play, and not with their code."""
    bots = [find_bot(fresh.rules.game, seat.bot or "random") for seat in fresh.seats]
    bots = [find_bot(fresh.rules.game, "random") if bot.needs_log else bot for bot in bots]  # too slow
    deals = np.arange(SAMPLE)
    players = [bot.seated(0, deals) for bot in bots]
    wealth: list[list[int]] = start(fresh.rules, 0, deals).play_out(players).result()["wealth"].tolist()
    return wealth


def _if_like(expected: Stored, code: object) -> Stored | None:
    try:
        stored = unpack(str(code))
    except BadCode:
        return None
    return stored if (stored.seed, stored.set_up) == (expected.seed, expected.set_up) else None


def _play(fresh: Game, stored: list[Stored], reader: Reader | None) -> list[Replayed]:
    deals = np.full(len(stored), fresh.deal)
    state = start(fresh.rules, fresh.seed, deals)
    logs = Logs(len(stored), reader.kinds if reader else ())
    state.listener = logs if reader else None
    names = {seat: sitting.bot for seat, sitting in enumerate(fresh.seats) if sitting.bot}
    bots = {seat: find_bot(fresh.rules.game, name).seated(fresh.seed, deals) for seat, name in names.items()}
    playbacks, faithful = [Playback(each) for each in stored], np.ones(len(stored), bool)

    def from_codes(sight: Sight, dice: Chance) -> Choice:
        legal = legal_options(sight)
        counts = legal.sum(axis=0)
        asked = zip(sight.games.tolist(), counts.tolist(), strict=True)
        places = [playbacks[game].next_place(count) for game, count in asked]
        allowed = np.flatnonzero(legal.T)  # the first game's options, then the second's, and so on
        picks = allowed[counts.cumsum() - counts + places] % len(legal)
        choice = options(fresh.rules, sight.decision).among(picks)
        if bot := bots.get(int(np.ravel(sight.seat)[0])):  # One deal has one order of turns.
            faithful[sight.games] &= choice.same_as(bot(sight, dice))
        return choice

    scores = state.play_out([from_codes] * fresh.rules.players).result()

    def judged(game: int, playback: Playback) -> Replayed:
        if playback.played > playback.stored.played:
            return Replayed()
        if not playback.ends_at(state.take(np.array([game]))):
            return Replayed(doubt=REFUSED)
        outcome = {key: scores[key][0, game].item() for key in ("wealth", "won")}
        outcome = reader.outcome(logs.each[game]) if reader else outcome
        return Replayed(True, (outcome,), "" if faithful[game] else OTHER_BOTS)

    return [judged(game, playback) for game, playback in enumerate(playbacks)]
