"""`sl.lesson`: one step of a lesson in a notebook's cell."""

from collections.abc import Iterator
from os import PathLike
from typing import Any

from ipywidgets import VBox, Widget
from markupsafe import Markup

from stocklesson.board.match import Match
from stocklesson.common.checks import Message
from stocklesson.common.language import N_, _
from stocklesson.lessons.catalog import file_of, find_lesson
from stocklesson.lessons.lesson import Lesson
from stocklesson.lessons.steps import Playing, Step, every_step, find_step, step_html
from stocklesson.widgets.desk import Desk, desk_for
from stocklesson.widgets.game_panel import GamePanel
from stocklesson.widgets.hand_in import ClassCodePanel, HandInPanel
from stocklesson.widgets.lesson_files import own_file
from stocklesson.widgets.panel import Panel
from stocklesson.widgets.runner import Runner
from stocklesson.widgets.saving import SaveBar, browser_store
from stocklesson.widgets.spare_time import in_spare_time

Named = str | PathLike[str] | Lesson
LEFT_OUT = N_("This part is not in the version of the lesson that you are doing.")


class StepPanel(Panel):
    """A slow step is drawn after the click that asked for it, and a newer click replaces it."""

    def __init__(self, desk: Desk, step: Step) -> None:
        super().__init__(
            slide=self._slide, **dict.fromkeys(step.actions, lambda sent: desk.receive(step.id, sent))
        )
        self.desk, self.id, self._runner = desk, step.id, Runner() if step.slow else None
        self.drafts = desk.drafts_of(step)
        self._settings: dict[str, Any] = {}
        self._shown: tuple[object, ...] = (desk.work.lesson,)
        desk.watch(self._follow)
        self._follow()

    def _slide(self, message: Message) -> None:
        self._settings = find_step(self.desk.work.lesson, self.id).settings_in(message)
        self._follow()

    def _follow(self) -> None:
        work = self.desk.work
        self._settings = self._settings if work.lesson is self._shown[0] else {}
        shown = self._shown
        self._shown = (work.lesson, work.seed, work.prediction, work.outcomes(), self._settings)
        if self.id not in every_step(work.lesson):
            self.show(_(LEFT_OUT))
        elif not self._runner:
            self.show(step_html(work, self.id))
        elif shown != self._shown:
            self._runner.start(self._draw())

    def _draw(self) -> Iterator[float]:
        with self.reporting():
            work = self.desk.work
            self.show(step_html(work, self.id, self._settings))
            if not self._settings:
                in_spare_time(find_step(work.lesson, self.id).rehearsals(work))
        yield 1


class BoardPanel(GamePanel):
    """The usual board, with its replay and debrief, on the game that the desk keeps."""

    def __init__(self, desk: Desk, match: Match) -> None:
        self.desk = desk
        super().__init__(match.game, f"lesson:{desk.lesson.id}:{'board' if desk.saves else 'preview'}")
        desk.watch(self._follow)
        self._follow()

    def draw(self) -> None:
        work = self.desk.work
        if find_step(work.lesson, Playing.id).waits_for(work) or not work.started().match:
            self.show(step_html(work, Playing.id))
        else:
            super().draw()

    def _move(self, message: Message) -> None:
        self.desk.receive(Playing.id, message)

    def _follow(self) -> None:
        match = self.desk.work.started().match
        if match and match is not self.match:
            self.match = match
            self._put_away()
        self.draw()


def step_panel(desk: Desk, id: str) -> Panel:
    step = find_step(desk.lesson, id)
    match = desk.work.started().match if id == Playing.id else None
    return BoardPanel(desk, match) if match else StepPanel(desk, step)


def guessed(id: Named) -> bool:
    """Whether the guess is locked in. Plain code asks this, so that Run All gives no answer away."""
    return desk_for(find_lesson(id)).work.prediction is not None


def lesson(id: Named, step: str) -> Widget:
    """Show one step of a lesson, such as `lesson("insider", "predict")`.

    The lesson is a shipped one's id, the name or path of a lesson's file, or a `Lesson`.
    """
    try:
        desk = desk_for(find_lesson(id))
    except ValueError as mistake:  # Voila would hide the words of an exception.
        file_of(id)  # A wrong name is still raised.
        return Panel(Markup('<p class="sl-notice sl-error sl-lesson-shut">{}</p>').format(mistake))
    if step == "start":
        with (bar := SaveBar()).reporting():
            browser_store().keep_lessons(own_file(desk.lesson))
        return VBox([bar, ClassCodePanel(desk)])
    if step == "hand_in":
        return VBox([HandInPanel(desk), SaveBar()])
    left_behind = step not in every_step(desk.lesson) and step in (cell.source for cell in desk.lesson.cells)
    return Panel(_(LEFT_OUT)) if left_behind else step_panel(desk, step)
