"""The trading floor in a room."""

import asyncio
import base64
import html
import io
import json
import random
import re
import time
from pathlib import Path

import openpyxl
import pytest

from stocklesson.board.floor.live_painter import LivePainter
from stocklesson.board.floor.painter import draw_trader
from stocklesson.engine.floor.rules import SIDES
from stocklesson.lessons.activities import live_floor
from stocklesson.lessons.file import lesson_from
from stocklesson.marking.results import results_html
from stocklesson.room import chores
from stocklesson.room.records import all_records, new_room, room_from, room_from_copy
from stocklesson.room.room import IDLE
from tests.room.clients import Host, playing

FIXTURES = Path(__file__).parent.parent / "fixtures" / "floor_room"


def floor(students=3, opened=True, activity="floor", rules=None, **settings):
    free = {"rules": {"rounds": 2, **(rules or {})}} if activity == "floor" else {}
    room = playing(activity, [f"S{n}" for n in range(students)], **free, **settings)
    if opened:
        room.go_on()
    return room


def wait(room, seconds):
    for _ in range(seconds):
        room.ticked = time.monotonic() - 1
        list(chores.chores(room))


def turn(player):
    return player.work.play.parts(player.work.seat)["turn"]


def order(room, player, act, price="", **more):
    room.receive(player, {"action": "move", "act": act, "price": str(price), "turn": turn(player), **more})


def vote(room, player, *aliases):
    order(room, player, "accuse", **{"accused[]": list(map(str, aliases))})


def filled(text, parts):
    return re.sub(r"<!--slot:(\w+)-->", lambda slot: filled(parts[slot[1]], parts), text)


def screen(player):
    play, seat = player.work.play, player.work.seat
    return filled(play.html(seat), play.parts(seat))


def note(player):
    return html.unescape(re.search('"sl-refused" role="alert">(.*?)<', screen(player))[1])


def view(player):
    return player.work.play.market.view(player.work.seat)


def projector(room, names=False):
    return room.activity.projector([table.play for table in room.tables], names, False)


@pytest.fixture
def still_bots(monkeypatch):
    """They leave their opening quotes standing, of which the best are 42 and 72."""
    monkeypatch.setattr(live_floor, "BOTS_TAKE", (10**6, 10**6))


@pytest.mark.parametrize(
    ("students", "size", "people", "bots", "insiders"),
    [
        (1, 40, [1], 11, 1),
        (30, 40, [30], 2, 5),
        (40, 40, [40], 0, 6),
        (41, 40, [21, 20], 2, 3),
        (21, 8, [7, 7, 7], 2, 1),
    ],
)
def test_a_class_is_one_market_or_several_even_ones(students, size, people, bots, insiders):
    room = floor(students, table_size=size)
    assert [len(table.people) for table in room.tables] == people
    assert len({table.play.deal for table in room.tables}) == len(people)
    for table in room.tables:
        record = table.play.painter.record
        assert (len(table.play.bots), len(record.insiders)) == (bots, insiders)
        assert record.insiders <= table.people.keys() and record.rules.players == len(table.people) + bots
        assert not bots or table.play.painter.best == (42, 72)


def test_f5_insiders_are_students_who_are_there_when_the_market_opens():
    room = floor(20, opened=False, activity="trading_floor")
    present = list(room.players.values())[:4]
    present[3].work.prediction = None  # still at the guess
    room.online = set(present)
    room.go_on()
    assert room.tables[0].play.painter.record.insiders == {each.work.seat for each in present[:3]}


def test_f8_markets_ring_together_and_the_clock_stands_in_a_pause_or_with_nobody_there():
    room = floor(16, table_size=8, timer=20)
    plays = [table.play for table in room.tables]
    order(room, room.named("S0"), "bid", 30)
    wait(room, 2)
    assert [len(play.rows) for play in plays] in ([6, 5], [5, 6])  # No bot is that quick.
    wait(room, 15)
    assert all(row.seat in play.bots for play in plays for row in play.rows[6:]) and plays[0].rows[6:]
    room.change(paused=True)
    rows = [len(play.rows) for play in plays]
    order(room, room.named("S0"), "bid", 31)
    wait(room, 30)
    room.change(paused=False)
    room.online, online = set(), room.online
    wait(room, 30)
    assert [len(play.rows) for play in plays] == rows and plays[0].seconds_left <= 3
    room.online = online
    wait(room, 3)
    assert [play.market.phase for play in plays] == ["bell", "bell"]
    room.change(timer=0)
    room.go_on()
    wait(room, 100)
    assert [play.market.phase for play in plays] == ["trading", "trading"] and "No clock" in projector(room)


