"""A lesson's file: its mistakes, its version, and where it is found."""

import json
import re
import shutil
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stocklesson.common.files import NOTEBOOKS
from stocklesson.lessons.catalog import find_lesson, first_lessons, lessons_in
from stocklesson.lessons.copies import packed, unpacked
from stocklesson.lessons.file import lesson_from, read_toml, texts_in
from stocklesson.lessons.steps import Showing, every_step, steps_of
from stocklesson.lessons.teaching import PLAN_PARTS, plan_html
from stocklesson.lessons.work import Work
from tests.lessons.folders import INSIDER_TOML, NAME, changed_lesson, edited, write_lesson
from tests.lessons.students import EVERY_LESSON


def read(changes):
    return lesson_from(read_toml(edited(INSIDER_TOML, changes).encode()), NAME)


def every_screen(lesson):
    work = Work(lesson, 1)
    work.prediction = lesson.prediction and lesson.prediction.low
    steps = every_step(lesson)
    screens = [step.html(work, Showing()) for step in steps.values()]
    return screens + [steps[each.id].html(work, Showing(each.every_setting[-1])) for each in lesson.trials]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"Insider information"', "“Insider information”", "line 7.*straight quotation marks"),
        ("right = true", "right = True", "line .*true in lower case"),
        ("format = 1", "format = 2", "newer stocklesson"),
        ('title = "Insider information"', "", "needs the key title"),
        ("hint =", "hints =", "'hints'. Did you mean 'hint'"),
        ("high = 100", "high = 0", "guess.high"),
        ('experiment = "thousands"', 'experiment = "twenty"', "guess.experiment.*thousands"),
        ("{n} wins in 100", "wins", "guess.unit"),
        ("{n} wins in 100", "{n.__class__}", "guess.unit"),
        ("rounds = 3", "rounds = 99", "play.*rounds.*from 1 to"),
        ("rounds = 3", "ruonds = 3", "play.*Did you mean 'rounds'"),
        ('["insider",', '["insidr",', "play.*Did you mean 'insider'"),
        ('["insider",', '["expert",', "play.*too slow"),
        ('"tips[0]" = 6', '"tips[9]" = 6', "groups.tip.*from 0 to 3"),
        ('"Without tips"', '"With tips"', "different labels"),
        ('kind = "twenty"', 'kind = "thirty"', "experiments.twenty.kind"),
        ('kind = "twenty"', 'kind = "diversification.twenty"', "experiments.twenty.*does not go with"),
        ('kind = "twenty"', 'kind = "twenty"\nlabels = ["A", "A"]', "experiments.twenty.*different labels"),
        ("[experiments.twenty]", "[experiments.play]", "experiments.play.*another step"),
        ("{better}", "{beter}", "experiments.twenty.says.*Did you mean 'better'"),
        ("first = 100", "first = 50", "sliders.accuracy.first"),
        ("divided_by = 100", "", "experiments.thousands.*tip_accuracy"),
        ("right = true", "", "questions.luck needs an answer"),
        ("rounds = 3", 'components = "other.toml"', "cannot have the key components"),
        ('"tips[0]" = 6', 'components = "other.toml"', "cannot have the key components"),
        ('"tip_accuracy"', '"components"', "cannot have the key components"),
    ],
)
def test_a_mistake_is_named_by_its_line_or_key(old, new, said):
    with pytest.raises(ValueError, match=said):
        read({old: new})


def test_a_file_in_another_encoding_says_so_and_notepads_mark_does_no_harm():
    with pytest.raises(ValueError, match="UTF-8"):
        read_toml(INSIDER_TOML.encode("utf-16"))
    assert read_toml(INSIDER_TOML.encode("utf-8-sig")) == find_lesson("insider").data


def places(value, path=()):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        yield from places(part, (*path, key)) if isinstance(part, dict | list) else ()


def with_value(data, path, value):
    """None deletes."""
    data = deepcopy(data)
    part = reduce(getitem, path[:-1], data)
    part[path[-1]] = value
    if value is None:
        del part[path[-1]]
    return data


LIKELY = [None, True, -1, 0, 1, 2, 5, 1000, 0.5, "", "last", "{n}", "random", "hab_gut", "cases", "players"]
LIKELY += ["sweep", "who_pays", [], [1, 2], ["A", "A"], ["random"] * 2, {}, {"players": 3}, {"rounds": 1}]


@pytest.mark.parametrize("id", EVERY_LESSON)
@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.data())
def test_a_damaged_file_is_refused_in_words_or_else_shows_every_step(id, draws):
    whole = find_lesson(id).data
    path = draws.draw(st.sampled_from([path for path in places(whole) if "answers" not in path[:-2]]))
    value = draws.draw(st.sampled_from(LIKELY) | st.floats() | st.dates() | st.text(max_size=5))
    try:
        lesson = lesson_from(with_value(whole, path, value), id)
    except ValueError as refusal:
        assert len(str(refusal).split()) > 3
    else:
        assert all(every_screen(lesson))
        assert unpacked(json.loads(json.dumps(packed(lesson)))).version == lesson.version


def test_groups_at_tables_of_two_sizes_show_every_step():
    assert all(
        every_screen(read({'"Without tips"': '"Without tips"\nseats = ["outsider", "outsider", "random"]'}))
    )


def test_a_longer_game_takes_no_bar_off_its_chart():
    usual, longer = (
        read(change).trial("who_pays").run(1, {"players": 4}).chart
        for change in ({}, {"rounds = 3": "rounds = 6"})
    )
    assert usual.layout["xaxis"]["range"] == (0, 25)
    assert longer.data[0]["x"][0] > 25 and "range" not in longer.layout["xaxis"]


