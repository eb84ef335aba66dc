"""From a class code on the projector to marks in a gradebook's file."""

import csv

import openpyxl
from playwright.sync_api import expect

from stocklesson.marking.class_code import ClassCode
from tests.browser.boards import play_to_end
from tests.browser.helpers import PHONE, assert_accessible, restart_kernel, run_all, set_theme
from tests.marking.made_up import canvas_roster, whole_class

STEPS = [f'sl.lesson("insider", "{step}")' for step in ("start", "predict", "play", "reflect", "hand_in")]


def downloaded(page, link):
    with page.expect_download() as download:
        page.locator(link).click()
    return download.value.path()


def do_the_lesson(jupyter, page, code):
    jupyter.voila(page, jupyter.write("import stocklesson as sl", *STEPS))
    page.locator("#sl-join-name").fill("Studnet 6")
    page.locator("#sl-join-code").fill(code.lower())
    page.keyboard.press("Enter")
    expect(page.locator("#sl-in-class")).to_contain_text("Your group")
    page.locator("#sl-lock").click()
    play_to_end(page)
    page.locator("#sl-text-saw").fill("=1+1 <i>王</i>")
    page.locator("#sl-sign").click()
    expect(page.locator("#sl-hand-in-status")).to_contain_text("Still to do: Questions, Writing.")
    expect(page.locator("#sl-hand-in-text")).to_be_visible()
    assert_accessible(page, ".sl-hand-in")
    text = page.locator("#sl-hand-in-text").input_value()
    assert downloaded(page, ".sl-hand-in a[download]").read_text(encoding="utf-8") == text
    return text


def test_hand_in_paste_mark_and_export(jupyter, page, new_page):
    jupyter.open(page, "teacher/class_results.ipynb")
    page.locator("#sl-class-lesson").select_option("insider split")
    page.get_by_role("button", name="Make a new class code").click()
    code = page.locator(".sl-class-code").inner_text()
    assert_accessible(page)
    mine = do_the_lesson(jupyter, new_page(viewport=PHONE), code)

    *whole, cut = [each.text for each in whole_class(ClassCode.read(code), 5)]
    page.locator("#sl-class-tab-hand_ins").click()
    page.get_by_label("Paste any number").fill("\nThanks!\n".join([*whole, cut[:200], mine, mine]))
    page.get_by_role("button", name="Add them").click()
    expect(page.locator("#sl-class-status")).to_contain_text("Students who count: 5.")
    expect(page.locator("#sl-left-out")).to_contain_text("Student 5 Damaged")
    assert_accessible(page)

    page.locator("#sl-class-tab-results").click()
    expect(page.locator("sl-plot svg").first).to_be_visible()
    assert "Studnet" not in page.locator(".sl-class").inner_html()
    page.get_by_label("Show names").check()
    expect(page.locator("sl-plot").last).to_contain_text("Studnet 6")
    assert_accessible(page)

    page.locator("#sl-class-tab-mark").click()
    page.locator("#sl-roster").set_input_files({"name": "b.csv", "mimeType": "text/csv", "buffer": b"1,2"})
    expect(page.locator(".sl-echo[data-text^='b.csv: No students']")).to_be_in_viewport()
    page.locator("#sl-roster").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": canvas_roster(6)}
    )
    expect(page.locator("#sl-absent")).not_to_contain_text("5, Student")
    expect(page.locator("#sl-uncounted")).to_contain_text("Student 5")
    card = page.get_by_role("group", name="Studnet 6")
    expect(card).to_contain_text("=1+1 <i>王</i>")
    two = card.get_by_role("button", name="2")
    two.press("Enter")
    expect(two).to_have_attribute("aria-pressed", "true")
    expect(two).to_be_focused()
    card.get_by_label("Comment").press_sequentially("Say why.")
    page.wait_for_function("Object.values(localStorage).join().includes('Say why.')")
    set_theme(page, "dark")
    assert_accessible(page)
    set_theme(page, "light")

    restart_kernel(page)
    run_all(page)
    page.get_by_role("button", name="Continue with your classes").click()
    page.locator("#sl-class-tab-export").click()
    assert_accessible(page)
    page.locator("#sl-unmatched").get_by_role("button", name="6, Student").click()
    expect(page.locator("#sl-unmatched")).to_have_count(0)
    rows = list(csv.reader(downloaded(page, "#sl-gradebook").read_text(encoding="utf-8-sig").splitlines()))
    assert [row[5:] for row in rows[2:-1]] == [*[["4", ""]] * 4, ["", ""]]
    assert rows[-1] == ["6, Student", "906", "00006", "s6@example.org", "Period 2", "2", "2"]
    with downloaded(page, "#sl-workbook").open("rb") as file:
        cells = {cell for row in openpyxl.load_workbook(file).active.values for cell in row}
    assert {"Say why.", "=1+1 <i>王</i>", "00006"} <= cells

    page.locator("#sl-class-tab-term").click()
    expect(page.locator("#sl-term")).to_contain_text("6, Student")
    assert_accessible(page)
