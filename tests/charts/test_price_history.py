import pytest

from stocklesson.charts.price_history import price_chart
from tests.engine.leaks import BOARD_SET_UPS, positions


@pytest.mark.parametrize("set_up", BOARD_SET_UPS)
def test_each_line_ends_at_the_price_on_the_board(set_up):
    for game in positions(set_up, every=17):
        chart = price_chart(game.rules, game.log_for(0), 0)
        assert [line["y"][-1] for line in chart.data[:6]] == list(game.view(0).prices.values())
        ends = chart.data[6]
        assert [(line["x"][-1], line["y"][-1]) for line in chart.data[:6]] == list(
            zip(ends["x"], ends["y"], strict=True)
        )
    assert chart.table.rows[-1][:7] == [game.rules.rounds, *game.view(0).prices.values()]


def test_splits_bankruptcies_dividends_and_my_sales_are_marked_and_explained():
    *_earlier, game = positions("stockpile_advanced", seed=1)
    marks = {trace["name"]: trace for trace in price_chart(game.rules, game.log_for(0), 0).data[6:]}
    for name, kind, words in [
        ("split", "split", "two shares"),
        ("bankrupt", "bankruptcy", "were lost"),
        ("dividend", "dividend", "a share"),
        ("I sold", "sell", "I sold"),
    ]:
        assert len(marks[name]["x"]) == sum(e.kind == kind and e.seat in (None, 0) for e in game.log) > 0
        assert all(words in text for text in marks[name]["hovertext"])
