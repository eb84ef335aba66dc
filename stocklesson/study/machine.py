"""What this machine can take: memory for a run, and workers to share it."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from stocklesson.common.checks import Whole
from stocklesson.common.language import _
from stocklesson.study.progress import progress

T = TypeVar("T")

# A container has its own limit, far below the machine's. Linux keeps it in one of these files.
LIMIT_FILES = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))
HEADROOM = 1.5  # for the first thing that is done with the result
MEGABYTE = 1_000_000
WORKROOM = 100 * MEGABYTE  # at most, for the games being played and for loading pandas and Plotly
WORKROOM_A_GAME = 20_000
A_TAB = 500 * MEGABYTE  # what a browser's tab can be trusted to have


def free_memory() -> int:
    try:
        import psutil
    except ModuleNotFoundError:  # Python in a browser has none.
        return A_TAB
    limits = [os.environ.get("MEM_LIMIT", "")]  # JupyterHub and Binder set this
    for file in LIMIT_FILES:
        with suppress(OSError):
            limits.append(file.read_text(encoding="utf-8").strip())
    used = psutil.Process().memory_info().rss
    left = [int(limit) - used for limit in limits if limit.isdigit() and int(limit)]
    return max(0, min([int(psutil.virtual_memory().available), *left]))


def check_memory(games: int, bytes_a_game: int, doubt: float = 0) -> None:
    """Refuse a run now, rather than have the kernel killed at its end.

    `doubt` is the share by which the next run's `bytes_a_game` may be larger. The advice allows for it.
    """
    each, free = bytes_a_game * HEADROOM, free_memory()
    needed = games * each + min(games * WORKROOM_A_GAME, WORKROOM)
    if needed > free:
        most = max((free - WORKROOM) / each, free / (each + WORKROOM_A_GAME)) / (1 + doubt)
        message = _(
            "{games:,} games need about {needed:,.0f} MB of memory, and {free:,.0f} MB is free. "
            "Ask for at most {most:,} games."
        )
        sizes = {"needed": needed / MEGABYTE, "free": free / MEGABYTE}
        raise ValueError(message.format(games=games, most=int(float(f"{0.9 * most:.2g}")), **sizes))


def workers(jobs: int) -> int:
    """How many workers `jobs=` gets: never more than there are cores. -1 asks for them all."""
    if not isinstance(jobs, int) or jobs != -1:
        jobs = Whole(1, 10_000)("jobs", jobs)
    if jobs == 1:
        return 1
    from joblib import effective_n_jobs

    cores = int(effective_n_jobs(-1))
    return cores if jobs == -1 else min(jobs, cores)


def share_out(work: Callable[..., T], tasks: Iterable[tuple[Any, ...]], jobs: int) -> Iterator[T]:
    """`work(*task)` for each task, in order. A long run shows a progress bar."""
    tasks = list(tasks)
    with progress(len(tasks)) as bar:
        for result in (work(*task) for task in tasks) if jobs == 1 else _in_parallel(work, tasks, jobs):
            bar.finish_one()
            yield result


def _in_parallel(work: Callable[..., T], tasks: list[tuple[Any, ...]], jobs: int) -> Iterator[T]:
    """On whichever backend joblib is set to use."""
    from joblib import Parallel, delayed

    try:
        parallel = Parallel(n_jobs=workers(jobs), return_as="generator")
        yield from parallel(delayed(_remotely)(work, task, number) for number, task in enumerate(tasks))
    except _Failed as failure:
        error, number = failure.args
    else:
        return
    # A worker cannot read the notebook's cells. Fail once more here, to quote the student's own line.
    work(*tasks[number])
    raise error


class _Failed(Exception):
    """Carries a worker's error, and the number of the task that caused it."""


def _remotely(work: Callable[..., T], task: tuple[Any, ...], number: int) -> T:
    try:
        return work(*task)
    except ValueError as error:
        raise _Failed(error, number) from None
