"""Draws a trader's screen."""

from collections.abc import Mapping

from markupsafe import Markup

from stocklesson.board.floor.aliases import alias_name
from stocklesson.board.floor.findings import misled, rumours, suspects, verdict
from stocklesson.board.floor.scene import TraderScene
from stocklesson.board.floor.ticker import draw_ticker
from stocklesson.board.painter import Painter
from stocklesson.common.language import _
from stocklesson.engine.floor.record import Record
from stocklesson.engine.floor.rules import FloorRules
from stocklesson.engine.game import Game
from stocklesson.engine.rules import Rules
from stocklesson.web.templating import environment, render, slot

environment.globals.update(alias_name=alias_name, suspects=suspects, verdict=verdict)
environment.globals.update(rumours_in=rumours, misled=misled, slot=slot)
environment.filters.update(alias_name=alias_name)


def draw_trader(scene: TraderScene, ticker: str, clock: str, turn: str | None = None, **parts: str) -> Markup:
    """A live market has no `turn`. A host may add `tools`, `buttons`, an `aside`, and a refusal as `note`."""
    parts = dict.fromkeys(("tools", "buttons", "aside", "note"), "") | parts
    values = {"scene": scene, "rules": scene.rules, "view": scene.view, "ticker": ticker, "clock": clock}
    return render("board/floor/templates/board.html", turn=turn, **values, **parts)


class FloorPainter(Painter):
    """For a game in turns."""

    def __init__(self, game: Game) -> None:
        assert isinstance(game.rules, FloorRules)
        self.game, self.rules, self._record = game, game.rules, Record(game.rules)

    def html(
        self,
        seat: int | None,
        read: int | None,
        stand_ins: Mapping[int, int],
        reveal: bool,
        chart: bool,
        **parts: str,
    ) -> Markup:
        rules, record, view = self.rules, self._record.read(self.game.log), self.game.view(seat or 0)
        phase, round = view.phase, record.rounds[-1]
        if read is None:  # as in a resumed game: the bell is news until the seat's first move after it
            first = not view.accused if phase == "inquiry" else view.step < rules.players
            rung = first and seat == self.game.seat and record.rounds[0].outcome is not None
        else:
            rung = any(each.kind == "forecast" for each in self.game.log[read:])
        if rung and not self.game.over:
            phase, round = "bell", next(each for each in reversed(record.rounds) if each.outcome is not None)
        turns = rules.laps * rules.players
        clock = _("Turn {turn} of {turns}").format(turn=view.step // rules.players + 1, turns=rules.laps)
        scene = TraderScene(view, record, phase, round)
        return draw_trader(scene, draw_ticker(round, range(turns), turns), clock, **parts)

    def rematch(self) -> tuple[str, Rules]:
        """F5: a student alone plays once with tips and once without."""
        people = [seat for seat, sitting in enumerate(self.game.seats) if not sitting.bot]
        if len(people) != 1:
            return super().rematch()
        had_tips = people[0] in self._record.read(self.game.log).insiders
        words = _("Play again without tips") if had_tips else _("Play again with tips")
        return words, self.rules.with_role(people[0], not had_tips)