def test_f7_an_order_is_filled_once_and_never_late(still_bots):
    room = floor(rules={"shares": 5})
    mei = room.named("S0")
    buy = {"action": "move", "act": "buy", "price": "90", "turn": turn(mei)}
    room.receive(mei, buy)
    room.receive(mei, buy)
    room.receive(mei, buy | {"act": "offer", "price": "99"})  # another order, from the same screen
    assert (view(mei).shares, view(mei).cash, view(mei).offer, note(mei)) == (6, 1250 - 72, 99, "")

    room = room_from(all_records(room))
    mei = room.named("S0")
    room.online = {mei}
    room.receive(mei, buy)
    assert view(mei).shares == 6
    held_up = buy | {"turn": turn(mei)}
    wait(room, 7)
    room.receive(mei, held_up)
    assert view(mei).shares == 6 and "took too long" in note(mei)
    too_late = buy | {"turn": turn(mei)}
    for _bell_and_then_next_round in range(2):
        room.go_on()
        room.receive(mei, too_late)
        assert "The bell had rung" in note(mei)
    assert view(mei).shares == 5


@pytest.mark.parametrize(
    ("act", "price", "more", "words"),
    [
        ("bid", 126, {}, "from 1 to 125"),
        ("offer", "sixty", {}, "from 1 to 125"),
        ("bid", 50, {}, "You cannot pay 50"),
        ("sell", 60, {}, "The price of 60 has gone"),
        ("go_on", 0, {}, "side"),
        ("accuse", 0, {"accused[]": ["99"]}, "accused"),
        ("offer", 50, {"turn": ["1"]}, "Reload"),
    ],
)
def test_a_refusal_shows_beside_the_buttons_and_goes_away(act, price, more, words):
    room = floor(rules={"credit": 0})
    mei, jo = room.named("S0"), room.named("S1")
    rows = len(mei.work.play.rows)
    order(room, mei, act, price, **more)
    assert words in note(mei) and not note(jo) and len(mei.work.play.rows) == rows
    wait(room, 5)
    assert not note(mei)


def test_whatever_phones_send_the_stored_room_opens_to_the_same_screens():
    rng, room = random.Random(2), floor(4, opened=False, rules={"rumours": True}, timer=0)
    acts = [*SIDES, "accuse", "excuse", "go_on", "skip", None, ["bid"]]
    prices = [50, 55, 60, 65, 0, -1, 999999999, "６０", "1e2", None]
    while room.stage:
        for _ in range(150):
            ticked = {"accused[]": rng.choice([[str(rng.randrange(40))], [], "1", None])}
            order(room, rng.choice([*room.players.values()]), rng.choice(acts), rng.choice(prices), **ticked)
        wait(room, 5)
        again = room_from(all_records(room))
        wait(again, 1)
        assert list(map(screen, again.players.values())) == list(map(screen, room.players.values()))
        room.go_on()
    assert {row.act for row in room.tables[0].play.rows} >= {"withdraw_bid", "bid", "offer"}


def test_a_flood_slows_only_its_own_phone_and_the_log_has_a_bound(still_bots, monkeypatch):
    monkeypatch.setattr(live_floor, "IN_A_ROUND", 70)
    room = floor(timer=0)
    mei, jo = room.named("S0"), room.named("S1")
    for pause, placed, words in ((20, 60, "Wait a moment"), (0, 70, "one round allows")):
        for price in range(80):
            order(room, mei, "bid", 1 + price % 30)
        assert mei.own_moves == placed and words in note(mei)
        wait(room, pause)
    order(room, mei, "withdraw_bid")
    order(room, jo, "bid", 20)
    assert (view(mei).bid, view(jo).bid) == (None, 20)


def test_an_absent_traders_orders_lapse_but_outlive_a_reload(still_bots):
    room = floor()
    mei, jo, gone = room.players.values()
    for player in (mei, jo, gone):
        order(room, player, "bid", 20)
        order(room, player, "offer", 90)
    wait(room, 1)
    room.remove(gone)
    room.online = {jo}
    wait(room, 8)
    assert view(jo).bids.count(20) == 3
    wait(room, 3)
    assert (view(jo).bid, view(jo).bids.count(20), view(jo).offers.count(90)) == (20, 1, 1)


def test_a_latecomer_gets_a_fresh_seat_while_there_is_one():
    room = floor(39, rules={"insiders": 12})
    play = room.tables[0].play
    for seat in list(play.insiders):
        room.remove(room.tables[0].people[seat])
    late, later = room.join("Late")[0], room.join("Later")[0]
    wait(room, 1)
    assert (late.work.seat, view(late).tip, view(late).shares, view(late).profit) == (39, None, 3, 0)
    assert "12 of the 40 traders" in screen(late) and later not in room.table_of
    assert room_from(all_records(room)).named("Late").work.seat == 39


