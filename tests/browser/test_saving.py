from playwright.sync_api import expect

from stocklesson.widgets.class_results import MOST_KEPT
from stocklesson.widgets.saved_text import read_work
from tests.browser.helpers import Jupyter, assert_accessible, restart_kernel, run_all, wait_for_kernel

NOTES = """
from markupsafe import Markup
from stocklesson.widgets.panel import Panel
from stocklesson.widgets.saving import SavedValue, SaveBar

def show(text):
    form = "<form data-action=note><label>Note <input name=text></label></form>"
    panel.show(Markup(form + "<p id=note>{}</p>").format(text))

def note(message):
    record.save(message["text"])
    show(message["text"])

panel, record = Panel(note=note), SavedValue("note", show)
show("nothing")
display(SaveBar(), panel)
"""


def write_note(page, text):
    page.get_by_label("Note", exact=True).fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#note")).to_have_text(text)


def test_work_outlives_reload_and_restart_and_is_never_overwritten(jupyter, page):
    notebook = jupyter.write(NOTES)
    jupyter.open(page, notebook)
    note, resume = page.locator("#note"), page.get_by_role("button", name="Continue your work")
    write_note(page, "first student")

    restart_kernel(page)
    page.get_by_label("Note", exact=True).press("Enter")
    expect(page.locator(".sl-error").last).to_contain_text("This page has stopped")
    run_all(page)
    expect(resume).to_be_visible()
    expect(note).to_have_text("nothing")
    assert_accessible(page)
    write_note(page, "second student")  # who ignores the offer
    resume.click()
    expect(note).to_have_text("first student")
    expect(resume).to_have_count(1)  # the second student's work, kept

    page.reload()
    wait_for_kernel(page)
    run_all(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Forget it").click()
    expect(resume).to_have_count(0)

    jupyter.voila(page, notebook)
    resume.click()
    expect(note).to_have_text("first student")
    expect(resume).to_have_count(0)
    page.get_by_text("Load or forget").click()
    page.get_by_role("button", name="Forget all").click()
    assert "student" not in page.evaluate("JSON.stringify(localStorage)")


def test_work_is_saved_from_a_dead_server_and_loaded_on_another(jupyter, page):
    page.context.grant_permissions(["clipboard-read"])
    with Jupyter() as doomed:
        doomed.open(page, doomed.write(NOTES))
        write_note(page, "股票 will rise")
        doomed.kill()
        warning = page.get_by_role("alert").filter(has_text="The connection is lost")
        with page.expect_download() as download:
            warning.get_by_role("button", name="Save my work").click()
        text = download.value.path().read_text(encoding="utf-8")
        assert page.evaluate("navigator.clipboard.readText()") == text

    page.on("dialog", lambda dialog: dialog.accept())
    jupyter.open(page, jupyter.write(NOTES))
    page.get_by_text("Load or forget").click()
    chooser, error = page.get_by_label("Choose the file"), page.locator(".sl-error").first
    chooser.set_input_files({"name": "film.txt", "mimeType": "text/plain", "buffer": bytes(11_000_000)})
    expect(error).to_contain_text("too large")
    page.get_by_label("Or paste").fill(text[:-20])
    page.get_by_role("button", name="Load my work").click()
    expect(error).to_contain_text("cut off")
    chooser.set_input_files(download.value.path())
    expect(page.locator("#note")).to_have_text("股票 will rise")
    expect(page.get_by_text("Your work is loaded.")).to_be_in_viewport()


def test_work_that_nearly_fills_the_browser_is_continued_and_saved_in_files_that_load(jupyter, page):
    large = 'record = SavedValue("large", lambda text: show(len(text)))'
    notebook = jupyter.write(NOTES, large, f'record.save("x" * {MOST_KEPT})')
    jupyter.open(page, notebook)
    page.wait_for_function(f"JSON.stringify(localStorage).length > {MOST_KEPT}")
    (first,) = page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('stocklesson:'))")

    jupyter.write(NOTES, large)
    jupyter.voila(page, notebook)
    page.get_by_role("button", name="Continue your work").click()
    expect(page.locator("#note")).to_have_text(str(MOST_KEPT))
    page.wait_for_function("key => !(key in localStorage)", arg=first)
    assert page.evaluate("JSON.stringify(localStorage).length") > MOST_KEPT
    expect(page.get_by_text("cannot keep your work")).to_have_count(0)

    jupyter.write(NOTES, large, f'record.save("y" * {MOST_KEPT})')  # Both do not fit.
    jupyter.voila(page, notebook)
    files = []
    page.on("download", lambda file: files.append(file))
    warning = page.get_by_role("alert").filter(has_text="cannot keep your work")
    with page.expect_download(lambda _file: len(files) == 2):
        warning.get_by_role("button", name="Save my work").click()
    sittings = [sitting for file in files for sitting in read_work(file.path().read_text(encoding="utf-8"))]
    assert sorted(each["records"]["large"][0] for each in sittings) == ["x", "y"]
