"""The tables of trades and events agree with `simulate`, with the board, and across games."""

import re
from pathlib import Path

import pandas as pd
import psutil
import pytest

import stocklesson as sl
from stocklesson.engine.floor.tidy import FloorTidier
from stocklesson.engine.games import GAMES
from stocklesson.engine.tidy import KINDS
from stocklesson.study import records
from tests.engine.leaks import BOARD_SET_UPS

SEAT = ["game", "seat"]
each_set_up = pytest.mark.parametrize("set_up", BOARD_SET_UPS)
each_game = pytest.mark.parametrize("game", GAMES)


def arguments(set_up, games=60):
    game, rules = BOARD_SET_UPS[set_up]
    bots = (["random", "insider"] * 3)[: rules.get("players", 4)]
    return {"game": game, "bots": bots, "games": games, "seed": 3, **rules}


def by_seat(values, rows, results):
    sums = values.groupby([rows["game"], rows["seat"].astype(int)]).sum()
    return sums.reindex(results.set_index(SEAT).index, fill_value=0).to_numpy(float)


@each_set_up
def test_cash_and_shares_add_up_to_the_result(set_up):
    run = arguments(set_up)
    results, events, trades = sl.simulate(**run), sl.events(**run), sl.trades(**run)
    cash, holdings = events.query("kind == 'cash'"), events.query("kind == 'holding'")
    assert by_seat(cash["amount"], cash, results) == pytest.approx(results["cash"] + results.get("bonus", 0))

    changes = pd.concat([trades, events.query("kind == 'shares'")])
    held = changes.groupby([*SEAT, "asset"])["shares"].sum()
    assert held[held != 0].to_dict() == holdings.set_index([*SEAT, "asset"])["shares"].to_dict()
    if not run.get("price_impact"):  # with it, selling everything fetches less than the prices shown
        assert by_seat(holdings["shares"] * holdings["price"], holdings, results) == pytest.approx(
            results["shares"]
        )

    paid, empty_piles = (
        cash.query("reason in ['auction', 'sale', 'trade']"),
        events.query("kind == 'win' and shares == 0"),
    )
    spent = by_seat(trades["shares"] * trades["price"], trades, results)
    spent = spent + by_seat(empty_piles["amount"], empty_piles, results)
    assert spent == pytest.approx(-by_seat(paid["amount"], paid, results), abs=1e-6)


@each_set_up
def test_a_trade_carries_what_its_seat_had_been_told_and_not_yet_seen_happen(set_up):
    run = arguments(set_up, games=6)
    rules, checked = sl.new_game(run["game"], **BOARD_SET_UPS[set_up][1]).rules, 0
    for deal, trades in sl.trades(**run).groupby("game"):
        game = sl.new_game(run["game"], seed=3, deal=deal, seats=run["bots"], **BOARD_SET_UPS[set_up][1])
        sl.play_on(game)
        replay, known = game.after(0), {}
        for played in game.history:
            view = replay.view(played.seat)
            if view.decision == "sell":
                known[view.round, view.seat] = {
                    k: 0 if tip == "dividend" else tip for k, tip in view.tips.items()
                }
            elif view.decision == "trade":
                cards = pd.DataFrame([card for rack in view.racks for card in rack])
                known[view.round, view.seat] = cards.groupby("good")["steps"].sum().to_dict()
            replay.play_place(played.place)
        for trade in trades.to_dict("records"):
            if (trade["round"], trade["seat"]) in known:
                assert trade["tip"] == known[trade["round"], trade["seat"]].get(trade["asset"])
                checked += 1
    assert checked > 2 * rules.players


@each_game
def test_tables_are_the_same_in_any_batches_and_workers(game, monkeypatch):
    run = {"game": game, "games": 9, "seed": 2, **GAMES[game].short}
    trades, events = sl.trades(**run), sl.events(**run)
    monkeypatch.setattr(records, "SAMPLE", 2)
    monkeypatch.setattr(records, "ROWS_A_STEP", 10**12)
    pd.testing.assert_frame_equal(sl.trades(**run, jobs=2), trades)
    pd.testing.assert_frame_equal(sl.events(**run, jobs=2), events)
    shared = list(trades.columns.drop("bot"))
    as_events = events.query("kind == 'trade'")[shared].reset_index(drop=True)
    pd.testing.assert_frame_equal(as_events, trades[shared], check_dtype=False)


def test_every_game_has_the_same_columns_and_each_kind_fills_only_its_own():
    tables = [sl.events(**arguments(set_up, 20)) for set_up in BOARD_SET_UPS]
    assert len({tuple(zip(table.columns, map(str, table.dtypes), strict=True)) for table in tables}) == 1
    assert "object" not in set(map(str, tables[0].dtypes))
    filled = pd.concat(tables).groupby("kind").count().drop(columns=["game", "round", "phase", "seat"]) > 0
    filled.loc["trade", "other"] = True  # the bank is on the other side in both games
    assert {kind: set(row.index[row]) for kind, row in filled.iterrows()} == {
        k: set(v) for k, v in KINDS.items()
    }
    assert " ".join(sl.trades("hab_gut", games=1)) == "game round seat bot asset shares price other tip"


