import re

from playwright.sync_api import expect

import stocklesson as sl
from tests.browser.boards import (
    ASKED,
    assert_fits,
    assert_fits_small_screens,
    click_move,
    play_to_end,
    with_keyboard,
)
from tests.browser.helpers import PHONE, Jupyter, assert_accessible, restart_kernel, run_all, set_theme

STOCKPILE, HAB_GUT = "01_play_stockpile.ipynb", "02_play_hab_and_gut.ipynb"


def button(page, name):
    return page.locator(".sl").get_by_role("button", name=name, exact=True)


def code_on(page):
    button(page, "Code").click()
    code = page.locator(".sl-aside code").inner_text()
    button(page, "Close").click()
    return code


def test_stockpile_is_played_to_the_end_by_clicking(jupyter, page):
    jupyter.open(page, STOCKPILE)
    page.get_by_text("More options").click()
    page.get_by_label("Seed").fill("3")
    assert_accessible(page)
    button(page, "Start the game").click()
    board = page.locator(".sl-game")
    expect(board.locator("sl-plot .scatterlayer .trace")).to_have_count(7)  # six lines, and their ends
    expect(board.locator("sl-plot .scatterlayer .point")).to_have_count(6)
    expect(board).to_be_in_viewport(ratio=0.99)

    click_move(page)
    expect(board.get_by_role("status")).to_contain_text("Your turn. Bid for a pile")
    assert_accessible(page)
    bid = board.locator("[name=move]").first
    bid.dblclick(delay=200)  # Slow enough for the board to repaint in between.
    assert sl.resume(code_on(page)).moves_made(0) == 2

    while click_move(page):
        expect(board).to_be_in_viewport(ratio=0.99)
    wealth = max(score["wealth"] for score in sl.resume(code_on(page)).scores())
    expect(board.locator(".sl-won .sl-total").first).to_have_text(str(wealth))

    board.locator(".scatterlayer .trace").nth(7).locator(".point").last.hover(force=True)
    expect(board.locator(".hoverlayer")).to_contain_text("I bought")

    set_theme(page, "dark")
    assert_accessible(page)
    button(page, "Replay").click()
    page.get_by_label("Moves played").fill("4")
    expect(board.locator(".sl-playing-card")).to_have_count(12)
    assert_accessible(page)
    button(page, "Play on from here").click()
    expect(board).to_have_attribute("data-decision", "bid")
    assert_fits_small_screens(page, ".sl-game")


def test_hab_and_gut_is_played_to_the_end_with_the_keyboard_alone(jupyter, page):
    jupyter.open(page, HAB_GUT)
    button(page, "Start the game").press("Enter")
    board = page.locator(ASKED)
    more = board.get_by_role("button", name="One Salt more")
    board.wait_for()
    for _ in range(4):
        with_keyboard(more)
    expect(more).to_be_disabled()
    expect(board.get_by_role("button", name="One Wheat less")).to_be_disabled()
    assert_accessible(page)
    with_keyboard(button(page, "Buy for 120"))
    expect(board).to_have_attribute("data-decision", "give")

    with_keyboard(board.locator(".sl-rules summary"))
    expect(board.get_by_text("How to play Hab & Gut")).to_be_visible()
    page.keyboard.press("Escape")
    expect(board.get_by_text("How to play Hab & Gut")).to_be_hidden()
    play_to_end(page, press=with_keyboard)
    set_theme(page, "dark")
    button(page, "Rematch").press("Enter")
    expect(board.locator(".sl-stepper input").first).to_have_value("0")
    assert_accessible(page)
    assert_fits_small_screens(page, ".sl-game")


def test_two_people_use_their_powers_on_a_phone_sized_screen_with_the_keyboard_alone(jupyter, new_page):
    rules = {"rounds": 1, "investors": [["mark", "stuart"], ["martha", "cramer"]]}
    cell = f"import stocklesson as sl; sl.play('stockpile', seed=1, seats=['', ''], **{rules})"
    page = jupyter.voila(new_page(viewport=PHONE), jupyter.write(cell))
    board, checked = page.locator(".sl-game"), set()
    status = board.get_by_role("status")
    board.get_by_role("button", name="show my board").focus()

    def play_through():
        while True:
            page.locator(f"{ASKED}, .sl-curtain, .sl-result, [data-action=cover]").wait_for()
            if button(page, "Hide my board").count():
                expect(board.locator(".sl-prompt:focus")).to_contain_text(re.compile("and saw|You won pile"))
                checked.add("cover")
                with_keyboard(button(page, "Hide my board"))
                board.locator(".sl-curtain").wait_for()
            if board.locator(".sl-result").count():
                return
            screen = board.get_attribute("data-decision") or "curtain"
            if screen == "curtain":
                expect(page.locator(".sl-market, .sl-log, sl-plot")).to_have_count(0)
                expect(status).to_contain_text("Pass the screen to")
            else:
                expect(status).to_contain_text("Your turn.")
                expect(board.locator(".sl-prompt:focus")).to_be_in_viewport()
            first = screen not in checked
            if first:
                checked.add(screen)
                assert_fits(page, ".sl-game")
            if screen == "curtain":
                page.keyboard.press("Enter")
                page.locator(ASKED).wait_for()
                continue
            if screen == "place" and first:
                with_keyboard(board.get_by_label("Both face down"))
            if screen == "shift":
                with_keyboard(board.locator(".sl-pick").first)
                expect(button(page, "Move it to pile A")).to_be_hidden()
            click_move(page, with_keyboard)

    play_through()
    expect(board.locator(".sl-log")).to_contain_text("from pile A to pile D")
    expect(status).to_contain_text("won!")

    rules["investors"] = [["warren", "deborah"], ["bill", "graham"]]
    with_keyboard(button(page, "New game"))
    with_keyboard(board.get_by_text("I have a game code"))
    page.keyboard.press("Tab")
    page.keyboard.insert_text(sl.new_game("stockpile", seed=1, seats=["", "random"], **rules).code)
    with_keyboard(button(page, "Open this game"))
    play_through()
    expect(status).to_contain_text("You made American Automotive pay a dividend.")
    assert "cover" in checked
    assert checked >= {"curtain", "place", "shift", "inspect", "peek", "bid", "nudge", "sell", "declare"}


def test_a_game_outlives_its_kernel_and_then_its_server(jupyter, page):
    with Jupyter() as doomed:
        doomed.open(page, STOCKPILE)
        page.get_by_text("More options").click()
        page.get_by_label("Rounds").fill("2")
        button(page, "Start the game").click()
        click_move(page)
        code = code_on(page)
        restart_kernel(page)
        run_all(page)
        button(page, "Continue your game").click()
        assert code_on(page) == code

        click_move(page)
        before = sl.resume(code_on(page))
        doomed.kill()
        with page.expect_download() as download:
            page.locator(".sl-work-toast").get_by_role("button", name="Save my work").click()

    page.on("dialog", lambda dialog: dialog.accept())
    jupyter.open(page, STOCKPILE)
    page.get_by_text("Load or forget").click()
    page.get_by_label("Choose the file").set_input_files(download.value.path())
    play_to_end(page)
    after = sl.resume(code_on(page))
    assert after.over and after.after(len(before.history)).code == before.code
