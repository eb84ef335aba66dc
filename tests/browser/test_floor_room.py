"""A class on the trading floor, from phones and a projector, with everything that interrupts one."""

import re

from playwright.sync_api import expect

from tests.browser.boards import assert_fits
from tests.browser.helpers import assert_accessible, set_theme
from tests.room.clients import Host

SMALL_PHONE = {"width": 360, "height": 640}


def join(phone, name):
    phone.get_by_label("Nickname").fill(name)
    phone.get_by_role("button", name="Join").click()
    return phone


def go_on(teacher, words):
    teacher.locator("#room-next", has_text=words).click()


def buttons_of(phone):
    """Where the two large buttons are on the page."""
    return phone.locator(".sl-large").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().bottom + scrollY)"
    )


def shares_of(phone):
    return phone.locator(".sl-holding b").first


def test_a_lesson_on_the_floor_goes_on_through_everything(tmp_path, page, new_page):
    def phone(name):
        opened = new_page(viewport=SMALL_PHONE)
        opened.goto(link)
        return join(opened, name)

    def guess(phone):
        phone.get_by_role("button", name="Lock in my guess").click()

    with Host(tmp_path) as host:
        page.goto(host.teacher_link)
        page.locator("#room-open-rumours").click()
        link = page.locator("#room-link").get_attribute("href")
        page.get_by_label("Bell after").select_option("0")
        mei, jo = phone("美玲"), phone("<i>Jo</i>")
        expect(page.locator(".sl-names li")).to_have_count(2)
        go_on(page, "Start")
        guess(mei)
        guess(jo)
        go_on(page, "Play")
        assert_accessible(page, ".sl-projector")
        page.locator("#room-next", has_text="Open the market").dblclick()
        expect(mei.locator("#sl-buy")).to_contain_text("Buy at")
        places = buttons_of(mei)
        assert len(places) == 2 and max(places) <= SMALL_PHONE["height"]

        # By keyboard. No bot pays the highest price, so the offer stands.
        top = mei.locator("#sl-own-number").get_attribute("placeholder").split("–")[1]
        mei.locator("#sl-own-price summary").press("Enter")
        mei.get_by_label("Price", exact=True).fill("0")
        mei.locator("#sl-own-offer").press("Enter")
        expect(mei.locator(".sl-said")).to_contain_text(f"from 1 to {top}")
        assert buttons_of(mei) == places
        mei.get_by_label("Price", exact=True).fill(top)
        mei.locator("#sl-own-offer").press("Enter")
        expect(mei.locator("#sl-withdraw-offer")).to_contain_text(top)
        expect(mei.locator("#sl-own-offer")).to_be_focused()
        expect(mei.locator(".sl-said")).not_to_contain_text(f"from 1 to {top}")
        jo.get_by_role("button", name="Good news").click()
        expect(page.get_by_role("log")).to_contain_text("Good news")
        assert_fits(mei, "main")
        assert_accessible(page, "main")

        page.locator("#room-pause").click()
        expect(mei.locator("#room-status")).to_contain_text("Paused")
        assert buttons_of(mei) == places
        page.locator("#room-pause").click()
        mei.reload()
        expect(mei.locator("#sl-withdraw-offer")).to_contain_text(top)

    expect(mei.locator("#room-offline")).to_be_visible()
    assert buttons_of(mei) == places
    mei.locator("#sl-withdraw-offer").dispatch_event("click")  # It must not be sent later.
    with Host(tmp_path, host.port) as host:
        page.goto(f"{host.teacher_link}&room={link[-5:]}")
        expect(mei.locator("#room-offline")).to_be_hidden()
        expect(jo.locator("#room-offline")).to_be_hidden()
        jo.on("dialog", lambda dialog: dialog.accept())
        jo.get_by_text("Options").click()
        jo.locator("#room-lend").click()
        guess(kim := join(jo, "Kim"))
        expect(shares_of(kim)).to_have_text("3")
        expect(kim.get_by_role("button", name="Good news")).to_be_enabled()
        expect(mei.locator("#sl-withdraw-offer")).to_contain_text(top)

        while (words := page.locator("#room-next").inner_text()) != "Hear the verdict":
            go_on(page, words)
            expect(page.locator("#room-next")).not_to_have_text(words)
        mei.locator(".sl-inquiry input").first.press("Space")
        expect(page.locator("#room-voted")).to_have_text("1 of 3 have voted")
        set_theme(page, "dark")
        assert_accessible(page, "main")
        assert_fits(mei, "main")
        go_on(page, "Hear the verdict")
        expect(mei.get_by_text(re.compile("You were .*, an (in|out)sider"))).to_be_visible()
        assert_fits(mei, "main")
        expect(page.locator(".sl-findings")).not_to_contain_text(re.compile("美玲|Jo"))
        page.get_by_label("Show names").check()
        expect(page.locator(".sl-findings")).to_contain_text(re.compile("美玲|<i>Jo</i>"))
        assert_accessible(page, "main")
        with page.expect_download() as download:
            page.locator("#room-sheets").click()
        assert download.value.path().read_bytes().startswith(b"PK")

        go_on(page, "results")
        page.locator("sl-plot svg").first.wait_for()
        page.locator("#room-jump").select_option("check")
        expect(kim.locator("#room-step")).to_have_text("Check")
