"""The live room from phones, through Jupyter as Binder or JupyterHub would set it up."""

import json
import time
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from stocklesson.room.server.listening import USUAL_PORT
from tests.browser.boards import ASKED, ZOOMED, assert_fits, click_move, play_to_end
from tests.browser.helpers import PHONE, Jupyter, set_theme
from tests.room.clients import Host

BASE = "/user/a.teacher"
ANDROID = "Mozilla/5.0 (Linux; Android 14) Mobile"
# Binder's ten minutes are 8 seconds, and the room's hour is 24. Jupyter looks twice a second.
HASTY_BINDER = """
from jupyter_server.serverapp import ServerApp
from tornado.ioloop import PeriodicCallback
from stocklesson.room.server import live

live.BUSY_FOR, c.ServerApp.shutdown_no_activity_timeout = 24, 8
def look(app):
    if "stocklesson" in app.web_app.settings["last_activity_times"]:
        app.shutdown_no_activity()
ServerApp.init_shutdown_no_activity = lambda app: PeriodicCallback(lambda: look(app), 500).start()
"""


@pytest.fixture(scope="module")
def hub(browser):
    settings = {"base_url": BASE, "allow_origin": "*", "allow_unauthenticated_access": False}
    server = Jupyter(*(f"--ServerApp.{name}={value}" for name, value in settings.items()))
    server.url += BASE
    with server:
        yield server


@pytest.fixture
def join(new_page):
    def join(link, name, plotly=True):
        phone = new_page(viewport=PHONE, user_agent=ANDROID)
        phone.heard = []
        phone.on(
            "websocket", lambda socket: socket.on("framereceived", lambda text: phone.heard.append(text))
        )
        if not plotly:
            phone.route("**/plotly.js*", lambda route: None)  # It never arrives.
        phone.goto(link)
        phone.get_by_label("Nickname").fill(name)
        phone.get_by_role("button", name="Join").click()
        return phone

    return join


def open_room(teacher, title):
    teacher.get_by_role("button", name=title).click()
    return teacher.locator("#room-link").get_attribute("href")


def go_on(teacher, step):
    teacher.locator("#room-next", has_text=step).click()


def looks_right(page):
    usual = page.viewport_size
    for size in (PHONE, ZOOMED):
        page.set_viewport_size(size)
        for theme in ("dark", "light"):
            set_theme(page, theme)
            assert_fits(page, "main")
    page.set_viewport_size(usual)


