"""Chromium, with what older phones lack taken away. tools/browsers/ checks the rest against browser data."""

import pytest
from playwright.sync_api import expect

from stocklesson.web.old_browsers import page_styles
from stocklesson.web.templating import environment
from tests.browser.helpers import PHONE, assert_accessible
from tests.browser.test_phone_boards import screens

PAGE = """{% extends "web/templates/page.html" %}
{% block body %}<main></main><script>
  const sent = [];
  stocklesson.panel(document.querySelector("main"), (message) => sent.push(message))({{ html | tojson }});
</script>{% endblock %}"""
AS_SAFARI_15 = """() => {
    delete SubmitEvent.prototype.submitter;
    delete HTMLFormElement.prototype.requestSubmit;
    FormData = class extends FormData { constructor(form) { super(form) } };
    const run = document.execCommand.bind(document);
    document.execCommand = (command) => String(getSelection()) !== "" && run(command);
}"""
COPY = (
    '<button data-copy="a\n  股票" data-copied="Yes" data-not-copied="No">Copy</button><textarea></textarea>'
)


@pytest.fixture
def show(new_page):
    def show(html):
        page = new_page(viewport=PHONE)
        page.set_content(environment.from_string(PAGE).render(html=html))
        page.evaluate(AS_SAFARI_15)
        return page

    return show


def test_a_move_in_two_clicks_names_the_button_that_sent_it(show):
    page = show(screens("stockpile_acting_investors")["place"])
    expect(page.locator(".sl-second").last).to_be_hidden()
    page.locator(".sl-pick").nth(1).click()
    page.locator(".sl-second").nth(2).click()
    [message] = page.evaluate("sent")
    assert (message["action"], message["up"], message["pile"]) == ("move", "1", "2")


def test_enter_sends_the_first_button_and_typing_sends_none(show):
    page = show("""<form class="sl-lesson" data-action="write"><input name="a" required>
        <textarea name="b"></textarea><button name="c" value="1" data-d="2">Send</button></form>""")
    page.get_by_role("button").click()  # The empty field stops this one.
    page.locator("textarea").fill("x")
    page.wait_for_function("sent.length")
    page.locator("input").fill("y")
    page.locator("input").press("Enter")
    sent = page.evaluate("sent")
    assert sent[0] == {"action": "write", "a": "", "b": "x"}
    assert sent[-1] == {"action": "write", "a": "y", "b": "x", "c": "1", "d": "2"}


def test_copying_needs_nothing_selected(show):
    page = show(COPY)
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("Yes")
    expect(page.get_by_role("button")).to_be_focused()
    page.locator("textarea").press("ControlOrMeta+v")
    expect(page.locator("textarea")).to_have_value("a\n  股票")


def test_a_copy_that_fails_says_so(show):
    page = show(COPY)
    page.evaluate("document.execCommand = () => false")
    page.get_by_role("button").click()
    expect(page.get_by_role("button")).to_have_text("No")


@pytest.mark.parametrize("unknown", ["aspect-ratio", "plus-lighter"])
def test_only_an_older_browser_is_told_so_and_with_no_script(new_page, unknown):
    page, html = new_page(java_script_enabled=False), environment.from_string(PAGE).render(html="")
    page.set_content(html)
    expect(page.get_by_text("This browser is too old")).to_be_hidden()
    page.set_content(html.replace(unknown, "unheard-of"))
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_the_notice_can_be_read_in_a_dark_browser(new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.set_content(environment.from_string(PAGE).render(html="").replace("plus-lighter", "unheard-of"))
    expect(page.locator("#sl-too-old")).to_be_visible()
    assert_accessible(page, "#sl-too-old")


def test_a_page_asks_for_the_windows_width():
    css = "a { container: board / inline-size; } @container board (max-width: 100px) {}"
    assert page_styles(css) == "a {  } @media (max-width: 124px) {}"
