"""Every screen of every board, on a phone."""

from functools import cache

import pytest

import stocklesson as sl
from stocklesson.board.debrief import debrief_html
from stocklesson.board.futures import futures_html
from stocklesson.board.match import Match
from stocklesson.board.set_up import draw_set_up
from stocklesson.lessons.catalog import find_lesson
from stocklesson.web.templating import environment
from tests.browser.helpers import PHONE, assert_accessible
from tests.engine.leaks import positions

PAGE = """{% extends "web/templates/page.html" %}
{% block head %}<script>{{ assets.plotly_script() }}</script>{% endblock %}
{% block body %}{% for screen in screens %}{{ screen }}{% endfor %}{% endblock %}"""
SMALL_TEXTS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), small = new Set();
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        const size = parseFloat(getComputedStyle(parentElement).fontSize);
        if (data.trim() && 0 < size && size < 12) small.add(`${size}px: ${data}`);
    }
    return [...small];
}"""
SET_UPS = ["stockpile_two_investors", "stockpile_acting_investors", "hab_gut_target", "hab_gut_what_ifs"]


@cache
def screens(set_up):
    """The last board that asks each question, and the screens before and after a game."""
    found = {}
    for game in positions(set_up):
        if game.sight:
            found[game.sight.decision.name] = len(game.history)
    found = {name: Match(at := game.after(moves)).html(at.seat) for name, moves in found.items()}
    match, early = Match(game), game.after(12)
    return found | {
        "set_up": draw_set_up(game.rules, game.seats),
        "what_if": Match(early).html(
            early.seat, aside=futures_html(game.rules, sl.what_if(early, futures=100))
        ),
        "end": match.html(0),
        "replay": match.replay(len(match.steps) // 2, 0).html(0, reveal=True),
        "debrief": debrief_html(sl.debrief(game)),
    }


def show(page, screens):
    page.set_content(environment.from_string(PAGE).render(screens=screens))
    page.wait_for_function(
        "[...document.querySelectorAll('sl-plot')].every(plot => plot.querySelector('svg'))"
    )


@pytest.mark.parametrize("set_up", SET_UPS)
def test_no_text_is_under_12_px_and_nothing_is_wider_than_the_phone(new_page, set_up):
    page = new_page(viewport={"width": 390, "height": 844})
    show(page, screens(set_up).values())
    assert page.evaluate(SMALL_TEXTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_regulators_timeline_has_no_text_under_12_px(new_page):
    case = find_lesson("regulator").activity.start(1, "all")
    asked = case.html()
    assert case.receive({"action": "accuse", "turn": case.turn, "kind": "tips", "A": "on"})
    page = new_page(viewport=PHONE)
    show(page, [asked, case.html()])
    assert page.evaluate(SMALL_TEXTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_the_contrast_on_pale_cards_is_checked(page):
    show(page, [screens("hab_gut_target")["trade"]])
    assert_accessible(page, ".sl-market-card")
    page.add_style_tag(content=".sl-market-card .sl-name { color: #777 }")
    with pytest.raises(AssertionError, match="color-contrast"):
        assert_accessible(page, ".sl-market-card")


def test_long_names_leave_a_chart_its_room(new_page):
    def strategy(view, moves):
        return moves[0]

    strategy.__name__ = "buy_whatever_my_tip_says_will_rise_unless_it_is_dear_" * 2
    standings = sl.tournament(
        "stockpile", [strategy, "random", "holder", "insider"], games=30, rounds=1, seed=1
    )
    page = new_page(viewport={"width": 390, "height": 844})
    show(page, [sl.plot(standings)])
    assert page.locator("sl-plot .nsewdrag").bounding_box()["width"] > 170