def test_a_lesson_from_a_notebooks_link_to_its_marks(hub, page, new_page, join):
    stranger = new_page().request
    for path in ("room/", "room/BCDFG", "room/socket", "room/static/phone.js"):
        assert stranger.get(f"{hub.url}/{path}").status == 404
    assert urlsplit(stranger.get(f"{hub.url}/room/panel").url).path == f"{BASE}/login"

    imports = "from stocklesson.widgets.links import panel_link\nfrom stocklesson.widgets.panel import Panel"
    hub.open(page, hub.write(f"{imports}\nPanel(panel_link('insider'))"))
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Open a live room").click()
    teacher = popup.value
    page.close()
    hub.close_notebooks()
    link = open_room(teacher, "Insider information")
    assert link == f"{hub.url}/room/{teacher.locator('#room-code').inner_text()[-5:]}"

    mei, jo = join(link, "美玲"), join(link, "<i>Jo</i>", plotly=False)
    expect(teacher.locator(".sl-names li")).to_have_count(2)
    expect(teacher.locator("#room-verdict")).to_contain_text("A phone got through")
    looks_right(teacher)
    go_on(teacher, "Start")
    for phone in (mei, jo):
        phone.get_by_role("button", name="Lock in my guess").click()
    expect(teacher.locator("#room-done")).to_have_text("2 of 2 have finished")

    go_on(teacher, "Play")
    click_move(jo)
    mei.locator("sl-plot svg").first.wait_for()
    looks_right(mei)
    idle_since = hub.api("status")["last_activity"]
    play_to_end(mei)
    assert hub.api("status")["last_activity"] > idle_since
    play_to_end(jo)
    assert not [text for text in mei.heard + jo.heard if hub.token in text or "SL1-" in text]

    go_on(teacher, "results")
    teacher.locator("#room-worked-out sl-plot svg").first.wait_for()
    assert "美玲" not in teacher.content()
    teacher.get_by_label("Show names").check()
    expect(teacher.locator("#room-worked-out")).to_contain_text("<i>Jo</i>")
    looks_right(teacher)
    mei.get_by_role("button", name="Debrief").click()
    mei.get_by_text("What really happened").wait_for()

    for step in ("Your deal", "Twenty", "Thousands"):
        go_on(teacher, step)
    sentence = teacher.locator("#room-worked-out[aria-busy=false] figcaption p", has_text="100").first
    before = sentence.inner_text()
    teacher.get_by_role("slider").press("Home")
    expect(sentence).not_to_have_text(before)
    expect(mei.locator("figcaption p").first).to_contain_text(sentence.inner_text())

    teacher.get_by_label("Go to a step").select_option("explain")
    mei.get_by_role("heading", name="The real market").wait_for()
    go_on(teacher, "Check")
    mei.get_by_role("button", name="One game is mostly luck").click()
    mei.get_by_text("Right.").wait_for()
    go_on(teacher, "Second thoughts")
    mei.get_by_label("I saw").press_sequentially("=luck")

    teacher.get_by_role("button", name="Marking", exact=True).click()
    teacher.get_by_text("=luck").wait_for()
    teacher.locator("[data-action=marks-give][data-points='2']").first.click()
    teacher.get_by_text("Marked: 1 of 2").wait_for()
    roster = {"name": "roster.csv", "mimeType": "text/csv", "buffer": "Name\n美玲\nAbsent Ann\n".encode()}
    teacher.locator("[data-action=marks-roster]").set_input_files(roster)
    expect(teacher.locator("main")).to_contain_text("Absent Ann")
    teacher.get_by_role("button", name="Export").click()
    with teacher.expect_download() as download:
        teacher.locator("#sl-workbook").click()
    assert download.value.path().read_bytes().startswith(b"PK")
    assert hub.token not in teacher.url + teacher.content()


def test_a_table_plays_to_the_end_and_its_copy_outlives_the_server(hub, new_page, join, tmp_path):
    teacher = new_page()
    teacher.goto(f"{hub.url}/room/teacher?token={hub.token}")
    link = open_room(teacher, "Hab & Gut")
    teacher.get_by_text("Change the rules").click()
    teacher.locator("#room-rule-added").click()
    expect(teacher.locator(".sl-knob")).to_have_count(1)
    assert_fits(teacher, "main")
    teacher.locator(".sl-knob-drop").click()
    expect(teacher.locator(".sl-knob")).to_have_count(0)
    handshake = {"Upgrade": "websocket", "Connection": "Upgrade", "Origin": "http://other.example"}
    assert teacher.request.get(f"{hub.url}/room/panel/socket", headers=handshake).status == 403
    assert hub.token not in teacher.url + teacher.content()
    phones = [join(link, name) for name in ("Mei", "Jo", "Sam")]
    expect(teacher.locator(".sl-names li")).to_have_count(3)
    go_on(teacher, "Start")
    teacher.get_by_label("Turn timer").select_option("0")

    phones[0].locator(".sl-game").wait_for()
    phones[0].reload()
    phones[1] = phones[1].context.new_page()
    phones[1].goto(f"{hub.url}/room")
    for phone, name in zip(phones, ("Mei", "Jo", "Sam"), strict=True):
        expect(phone.locator("h1")).to_have_text(name)
    next_week = phones[1].context.new_page()
    next_week.clock.set_fixed_time(datetime.now() + timedelta(days=7))
    next_week.goto(f"{hub.url}/room/")
    expect(next_week.get_by_role("button", name="Join", exact=True)).to_be_enabled()
    next_week.clock.set_system_time(datetime.now())
    next_week.close()
    phones[2].get_by_text("Options").click()
    phones[2].get_by_role("button", name="Swap colours").click()
    assert [phone.locator("html").get_attribute("data-rise") for phone in phones] == [None, None, "red"]
    looks_right(teacher)

    while not all(phone.locator(".sl-result").count() for phone in phones):
        for phone in phones:
            if phone.locator(ASKED).count():
                click_move(phone)
    expect(teacher.locator("#room-table-1")).to_contain_text("Finished")
    phones[0].get_by_role("button", name="Replay").click()
    phones[0].get_by_text("Next to move").first.wait_for()

    hub.kill()
    with teacher.expect_download() as download:
        teacher.locator(".sl-offline").get_by_role("button", name="Save a copy").click()
    assert "table/1" in json.loads(download.value.path().read_text(encoding="utf-8"))["records"]

    with Host(tmp_path) as host:
        teacher.goto(host.teacher_link)
        teacher.get_by_label("Open a saved copy").set_input_files(download.value.path())
        mei = join(teacher.locator("#room-link").get_attribute("href"), "Mei")
        assert host.key not in teacher.url + teacher.content()
        teacher.get_by_role("button", name="Let Mei in").click()
        mei.locator(".sl-result").wait_for()
        teacher.get_by_role("button", name="Marking", exact=True).click()
        comment = teacher.get_by_label("Comment").first
        comment.wait_for()
    mei.get_by_text("Reconnecting").wait_for()
    comment.fill("Typed with no connection")
    comment.blur()
    with Host(tmp_path, host.port):  # Both pages come back by themselves.
        teacher.locator(".sl-offline").wait_for(state="hidden")
        teacher.get_by_role("button", name="Resume").click()
        expect(mei.get_by_text("Paused")).to_have_count(0)
        expect(mei.locator(".sl-result")).to_be_visible()
        teacher.reload()
        teacher.get_by_role("button", name="Marking", exact=True).click()
        expect(comment).to_have_value("Typed with no connection")


