"""A live room on one core, on loopback. Every student makes a move each five seconds."""

import asyncio
import random
import statistics
import tempfile
import time
from contextlib import suppress

import numpy as np
import psutil

from tests.benchmarks.harness import Figure
from tests.room.clients import PATIENCE, Host, Page

SECONDS, EVERY = 25, 5
ROOMS = [
    ("200 players at 50 tables", "stockpile", 200),
    ("200 players at 50 tables, Hab & Gut", "hab_gut", 200),
    ("32 players at 8 tables", "stockpile", 32),
    ("a lesson of 30", "insider", 30),
    ("a lesson of 200", "insider", 200),
]
CLASS, ALL = 30, 1000  # students; moves
ENDINGS = [
    ("a lesson of 30", "insider", CLASS, ALL),
    ("30 players of Stockpile", "stockpile", CLASS, ALL),
    ("30 players of Hab & Gut", "hab_gut", CLASS, ALL),
    ("a lesson of 300", "insider", 300, ALL),
    ("a lesson of 300, stopped after five moves each", "insider", 300, 5),
    ("... after seven, so that the games count", "insider", 300, 7),
    ("300 players of Stockpile", "stockpile", 300, ALL),
]


class Watched:
    """A page that is read all the time, noting when its last screen came."""

    def __init__(self, page: Page):
        self.page, self.shown_at = page, 0.0
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionError):
            while True:
                with suppress(TimeoutError):
                    await self.page.read()
                    self.page.received.clear()
                    self.shown_at = time.perf_counter()


async def next_mover(phones):
    """None when the game is over. A slow server is waited for, so that it cannot shed its load."""
    async with asyncio.timeout(PATIENCE):
        while "sl-result" not in phones[0].page.html:
            if mover := next((each for each in phones if each.page.my_turn), None):
                return mover
            await asyncio.sleep(0.01)
    return None


async def play_table(phones, rng, delays):
    pause = EVERY / len(phones)
    await asyncio.sleep(rng.random() * pause)
    mover = await next_mover(phones)
    for _ in range(round(SECONDS / pause)):
        turn, sent = mover.page.my_turn, time.perf_counter()
        mover.page.send("move", turn=turn, move="0")
        await asyncio.sleep(pause)
        async with asyncio.timeout(PATIENCE):
            while mover.page.my_turn == turn:
                await asyncio.sleep(0.01)
        mover = await next_mover(phones)
        delays.append(max(each.shown_at for each in phones) - sent)
        if not mover:
            return


async def measure(host, activity, students):
    lesson = activity == "insider"
    teacher, phones = await host.room(activity, [f"Student {n}" for n in range(students)], short=False)
    if lesson:
        await teacher.do("step", to="predict")
        await asyncio.gather(*(phone.do("predict", guess="50") for phone in phones))
    began = time.perf_counter()
    await teacher.do("step", to="play")
    await asyncio.gather(*(phone.until("sl-game") for phone in phones))
    start = time.perf_counter() - began

    tables = {}
    for phone in phones:
        name = phone.html.split("<h1>")[1].split("</h1>")[0]
        tile = next(tile for tile in teacher.html.split("<section") if lesson or f">{name}<" in tile)
        tables.setdefault(name if lesson else tile, []).append(Watched(phone))
    watching, server, delays, rng = Watched(teacher), psutil.Process(host.process.pid), [], random.Random(0)
    used = sum(server.cpu_times()[:2])
    await asyncio.gather(*(play_table(table, rng, delays) for table in tables.values()))
    watching.reader.cancel()
    return start, delays, (sum(server.cpu_times()[:2]) - used) / len(delays), server.memory_info().rss


def clocks(host):
    """The time, and how much of it the server and its worker have used."""
    server = psutil.Process(host.process.pid)
    used = sum(sum(each.cpu_times()[:2]) for each in [server, *server.children()])
    return np.array([time.perf_counter(), used])


async def after_the_games(host, activity, students, moves):
    """From the teacher's click to the results, and then from everyone's tap to the last debrief."""
    rng = random.Random(0)

    async def play(phone):
        for _ in range(moves):
            await phone.until(lambda: phone.my_turn or "sl-result" in phone.html)
            if not (turn := phone.my_turn):
                return
            phone.send("move", turn=turn, move=str(rng.randrange(2)))  # so that the games differ
            phone.send("move", turn=turn, move="0")  # stale, unless that was not allowed
            await phone.until(lambda turn=turn: phone.my_turn != turn)

    teacher, phones = await host.room(activity, [f"Student {n}" for n in range(students)], timer="0")
    if activity == "insider":
        await teacher.do("step", to="predict")
        await asyncio.gather(*(phone.do("predict", guess="50") for phone in phones))
    await teacher.do("step", to="play")
    await asyncio.gather(*(phone.until("sl-game") for phone in phones))
    await asyncio.gather(*map(play, phones))
    await teacher.settle()
    began = clocks(host)
    teacher.send("step", to="results")
    await (await teacher.do("yes")).until("<sl-plot")
    results = clocks(host) - began
    if students > CLASS:
        return [results]
    await asyncio.gather(*(phone.until("room-looking") for phone in phones))
    began = clocks(host)
    for phone in phones:
        phone.send("look", at="debrief")
    await asyncio.gather(*(phone.until("What really happened") for phone in phones))
    return [results, clocks(host) - began]


def figures():
    yield from moving()
    yield from ending()


def ending():
    for name, *room in ENDINGS:
        with tempfile.TemporaryDirectory() as folder, Host(folder) as host:
            waits = asyncio.run(after_the_games(host, *room))
        labels = f"Live room, {name}: click to the class's results", "... everyone's tap to the last debrief"
        for label, (waited, work) in zip(labels, waits, strict=False):
            yield Figure(label, waited, "s", 5)
            yield Figure("... the server's and its worker's work for that", work, "s")


def moving():
    for name, activity, students in ROOMS:
        with tempfile.TemporaryDirectory() as folder, Host(folder) as host:
            if hasattr(server := psutil.Process(host.process.pid), "cpu_affinity"):
                server.cpu_affinity(server.cpu_affinity()[:1])
            start, delays, work, memory = asyncio.run(measure(host, activity, students))
        slow = statistics.quantiles(delays, n=20)[-1]
        yield Figure(f"Live room, {name}: move to all screens (95th percentile)", slow * 1000, "ms", 250, 100)
        yield Figure("... the server's work for a move", work * 1000, "ms")
        yield Figure("... Start to every board", start, "s")
        yield Figure("... the server's memory", memory / 1e6, "MB")