def test_kept_parts_are_those_that_a_traders_own_view_would_draw():
    rng, room = random.Random(1), floor(5, rules={"credit": 1, "shares": 1, "rumours": True})
    players, play = list(room.players.values()), room.tables[0].play
    for step in range(120):
        act = rng.choice(["bid", "offer"] * 5 + ["buy", "sell", "withdraw_bid", "good_news"])
        order(room, rng.choice(players), act, rng.randint(55, 66))
        wait(room, step % 10 == 0)
        if step in (50, 60):
            room.go_on()
        for player in players:
            kept, seat = screen(player), player.work.seat
            if play.market.phase == "trading" and step % 5 == seat:
                fresh = LivePainter(play.market, play.painter.rules)
                parts = fresh.parts(seat, play.length, play.seconds_left)
                plain = draw_trader(
                    fresh._scene(seat), parts["ticker"], "", turn(player), note=play._note(seat)
                )
                pit = [text[text.index('"sl-watch"') :] for text in (kept, plain)]
                assert pit[0].split() == re.sub('<button[^>]*"sl-wait".*?</button>', "", str(pit[1])).split()
    assert len(play.painter.record.rounds[0].trades) > 5


def test_f9_neither_the_projector_nor_a_bystander_can_tell_who_knows_or_who_traded(still_bots):
    def shown(seed, insider, buyer):
        room = floor(4, opened=False)
        seats, play = room.tables[0].people, room.tables[0].play
        play.seed, room.online = seed, {seats[insider]}
        room.go_on()
        order(room, seats[buyer], "buy", 72)
        assert "Your tip" in screen(seats[insider])
        return projector(room, names=True), screen(seats[3]), play.market.state.outcome.item()

    first, same_deal, other_deal = shown(1, 0, 0), shown(1, 1, 2), shown(3, 1, 2)
    assert first == same_deal and "Your tip" not in first[1]
    assert first[2] != other_deal[2] and first[0] == other_deal[0]


def test_f12_the_class_votes_under_aliases_and_an_idle_student_gets_no_mark(still_bots):
    room = floor(4, rules={"rounds": 3})
    table = room.tables[0]
    record = table.play.painter.record
    (seat,) = record.insiders
    insider, (mei, jo, idle) = table.people[seat], [each for n, each in table.people.items() if n != seat]
    order(room, insider, "offer", 60)
    order(room, mei, "buy", 60)
    room.go_on()
    rung = projector(room)
    assert f"True value: {record.rounds[0].value}" in rung
    room.go_on(skip=True)
    vote(room, mei, record.aliases[39])
    assert "not in this market" in note(mei)
    for voter, accused in ((mei, jo), (mei, insider), (jo, insider), (insider, mei)):
        vote(room, voter, view(accused).alias)
    assert "3 of 4 have voted" in projector(room) and not re.search(r"\bS\d", projector(room, names=True))
    assert projector(room).count('<th scope="row">') == 12
    room.go_on()
    assert table.play.painter.record.convicted == {seat} and not room.unfinished
    assert insider.name in projector(room, names=True) and not re.search(r"\bS\d", projector(room))
    assert f"{abs(60 - record.rounds[0].value)}." in projector(room)
    students = {each.name: each for each in room.students()}
    assert [students[each.name].done["play"] for each in (insider, mei, jo, idle)] == [
        True,
        True,
        True,
        False,
    ]
    assert students[idle.name].notes == (IDLE,)
    assert students[mei.name].outcomes[0]["wealth"] == record.rounds[0].worth(mei.work.seat) - 60