def at_second_thoughts(teacher, join, name="Mei"):
    phone = join(open_room(teacher, "Insider information"), name)
    expect(teacher.locator(".sl-names li")).to_have_count(1)
    go_on(teacher, "Start")
    phone.get_by_role("button", name="Lock in my guess").click()
    phone.get_by_text("Locked in").wait_for()
    go_on(teacher, "Play")
    go_on(teacher, "results")
    teacher.locator("#room-yes").click()
    teacher.get_by_label("Go to a step").select_option("reflect")
    return phone


def test_typed_words_outlive_the_host_the_page_an_end_and_a_move(new_page, join, tmp_path):
    teacher, marking = new_page(), "#room-tab-marking"
    with Host(tmp_path / "old") as host:
        teacher.goto(host.teacher_link)
        mei = at_second_thoughts(teacher, join)
        mei.get_by_label("I saw").fill("luck")
        expect(mei.locator(".sl-saved")).to_contain_text("Saved in the room")
    mei.get_by_label("Now I think").press("x")
    expect(mei.locator(".sl-saved")).to_contain_text("Not saved")
    link, browser = mei.url, mei.context
    mei.close()

    with Host(tmp_path / "old", host.port):
        teacher.locator(".sl-offline").wait_for(state="hidden")
        go_on(teacher, "End the room")
        teacher.locator("#room-yes").click()
        teacher.locator(marking).click()
        (mei := browser.new_page()).goto(link)
        teacher.get_by_text("Now I think … x").wait_for()
        teacher.get_by_role("button", name="Reopen the room").click()
        expect(mei.get_by_label("Now I think")).to_have_value("x")
        expect(mei.locator(".sl-saved")).to_contain_text("Saved in the room")
        teacher.locator(marking).click()
        teacher.get_by_label("Comment").wait_for()

    mei.get_by_label("I saw").fill("luck,\n\nmostly")
    mei.get_by_label("because").fill("因為")
    mei.get_by_role("button", name="Copy my words").click()
    teacher.get_by_label("Comment").fill("Well put")
    expect(teacher.locator(".sl-saved")).to_contain_text("Not saved")
    with teacher.expect_download() as download:
        teacher.locator(".sl-offline").get_by_role("button", name="Save a copy").click()

    with Host(tmp_path / "new") as host:
        (teacher := new_page()).goto(host.teacher_link)
        teacher.get_by_label("Open a saved copy").set_input_files(download.value.path())
        mei = join(teacher.locator("#room-link").get_attribute("href"), "Mei")
        for button in ("Let Mei in", "Resume"):
            teacher.get_by_role("button", name=button).click()
        mei.get_by_label("I saw").click()
        mei.keyboard.press("ControlOrMeta+V")
        expect(mei.locator(".sl-saved")).to_contain_text("Saved in the room")
        teacher.locator(marking).click()
        for text in ("I saw … luck, mostly", "Now I think … x", "because … 因為"):
            teacher.get_by_text(text, exact=True).wait_for()
        expect(teacher.get_by_label("Comment")).to_have_value("Well put")


