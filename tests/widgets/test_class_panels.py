"""The student's two panels and the teacher's, through the messages that their pages send."""

import asyncio
import base64
import io
import json
import re
from dataclasses import replace

import openpyxl
import pytest

from stocklesson.lessons.catalog import find_lesson
from stocklesson.marking.class_code import ClassCode
from stocklesson.marking.hand_in import DAMAGED, find_hand_ins
from stocklesson.marking.inbox import OTHER_LESSON
from stocklesson.marking.uploads import NOTHING
from stocklesson.widgets import saving
from stocklesson.widgets.class_results import SPARE, ClassPanel
from stocklesson.widgets.desk import Desk
from stocklesson.widgets.hand_in import ClassCodePanel, HandInPanel
from tests.marking.made_up import INSIDER, MANIPULATION, hand_in, in_chinese
from tests.widgets.saved_work import saved

LESSON = find_lesson("insider")
JOIN = {"action": "join", "name": "Student 1", "code": str(INSIDER).lower()}


def student_panels():
    desk = Desk(LESSON)
    return desk, ClassCodePanel(desk), HandInPanel(desk)


def new_kernel():
    """Returns what the browser still holds."""
    records = json.loads(json.dumps(saving.browser_store().records))
    saving.browser_store.cache_clear()
    return records


def test_a_class_code_sets_the_deal_and_mending_a_name_keeps_the_game():
    desk, top, end = student_panels()
    top.receive(JOIN)
    assert (desk.work.seed, desk.work.group) == (INSIDER.seed, INSIDER.group_of("Student 1", LESSON))
    game = desk.work.started()
    other = next(name for name in "ABCDEFGH" if INSIDER.group_of(name, LESSON) != desk.work.group)
    top.receive(JOIN | {"name": other})
    assert desk.work.play is game and f'value="{other}"' in end.html


def test_a_wrong_code_or_no_name_changes_nothing(widget_errors):
    desk, top, end = student_panels()
    for change, cause in [({"code": str(MANIPULATION)}, "Market manipulation"), ({"name": " "}, "Your name")]:
        top.receive(JOIN | change)
        assert cause in str(widget_errors.pop())
    assert desk.work.seed != INSIDER.seed and saving.browser_store().records == {}


def test_a_hand_in_follows_the_work_and_is_the_same_students_after_a_reload():
    desk, top, end = student_panels()
    top.receive(JOIN)
    end.receive({"action": "sign", "name": "Student 1"})
    assert "Guess, Game, Questions, Writing" in end.html
    desk.receive("predict", {"action": "predict", "guess": "60"})
    (first,) = find_hand_ins(end.text)
    assert (first.class_code, first.work["prediction"]) == (str(INSIDER), 60)

    records = new_kernel()
    desk, top, end = student_panels()
    saving.browser_store().take_up(records)
    assert str(INSIDER) in top.html
    end.receive({"action": "sign", "name": "Student 1"})
    assert [each.id for each in find_hand_ins(end.text)] == [first.id]


def test_each_class_keeps_its_own_hand_ins_and_marks_across_a_reload():
    panel = ClassPanel()
    panel.receive({"action": "paste", "text": hand_in(INSIDER, "Student 1").text})
    student = panel.chosen.inbox.students[0].id
    panel.receive({"action": "marks-give", "student": student, "points": "2"})
    panel.receive({"action": "make", "choice": "insider split"})
    second = panel.chosen.inbox.code
    assert second.split and (panel.chosen.inbox.students, panel.chosen.book.marks) == ([], {})

    records = new_kernel()
    panel = ClassPanel()
    panel.receive({"action": "make", "choice": "diversification"})  # before clicking Continue
    saving.browser_store().take_up(records)
    assert (
        panel.chosen.inbox.code == second and len(saving.browser_store().records["classes"]["lessons"]) == 3
    )
    panel.receive({"action": "open", "code": str(INSIDER)})
    assert panel.chosen.book.marks[student].points == 2 and panel.chosen.inbox.students[0].name == "Student 1"


