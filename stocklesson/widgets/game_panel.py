"""One game on one screen, for one person or several. It is saved after every move."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from stocklesson.board.drawing import draw_curtain, draw_screen
from stocklesson.board.match import USUAL_BOT, Match
from stocklesson.board.story import log_items
from stocklesson.board.words import seat_name
from stocklesson.bots.strategy_error import interrupted
from stocklesson.common.checks import Whole
from stocklesson.common.language import _
from stocklesson.engine.codes import BadCode, reopen
from stocklesson.engine.game import Game
from stocklesson.web.templating import environment
from stocklesson.widgets.panel import Message, Panel
from stocklesson.widgets.runner import Runner
from stocklesson.widgets.saving import SavedValue, browser_store

SLICE_SECONDS = 0.25  # Bots that think for longer are shown move by move.

parts: Any = environment.get_template("widgets/templates/game_parts.html").module


class GamePanel(Panel):
    """Plays `game`, or the game already saved under `key`. Calls `on_end(game)` when it is over."""

    def __init__(
        self,
        game: Game,
        key: str,
        on_end: Callable[[Game], object] = lambda game: None,
        bots: Mapping[int, object] | None = None,
    ) -> None:
        super().__init__(move=self._move, lift=self._lift, back=self._back, take_over=self._take_over)
        self.actions |= {"replay": self._replay, "debrief": self._debrief, "log": self._whole_log}
        self.actions["cover"] = self._cover
        self._on_end, self._house_rule = on_end, game.rules.house_rule
        self._runner = Runner()
        # A saved game knows a student's function only by its name.
        self._functions = {(seat, game.seats[seat].bot): bot for seat, bot in (bots or {}).items()}
        if isinstance(earlier := getattr(browser_store().restorers.get(key), "__self__", None), GamePanel):
            earlier.retire()
        self._record = SavedValue(key, self._restore)
        self._saving = False  # A game that nobody has touched is not work to keep.
        try:
            self._open(game if self._record.value is None else reopen(self._record.value, self._house_rule))
        except BadCode as damage:
            self._open(game)
            self.error = str(damage)

    @property
    def game(self) -> Game:
        return self.match.game

    def retire(self) -> None:
        """The cell ran again. Two boards must not play on, or save over, the same game."""
        self._runner.stop()
        self.actions = dict.fromkeys(self.actions, lambda message: None)
        self.show(_("This game goes on under the cell that ran last."))

    def draw(self) -> None:
        game, seat = self.game, self._viewer
        if self._replayed is not None:
            buttons = parts.replay(self._step, len(self.match.steps) - 1, "branch" in self.actions)
            self.show(self._replayed.html(seat, buttons=buttons, reveal=True))
        elif self._sheet:
            self.show(draw_screen("sheet", game.rules, parts.button("back", _("Back")), content=self._sheet))
        elif self._next_person is not None and not self._lingering:
            self.show(draw_curtain(game, self._next_person))
        else:
            board = self.match.html(
                seat,
                tools=self._tools(),
                buttons=self._buttons(),
                aside=self._aside and parts.aside(self._aside),
                earlier=parts.button("log", _("Earlier rounds"), "sl-small"),
                reveal=seat is None and not game.over,  # Only bots are playing.
            )
            self.show(board)

    def _tools(self) -> Markup:
        return Markup()

    def _buttons(self) -> Markup:
        buttons = []
        if self._stalled:
            buttons.append(parts.button("take_over", _("Let a normal bot take over"), "sl-go"))
        if self._lingering:
            buttons.append(parts.button("cover", _("Hide my board"), "sl-go"))
        if self.game.over and self.match.looks_back:
            people = self.match.people or [0]
            for seat in people:
                several = _("Luck or skill: {name}").format(name=seat_name(self.game, seat))
                text = several if len(people) > 1 else _("Was it luck or skill?")
                buttons.append(parts.button("debrief", text, "sl-go", seat))
            buttons.append(parts.button("replay", _("Replay")))
        return Markup().join(buttons)

    @property
    def _viewer(self) -> int | None:
        """A finished game has no secrets, so several people look at it together."""
        return None if self.game.over and len(self.match.people) != 1 else self._looking

    @property
    def _next_person(self) -> int | None:
        """Who the curtain is waiting for."""
        game, people = self.game, self.match.people
        if game.over or not people or (self._looking is not None and self.match.due):
            return None
        seat = game.seat if game.seat in people else people[0]
        return None if seat == self._looking else seat

    @property
    def _lingering(self) -> bool:
        """The curtain waits while somebody reads what their own move showed them."""
        seat = self._looking
        return seat is not None and self._next_person is not None and self.match.has_learned(seat)

    def _open(self, game: Game) -> None:
        sitting = {(seat, each.bot) for seat, each in enumerate(game.seats)}
        self.match = Match(game, {key[0]: bot for key, bot in self._functions.items() if key in sitting})
        people = self.match.people
        self._looking = people[0] if len(people) == 1 else None
        self._stalled = self._ended = False
        self._put_away()
        self._runner.start(self._play_due_moves())
        if self._runner.running:
            self.draw()

    def _restore(self, code: Any) -> None:
        self._open(reopen(code, self._house_rule))

    def _put_away(self) -> None:
        self._replayed: Match | None = None
        self._step = 0  # of the replay
        self._sheet = self._aside = Markup()

    def _back(self, message: Message) -> None:
        self._put_away()
        self._runner.start(self._play_due_moves())

    def _cover(self, message: Message) -> None:
        if self._lingering:
            self._looking = None
            self._put_away()
            self.draw()

    def _lift(self, message: Message) -> None:
        if message["seat"] == str(self._next_person):
            self._looking = self._next_person
            self.draw()

    def _move(self, message: Message) -> None:
        if self._looking is not None and self.match.play(self._looking, message):
            self._saving = True
            self._put_away()
            self._runner.start(self._play_due_moves(), at_once=True)

    def _play_due_moves(self) -> Iterator[float]:
        with self.reporting():
            while self._play_a_while():
                yield 0
            if self.game.over and not self._ended:
                self._ended = True
                self._on_end(self.game)

    def _play_a_while(self) -> bool:
        pause = time.monotonic() + SLICE_SECONDS
        self._stalled = True  # It stays so if a student's strategy fails or is interrupted.
        try:
            while self.match.step() and time.monotonic() < pause:
                pass
            self._stalled = False
        except KeyboardInterrupt as interrupt:
            raise interrupted(_("The game was interrupted."), interrupt) from None
        finally:
            self.draw()
            if self._saving:
                self._record.save(self.game.code)
        return self.match.due

    def _take_over(self, message: Message) -> None:
        seat = self.game.seat
        if self._stalled and seat is not None:
            self.game.seats[seat] = self.game.seats[seat]._replace(bot=USUAL_BOT)
            self.match.bots.pop(seat, None)
            self._runner.start(self._play_due_moves())

    def _soon(self, task: Callable[[], object]) -> None:
        """Do this once the page has been told of the click, unless a newer click replaces it."""

        def steps() -> Iterator[float]:
            with self.reporting():
                try:
                    task()
                except BaseException:
                    self._put_away()
                    raise
                finally:
                    self.draw()
            yield 1

        self._runner.start(steps())

    def _whole_log(self, message: Message) -> None:
        self._aside = parts.log(log_items(self.match.lines(self._viewer)))
        self.draw()

    def _replay(self, message: Message) -> None:
        if self.game.over and self.match.looks_back:
            step = Whole(0, len(self.match.steps) - 1)(_("Moves played"), int(message.get("value", 0)))
            self._soon(lambda: self._replay_to(step))

    def _replay_to(self, step: int) -> None:
        self._replayed, self._step = self.match.replay(step, self._viewer), step

    def _debrief(self, message: Message) -> None:
        if self.game.over:
            seat = int(message["seat"])
            self._sheet = Markup.escape(_("Playing your deal again, many times…"))
            self.draw()
            self._soon(lambda: setattr(self, "_sheet", _debrief_html(self.game, seat)))


def _debrief_html(game: Game, seat: int) -> Markup:
    # Imported late, so that the first board does not wait for it.
    from stocklesson.board.debrief import debrief_html
    from stocklesson.study.debrief import debrief

    return Markup(debrief_html(debrief(game, seat)))
