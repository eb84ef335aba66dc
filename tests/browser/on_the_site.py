"""The built site, with Python running in the browser. It is slow, so it runs only when named:

    PYODIDE=FOLDER pytest tests/browser/on_the_site.py

`python -m tests.site.pyodide FOLDER` makes that copy of Pyodide, and `.ci/release site` does both.
"""

import json
import os
import shutil
from pathlib import Path

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import stocklesson as sl
from stocklesson.cli.command import main
from stocklesson.common.files import NOTEBOOKS
from stocklesson.lessons.catalog import find_lesson, lessons_in
from stocklesson.lessons.draft import Draft
from stocklesson.lessons.steps import every_step, step_html
from stocklesson.lessons.work import Work
from stocklesson.lessons.writing import one_file
from stocklesson.marking.class_code import ClassCode
from stocklesson.marking.hand_in import find_hand_ins
from stocklesson.marking.inbox import Inbox
from tests.browser import helpers
from tests.browser.boards import ASKED, play_to_end
from tests.browser.helpers import PHONE, assert_accessible
from tests.lessons.folders import PROSE, QUESTION, changed_lesson, write_lesson
from tests.marking.made_up import whole_class
from tests.site.serving import served

pytestmark = pytest.mark.timeout(600)
NEED_PANDAS = {("diversification", "real")}
NO_PANDAS = "This part needs pandas"
CODE = ".jp-CodeCell .cm-content"


def publish(home, folder):
    main(["site", str(folder), "--notebooks", str(home), "--pyodide", os.environ["PYODIDE"]])


def write_code(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.stocklesson = {"needs_code": True}
    notebook.metadata.kernelspec = nbformat.read(NOTEBOOKS / "00_start_here.ipynb", 4).metadata.kernelspec
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The shipped notebooks, with a teacher's own lesson and a notebook of code."""
    home, folder = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("site")
    main(["new", "mine", "--from", "insider", "--folder", str(home)])
    write_code(home / "code.ipynb", "")
    publish(home, folder)
    with served(folder) as site:
        site.home, site.folder = home, folder
        yield site


@pytest.fixture
def new_page(browser):
    """Makes pages that share no storage. None may ask another machine for anything."""
    pages, asked = [], []

    def make(**options):
        pages.append(helpers.new_page(browser, **options))
        pages[-1].context.on("request", lambda request: asked.append(request.url))
        return pages[-1]

    yield make
    for page in pages:
        page.context.close()
    assert [url for url in asked if not url.startswith(("http://127.0.0.1:", "blob:", "data:"))] == []


def loaded(page):
    page.locator("#sl-top").wait_for()
    return page


def visit(page, link):
    page.goto(link)
    return loaded(page)


def cell_of(page, lesson, step):
    """Scrolled to, and run."""
    place = [each.source for each in lesson.cells].index(step)
    cell = page.locator(".jp-Cell").nth(place)
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".sl-widget > div").first).not_to_have_text("", timeout=helpers.PATIENCE * 1000)
    return cell


def play(page, cell):
    """A board has its own clicks. Any other activity goes on by its main button until it has none."""
    onward = cell.locator("#sl-wait, button.sl-go[data-action=move], form .sl-go, button.sl-primary")
    onward.or_(cell.locator(ASKED)).first.wait_for()
    if cell.locator(".sl-game").count() and not cell.locator("#sl-wait").count():
        play_to_end(page)
    else:
        for button in cell.locator("#sl-buy").all():
            press(cell, button)
        while onward.count():
            for slider in cell.get_by_role("slider").all()[:1]:
                slider.press("End")
            press(cell, onward.first)


def press(cell, button):
    before = cell.text_content()
    button.click()
    expect(cell).not_to_have_text(before)


def numbers_in(html):
    return [cell.text for cell in BeautifulSoup(html, "html.parser").select("figure td")]


def run(page, code):
    """In the first cell of a notebook that shows its code. Gives the output."""
    page.locator(CODE).first.fill(code)
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-OutputArea").first


def test_a_whole_game_from_the_front_page_replays_here(site, page):
    site.sent.clear()
    page.goto(site.url)
    page.get_by_role("link", name="Stockpile").first.click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page, "#sl-loading")
    loaded(page).get_by_role("button", name="Start the game").click()
    play_to_end(page)
    expect(page.locator(CODE).filter(visible=True)).to_have_count(0)
    wealths = page.locator(".sl-result").inner_text()
    page.get_by_role("button", name="Was it luck or skill?").click()
    expect(page.locator("sl-plot svg").first).to_be_visible()
    expect(page.get_by_text("Was it the deal?")).to_be_visible()
    assert [name for name, _size in site.sent if "plotly" in name or "pandas" in name] == []

    page.get_by_role("button", name="Back").click()
    page.get_by_role("button", name="Code", exact=True).click()
    game = sl.resume(page.locator("[data-copy]").get_attribute("data-copy"))
    assert game.over and all(f"{score['wealth']:,}" in wealths for score in game.scores())