def test_names_are_hidden_again_each_time_that_the_results_are_opened():
    panel = ClassPanel()
    panel.receive({"action": "paste", "text": hand_in(MANIPULATION, "Student 1").text})
    panel.receive({"action": "tab", "tab": "results"})
    panel.receive({"action": "names", "value": True})
    assert "Student 1" in panel.html
    for tab in "code", "results":
        panel.receive({"action": "tab", "tab": tab})
        assert "Student 1" not in panel.html


def test_a_paste_that_cannot_be_used_says_why(widget_errors):
    panel, lone = (
        ClassPanel(),
        replace(hand_in(ClassCode.make(find_lesson("manipulation")), "Student 1"), class_code=""),
    )
    for text, cause in [
        ("Hello", "no hand-in"),
        (lone.text, "class code first"),
        ("a" * 2_000_001, "too long"),
    ]:
        panel.receive({"action": "paste", "text": text})
        assert cause in str(widget_errors.pop())


def class_with(roster, *texts):
    panel = ClassPanel()
    panel.receive({"action": "paste", "text": "\n".join(texts)})
    panel.receive({"action": "tab", "tab": "export"})
    panel.receive({"action": "marks-roster", "files": [("roster.csv", roster)]})
    return panel


def downloaded(panel, file, action="marks-download"):
    panel.receive({"action": action, "file": file})
    return base64.b64decode(re.search('base64,([^"]+)', panel.html)[1])


def notes(panel):
    headings, *rows = openpyxl.load_workbook(io.BytesIO(downloaded(panel, "xlsx"))).active.values
    return {row[0] or row[1]: row[headings.index("Notes")] for row in rows}


def test_what_was_handed_in_and_does_not_count_is_never_called_not_handed_in():
    whole, cut, other = (
        hand_in(INSIDER, "Ann").text,
        hand_in(INSIDER, "Bo").text[:200],
        hand_in(MANIPULATION, "Cy").text,
    )
    panel = class_with(b"Name\nAnn\nBo\nCy\nDi", whole, cut, other)
    assert re.search(r"Not handed in \(1 of 4\):</strong>\s*Di<", panel.html)
    assert notes(panel) == {"Ann": None, "Bo": DAMAGED, "Cy": OTHER_LESSON, "Di": "No hand-in."}
    panel.receive({"action": "upload", "files": [("di_1234.txt", b"See attached.")]})
    assert (notes(panel)["Di"], notes(panel)["di_1234.txt"]) == ("Not handed in, or not matched.", NOTHING)


def test_a_file_is_made_only_when_it_is_asked_for():
    panel = class_with(b"Name\nAnn", hand_in(INSIDER, "Ann").text)
    assert "base64" not in panel.html
    assert downloaded(panel, "csv").splitlines()[1] == b"Ann,4,"
    panel.receive({"action": "tab", "tab": "term"})
    assert "base64" not in panel.html
    assert downloaded(panel, "csv", "download").splitlines()[1] == b"Ann,4,,4"


def test_a_comment_typed_before_continue_keeps_the_saved_mark():
    ann = hand_in(INSIDER, "Ann")
    class_with(b"Name\nAnn", ann.text).receive(
        {"action": "marks-give", "student": ann.student, "points": "2"}
    )
    records, panel = new_kernel(), class_with(b"Name\nAnn", ann.text)
    panel.receive({"action": "marks-comment", "student": ann.student, "comment": "Good."})
    saving.browser_store().take_up(records)
    assert panel.chosen.book.marks[ann.student][:2] == (2, "Good.")


def test_a_comment_that_no_kernel_heard_goes_to_the_lesson_that_it_was_typed_in():
    ann = hand_in(INSIDER, "Ann")
    panel = class_with(b"Name\nAnn", ann.text)
    panel.receive({"action": "tab", "tab": "mark"})
    address = panel.drafts
    panel.receive({"action": "make", "choice": "diversification"})
    typed = {"action": "marks-comment", "student": ann.student, "comment": "Good."} | address["more"]
    records = new_kernel() | {address["record"]: [typed]}
    saving.browser_store().take_up(records)  # before the cell has run
    assert ClassPanel().chosen.book.marks[ann.student].comment == "Good."
    assert list(saving.browser_store().records) == ["classes"]


