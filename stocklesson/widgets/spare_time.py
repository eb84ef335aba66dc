"""Work that nobody waits for yet, done in small steps while the student reads."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

GAP_SECONDS = 0.12  # between any two steps, so that a click waits for one at most
SLOW_SECONDS = 0.5  # Work with a step this long would get in the way, and is dropped.
_last_turn = 0.0


def in_spare_time(steps: Sequence[Callable[[], object]]) -> None:
    """A mistake ends the work silently. It is shown if somebody asks for that result."""

    def take_a_step() -> None:
        began = time.monotonic()
        with suppress(ValueError):
            steps[0]()
            if time.monotonic() - began < SLOW_SECONDS:
                in_spare_time(steps[1:])

    global _last_turn
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:  # Outside a notebook there is no spare time.
        return
    if steps:
        _last_turn = max(_last_turn, loop.time()) + GAP_SECONDS
        loop.call_at(_last_turn, take_a_step)
