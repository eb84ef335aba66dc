"""A trader's screen, and what it sends."""

import re

import pytest

import stocklesson as sl
from stocklesson.board.floor.aliases import FACES, NAMES, alias_name
from stocklesson.board.floor.findings import suspects, verdict
from stocklesson.board.floor.form import entries_in
from stocklesson.board.floor.painter import draw_trader
from stocklesson.board.floor.scene import TraderScene
from stocklesson.board.match import Match
from stocklesson.engine.floor.live import GO_ON, Entry, LiveMarket
from stocklesson.engine.floor.record import Record
from stocklesson.engine.floor.rules import MOST_TRADERS
from stocklesson.engine.games import make_rules


def alone(seed=1, **rules):
    match = Match(sl.new_game("floor", seed=seed, seats=["", *["insider"] * 11], **{"laps": 3} | rules))
    match.advance()
    return match


def send(match, act, **fields):
    assert match.play(0, {"act": act, "turn": match.turn(0), **fields})
    match.advance()
    return match.html(0)


def live(*orders, **rules):
    entries = [Entry(None, GO_ON, 0, 0), *(Entry(*order, 1.0) for order in orders)]
    return LiveMarket(make_rules("floor", **{"players": 4, "rounds": 1} | rules), 1, entries=entries)


def scene_of(market, seat):
    record = Record(market.rules).read(market.log)
    return TraderScene(market.view(seat), record, market.phase, record.rounds[-1])


def finished(seed, **rules):
    game = sl.play_on(sl.new_game("floor", seed=seed, seats=["insider"] * 12, laps=4, **rules))
    return game, Record(game.rules).read(game.log)


def test_every_trader_can_have_an_alias_of_their_own():
    assert len(set(NAMES)) == len(set(FACES)) == MOST_TRADERS


def test_the_buttons_take_the_best_of_the_others_prices():
    market = live((1, "bid", 54), (2, "offer", 61), (0, "bid", 58), (3, "offer", 70))
    assert (scene_of(market, 0).sell[:2], scene_of(market, 0).buy[:2]) == (("sell", 54), ("buy", 61))
    assert (scene_of(market, 2).sell[:2], scene_of(market, 2).buy[:2]) == (("sell", 58), ("buy", 70))


@pytest.mark.parametrize("orders", [[], [(1, "bid", 124)], [(1, "offer", 2)], [(1, "offer", 1)]])
def test_on_an_empty_side_the_button_posts_a_price_that_can_be_placed(orders):
    for side in ("sell", "buy"):
        market = live(*orders)
        button = getattr(scene_of(market, 0), side)
        market.enter(Entry(0, button.act, button.price, 2.0))
        assert button.price in (market.view(0).bid, market.view(0).offer) or market.view(0).trades


def test_an_insiders_screen_looks_like_anyones_until_the_card_is_pressed():
    market = live((2, "bid", 30), tips=[1, 0, 0, 0], kinds=[0, 2, 1, 1])
    screens = [draw_trader(scene_of(market, seat), "", "") for seat in (0, 1)]
    unseen = r'</summary>\s*<p>.*?</p>|data-(least|most)="\d+"'
    assert "Your tip" in screens[0] and "No tip" in screens[1]
    assert len({re.sub(unseen, "", screen, flags=re.S) for screen in screens}) == 1


def test_a_loss_is_certain_only_where_no_outcome_would_repay_it():
    sure, doubtful = (live(tips=[1, 0, 0, 0], kinds=1, tip_accuracy=accuracy) for accuracy in (1, 0.9))
    assert scene_of(sure, 0).possible_payoffs == [sure.rules.payoffs[1][sure.state.outcome[0]]]
    assert (
        scene_of(sure, 1).possible_payoffs
        == scene_of(doubtful, 0).possible_payoffs
        == [20, 30, 60, 70, 70, 90]
    )


@pytest.mark.parametrize(
    ("act", "price", "words"),
    [
        *(("bid", typed, "from 1 to 125") for typed in ("126", "0", "-5", "5.5", "", "lots", "9" * 50)),
        ("buy", "1", "The price of 1 has gone"),
        ("withdraw_bid", "", "no longer standing"),
        ("good_news", "", "no rumours"),
        ("accuse", "", "side must be one of"),
    ],
)
def test_a_bad_order_is_explained_and_costs_no_turn(act, price, words):
    match = alone()
    with pytest.raises(ValueError, match=words):
        send(match, act, price=price)
    assert match.game.moves_made(0) == 0


def test_a_price_may_be_typed_in_wide_digits():
    match = alone()
    send(match, "bid", price=" １２ ")
    assert [each.fields["price"] for each in match.game.log_for(0) if each.kind == "order"] == [12]


def test_the_bell_shows_what_each_trade_made_until_the_student_goes_on():
    match = alone(rounds=2)
    for _turn in range(3):
        html = send(match, "bid", price="125")
    first = Record(match.game.rules).read(match.game.log).rounds[0]
    assert first.trades_of(0) and f"A share paid you {first.worth(0)}." in html
    for trade in first.trades_of(0):
        gain = f"{first.worth(0) - trade.price:+}".replace("-", "−")
        assert re.search(rf"Bought at {trade.price}</span>\s*<b[^>]*>{re.escape(gain)}<", html)
    assert not any(name in html for name in NAMES)
    moves = len(match.game.history)
    assert "Round 2 of 2" in send(match, "go_on") and len(match.game.history) == moves


