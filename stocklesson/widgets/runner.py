"""Long work in small steps, so that the page stays alive and Stop is heard."""

import asyncio
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from stocklesson.web.templating import render
from stocklesson.widgets.panel import Panel

QUIET_SECONDS = 0.4  # Work that ends sooner shows no progress bar, which would only flicker.
BREATH_SECONDS = 0.003  # Long enough for the kernel to read a waiting message.


class Runner(Panel):
    """A progress bar with a Stop button, which runs one piece of work at a time.

    Work is a generator: it does a little, shows what it has, and yields the share done, 0 to 1.
    """

    def __init__(self, on_stop: Callable[[], object] = lambda: None) -> None:
        super().__init__(stop=lambda message: self._stopped())
        self._on_stop = on_stop
        self._steps: Iterator[float] | None = None
        self._began = 0.0
        self._tasks: set[asyncio.Task[None]] = set()  # The loop alone would not keep them alive.
        self._show_progress(None)

    @property
    def running(self) -> bool:
        return self._steps is not None

    def start(self, work: Iterable[float], at_once: bool = False) -> None:
        """Drop any work in progress and begin this. Outside a notebook it runs to its end now.

        Unless it begins `at_once`, a slider's newer values can replace it before it costs anything.
        """
        self._steps = steps = iter(work)
        self._began = time.monotonic()
        if at_once:
            self._take_a_step(steps)
        if self._steps is not steps:
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            asyncio.run(self._run(steps))
        else:
            task = loop.create_task(self._run(steps))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        self._steps = None
        self._show_progress(None)

    def _stopped(self) -> None:
        self.stop()
        self._on_stop()

    async def _run(self, steps: Iterator[float]) -> None:
        while await asyncio.sleep(BREATH_SECONDS, True) and self._steps is steps:
            self._take_a_step(steps)

    def _take_a_step(self, steps: Iterator[float]) -> None:
        done = None  # It stays so if the work ends or fails.
        with self.reporting():
            try:
                with interruptible():
                    done = next(steps, None)
            except KeyboardInterrupt:
                self._stopped()
        if self._steps is not steps:
            return
        if done is None:
            self.stop()
        elif time.monotonic() - self._began > QUIET_SECONDS:
            self._show_progress(done)

    def _show_progress(self, done: float | None) -> None:
        self.show(render("widgets/templates/progress.html", done=done))


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Jupyter's Interrupt end an endless loop. The kernel ignores it outside a cell."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
