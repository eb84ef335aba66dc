"""From an idea in the lab to a class's phones, and to a student's laptop as one file."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, Jupyter, assert_accessible


def test_a_what_if_becomes_a_lesson_that_a_phone_plays(new_page):
    with Jupyter() as jupyter:
        page = jupyter.voila(new_page(), "07_what_if_lab.ipynb")
        page.get_by_role("button", name="Does a lie pay?").click()
        expect(page.locator(".sl-lab-story")).to_contain_text("talks it up")
        expect(page.locator(".sl-lab-results")).to_have_attribute("data-state", "done")
        page.get_by_role("button", name="Make this a lesson").click()
        expect(page.locator("#sl-editor-effect")).to_contain_text("With the change")
        assert_accessible(page, ".sl-editor")
        page.locator("#sl-editor-tab-guess").click()
        page.get_by_label("The question").fill("Will <i>lying</i> pay?")
        page.locator("#sl-editor-save").click()
        with page.expect_popup() as popup:
            page.get_by_role("link", name="Open a live room").click()
        teacher, phone = popup.value, new_page(viewport=PHONE)
        teacher.get_by_role("button", name="Does a lie pay?").click()
        phone.goto(teacher.locator("#room-link").get_attribute("href"))
        phone.get_by_label("Nickname").fill("Mei")
        phone.get_by_role("button", name="Join").click()
        expect(teacher.get_by_text("1 student is in")).to_be_visible()
        teacher.get_by_role("button", name="Start").click()
        expect(phone.get_by_text("Will <i>lying</i> pay?")).to_be_visible()
        phone.get_by_role("button", name="Lock in my guess").click()
        teacher.get_by_role("button", name="Next: Play").click()
        expect(phone.locator(".sl-game")).to_be_visible()


def test_a_changed_copy_reaches_a_student_and_outlives_their_server(new_page):
    with Jupyter() as jupyter:
        page = jupyter.voila(new_page(), "teacher/guide.ipynb")
        page.locator("#sl-copy-insider").click()
        page.get_by_role("spinbutton", name="Rounds").fill("6")
        expect(page.locator("#sl-editor-stale")).to_contain_text("Rounds: 3 → 6")
        for tab in ("guess", "questions", "text", "preview"):
            page.locator(f"#sl-editor-tab-{tab}").click()
            expect(page.locator(f"#sl-editor-tab-{tab}")).to_have_attribute("aria-pressed", "true")
            assert_accessible(page, ".sl-editor")
        expect(page.get_by_role("heading", name="4. Explain")).to_be_hidden()
        page.get_by_role("button", name="Lock in my guess").click()
        expect(page.locator(".sl-game")).to_contain_text("of 6")
        page.locator("#sl-editor-save").click()
        with page.expect_download() as download:
            page.locator("#sl-editor-file").click()
        file = download.value.path()
        assert_accessible(page, ".sl-editor")

    with Jupyter() as jupyter:
        page = jupyter.voila(new_page(), "open_a_lesson.ipynb")
        page.locator("#sl-lesson-file").set_input_files(file)
        page.goto(jupyter.url + page.get_by_role("link", name="Open the lesson").get_attribute("href"))
        page.get_by_role("button", name="Lock in my guess").click()
        expect(page.locator(".sl-game")).to_contain_text("of 6")
        with page.expect_download() as download:
            page.get_by_role("button", name="Save my work").first.click()
        work = download.value.path()

    with Jupyter() as jupyter:
        page = jupyter.voila(new_page(), "00_start_here.ipynb")
        page.get_by_text("Load or forget saved work").click()
        page.get_by_label("Choose the file that you saved").set_input_files(work)
        page.goto(jupyter.url + page.get_by_role("link", name="Open the lesson").get_attribute("href"))
        page.get_by_role("button", name="Continue your work").first.click()
        expect(page.locator("#sl-locked")).to_contain_text("Locked in: 50")