@pytest.mark.parametrize("stages", range(4))
def test_an_end_closes_the_market_without_empty_rounds(stages):
    room = floor(activity="rumours", opened=False)
    practice = room.tables[0].play.usual.practice
    for _ in range(stages):
        room.go_on()
        order(room, room.named("S0"), "buy", 125)
    room.end()
    again = room_from(all_records(room))
    play = again.tables[0].play
    assert play.over and len(play.painter.record.counted) == max(0, (stages + 1) // 2 - practice)
    assert "The verdict" in screen(again.named("S0")) and "The verdict" in projector(again)
    assert "sl-plot" in results_html(again.lesson, again.on_the_projector(), again.settings.seed)


def test_groups_with_other_rules_meet_again_at_the_inquiry():
    groups = {"a": {"label": "A", "rules": {"rounds": 1}}, "b": {"label": "B", "rules": {"rounds": 2}}}
    play = {"game": "floor", "seats": ["4 x insider"]}
    room = new_room(lesson_from({"title": "T", "play": play, "groups": groups}, "two"))
    room.change(table_size=8)
    room.online = {room.join(f"S{n}")[0] for n in range(9)}
    room.go_to("play")
    phases = []
    while room.stage:
        room.go_on()
        phases.append([table.play.market.phase for table in room_from(all_records(room)).tables])
        assert projector(room).count("<section") == 2
    assert phases[2:] == [["inquiry", "trading"], ["inquiry", "bell"], ["inquiry"] * 2, ["over"] * 2]


@pytest.mark.parametrize(
    "damage",
    [
        {"row/1/2": None},
        {"row/1/7": '[0, "sell", 125, 1]'},
        {"row/1/7": '[20, "bid", 5, 1]'},
        {"row/1/7": '[0, "bid", 5]'},
        {"row/1/7": '[null, "skip", 0, 1]'},
        {"row/2/0": '[null, "go_on", 0, 0]'},
    ],
)
def test_a_damaged_log_is_refused(damage):
    records = {name: text for name, text in (all_records(floor()) | damage).items() if text}
    with pytest.raises(ValueError, match="not a whole saved room"):
        room_from_copy(json.dumps({"format": "stocklesson room", "version": 2, "records": records}))


def test_a_saved_floor_opens_as_it_was():
    room, _code = room_from_copy((FIXTURES / "room-GGGGG.json").read_text(encoding="utf-8"))
    found = {}
    for player in room.players.values():
        own = view(player).to_dict()
        found[player.name] = {
            key: own[key] for key in ("round", "alias", "tip", "shares", "cash", "profit", "bid")
        }
    assert found == json.loads((FIXTURES / "expected.json").read_text(encoding="utf-8"))
    assert room.settings.paused and room.tables[0].play.market.phase == "trading"


async def trade(phone, act, price):
    return await phone.do("move", act=act, price=str(price), turn=phone.parts["turn"])


def test_the_teacher_leads_a_floor_and_downloads_it(with_server, no_second_process, still_bots):
    @with_server
    async def story(server):
        teacher, (mei, jo) = await server.room("floor", ["=1+1", "<b>Jo"], timer="0")
        await teacher.do("turn", name="rounds", value="1")
        await teacher.do("drop", key="practice")
        await teacher.do("add", key="insiders")
        await teacher.do("step", to="play")
        for _double_click in range(2):
            await teacher.do("go_on", stage="0")
        await mei.until("Buy at 72")
        await trade(await jo.until("Buy at 72"), "offer", 61)
        heard = len(jo.received)
        await trade(await mei.until("Buy at 61"), "buy", 61)
        await jo.until("sold at 61")
        assert not any("html" in news for news in jo.received[heard:])
        await teacher.until('"sl-last-price">61')
        assert "once the game is over" in (await teacher.do("sheets")).notice and "file" not in teacher.latest
        await teacher.do("skip", stage="1")
        assert "Ring the bell" in (await teacher.do("yes")).html

        stored = server.only_room.tables[0].play.rows
        assert room_from_copy(json.dumps(teacher.copy))[0].tables[0].play.rows == stored
        rows = [name for news in teacher.received for name in news.get("copy", {}).get("records", {})]
        assert sum(name.startswith("row/") for name in rows) == len(stored)  # each is sent once

        for stage in "123":
            await teacher.do("go_on", stage=stage)
        await jo.until("The verdict")
        await (await teacher.do("sheets")).until(lambda: "file" in teacher.latest)
        book = openpyxl.load_workbook(io.BytesIO(base64.b64decode(teacher.latest["file"]["content"])))
        assert [(row[3], *row[6:]) for row in book["Orders"].values][-2:] == [
            ("<b>Jo", "Offer to sell", 61),
            ("=1+1", "Buy now", 61),
        ]
        (_headings, cells) = book["Trades"].rows
        assert (cells[3].value, cells[5].value, cells[5].data_type, cells[9].value) == (
            61,
            "=1+1",
            "s",
            "<b>Jo",
        )
        assert "&lt;b&gt;Jo" in (await teacher.do("names", value=True)).html
        await (await teacher.do("step", to="results")).until("<sl-plot")
        assert "Profit" in (await (await teacher.do("tab", tab="marking")).until("=1+1")).html


def test_a_killed_host_loses_no_acknowledged_order_and_fills_none_twice(tmp_path):
    async def story():
        with Host(tmp_path) as host:
            teacher, phones = await host.room("floor", [f"S{n}" for n in range(37)], timer="0")  # no bots
            await (await teacher.do("step", to="play")).do("go_on", stage="0")
            mei, jo, kim = [await each.until("sl-buy") for each in phones[:3]]
            await trade(jo, "offer", 61)
            await trade(kim, "offer", 61)
            buy = {"act": "buy", "price": "61", "turn": (await mei.settle()).parts["turn"]}
            await (await mei.do("move", **buy)).until("bought at 61")
        with Host(tmp_path) as host:
            mei, kim = [await host.phone(**each.latest["seat"]) for each in (mei, kim)]
            await mei.do("move", **buy)
            assert mei.parts["shares"] == "4" and "Buy at 61" in mei.html
            assert "Withdraw my offer at 61" in kim.html

    asyncio.run(story())