def test_a_small_phone_keeps_the_timer_in_view_and_can_be_lent(page, join, tmp_path):
    with Host(tmp_path) as host:
        page.goto(host.teacher_link)
        link = open_room(page, "Stockpile")
        phones = [join(link, letter * 20) for letter in "W寬"]
        expect(page.locator(".sl-names li")).to_have_count(2)
        go_on(page, "Start")
        for phone in phones:
            phone.locator(".sl-game").wait_for()
            assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        phone = next(each for each in phones if each.locator(ASKED).count())
        phone.set_viewport_size({"width": 390, "height": 500})
        phone.evaluate("scrollTo(0, 10000)")
        assert phone.evaluate("scrollY") > 50
        expect(phone.get_by_role("timer")).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Pause").click()
        expect(phone.get_by_text("Paused", exact=True)).to_be_in_viewport(ratio=1)

        (second_tab := phone.context.new_page()).goto(link)
        second_tab.locator(".sl-game").wait_for()
        phone.on("dialog", lambda dialog: dialog.accept())
        phone.get_by_text("Options").click()
        phone.locator("#room-lend").click()
        second_tab.get_by_label("Nickname").fill("Jo")
        second_tab.get_by_role("button", name="Join").click()
        expect(second_tab.locator("h1")).to_have_text("Jo")


def test_on_the_teachers_own_jupyter_from_the_wifi_button_to_logging_out(new_page, join):
    teacher, sockets = new_page(), []
    teacher.on("websocket", lambda socket: sockets.append(socket))
    with Jupyter() as jupyter:
        teacher.goto(f"{jupyter.url}/room/teacher?token={jupyter.token}")
        open_room(teacher, "Stockpile")
        teacher.get_by_role("button", name="Open to the wifi").click()
        teacher.get_by_role("button", name="Close to the wifi").wait_for()
        mei = join(link := teacher.locator("#room-link").get_attribute("href"), "Mei")
        expect(teacher.locator(".sl-names li")).to_have_count(1)
        assert urlsplit(link).port != jupyter.port
        go_on(teacher, "Start")
        mei.locator(".sl-game").wait_for()

        jupyter.kill()
        teacher.get_by_text("The server does not answer").wait_for()
        jupyter.start_again()
        teacher.get_by_role("button", name="Open to the wifi").click()
        teacher.get_by_role("button", name="QR code").click()
        teacher.get_by_role("button", name="Close to the wifi").wait_for()
        if urlsplit(link).port == USUAL_PORT:  # unless another program has it
            expect(mei.get_by_text("Reconnecting")).to_be_hidden()

        (other_tab := teacher.context.new_page()).goto(f"{jupyter.url}/logout")
        teacher.get_by_text("You are logged out").wait_for()
        for _ in range(300):  # Waiting for "close" would raise at a socket that is refused first.
            if all(socket.is_closed() for socket in sockets):
                break
            teacher.wait_for_timeout(100)
        assert sockets and all(socket.is_closed() for socket in sockets)
        expect(teacher.locator("#room-tab-marking")).to_be_hidden()
        other_tab.goto(f"{jupyter.url}/room/panel")
        assert urlsplit(other_tab.url).path == "/login"
        assert other_tab.request.get(f"{jupyter.url}/room/panel/socket").status == 403


def test_a_room_keeps_its_server_up_with_no_page_speaking_but_not_for_ever(page, tmp_path):
    (config := tmp_path / "binder.py").write_text(HASTY_BINDER, encoding="utf-8")
    with Jupyter(f"--config={config}") as jupyter:
        page.goto(f"{jupyter.url}/room/teacher?token={jupyter.token}")
        open_room(page, "Stockpile")
        page.close()
        time.sleep(16)
        assert "shutting down" not in jupyter.log.read_text(encoding="utf-8") and jupyter.api("status")
        psutil.Process(jupyter.pid).wait(60)
        assert "No kernels for" in jupyter.log.read_text(encoding="utf-8")