@pytest.mark.parametrize(("heading", "kinds"), [("Kinds", KINDS), ("The floor's events", FloorTidier.kinds)])
def test_the_docs_list_every_kind_with_its_fields(heading, kinds):
    page = (Path(__file__).parents[2] / "docs/your-own-study.md").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| `(\w+)` \|([^|]*)\|", page.partition(f"### {heading}")[2].partition("\n#")[0], re.M
    )
    assert {kind: tuple(re.findall(r"`(\w+)`", fields)) for kind, fields in rows} == kinds


@pytest.mark.parametrize("run", [sl.trades, sl.events, sl.invest])
def test_a_table_that_cannot_fit_is_refused(run, monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", str(psutil.Process().memory_info().rss + 50_000_000))
    with pytest.raises(ValueError, match="100,000 games need about .* Ask for at most"):
        run(**{"game": "stockpile"} if run is not sl.invest else {}, games=100_000)


def test_the_size_that_a_refusal_advises_passes_with_any_seed_even_for_a_rare_kind(monkeypatch):
    monkeypatch.setattr("stocklesson.study.machine.free_memory", lambda: 300_000_000)
    advised, room = [], []
    for seed in range(30):
        with pytest.raises(ValueError, match="at most") as refusal:
            sl.events("stockpile", games=10_000_000, kinds="split", seed=seed)
        needed, _free, most = re.findall(r"([\d,]+) (?:MB|games\.)", str(refusal.value))
        advised.append(int(most.replace(",", "")))
        room.append(10_000_000 * 200 / (int(needed.replace(",", "")) - 100))  # 100 MB are the workroom
    assert min(room) / 2 < max(advised) <= min(room)


def test_kinds_choose_rows_and_columns():
    some = sl.events("stockpile", games=2, seed=1, kinds=["forecast", "cash"])
    assert " ".join(some) == "game round phase kind seat asset steps amount reason"
    assert set(some["kind"]) == {"forecast", "cash"}
    assert sl.events("hab_gut", games=2, kinds="split").empty
    with pytest.raises(ValueError, match="Did you mean 'trade'"):
        sl.events("stockpile", kinds=["trades"])


@each_game
def test_one_game_has_the_same_events_and_a_seat_sees_no_secret(game):
    played = sl.play_on(sl.new_game(game, 4, seed=4, deal=1), ["insider"] * 4)
    same = sl.events(game, games=2, seed=4, players=4).query("game == 1").reset_index(drop=True)
    pd.testing.assert_frame_equal(played.events().astype(str), same.astype(str))
    seen = played.events(seat=2)
    others = seen[seen["seat"].fillna(2) != 2]
    assert others["tip"].isna().all() and "tip" not in set(others["kind"])
    assert "card" not in others or others.query("face_up == False")["card"].isna().all()
    assert others.query("reason in ['start', 'charity'] or phase == 'demand'")["asset"].isna().all()
    assert len(seen.query("seat == 2")) == len(same.query("seat == 2"))


@pytest.mark.parametrize("players", [2, 4])
def test_simulate_says_who_had_which_investor(players):
    run = {"game": "stockpile", "games": 20, "seed": 1, "investors": True, "players": players, "rounds": 1}
    kept = sl.events(**run, kinds=["investor"]).groupby(SEAT)["card"].apply(set)
    assert [set(row) for row in sl.simulate(**run).filter(like="investor").to_numpy()] == kept.tolist()


@pytest.mark.parametrize(
    "rules", [{}, {"board": "advanced", "shock": 3}, {"fair_splits": True, "fair_dividends": True}]
)
def test_value_is_what_an_investor_who_never_trades_ends_with(rules):
    rules = rules | {"booms": 0, "busts": 0, "share_cards": 20, "rounds": 8}
    last = sl.price_paths("stockpile", games=100, seed=5, **rules).query("round == 8")
    assert last["value"].to_numpy() == pytest.approx(sl.invest(100, 5, **rules).to_numpy().ravel())


def test_good_news_never_lowers_the_value():
    run = {"game": "stockpile", "games": 200, "seed": 1, "booms": 0, "busts": 0}
    paths = sl.price_paths(**run)
    moves = paths.join(paths.groupby(["game", "asset"])[["price", "value"]].diff().add_suffix("_move"))
    good = (
        sl.events(**run, kinds=["forecast"]).query("steps == 4").merge(moves, on=["game", "round", "asset"])
    )
    assert good["price_move"].min() < 0 <= good["value_move"].min()
    assert "investments" in sl.plot(paths, "value").sentence


def test_a_sale_forced_by_a_fair_split_is_a_trade():
    track = {"basic": {"prices": list(range(91, 101))}}
    run = {"game": "stockpile", "games": 30, "seed": 1, "fair_splits": True, "tracks": track}
    assert "movement" in set(sl.events(**run, kinds=["trade"]).query("price == 100")["phase"])


def test_bots_play_on_until_a_person_is_asked_and_any_game_can_be_drawn():
    game = sl.play_on(sl.new_game("stockpile", seed=1, seats=["insider", "random", ""]))
    assert game.seat == 2 and len(sl.plot(game).figure.data) == 6
    with pytest.raises(ValueError, match="No bot sits"):
        sl.play_on(sl.new_game("stockpile"))
    sl.play_on(game, ["insider", "random", "holder"])
    assert game.result()["wealth"].equals(
        sl.simulate("stockpile", ["insider", "random", "holder"], 1, 1)["wealth"]
    )
    assert [trace.y[-1] for trace in sl.plot(game).figure.data[:6]] == list(game.view(0).prices.values())