@pytest.mark.parametrize("practice", [False, True])
def test_a_resumed_game_opens_at_the_screen_that_it_was_left_on(practice):
    def phase(html):
        return re.search(r'data-phase="(\w+)"', html)[1]

    match, bells = alone(rounds=2, practice=practice), 0
    while match.game.view(0).phase == "trading":
        left = phase(send(match, "wait"))
        match = Match(match.game.after(len(match.game.history)))
        assert phase(match.html(0)) == left
        if left == "bell":
            bells += 1
            assert phase(send(match, "go_on")) != "bell"
    assert bells == 2 + practice


def test_the_inquiry_takes_one_form_and_then_names_the_insiders():
    match = alone(rounds=1)
    for _turn in range(3):
        send(match, "bid", price="125")
    assert 'sl-badge">insider' not in send(match, "go_on")
    own = match.game.view(0).alias
    others = [str(alias) for alias in range(12) if alias != own]
    for ticked, words in (([str(own)], "yourself"), (others[:3], "2 traders at most"), (["12"], "0 to 11")):
        with pytest.raises(ValueError, match=words):
            send(match, "accuse", **{"accused[]": ticked})
    html = send(match, "accuse", **{"accused[]": others[:1]})
    assert match.game.over and match.game.view(0).accused == [int(others[0])]
    record = Record(match.game.rules).read(match.game.log)
    assert all(
        f'{alias_name(record.aliases[seat])}<span class="sl-badge">insider' in html
        for seat in record.insiders
    )


def test_a_live_vote_can_be_changed_and_sent_twice():
    market = live(insiders=2)
    for _phase in ("bell", "inquiry"):
        market.enter(Entry(None, GO_ON, 0, 90))
    a, b, c = (alias for alias in range(4) if alias != market.view(0).alias)
    for wanted, count in (([a, b], 2), ([a, b], 0), ([b, c], 2), ([], 2)):
        entries = entries_in({"act": "accuse", "accused[]": list(map(str, wanted))}, market, 0, 0)
        for entry in entries:
            market.enter(entry)
        assert (market.view(0).accused, len(entries)) == (wanted, count)


@pytest.mark.parametrize("seed", range(3))
def test_the_findings_agree_with_the_engines_own_accounts(seed):
    game, record = finished(seed, rounds=2, practice=True)
    scores, lines = game.scores(), {line["alias"]: line for line in game.view(0).record}
    assert [record.profit(seat) for seat in range(12)] == [score["wealth"] for score in scores]
    for line in suspects(record):
        seen = lines[line.alias]
        assert (line.rounds, line.made) == (
            list(zip(seen["bought"], seen["sold"], strict=True)),
            sum(seen["made"]),
        )
    found = verdict(record)
    assert found.moved == sum(line.made for line in suspects(record) if scores[line.seat]["insider"])
    for seats, roles in ((found.caught, (1, 1)), (found.wronged, (0, 1)), (found.escaped, (1, 0))):
        assert set(seats) == {
            each["seat"] for each in scores if (each["insider"], each["convicted"]) == roles
        }


@pytest.mark.parametrize("insiders", [0, 2, 12])
def test_a_student_alone_plays_again_in_the_other_role(insiders):
    panel = sl.play("floor", seed=1, laps=1, rounds=1, insiders=insiders).panel
    roles = []
    for _game in range(3):
        roles.append(panel.game.view(0).insider)
        while not panel.game.over:
            act = "wait" if panel.game.view(0).phase == "trading" else "accuse"
            panel.receive({"action": "move", "act": act, "turn": panel.match.turn(0)})
        assert ("Play again without tips" if roles[-1] else "Play again with tips") in panel.html
        assert "Replay" not in panel.html and "luck" not in panel.html
        panel.receive({"action": "rematch"})
    assert roles[0] != roles[1] != roles[2]


def test_the_set_up_panel_seats_one_student_among_any_number_of_bots():
    panel = sl.play("floor").panel
    assert "Press to see my card" in panel.html and "What if?" not in panel.html
    panel.receive({"action": "set_up"})
    assert "Expert" not in panel.html
    panel.receive({"action": "start", "players": "30", "others": "bot", "level": "random", "rumours": "on"})
    assert [seat.bot for seat in panel.game.seats] == ["", *["random"] * 29]
    assert (panel.game.rules.insiders, panel.game.rules.rumours) == (5, True)


def test_people_can_share_a_screen_beyond_the_fifth_seat():
    panel = sl.play("floor", seed=1, seats=[*["insider"] * 6, "", ""]).panel
    assert re.search("Pass the screen to Player [78]", panel.html)


def test_a_games_chart_has_every_trade_and_each_true_value():
    game, record = finished(1, rounds=2, practice=True)
    traded, true = sl.plot(game).data
    assert traded["y"] == [trade.price for each in record.rounds for trade in each.trades]
    assert true["y"][::3] == [each.value for each in record.rounds]
