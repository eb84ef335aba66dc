"""The offline lessons from file://, the worksheets on paper, and the buttons that give a teacher both."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from stocklesson.lessons.catalog import find_lesson
from stocklesson.lessons.steps import ANY_GUESS
from stocklesson.lessons.teaching import SEED, worksheet
from stocklesson.offline.export import FILES_EACH
from tests.browser import helpers
from tests.browser.helpers import PHONE, assert_accessible, set_theme
from tests.lessons.students import EVERY_LESSON

each_lesson = pytest.mark.parametrize("lesson", [find_lesson(id) for id in EVERY_LESSON], ids=EVERY_LESSON)


@pytest.fixture(scope="module")
def exported(browser, _server, tmp_path_factory):
    """The files as a teacher gets them: with one click in the guide."""
    folder = tmp_path_factory.mktemp("offline")
    page = _server.voila(helpers.new_page(browser), "teacher/guide.ipynb")
    expect(page.get_by_role("link", name="Open a live room")).to_be_visible()
    page.wait_for_function(
        "() => document.images.length > 5 && [...document.images].every(i => i.naturalWidth)"
    )
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the offline lessons").click()
    with ZipFile(download.value.path()) as archive:
        assert len(archive.namelist()) == FILES_EACH * len(EVERY_LESSON)
        assert b"Rajaratnam" in archive.read("03_insider_information.html")
        archive.extractall(folder)
    page.context.close()
    _server.close_notebooks()
    return folder


@pytest.fixture
def open_file(new_page, exported):
    """Opens one file with every other request blocked. Trying one fails the test."""
    blocked = []

    def open(name, **options):
        page, address = new_page(offline=True, **options), (exported / name).as_uri()
        page.route(
            lambda url: url != address, lambda route: (blocked.append(route.request.url), route.abort())
        )
        page.goto(address)
        return page

    yield open
    assert blocked == []


def lock_in(page, guess):
    page.locator("#sl-guess").fill(str(guess))
    page.locator("#sl-lock").press("Enter")
    expect(page.locator("#sl-locked")).to_be_focused()


@each_lesson
def test_a_lesson_is_taught_from_one_file(open_file, lesson):
    page = open_file(f"{lesson.name}.html")
    expect(page.get_by_role("heading", level=1)).to_have_text(lesson.title)
    steps = page.locator("[data-part]:not([data-part=real-prices])")
    expect(steps.locator("sl-plot, textarea, fieldset, .sl-recorded")).to_have_count(0)
    expect(page.locator("[data-part=real-prices]")).to_be_hidden()
    expect(page.get_by_role("heading", name="4. Explain")).to_be_hidden()
    lock_in(page, 53)
    expect(page.get_by_role("heading", name="4. Explain")).to_be_visible()

    tested = page.locator(f"[data-part={lesson.prediction.trial}]")
    axis = lesson.trial(lesson.prediction.trial).run(SEED).guess_axis
    label = {"x": ".annotation", "y": ".legendtext"}[axis]  # Both lie outside the data.
    expect(tested.locator(label, has_text="Your guess: 53")).to_be_visible()
    expect(tested).to_contain_text(f"The experiment says {lesson.prediction.worded(lesson.truth(SEED))}.")
    line = json.loads(tested.locator("sl-plot").first.get_attribute("figure"))["layout"]["shapes"][-1]
    assert line[axis + "0"] == 53

    game = page.locator("#sl-play-recorded")
    opening = game.text_content()
    page.locator("#sl-play-recording-next").press("Enter")
    expect(page.locator("#sl-play-recording-place")).to_contain_text("2 /")
    expect(page.locator("#sl-play-recording-next")).to_be_focused()
    assert game.text_content() != opening
    expect(game.locator("button:enabled")).to_have_count(0)

    waiting = page.get_by_text("Finish your game above")
    expect(waiting).to_have_count(sum(trial.after_game for trial in lesson.trials))
    while not page.locator("#sl-play-recording-next").get_attribute("aria-disabled"):
        page.keyboard.press("Enter")
    expect(waiting).to_have_count(0)
    expect(page.locator("figcaption", has_text="You ended with")).to_have_count(0)

    for trial in lesson.trials:
        part, last = page.locator(f"[data-part={trial.id}]"), trial.every_setting[-1]
        for slider in part.get_by_role("slider").all():
            slider.press("Home")
            slider.press("End")
        expect(part).to_contain_text(trial.run(SEED, last).chart.sentence)
        expect(part.locator("sl-plot svg").first).to_be_visible()

    question = lesson.questions[0]
    for answer in sorted(question.answers, key=lambda answer: answer.right):
        page.get_by_role("button", name=answer.text).click()
        expect(page.locator(f"#sl-feedback-{question.id}")).to_contain_text(answer.feedback)

    assert str(ANY_GUESS) not in page.locator("main").inner_html().replace(",", "")
    assert_accessible(page)


def test_work_survives_a_reload_on_a_dark_phone_until_start_again(open_file):
    page = open_file("05_diversification.html", viewport=PHONE)
    set_theme(page, "dark")
    lock_in(page, 0)
    page.locator("#sl-answer-floor-1").click()
    page.locator("#sl-text-saw").fill("<b>luck</b>")
    assert "luck</b>" in page.evaluate("JSON.stringify(localStorage)")
    expect(page.locator("form:has(#sl-text-saw) .sl-saved")).to_have_text("Saved in this browser.")
    page.reload()
    expect(page.locator("#sl-locked")).to_contain_text("Locked in: 0 ")
    expect(page.locator("#sl-text-saw")).to_have_value("<b>luck</b>")
    expect(page.locator("#sl-answer-floor-1")).to_have_attribute("aria-disabled", "true")
    held = page.locator("[data-part=real-prices]")
    alone = held.get_by_role("status").inner_text()
    held.get_by_role("checkbox").last.check()
    expect(held.get_by_role("status")).not_to_have_text(alone)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#sl-lock")).to_be_visible()


def test_an_offline_plan_has_its_results_and_leads_to_its_lesson(open_file, exported):
    page = open_file("teacher/03_insider_information_plan.html")
    expect(page.locator("main")).to_contain_text(
        find_lesson("insider").trial("who_pays").run(SEED).chart.sentence
    )
    assert_accessible(page)
    page.set_viewport_size(PHONE)
    set_theme(page, "dark")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    address = page.get_by_role("link", name="the lesson").evaluate("link => link.href")
    assert address == (exported / "03_insider_information.html").as_uri()


@each_lesson
def test_a_worksheet_is_one_page(open_file, lesson):
    page = open_file(f"teacher/{lesson.name}_worksheet.html")
    expect(page.locator("main")).to_contain_text(lesson.prediction.question)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_plan_prints_its_worksheet_alone_with_one_click(jupyter, page):
    jupyter.open(page, "teacher/05_diversification_plan.ipynb")
    page.evaluate("""() => document.addEventListener("load", ({ target }) => {
        if (target.id === "sl-printed") target.contentWindow.print = () => (window.printed = target.srcdoc);
    }, true)""")
    expect(page.get_by_role("link", name="Open a live room")).to_have_css("color", "rgb(255, 255, 255)")
    page.get_by_role("button", name="Print the worksheet").click()
    assert page.wait_for_function("() => window.printed").json_value() == worksheet(
        find_lesson("diversification")
    )
    assert_accessible(page)
