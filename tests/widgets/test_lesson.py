import asyncio
import re
from functools import partial
from itertools import chain

import nbformat
import pytest

import stocklesson as sl
from stocklesson.common.files import NOTEBOOKS
from stocklesson.lessons.catalog import find_lesson
from stocklesson.lessons.steps import every_step
from stocklesson.study import experiment
from stocklesson.widgets import saving, spare_time
from stocklesson.widgets.spare_time import in_spare_time
from tests.lessons.students import EVERY_LESSON, TAUGHT, next_move


def cells(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson.name}.ipynb", 4).cells


def open_lesson(id, seed=11):
    lesson = find_lesson(id)
    panels = {step: sl.lesson(id, step) for step in every_step(lesson)}
    panels["predict"].desk.move_to(lesson, seed)
    return panels


@pytest.mark.parametrize("id", EVERY_LESSON)
def test_the_notebook_shows_every_step_in_order(id):
    lesson = find_lesson(id)
    shown = re.findall(rf'sl\.lesson\("{id}", "(\w+)"\)', "".join(cell.source for cell in cells(lesson)))
    assert shown == ["start", *every_step(lesson), "hand_in"]


def test_links_between_notebooks_lead_somewhere():
    for name in ["00_start_here", *(find_lesson(id).name for id in EVERY_LESSON)]:
        links = re.findall(
            r"\]\(([\w/]+\.ipynb)\)", (NOTEBOOKS / f"{name}.ipynb").read_text(encoding="utf-8")
        )
        assert [link for link in links if not (NOTEBOOKS / link).exists()] == []


@pytest.mark.parametrize("id", TAUGHT)
def test_locking_the_guess_opens_every_experiment(id, capsys):
    lesson, panels = find_lesson(id), open_lesson(id)
    plain_code = cells(lesson)[-1].source
    exec(plain_code, {"sl": sl})
    assert not capsys.readouterr().out
    assert all("Lock in" in panel.html and "<sl-plot" not in panel.html for panel in panels.values())

    panels["predict"].receive({"action": "predict", "guess": "63"})
    assert "Your guess: 63" in panels["thousands"].html
    assert f"says {lesson.prediction.worded(lesson.truth(11))}" in panels["thousands"].html
    assert "Finish your game" in panels["this_deal"].html
    exec(plain_code, {"sl": sl})
    assert "average" in capsys.readouterr().out

    work = panels["play"].desk.work
    while not work.started().over:
        panels["play"].receive(next_move(work.started()))
    assert f"You: {work.outcomes()[0]['wealth']:,.0f}" in panels["this_deal"].html
    for trial in lesson.trials:
        panel, before = panels[trial.id], panels[trial.id].html
        assert "<sl-plot" in before
        if trial.sliders:
            places = {
                each.name: (each.values.index(each.first) + 1) % len(each.values) for each in trial.sliders
            }
            panel.receive({"action": "slide", **{name: str(place) for name, place in places.items()}})
            assert panel.html.partition("<figure")[2] != before.partition("<figure")[2]


@pytest.mark.parametrize("id", ["insider", "diversification"])
def test_a_new_kernel_continues_the_work(id):
    panels = open_lesson(id)
    panels["predict"].receive({"action": "predict", "guess": "63"})
    panels["play"].receive(next_move(panels["play"].desk.work.started()))
    panels["reflect"].receive({"action": "write", "saw": "mostly luck"})
    before, records = panels["play"].desk.work.to_dict(), saving.browser_store().records

    saving.browser_store.cache_clear()
    panels = open_lesson(id, seed=12)
    saving.browser_store().take_up(records)
    work = panels["play"].desk.work
    assert work.to_dict() == before and "mostly luck" in panels["reflect"].html
    assert panels["play"].html == work.started().html()


def test_a_cell_run_twice_plays_a_move_once():
    panels = open_lesson("insider")
    panels["predict"].receive({"action": "predict", "guess": "63"})
    again, board = sl.lesson("insider", "play"), panels["play"].desk.work.started()
    click = next_move(board)
    again.receive(click)
    panels["play"].receive(click)
    assert board.game.moves_made(0) == 1 and again.html == panels["play"].html


def test_a_class_seed_restarts_the_game_and_keeps_the_rest():
    panels = open_lesson("insider")
    desk = panels["play"].desk
    panels["predict"].receive({"action": "predict", "guess": "63"})
    panels["play"].receive(next_move(desk.work.started()))
    desk.move_to(desk.lesson, 11)
    assert panels["play"].game.moves_made(0) == 1
    desk.move_to(desk.lesson, 12, "no_tip")
    game = panels["play"].game
    assert (game.seed, game.moves_made(0), game.rules.tips[0], desk.work.prediction) == (12, 0, 0, 63)


@pytest.mark.parametrize("id, step", [("insidr", "play"), ("insider", "guess")])
def test_a_wrong_name_says_what_would_do(id, step):
    with pytest.raises(ValueError, match="Choose from"):
        sl.lesson(id, step)


def test_a_sliders_stops_are_played_in_spare_time_and_only_after_the_guess(monkeypatch):
    rehearsals, batches, play = [], [], experiment.play_together
    monkeypatch.setattr("stocklesson.widgets.lesson.in_spare_time", rehearsals.append)
    monkeypatch.setattr(experiment, "play_together", lambda *given: batches.append(given) or play(*given))
    guess, panel = sl.lesson("insider", "predict"), sl.lesson("insider", "new_rules")
    assert rehearsals and not list(chain(*rehearsals))
    guess.receive({"action": "predict", "guess": "63"})
    shown = panel.html
    assert [rehearse() for rehearse in chain(*rehearsals)] and batches and panel.html == shown
    batches.clear()
    panel.receive({"action": "slide", "public": "2", "caught": "0"})
    assert panel.html != shown and not batches


def test_spare_time_is_shared_in_turns_and_a_mistake_ends_only_its_own_work(monkeypatch):
    monkeypatch.setattr("stocklesson.widgets.spare_time._last_turn", 0.0)  # Other tests have booked turns.
    done = []

    def note(text):
        done.append(int(text))

    async def read():
        ended = asyncio.Event()
        in_spare_time([])
        assert not spare_time._last_turn
        in_spare_time([partial(note, text) for text in ("1", "2", "wrong", "3")])
        in_spare_time([*(partial(note, text) for text in ("10", "20", "30")), ended.set])
        assert not done
        await ended.wait()

    asyncio.run(read())
    assert done == [1, 10, 2, 20, 30]