def test_a_hand_in_that_is_too_long_for_a_form_says_so():
    desk, top, end = student_panels()
    desk.receive("predict", {"action": "predict", "guess": "60"})
    end.receive({"action": "sign", "name": "Student 1"})
    for length, too_long in (400, False), (1000, True):
        desk.receive("reflect", {"action": "write", **in_chinese(length).work["texts"]})
        assert ("cut it off at 4,000" in end.html, len(end.text) > 4000) == (too_long, too_long)


def test_the_teacher_changes_the_exported_columns_but_never_to_none_or_to_old_grades(widget_errors):
    panel = class_with(b"Name,SID,Quiz 1\nAnn,007,9", hand_in(INSIDER, "Ann").text)
    assert "never exported: Quiz 1" in panel.html
    panel.receive({"action": "marks-column", "column": "0", "export": ""})
    for wrong in {"column": "1", "export": ""}, {"column": "2", "export": "yes"}:
        panel.receive({"action": "marks-column", **wrong})
        assert "at least one column" in str(widget_errors.pop())
    saving.browser_store().take_up(new_kernel())
    (panel := ClassPanel()).receive({"action": "tab", "tab": "export"})
    assert downloaded(panel, "csv").splitlines()[1] == b"007,4,"


def test_a_roster_with_two_readings_waits_for_the_teachers_choice():
    panel = class_with("Name\nRenée Müller\nBräu".encode("cp1252"), hand_in(INSIDER, "Bräu").text)
    assert panel.chosen.book.roster is None
    encoding = re.search('data-encoding="([^"]+)">Renée Müller', panel.html)[1]
    panel.receive({"action": "marks-reading", "encoding": encoding})
    assert "sl-readings" not in panel.html
    assert downloaded(panel, "csv").decode().splitlines()[1:] == ["Renée Müller,,", "Bräu,4,"]


@pytest.mark.parametrize("before_continue", [False, True])
def test_a_match_made_by_hand_outlives_a_roster_with_one_changed_column(before_continue):
    roster, fox = "Name,ID,Section\nSam Moss,1001,{0}\nSam Moss,1002,{0}", hand_in(INSIDER, "Fox")
    panel = class_with(roster.format("A").encode(), fox.text)
    panel.receive(
        {"action": "marks-match", "student": fox.student, "person": panel.chosen.book.roster.ids[1]}
    )
    if before_continue:
        records, panel = new_kernel(), class_with(roster.format("B").encode(), fox.text)
        saving.browser_store().take_up(records)
    else:
        panel.receive({"action": "marks-roster", "files": [("new.csv", roster.format("B").encode())]})
    assert downloaded(panel, "csv").splitlines()[1:] == [b"Sam Moss,1001,B,,", b"Sam Moss,1002,B,4,"]


def test_hand_ins_that_could_not_be_saved_are_refused_until_a_lesson_is_removed(monkeypatch, widget_errors):
    panel = ClassPanel()
    panel.receive({"action": "open", "code": str(MANIPULATION)})
    panel.receive({"action": "paste", "text": hand_in(MANIPULATION, "Student 1").text})
    panel.receive({"action": "open", "code": str(INSIDER)})
    kept = saving.browser_store().records
    monkeypatch.setattr("stocklesson.widgets.class_results.MOST_KEPT", len(json.dumps(kept)) + SPARE)
    paste = {"action": "paste", "text": hand_in(INSIDER, "Student 2").text}
    panel.receive(paste)
    assert "more than a browser can keep" in str(widget_errors.pop())
    assert saving.browser_store().records == kept and not panel.chosen.students

    panel.receive({"action": "open", "code": str(MANIPULATION)})
    panel.receive({"action": "remove", "seed": str(MANIPULATION.seed)})
    panel.receive(paste)
    assert [student.name for student in panel.chosen.students] == ["Student 2"]