@pytest.mark.parametrize("id", [*lessons_in(NOTEBOOKS).lessons, "mine"])
def test_a_lesson_from_its_class_code_to_a_hand_in_that_replays_here(site, new_page, id):
    lesson = find_lesson(id, site.home)
    code = ClassCode.make(lesson)
    page = visit(new_page(viewport=PHONE), site.link(f"{lesson.name}.ipynb"))
    assert not page.get_by_role("heading", name="Explain").count()  # even before the shut steps have run
    page.locator("#sl-join-name").fill("Mei")
    assert_accessible(page, "body")
    page.locator("#sl-join-code").fill(str(code))
    page.keyboard.press("Enter")
    expect(page.locator("#sl-in-class")).to_be_visible()
    cell_of(page, lesson, "predict").locator("#sl-lock").click()
    expect(page.locator("#sl-locked")).to_be_visible()
    play(page, cell_of(page, lesson, "play"))

    charts = {}
    for step in every_step(lesson):
        if (id, step) in NEED_PANDAS:
            continue
        cell = cell_of(page, lesson, step)
        if step in [trial.id for trial in lesson.trials]:
            expect(cell.locator("sl-plot svg").first).to_be_attached()
            charts[step] = numbers_in(cell.inner_html())
        assert not "".join(cell.locator(".sl-error").all_inner_texts()), step
    for question in lesson.questions:
        right = [answer.right for answer in question.answers].index(True)
        page.locator(f"#sl-answer-{question.id}-{right}").click()
        expect(page.locator(f"#sl-feedback-{question.id}")).to_contain_text("Right.")
    for part in ("saw", "think", "because"):
        page.locator(f"#sl-text-{part}").fill(f"I {part} 王")
    cell_of(page, lesson, "hand_in").locator("#sl-sign").click()
    expect(page.locator("#sl-hand-in-text")).to_contain_text("[Mei]")
    assert (NO_PANDAS in page.locator(".jp-Notebook").inner_text()) == (id in dict(NEED_PANDAS))
    assert page.locator(".jp-WindowedPanel-outer").evaluate("all => all.scrollWidth <= innerWidth")

    inbox = Inbox(code, lesson)
    inbox.add(find_hand_ins(page.locator("#sl-hand-in-text").input_value()))
    (student,) = inbox.students
    assert student.outcomes and not student.notes and not student.missing
    assert student.texts["because"] == "I because 王"
    work = Work.from_dict(inbox.entries[0].hand_in.work, lesson)  # A browser's NumPy counts in 32 bits.
    assert charts == {step: numbers_in(step_html(work, step)) for step in charts} and all(charts.values())


def test_work_outlives_a_reload_and_a_new_edition_is_not_hidden(page, tmp_path):
    home, folder = tmp_path / "home", tmp_path / "site"
    write_lesson(home)
    write_code(home / "code.ipynb", "print('first edition')")
    publish(home, folder)
    with served(folder) as site:
        visit(page, site.link("code.ipynb"))
        expect(run(page, "print(6 * 7)  # my own")).to_have_text("42")
        page.keyboard.press("Control+s")
        while "my own" not in json.dumps(page.context.storage_state(indexed_db=True)):
            page.wait_for_timeout(200)
        expect(visit(page, site.link("code.ipynb")).locator(CODE)).to_contain_text("my own")
        visit(page, site.link("03_insider_information.ipynb")).locator("#sl-lock").click()
        expect(page.locator("#sl-locked")).to_be_visible()

        lesson = changed_lesson(home)
        write_code(home / "code.ipynb", "print('second edition')")
        publish(home, folder)
        visit(page, site.link("03_insider_information.ipynb"))
        expect(page.locator("p", has_text=PROSE)).to_be_visible()
        cell_of(page, lesson, "predict").locator("#sl-lock").click()
        expect(page.locator("#sl-locked")).to_be_visible()
        expect(cell_of(page, lesson, "check")).to_contain_text(QUESTION)
        expect(page.get_by_role("button", name="Continue your work")).to_have_count(1)
        expect(page.locator("#sl-top").get_by_role("link")).to_have_count(1)  # A lesson leaves no copy.
        page.reload()
        loaded(page).get_by_role("button", name="Continue your work").first.click()
        expect(page.locator("#sl-locked")).to_be_visible()

        expect(visit(page, site.link("code.ipynb")).locator(CODE)).to_contain_text("second edition")
        page.locator("#sl-top").get_by_role("link", name="kept").click()
        expect(page.locator(CODE)).to_contain_text("my own")


