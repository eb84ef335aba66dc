"""The panel's Marking tab. It holds everyone's work, so it is drawn sparingly."""

import asyncio
import time
from collections.abc import Callable
from copy import copy

from markupsafe import Markup

from stocklesson.marking.student import Student
from stocklesson.room.server.live import LiveRoom

EVERY = 5.0  # seconds between drawings while students type


class MarkingTab:
    def __init__(self, live: LiveRoom, refresh: Callable[[], None]) -> None:
        self.live, self._refresh = live, refresh
        self.students: list[Student] = []  # as they are on the screen
        self._html, self._drawn = Markup(), 0.0
        self._catching_up: asyncio.Task[None] | None = None

    async def draw(self) -> None:
        """At once, for the teacher's own click. Moves go on meanwhile."""
        self.stop()
        await self._draw()

    def html(self) -> Markup:
        if self.live.changed > self._drawn and not self._catching_up:
            self._catching_up = asyncio.create_task(self._catch_up())
        return self._html

    def stop(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()
        self._catching_up = None

    async def _catch_up(self) -> None:
        await asyncio.sleep(self._drawn + EVERY - time.monotonic())
        await self._draw()
        self._catching_up = None
        self._refresh()

    async def _draw(self) -> None:
        room, self._drawn = self.live.room, time.monotonic()
        students, book = room.students(), copy(room.marks)  # A comment may arrive while the thread reads it.
        self._html = await asyncio.to_thread(book.html, room.marked_lesson, students)
        self.students = students