@pytest.mark.parametrize(
    "more",
    [
        {"action": "marks-comment", "comment": "好" * 500},
        {"action": "marks-roster", "files": [("class.csv", b"Name,ID\nStudent 1,1001\nStudent 2,1002\n")]},
    ],
)
def test_marking_that_could_not_be_saved_is_refused_and_a_shorter_comment_is_not(
    monkeypatch, widget_errors, more
):
    panel = ClassPanel()
    panel.receive({"action": "paste", "text": hand_in(INSIDER, "Student 1").text})
    comment = {"action": "marks-comment", "student": panel.chosen.students[0].id}
    panel.receive(comment | {"comment": "Well argued."})
    kept = saving.browser_store().records
    monkeypatch.setattr("stocklesson.widgets.class_results.MOST_KEPT", 0)
    panel.receive(comment | more)
    assert "more than a browser can keep" in str(widget_errors.pop())
    assert saving.browser_store().records == kept == {"classes": panel.classes.to_json()}
    assert not panel.chosen.book.roster

    panel.receive(comment | {"comment": "Good."})
    assert [mark.comment for mark in panel.chosen.book.marks.values()] == ["Good."]


def continue_with(records, how):
    """Returns the bar, and what it told the browser."""
    store, bar, told = saving.browser_store(), saving.SaveBar(), []
    sitting = {"id": "earlier", "notebook": store.notebook, "time": 0, "records": records, "when": ""}
    store.offers, store.send = [sitting], told.append
    bar.receive({"action": how, "id": "earlier", "text": saved(sitting)})
    return bar, told


@pytest.mark.parametrize("how", ["resume", "load"])
def test_two_sittings_too_large_to_save_as_one_are_both_kept_apart(monkeypatch, widget_errors, how):
    ClassPanel().receive({"action": "paste", "text": hand_in(INSIDER, "Ann").text})
    earlier, panel = new_kernel(), ClassPanel()
    panel.receive({"action": "paste", "text": hand_in(MANIPULATION, "Bo").text})
    begun = saving.browser_store().records
    monkeypatch.setattr("stocklesson.widgets.class_results.MOST_KEPT", len(json.dumps(earlier)))

    bar, told = continue_with(earlier, how)
    assert "more than a browser can keep" in bar.error == str(widget_errors.pop())
    assert saving.browser_store().records == begun == {"classes": panel.classes.to_json()}
    assert saving.browser_store().offers and not any("taken" in each for each in told)

    panel.receive({"action": "remove", "seed": str(MANIPULATION.seed)})
    for _again in range(2):  # The same work a second time takes no more room.
        continue_with(earlier, how)
        assert [student.name for student in panel.chosen.students] == ["Ann"]


def term_of_three_lessons():
    """As the browser keeps it."""
    panel = ClassPanel()
    for code in (INSIDER, MANIPULATION, ClassCode.make(LESSON)):
        panel.receive({"action": "open", "code": str(code)})
        panel.receive({"action": "paste", "text": hand_in(code, "Ann").text})
    return new_kernel()


def test_a_term_shows_its_progress_and_hears_other_clicks_while_its_games_are_replayed():
    records, panel = term_of_three_lessons(), ClassPanel()
    saving.browser_store().take_up(records)

    async def click(tab, until):
        panel.receive({"action": "tab", "tab": tab})
        while until not in panel.html:
            await asyncio.sleep(0)

    async def change_ones_mind():
        await click("term", until='max="3" value="2"')
        await click("code", until="sl-class-make")
        await asyncio.sleep(0.05)
        assert [each.is_replayed for each in panel.classes.assignments] == [True, False, True]
        await click("term", until='id="sl-term"')

    asyncio.run(asyncio.wait_for(change_ones_mind(), 60))
    assert "<progress" not in panel.html and "Ann" in panel.html


def test_one_notice_counts_the_marks_that_a_term_lacks():
    records, panel = term_of_three_lessons(), ClassPanel()
    saving.browser_store().take_up(records)
    panel.receive({"action": "marks-give", "student": panel.chosen.students[0].id, "points": "0"})
    panel.receive({"action": "tab", "tab": "term"})
    (notice,) = re.findall(r"Not marked yet: 2\.[^<]*<br>[^<]*", panel.html)
    assert notice.endswith(f"Insider information {INSIDER}: 1 · Market manipulation: 1")


def test_a_lesson_that_cannot_be_replayed_says_so_in_the_panel(widget_errors):
    records, panel = term_of_three_lessons(), ClassPanel()
    records["classes"]["lessons"][0]["code"] = "WRONG"
    saving.browser_store().take_up(records)
    for _again in range(2):
        panel.receive({"action": "tab", "tab": "term"})
        assert panel.error == str(widget_errors.pop()) != ""
