"""A real JupyterLab and a real Chromium, for tests and for taking screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

from stocklesson.room.server.listening import WIFI_IP

PATIENCE = 90  # seconds; only a failing test waits this long
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic"]

# axe gives up on the contrast of text over a gradient, such as a pale card's veil on its colour. So while it
# runs, each gradient is replaced by the colour that its layers make, taking the first stop of each.
AXE_ON_FLAT_COLOURS = r"""async (selector) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const flat = [...document.body.querySelectorAll("*")].flatMap((element) => {
        const { backgroundColor, backgroundImage, backgroundSize } = getComputedStyle(element);
        const layers = [...backgroundImage.matchAll(/gradient\(.*?(rgba?\(.*?\))/g)].map((each) => each[1]);
        const underline = parseFloat(backgroundSize.split(" ").at(-1)) < 8;
        if (!layers.length || underline) return [];
        pen.clearRect(0, 0, 1, 1);
        for (pen.fillStyle of [backgroundColor, ...layers.reverse()]) pen.fillRect(0, 0, 1, 1);
        const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
        const look = { backgroundImage: "none", backgroundColor: `rgba(${[red, green, blue, alpha / 255]})` };
        return element.animate([look, look], { fill: "forwards" });
    });
    const checks = { "color-contrast": { options: { ignoreLength: true } } }; // A single digit counts too.
    const report = await axe.run(selector, { resultTypes: ["violations"], checks });
    for (const each of flat) each.cancel();
    return report;
}"""

expect.set_options(timeout=PATIENCE * 1000 / 2)


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    with sync_playwright() as playwright:
        found = (shutil.which(name) for name in [*names, playwright.chromium.executable_path] if name)
        if not (program := next(filter(None, found), None)):
            raise NoBrowser("No Chromium: install it, set CHROMIUM, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


def new_page(browser, viewport=LAPTOP, **options):
    """A page with storage of its own, like another person's browser."""
    context = browser.new_context(viewport=viewport, **options)
    context.set_default_timeout(PATIENCE * 1000)
    return context.new_page()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Jupyter:
    """`stocklesson`, running in a temporary folder. Use it in a `with` block."""

    def __init__(self, *command, port=None):
        self._home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home, self.port, self.token = Path(self._home.name), port or free_port(), secrets.token_hex(8)
        self.folder, self.log, self.url = home / "notebooks", home / "log", f"http://127.0.0.1:{self.port}"
        # Without autosave, each test finds the notebooks as they are shipped.
        settings = home / "config/lab/user-settings/@jupyterlab/docmanager-extension"
        settings.mkdir(parents=True)
        (settings / "plugin.jupyterlab-settings").write_text('{"autosave": false}', encoding="utf-8")
        options = ["--no-browser", "--expose-app-in-browser", "--ip=127.0.0.1", f"--port={self.port}"]
        private = {f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")}
        self._command = [sys.executable, "-m", "stocklesson.cli", *command, str(self.folder), *options]
        self._variables = private | {"JUPYTER_PORT_RETRIES": "0", WIFI_IP: "127.0.0.1"}
        self._start()

    def _start(self):
        variables = os.environ | self._variables | {"JUPYTER_TOKEN": self.token}
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                self._command, env=variables, cwd=self._home.name, stdout=log, stderr=log
            )
        self.pid = self._process.pid

    def start_again(self):
        """After `kill`. As on anyone's computer, the token is new."""
        self.token = secrets.token_hex(8)
        self._start()
        self.__enter__()

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                self.api("status")
                return self
            time.sleep(0.1)
        self.kill()
        raise RuntimeError(f"Jupyter did not start:\n{self.log.read_text(encoding='utf-8')}")

    def __exit__(self, *error):
        with suppress(OSError):
            self.close_notebooks()
        self.kill()
        self._home.cleanup()

    def kill(self):
        """Stop at once, as Binder does. Kernels end by themselves when their server is gone."""
        self._process.kill()
        self._process.wait()

    def api(self, path, method="GET"):
        request = Request(f"{self.url}/api/{path}?token={self.token}", method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def close_notebooks(self):
        for kind in ("sessions", "kernels"):
            for running in self.api(kind):
                self.api(f"{kind}/{running['id']}", "DELETE")

    def write(self, *cells, name="scratch.ipynb"):
        """Make a notebook of these code cells, and return its name."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, page, notebook, run=True):
        """Open a notebook in JupyterLab, and Run All."""
        page.goto(f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{notebook}?token={self.token}")
        wait_for_kernel(page)
        if run:
            run_all(page)
        return page

    def voila(self, page, notebook):
        page.goto(f"{self.url}/voila/render/{notebook}?token={self.token}")
        page.locator("#rendered_cells").wait_for()
        return page


def lab_command(page, name, **arguments):
    """Do what a JupyterLab menu item does, such as `application:toggle-left-area`."""
    run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
    page.evaluate(run, [name, arguments])


def wait_for_kernel(page):
    page.wait_for_function("""() => {
        const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
        return kernel?.status === "idle" && !document.querySelector("#jupyterlab-splash");
    }""")


def run_all(page):
    lab_command(page, "notebook:run-all-cells")
    errors = page.locator(".jp-OutputArea-output", has_text="Traceback (most recent call last)")
    assert not errors.all_inner_texts()


def restart_kernel(page):
    page.evaluate("async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }")
    wait_for_kernel(page)


def set_theme(page, theme):
    """Switch JupyterLab, or a page of our own, to "light" or "dark"."""
    page.emulate_media(color_scheme=theme)
    if page.evaluate("'jupyterapp' in window"):
        lab_command(page, "apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        page.locator(f"body[data-jp-theme-name='JupyterLab {theme.title()}']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")


def assert_accessible(page, selector=".sl"):
    """axe-core finds no serious or critical fault in what the selector matches."""
    page.locator(selector).first.wait_for(state="attached")
    # Only the package's copy of axe-core: its own Python fails in a locale that is not UTF-8.
    if not page.evaluate("'axe' in window"):
        page.evaluate((files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8"))
    report = page.evaluate(AXE_ON_FLAT_COLOURS, selector)
    faults = [
        f"{fault['id']}: {node['html'][:200]}\n{node['failureSummary']}"
        for fault in report["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]
    assert not faults, "\n\n".join(faults)
