"""The live floor on one core, on loopback. Every trader sends an order each two seconds, for a whole round.

An order that trades adds a dot to the chart. It has arrived when the last phone of its market, and the
projector, has that dot.
"""

import asyncio
import json
import random
import statistics
import tempfile
import time
from bisect import bisect_left
from collections import deque

import psutil

from stocklesson.room.records import room_from
from tests.benchmarks.harness import Figure
from tests.room.clients import Host

SECONDS, EVERY = 86, 2
ROOMS = [("40 traders in one market", 40, 200, 80), ("240 traders in six markets", 240, 400, 150)]


class Screen:
    """Reads its socket as cheaply as it can, since all of them share one process."""

    def __init__(self, page):
        self.page, self.turn, self.records = page, page.parts.get("turn"), {}
        self.dots = {}  # for each chart on the screen: how many it had, and when
        self.sent = deque()  # each order, and when it left
        self.reader = asyncio.create_task(self._read())

    async def _read(self):
        while text := await self.page.unread.get():
            news, now = json.loads(text), time.perf_counter()
            parts = news.get("parts", {})
            self.turn = parts.get("turn", self.turn)
            self.records |= news.get("copy", {}).get("records", {})
            for chart, html in enumerate((parts.get("ticker") or news.get("html", "")).split("<path d=")[1:]):
                self.dots.setdefault(chart, []).append((html.count("M", 0, html.index(">")), now))

    def saw(self, trade, chart=0):
        return self.dots[chart][bisect_left(self.dots[chart], (trade, 0))][1]

    def left_at(self, row):
        """Ask in the log's order. Orders that were refused have no row."""
        while (order := self.sent.popleft())[:2] != (row.act, row.number):
            pass
        return order[2]

    async def trade(self, rng):
        await asyncio.sleep(rng.random() * EVERY)
        acts = ["bid", "offer"]
        for order in range(SECONDS // EVERY):
            act = acts[order % 2] if rng.random() < 0.8 else rng.choice(acts)
            self.sent.append((act, price := rng.randint(50, 64), time.perf_counter()))
            self.page.send("move", turn=self.turn, act=act, price=str(price))
            await asyncio.sleep(EVERY)


def delays(room, projector, phones):
    for chart, table in enumerate(room.tables):
        screens = {seat: phones[player.name] for seat, player in table.people.items()}
        orders = [row for row in table.play.rows if row.seat is not None]
        left = {
            step: screens[row.seat].left_at(row) for step, row in enumerate(orders) if row.seat in screens
        }
        for number, trade in enumerate(table.play.painter.record.rounds[-1].trades, 1):
            if trade.step in left:
                last = max(projector.saw(number, chart), *(each.saw(number) for each in screens.values()))
                yield last - left[trade.step]


async def measure(host, students):
    names = [f"Student {n}" for n in range(students)]
    teacher, pages = await host.room("floor", names)
    await (await teacher.do("step", to="play")).do("go_on", stage="0")
    await asyncio.gather(*(page.until("sl-buy") for page in pages))
    projector, phones = Screen(teacher), dict(zip(names, map(Screen, pages), strict=True))
    server, rng = psutil.Process(host.process.pid), random.Random(0)
    used, began = sum(server.cpu_times()[:2]), time.perf_counter()
    await asyncio.gather(*(phone.trade(rng) for phone in phones.values()))
    busy = (sum(server.cpu_times()[:2]) - used) / (time.perf_counter() - began)
    teacher.send("go_on", stage="1")
    await asyncio.sleep(2)
    room = room_from(teacher.copy["records"] | projector.records)
    return list(delays(room, projector, phones)), busy, server.memory_info().rss


def figures():
    for name, students, must, goal in ROOMS:
        with tempfile.TemporaryDirectory() as folder, Host(folder) as host:
            if hasattr(server := psutil.Process(host.process.pid), "cpu_affinity"):
                server.cpu_affinity(server.cpu_affinity()[:1])
            waits, busy, memory = asyncio.run(measure(host, students))
        slow = statistics.quantiles(waits, n=20)[-1]
        yield Figure(
            f"Live floor, {name}: order to all screens (95th percentile)", slow * 1000, "ms", must, goal
        )
        yield Figure("... the median", statistics.median(waits) * 1000, "ms")
        yield Figure("... orders that traded", len(waits), "orders")
        yield Figure("... the server's share of its core", busy * 100, "%")
        yield Figure("... the server's memory", memory / 1e6, "MB")
