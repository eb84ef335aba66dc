"""What a teacher waits for: commands, a full folder, the editor, a term, and a floor room's copy."""

import os
import random
import subprocess
import sys
import tempfile
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path

import stocklesson as sl
from stocklesson.lessons.catalog import find_lesson
from stocklesson.marking.class_code import ClassCode
from stocklesson.marking.exports import xlsx
from stocklesson.room.records import all_records, room_from
from stocklesson.widgets.saving import browser_store
from tests.benchmarks.harness import Figure, seconds
from tests.lessons.folders import write_lesson
from tests.lessons.students import EVERY_LESSON
from tests.marking.made_up import canvas_roster, hand_in
from tests.room.clients import playing
from tests.room.test_floor import order
from tests.widgets.saved_work import saved


def timed(title, work, **options):
    return Figure(title, seconds(work, repeats=1, **options), "s")


def click(title, panel, action, **fields):
    figure = timed(title, partial(panel.receive, {"action": action, **fields}))
    assert not panel.error, panel.error
    return figure


def commands():
    write_lesson(Path())  # or the teacher's real folder would be exported
    for words in "export", "new mine --from insider --folder .":
        command = [sys.executable, "-m", "stocklesson.cli", *words.split()]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        yield timed(f"`stocklesson {words}`", run, clock=lambda: sum(os.times()[2:4]))


def folder(lessons, rounds):
    for number in range(lessons):
        write_lesson(Path(), name=f"own_{number}")
    yield timed(f"{lessons} own lessons: open the class panel", sl.class_results)
    yield click("... make a class code", sl.class_results().children[1], "make", choice="insider")
    editor = sl.edit_lesson("insider").children[0].panel
    yield click("... edit a rule, and test it", editor, "turn", name="rounds", value=str(rounds))
    yield click("... save the lesson", editor, "save")


def term(size, lessons):
    panel = sl.class_results().children[1]
    for id in (EVERY_LESSON * 2)[-lessons:]:
        one = hand_in(code := ClassCode.make(find_lesson(id)), "Student")
        texts = [replace(one, name=f"Student {n}", notebook=str(n)).text for n in range(1, size + 1)]
        panel.receive({"action": "open", "code": str(code)})
        pasted = click(f"{size} hand-ins of lesson 11: paste", panel, "paste", text="\n".join(texts))
        assert len(panel.chosen.students) == size
    yield pasted  # the last
    yield click("... join a roster", panel, "marks-roster", files=[("roster.csv", canvas_roster(size))])
    text = saved({"notebook": browser_store().notebook, "time": 0, "records": browser_store().records})
    browser_store.cache_clear()
    bar, panel = sl.class_results().children
    yield click(f"A term of {lessons} lessons: load its {len(text) / 1e6:.1f} MB", bar, "load", text=text)
    yield click("... show it, which replays every game", panel, "tab", tab="term")
    yield click("... download it", panel, "download", file="xlsx")


def floor_room(size):
    room, rng = playing("trading_floor", [f"Student {n}" for n in range(size)]), random.Random(0)
    while room.stage:
        for _lap in range(20 * (room.tables[0].play.market.phase == "trading")):
            for player in room.players.values():
                order(room, player, rng.choice(["bid", "offer"]), rng.randint(50, 64))
        room.go_on()
    rows = sum(len(table.play.rows) for table in room.tables)
    yield timed(f"A floor room of {size}, with {rows:,} rows: reopen", partial(room_from, all_records(room)))
    yield timed("... its orders as a workbook", lambda: xlsx(*room.sheets().items()))


def figures():
    folders = folder(1, rounds=4), folder(60, rounds=5)  # other rules, so that no game is remembered
    for part in commands(), *folders, term(30, 3), term(300, 9), floor_room(20), floor_room(240):
        browser_store.cache_clear()
        with tempfile.TemporaryDirectory() as home, chdir(home):
            yield from list(part)
