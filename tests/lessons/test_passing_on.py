"""`stocklesson new`, and a lesson as one file that runs no code and opens no other file."""

import json
import re
import sys
import tomllib
from dataclasses import replace
from html.parser import HTMLParser

import nbformat
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from stocklesson.cli.command import main
from stocklesson.lessons.catalog import find_lesson, lessons_in
from stocklesson.lessons.lesson import Cell
from stocklesson.lessons.notebook import read_notebook
from stocklesson.lessons.prose import defused
from stocklesson.lessons.steps import steps_of
from stocklesson.lessons.writing import one_file, open_file

SHIPPED = list(lessons_in().lessons)


def run(notebook, monkeypatch):
    nbformat.validate(nbformat.read(notebook, 4))
    monkeypatch.chdir(notebook.parent)
    names = {}
    for cell in nbformat.read(notebook, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)


@pytest.mark.parametrize("source", [None, *SHIPPED])
def test_a_new_lesson_has_two_files_and_runs(source, tmp_path, monkeypatch):
    main(["new", "mine", "--folder", str(tmp_path), *(["--from", source] if source else [])])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.ipynb", "mine.toml"]
    assert "[guess]  # Students lock this in first." in (tmp_path / "mine.toml").read_text(encoding="utf-8")
    lesson = find_lesson("mine", tmp_path)
    assert lesson.id == "mine" and not lesson.stale_prose and not lesson.translations
    assert not source or lesson.version == find_lesson(source).version
    code = (tmp_path / "mine.ipynb").read_text(encoding="utf-8")
    assert set(re.findall(r'sl\.(?:lesson|guessed)\(\\"(\w+)', code)) == {"mine"}
    run(tmp_path / "mine.ipynb", monkeypatch)


NO_SUCH_NAMES = pytest.mark.skipif(sys.getfilesystemencoding() == "ascii", reason="File names are ASCII.")


@pytest.mark.parametrize("name", ["mine", pytest.param("我的課", marks=NO_SUCH_NAMES)])
def test_a_copy_has_one_language(name, tmp_path):
    main(["new", name, "--from", "insider", "--folder", str(tmp_path), "--lang", "zh_TW"])
    data = tomllib.loads((tmp_path / f"{name}.toml").read_text(encoding="utf-8"))
    assert "內線" in data["groups"]["tip"]["label"] and data["play"]["seats"][0] == "insider"
    assert "內線" in read_notebook(tmp_path / f"{name}.ipynb").title


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["mine"], "already"),
        (["insider"], "already"),
        (["../up"], "letters, digits"),
        (["other", "--from", "inside"], "Did you mean 'insider'"),
    ],
)
def test_new_replaces_nothing_and_says_why(words, cause, tmp_path):
    main(["new", "mine", "--folder", str(tmp_path)])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=cause):
        main(["new", *words, "--folder", str(tmp_path)])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("id", SHIPPED)
def test_one_file_brings_the_whole_lesson_and_no_code(id, tmp_path, monkeypatch):
    lesson = find_lesson(id)
    text = one_file(lesson)
    assert "sl." not in text and "import" not in text.replace("important", "")
    notebook = open_file(text.encode(), tmp_path)
    assert open_file(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(), tmp_path) == notebook
    again = find_lesson(notebook)
    assert (again.id, again.version) == (id, lesson.version)
    assert [step.id for step in steps_of(again)] == [step.id for step in steps_of(lesson)]
    assert again.outline[0].source == lesson.outline[0].source
    run(notebook, monkeypatch)


def test_a_changed_file_opens_beside_the_first_and_brings_its_pictures(tmp_path):
    (tmp_path / "teacher_s").mkdir()
    (folder := tmp_path / "teacher_s").joinpath("a b.png").write_bytes(b"picture")
    main(["new", "mine", "--folder", str(folder)])
    first = open_file(one_file(find_lesson("mine", folder)).encode(), tmp_path)
    notebook = json.loads((folder / "mine.ipynb").read_text(encoding="utf-8"))
    notebook["cells"][0]["source"].append("\n\n![Look](a%20b.png)")
    (folder / "mine.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    second = open_file(one_file(find_lesson("mine", folder)).encode(), tmp_path)
    assert (first.name, second.name) == ("mine.ipynb", "mine_2.ipynb")
    cell = find_lesson("mine_2", tmp_path).outline[0]
    assert "![Look](attachment:" in cell.source and [*cell.pictures.values()] == [
        {"image/png": "cGljdHVyZQ=="}
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('step = "predict"', "step = 'x\"); import os #'", "cells"),
        ('step = "predict"', 'code = "import os"', "Unknown key"),
        ('name = "03_insider_information"', 'name = "../up"', "name"),
        ("rounds = 3", 'components = "secrets.toml"', "components"),
        ("format = 1", "format = 2", "newer"),
        ("format = 1", "format = 1" + " " * 2_000_000, "2 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_reaches_further_is_refused(old, new, cause, tmp_path):
    text = one_file(find_lesson("insider"))
    assert old in text
    with pytest.raises(ValueError, match=cause):
        open_file(text.replace(old, new).encode(), tmp_path)
    assert not list(tmp_path.iterdir())


def test_an_opened_files_text_is_no_script(tmp_path):
    lesson = find_lesson("insider")
    cells = [Cell("text", "<script>alert(1)</script> ![x](../secret.png)"), *lesson.outline]
    notebook = open_file(one_file(replace(lesson, outline=cells, translations={})).encode(), tmp_path)
    assert read_notebook(notebook).cells[0].source == "&lt;script>alert(1)&lt;/script> [x] (../secret.png)"


PIECES = [
    *(
        "<",
        ">",
        "img src=x onerror=y",
        "script",
        "<b>",
        "<details open>",
        "!",
        "[",
        "]",
        "(",
        ")",
        "x",
        ":",
        " ",
    ),
    *(
        "javascript:y",
        "a.png",
        "https://example.org/",
        "attachment:",
        "\n",
        "\n\n",
        "`",
        "```",
        "$",
        "\\",
        "href{",
    ),
    *("&#92;", "&lt;", "&", "[x]", "![x]"),
]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("[x]\n\n[x]: javascript:y")
@example("![a [b](attachment:c)](a.png)")
@example("&#36;&#92;href{javascript:y}{x}&#36;")
def test_voila_finds_nothing_to_run_or_fetch_in_defused_text(text):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag in ("p", "b", "a", "img", "code", "pre", "div", "span", "blockquote", "br")
            for name, value in attributes:
                assert name in ("href", "src", "alt", "class", "title")
                assert name != "href" or value.startswith(("https://", "attachment:"))
                assert name != "src" or value.startswith("attachment:")

        def handle_data(self, data):
            assert "\\href" not in data

    safe = defused(text)
    assert defused(safe) == safe
    if not re.search(r"!\[[^]]*\]\(attachment:", safe):  # nbconvert refuses an attachment that is not there
        Reader().feed(markdown2html_mistune(safe))
