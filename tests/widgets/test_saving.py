import base64
import json
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import stocklesson as sl
from stocklesson.lessons.catalog import every_version, find_lesson
from stocklesson.marking.term import Classes
from stocklesson.widgets.class_results import ClassPanel
from stocklesson.widgets.desk import Desk
from stocklesson.widgets.hand_in import HandInPanel
from stocklesson.widgets.saved_text import MAX_BYTES, read_work
from stocklesson.widgets.saving import SaveBar, SavedValue, browser_store, notebook_name
from tests.marking.made_up import INSIDER, MANIPULATION, REGULATOR, hand_in
from tests.widgets.saved_work import saved

STORED = Path(__file__).parents[1] / "fixtures" / "work_v1.txt"


def sitting(notebook="notebook", time=1, **records):
    return {"notebook": notebook, "time": time, "records": records}


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.text(), st.integers(1, 80), st.integers(1, 40))
def test_mailed_text_is_read_and_cut_off_text_is_refused(answer, width, lost):
    text = saved(sitting(answer=answer))
    quoted = "\r\n> > ".join(textwrap.wrap(text, width))
    assert read_work(f"On Monday I wrote:\n> {quoted}\n\nSent from my phone: 謝謝") == [
        sitting(answer=answer)
    ]
    with pytest.raises(ValueError, match="cut off"):
        read_work(text.rstrip("=")[:-lost])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not saved work"),
        (saved().replace("-1:", "-2:"), "newer"),
        (saved({"notebook": 3}), "damaged"),
        ("STOCKLESSON-WORK-1:" + base64.b64encode(b"[" * 100_000).decode(), "damaged"),
        ("x" * (MAX_BYTES + 1), "too large"),
    ],
    ids=lambda value: value[:20],
)
def test_other_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_work(text)


def test_loading_takes_this_notebooks_newest_work_and_a_bad_record_spares_the_rest(widget_errors):
    restored, here = [], notebook_name()
    SavedValue("game", int), SavedValue("guess", restored.append)
    text = saved(
        sitting("other", 9, guess=0), sitting(here, 2, game="bad", guess=2), sitting(here, 1, guess=1)
    )
    SaveBar().receive({"action": "load", "text": text})
    assert restored == [2]
    assert SavedValue("guess", restored.append).value == 2
    assert "'bad'" in str(widget_errors.pop())


def test_taking_up_other_work_leaves_replaced_work_behind():
    SavedValue("guess", lambda value: None).save(1)
    first = browser_store().sitting
    browser_store().take_up({"answer": "yes"})
    assert (browser_store().sitting, browser_store().records) == (first, {"guess": 1, "answer": "yes"})
    browser_store().take_up({"guess": 2})
    assert browser_store().sitting != first


def test_a_notebook_has_one_name_in_jupyterlab_and_voila(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "/home/ann/zh_TW/03 tips.ipynb")
    assert notebook_name() == "03 tips"
    monkeypatch.setenv(
        "VOILA_REQUEST_URL", "http://localhost/user/x/voila/render/notebooks/04%20lies.ipynb?a=b/c"
    )
    assert notebook_name() == "04 lies"


def load_stored(notebook):
    """The page itself wrote this file. Never make it again: make the kit read it."""
    browser_store().notebook = notebook
    SaveBar().receive({"action": "load", "files": [(STORED.name, STORED.read_bytes())]})


def test_a_stored_game_loads_whole():
    board = sl.play("stockpile")
    load_stored("01_play_stockpile")
    assert (len(board.game.history), board.game.state.cash.ravel().tolist()) == (34, [18, 19, 24, 9])


def test_a_stored_lesson_loads_whole():
    desk = Desk(find_lesson("insider"))
    panel = HandInPanel(desk)
    load_stored("03_insider_information")
    assert (desk.me.name, panel.code, desk.work.group) == ("學生 7", INSIDER, "tip")
    assert (desk.work.prediction, desk.work.answers) == (50, {"luck": [0, 2]})
    assert desk.work.texts["saw"] == "內線 paid, but not always."
    assert desk.work.outcomes() == [{"wealth": 63, "won": False}]


def test_a_stored_class_loads_whole_and_joins_what_was_marked_meanwhile():
    panel = ClassPanel()
    panel.receive({"action": "paste", "text": (late := hand_in(INSIDER, "Student 2")).text})
    panel.receive({"action": "marks-give", "student": late.student, "points": "1"})
    load_stored("class_results")
    marks = {
        each.name: panel.chosen.book.marks[each.id][:2] for each in panel.chosen.students if each.outcomes
    }
    assert marks == {"Student 1": (2, "Say why."), "Student 2": (1, "")}
    assert [row[2] for row in panel.chosen.book.roster.rows] == ["00001", "00002"]


def test_stored_classes_with_one_roster_become_one_class():
    (stored,) = (
        each for each in read_work(STORED.read_text(encoding="utf-8")) if "classes" in each["records"]
    )
    saved = stored["records"]["classes"]
    ((code, parts),) = saved["classes"]
    others = [
        [str(MANIPULATION), parts],
        [str(REGULATOR), parts | {"book": parts["book"] | {"roster": None}}],
    ]
    classes = Classes(every_version, saved | {"classes": [[code, parts], *others]})
    classes = Classes(every_version, json.loads(json.dumps(classes.to_json())))
    assert classes.names == [code, str(REGULATOR)]
    assert [marks for person, name, marks in classes.mark_sheet(code).rows] == [
        [4, 2, None, None, 6],
        [None] * 5,
    ]