def test_a_sweep_finds_the_value_that_pays_best():
    sweep = '[experiments.more]\nkind = "sweep"\ntitle = "More"\nsets = "tips[0]"\nvalues = [0, 6]\n'
    lesson = read({"[experiments.twenty]": sweep + 'measure = "win_rate"\n[experiments.twenty]'})
    chart = lesson.trial("more").run(1).chart
    assert chart.sentence == f"Highest at 6: {lesson.truth(1):.0f}."


@pytest.mark.parametrize("id", EVERY_LESSON)
def test_every_text_in_a_file_stays_text(id):
    data = find_lesson(id).data
    for path, text in texts_in(data).items():
        data = with_value(data, path, text + ' <img src=x>"{n.__class__}{0!r}{')
    lesson = lesson_from(data, id)
    shown = "".join([*every_screen(lesson), *(plan_html(lesson, part) for part in PLAN_PARTS)])
    assert "&lt;img src=x&gt;&#34;{n.__class__}{0!r}{" in shown
    assert not re.search("<img src=x|class (&#39;|')", shown)
    assert not [
        figure
        for figure in re.findall("<sl-plot.*?>", shown)
        if re.search("(u003c|&lt;)img", figure.replace("u0026lt;", ""))
    ]


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("rounds = 3", "rounds = 6", False),
        ('"tips[0]" = 6', '"tips[0]" = 5', False),
        ('"outsider"]', '"random"]', False),
        ("One of four players", "One of five players", False),
        ("high = 100", "high = 50", False),
        ("What does that show?", "So what?", False),
        ("The government.", "The king.", False),
        ('"Insider information"', '"Tips"', True),
        ("All four are equally good.", "", True),
        ("A tip tilts the odds.", "Yes.", True),
        ('"With tips"', '"In the know"', True),
        ("rounds = 3\ntips = 0", "tips = 0\nrounds = 3\nshock = 0", True),
    ],
)
def test_the_version_follows_the_rules_the_guess_and_the_questions(old, new, same):
    assert (read({old: new}).version == read({}).version) == same


def test_prose_changes_no_version_and_other_rules_make_it_stale(tmp_path):
    write_lesson(tmp_path / "prose", without=["twenty"], prose="Hello")
    lesson = find_lesson("insider", tmp_path / "prose")
    assert (lesson.version, lesson.stale_prose) == (find_lesson("insider").version, False)
    assert changed_lesson(tmp_path / "rules").stale_prose


def test_the_first_releases_lessons_keep_their_versions():
    """Stored work and class codes name these. Never change them."""
    assert [(each.id, each.version) for each in first_lessons()] == [
        ("insider", "68cf4b14"),
        ("manipulation", "6c9292d8"),
        ("diversification", "e1e9b974"),
        ("regulator", "85837fe5"),
    ]


def test_the_folders_lesson_comes_before_the_shipped_one_and_an_edit_is_seen(tmp_path):
    mine = changed_lesson(tmp_path)
    assert mine.version != find_lesson("insider").version
    for name, folder in [
        (NAME, tmp_path),
        ("insider", tmp_path / "teacher"),
        (tmp_path / f"{NAME}.toml", None),
    ]:
        assert find_lesson(name, folder).version == mine.version
    assert "twenty" not in [step.id for step in steps_of(mine)]
    write_lesson(tmp_path)
    assert find_lesson("insider", tmp_path).version == find_lesson("insider").version


@pytest.mark.parametrize("suffix", [".toml", ".ipynb"])
def test_a_broken_file_stops_no_other_lesson(tmp_path, suffix):
    write_lesson(tmp_path)
    write_lesson(tmp_path, {'id = "insider"': ""}, name="mine")
    (tmp_path / f"{NAME}{suffix}").write_text("[oops", encoding="utf-8")
    (tmp_path / "pyproject.toml").write_text("[no lesson", encoding="utf-8")
    lessons, (mistake,) = lessons_in(tmp_path)
    assert list(lessons) == [*EVERY_LESSON[1:], "mine"] and f"{NAME}{suffix}" in mistake
    with pytest.raises(ValueError, match=NAME):
        find_lesson("insider", tmp_path)


def test_a_notebook_with_no_file_beside_it_keeps_its_prose_and_takes_the_shipped_rules(tmp_path):
    write_lesson(tmp_path, prose="Bring a pen.")
    (tmp_path / f"{NAME}.toml").unlink()
    lesson = find_lesson("insider", tmp_path)
    assert lesson.data == find_lesson("insider").data
    assert any("Bring a pen." in cell.source for cell in lesson.cells)


def test_a_copy_made_by_hand_hides_no_lesson(tmp_path):
    for suffix in (".toml", ".ipynb"):
        shutil.copy(NOTEBOOKS / f"{NAME}{suffix}", tmp_path / f"00_copy{suffix}")
    assert {
        name: each.name for name, each in lessons_in(tmp_path).lessons.items() if each.id == "insider"
    } == {
        "insider": NAME,
        "00_copy": "00_copy",
    }


def test_a_large_folder_is_read_again_only_where_it_has_changed(tmp_path):
    write_lesson(tmp_path)
    for number in range(70):
        for suffix in (".toml", ".ipynb"):
            (tmp_path / f"own_{number}{suffix}").write_bytes((tmp_path / f"{NAME}{suffix}").read_bytes())
    before = lessons_in(tmp_path).lessons
    write_lesson(tmp_path, {"rounds = 3": "rounds = 6"}, name="own_7")
    after = lessons_in(tmp_path).lessons
    assert len(after) > 70 and [name for name in after if after[name] is not before[name]] == ["own_7"]