def test_a_teachers_file_opens_as_a_lesson(site, page, tmp_path):
    sent = one_file(Draft.of("insider", tmp_path).copy("sent").lesson()).encode()
    visit(page, site.link("open_a_lesson.ipynb"))
    page.locator("#sl-lesson-file").set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": sent}
    )
    visit(page, page.get_by_role("link", name="Open the lesson").get_attribute("href"))
    page.locator("#sl-lock").click()
    expect(page.locator("#sl-locked")).to_be_visible()
    assert page.url.endswith("sent.ipynb") and not page.locator(CODE).filter(visible=True).count()


def test_the_teacher_makes_a_class_code_and_is_told_that_a_room_needs_a_server(site, page):
    visit(page, site.link("teacher/class_results.ipynb"))
    expect(page.locator("#sl-class-lesson option[value=mine]")).to_be_attached()
    page.locator("#sl-class-lesson").select_option("insider")
    page.get_by_role("button", name="Make a new class code").click()
    code = ClassCode.read(page.locator(".sl-class-code").inner_text())
    page.locator("#sl-class-tab-hand_ins").click()
    page.get_by_label("Paste any number").fill("\n".join(each.text for each in whole_class(code, 3)))
    page.get_by_role("button", name="Add them").click()
    expect(page.locator("#sl-class-status")).to_contain_text("Students who count: 3.")
    page.locator("#sl-class-tab-results").click()
    expect(page.locator("sl-plot svg").first).to_be_visible()
    page.locator("#sl-class-tab-export").click()
    with page.expect_download() as download:
        page.locator("#sl-workbook").click()
    with download.value.path().open("rb") as file:
        assert "Student 3" in {cell for row in openpyxl.load_workbook(file).active.values for cell in row}

    visit(page, site.link("teacher/guide.ipynb")).get_by_role("heading", name="A. A live room").click()
    expect(page.get_by_text("A live room needs a server, and this site has none.")).to_be_visible()


def test_code_runs_draws_and_gets_packages_when_it_imports_them_even_after_a_restart(site, page):
    visit(page, site.link("code.ipynb"))
    bars = 'import stocklesson as sl\nsl.bars("Title", "Wealth", [sl.Bar("A", 1)], "One bar.")'
    expect(run(page, bars).locator("sl-plot svg").first).to_be_visible()
    page.get_by_role("menuitem", name="Kernel").click()
    page.get_by_role("menuitem", name="Restart Kernel…").click()
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    compiled = "print(__import__('python_calamine').CalamineWorkbook.__name__, 'sl' in dir())"
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    expect(run(page, compiled)).to_have_text("CalamineWorkbook False", timeout=helpers.PATIENCE * 1000)


def test_a_chinese_lesson_and_ones_own_with_no_service_worker(site, new_page):
    page = new_page(service_workers="block")
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # as on plain HTTP
    page.goto(site.url + "zh_TW.html")
    page.locator("a[href*='03_insider']").first.click()
    expect(page.locator("#sl-loading")).to_have_attribute("lang", "zh-TW")
    expect(loaded(page).locator(".sl-widget").first).to_have_attribute("lang", "zh-TW")
    expect(visit(page, site.link("mine.ipynb")).locator("#sl-lock")).to_be_visible()


def test_pyodide_may_come_from_another_origin_and_a_page_says_when_it_cannot(site, new_page, tmp_path):
    folder = shutil.copytree(site.folder, tmp_path / "site", ignore=shutil.ignore_patterns("pyodide"))
    with served(folder) as bare:
        page = new_page()
        page.goto(bare.link("no_such.ipynb"))
        expect(page.get_by_text("This site has no such page.")).to_be_visible()
        page.goto(bare.link("mine.ipynb"))
        expect(page.get_by_text("Python could not be downloaded.")).to_be_visible()

        config = Path(folder, "jupyter-lite.json")
        elsewhere = json.dumps(f"{site.url}static/pyodide/pyodide.mjs")
        config.write_text(
            config.read_text("utf-8").replace('"./static/pyodide/pyodide.mjs"', elsewhere), "utf-8"
        )
        expect(visit(new_page(), bare.link("mine.ipynb")).locator("#sl-lock")).to_be_visible()
