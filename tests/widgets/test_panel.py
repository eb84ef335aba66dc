import asyncio

from markupsafe import Markup

from stocklesson.widgets.panel import Panel
from stocklesson.widgets.runner import Runner


def test_a_plain_string_stays_text():
    panel = Panel("<b>")
    assert panel.html == "&lt;b&gt;"
    panel.show(Markup("<b>"))
    assert panel.html == "<b>"


def test_an_error_shows_until_the_next_good_click(widget_errors):
    panel = Panel(divide=lambda message: 1 / int(message["by"]))
    panel.receive({"action": "divide", "by": "0"})
    assert panel.error == "Something went wrong: ZeroDivisionError: division by zero"
    assert isinstance(widget_errors.pop(), ZeroDivisionError)
    panel.receive({"action": "divide", "by": "2"})
    assert panel.error == ""


def counting(name, steps, done):
    for step in range(steps):
        done.append(name)
        yield step / steps


def test_newer_work_replaces_older_work():
    runner, done = Runner(), []

    async def drag_a_slider():
        runner.start(counting("begun", 1000, done))
        while not done:
            await asyncio.sleep(0)
        runner.start(counting("passed over", 2, done))
        runner.start(counting("last", 2, done))
        while runner.running:
            await asyncio.sleep(0)

    asyncio.run(drag_a_slider())
    assert done == ["begun", "last", "last"]


def test_work_begun_at_once_takes_one_step_before_the_next_message_is_heard():
    runner, done = Runner(), []

    async def click():
        runner.start(counting("step", 3, done), at_once=True)
        done.append("clicked")
        while runner.running:
            await asyncio.sleep(0)

    asyncio.run(click())
    assert done == ["step", "clicked", "step", "step"]


def test_stop_and_interrupt_end_the_work():
    done = []
    runner = Runner(on_stop=lambda: done.append("stopped"))

    def stopped():
        runner.receive({"action": "stop"})
        yield 0.5
        done.append("went on")

    def interrupted():
        yield 0.5
        raise KeyboardInterrupt

    runner.start(stopped())
    runner.start(interrupted())
    assert done == ["stopped", "stopped"]
    assert not runner.running


def test_an_error_in_the_work_shows_beside_it(widget_errors):
    runner = Runner()
    runner.start(float(text) for text in ["0.5", "half"])
    assert runner.error == str(widget_errors.pop()) != ""
    assert not runner.running
