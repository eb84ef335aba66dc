"""As at school: starting up, a link of 2 Mbit/s, and a server and two open lessons in Binder's memory."""

import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil

from stocklesson.lessons.catalog import find_lesson
from tests.benchmarks.bench_board import STOPWATCH
from tests.benchmarks.harness import Figure, seconds
from tests.browser.boards import ASKED, play_to_end
from tests.browser.helpers import Jupyter, chromium, new_page, run_all
from tests.lessons.students import EVERY_LESSON

SLOW_LINK = {"offline": False, "latency": 40, "downloadThroughput": 250_000, "uploadThroughput": 250_000}

# From a slider's move to its chart's next frame. It is put back, so that the next one has an effect.
SLIDE = """async slider => {
    const slide = value => new Promise((done, fail) => {
        const began = performance.now(), cell = slider.closest(".jp-Cell");
        const painted = () => requestAnimationFrame(() => done(performance.now() - began));
        cell.addEventListener("sl-drawn", painted, { once: true });
        setTimeout(() => fail(Error(`${slider.id} drew no chart`)), 10_000);
        slider.value = value;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const first = slider.value, took = await slide(first === slider.max ? 0 : slider.max);
    await new Promise(done => setTimeout(done, 300));
    await slide(first);
    await new Promise(done => setTimeout(done, 300));
    return took;
}"""


def starting():
    for name, code in [
        ("`import stocklesson`", "pass"),
        ("import, and a first game", "sl.new_game('stockpile')"),
        ("import, and a first `simulate` of 1,000 games", "sl.simulate('stockpile')"),
    ]:
        command = [sys.executable, "-c", f"import stocklesson as sl; {code}"]
        took = seconds(lambda command=command: subprocess.run(command, check=True), clock=time.perf_counter)
        yield Figure(f"New Python process: {name}", took, "s")


def open_lesson(jupyter, page, notebook):
    """Run it, lock the guess, and wait for every experiment."""
    jupyter.open(page, notebook, run=False)
    began = time.perf_counter()
    run_all(page)
    page.locator("#sl-lock").click()
    page.locator(".jp-Cell:has(.sl-lesson-sliders) sl-plot svg").last.wait_for()
    return time.perf_counter() - began


def sliders(page, reading_ms=5000):
    page.wait_for_timeout(reading_ms)
    return [slider.evaluate(SLIDE) for slider in page.locator(".sl-lesson-sliders [type=range]").all()]


@contextmanager
def peak_memory(jupyter):
    """The most that the server and its kernels hold together. Shared pages count once, as in a container."""
    server, peak, done = psutil.Process(jupyter.pid), [0], threading.Event()

    def watch():
        while not done.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                family = [server, *server.children(recursive=True)]
                peak[0] = max(peak[0], sum(each.memory_full_info().pss for each in family))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield peak
    finally:
        done.set()


def close_all(jupyter, browser):
    for context in browser.contexts:
        context.close()
    jupyter.close_notebooks()


def every_lesson(jupyter, browser):
    for id in EVERY_LESSON:
        page, notebook = new_page(browser), f"{find_lesson(id).name}.ipynb"
        took = open_lesson(jupyter, page, notebook)
        yield Figure(f"`{notebook}` in JupyterLab: Run All to the last experiment", took, "s", must=15)
        yield Figure("... its slowest slider, to the painted chart", max(sliders(page)), "ms", 150, 80)
        close_all(jupyter, browser)
        hasty = []
        for _run in range(3):  # It depends on what the kernel is playing ahead just then.
            open_lesson(jupyter, page := new_page(browser), notebook)
            hasty.append(max(sliders(page, reading_ms=0)))
            close_all(jupyter, browser)
        yield Figure("... moved as soon as the experiments show", statistics.median(hasty), "ms", 150, 80)


def two_lessons(jupyter, browser):
    with peak_memory(jupyter) as peak:
        for notebook in ("03_insider_information.ipynb", "05_diversification.ipynb"):
            open_lesson(jupyter, page := new_page(browser), notebook)
            sliders(page)
    yield Figure("Memory of the server with lessons 03 and 05 open", peak[0] / 1e6, "MB", must=450)
    close_all(jupyter, browser)


def slow_link(jupyter, browser):
    page = new_page(browser)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_LINK)
    began = time.perf_counter()
    jupyter.open(page, jupyter.write("import stocklesson as sl; sl.play('stockpile', seed=1)"), run=False)
    yield Figure("At 2 Mbit/s: open JupyterLab for the first time", time.perf_counter() - began, "s")
    began = time.perf_counter()
    run_all(page)
    page.locator(ASKED).wait_for()
    yield Figure("... run a cell to a playable board", time.perf_counter() - began, "s")
    page.locator("sl-plot svg").first.wait_for()
    yield Figure("... and to its chart", time.perf_counter() - began, "s")
    page.evaluate(STOPWATCH)
    play_to_end(page)
    yield Figure("... click to repainted board and chart", statistics.median(page.evaluate("repaints")), "ms")
    took = open_lesson(jupyter, page, "03_insider_information.ipynb")
    yield Figure("... a lesson: Run All to the last experiment", took, "s")
    yield Figure("... its slowest slider", max(sliders(page)), "ms")


def figures():
    yield from starting()
    with Jupyter() as jupyter, chromium() as browser:
        yield from every_lesson(jupyter, browser)
        yield from two_lessons(jupyter, browser)
        yield from slow_link(jupyter, browser)
