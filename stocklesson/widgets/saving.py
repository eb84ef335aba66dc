"""Keep a notebook's work in the browser, where it outlives the kernel and the server.

Each kernel writes only to a sitting of its own, so it can never overwrite work that it has not
read. Other sittings are offered, and taken up only when the student says so.
"""

import os
import secrets
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from pathlib import PurePath
from typing import Any
from urllib.parse import unquote, urlsplit

from anywidget import AnyWidget
from markupsafe import Markup
from traitlets import Dict, Float, List, Unicode

from stocklesson.common.files import IDLE_LIMIT
from stocklesson.common.language import _
from stocklesson.web.templating import render
from stocklesson.widgets.page import HERE
from stocklesson.widgets.panel import Message, Panel
from stocklesson.widgets.saved_text import MAX_BYTES, Sitting, is_sitting, read_work, too_large

SCRIPTS = ("sittings.js", "watch_kernel.js", "saving.js")
TYPED = " (typed)"  # after a record's key, for the messages that it has not had
LESSON_FILE = "(lesson)"  # in place of a notebook's name, in a sitting that holds a lesson


def notebook_name() -> str:
    """This kernel's notebook, the same in JupyterLab, in Voila and in every language."""
    voila = unquote(urlsplit(os.environ.get("VOILA_REQUEST_URL", "")).path)
    return PurePath(voila or os.environ.get("JPY_SESSION_NAME", "notebook")).stem


class BrowserStore(AnyWidget):
    """This kernel's records. saving.js copies them to the browser's storage at every change."""

    _esm = "".join((HERE / name).read_text(encoding="utf-8") for name in SCRIPTS)
    notebook = Unicode().tag(sync=True)
    sitting = Unicode().tag(sync=True)
    records = Dict().tag(sync=True)
    lessons = Dict().tag(sync=True)  # the teacher's own, by name, each as its one file
    words = Dict().tag(sync=True)
    comm_id = Unicode().tag(sync=True)  # a kernel that lacks it has been restarted
    heartbeat = Float().tag(sync=True)  # seconds between an open page's signs of life
    offers: List[dict[str, Any]] = List()  # the notebook's other sittings in this browser, newest first

    def __init__(self) -> None:
        self.restorers: dict[str, Callable[[Any], object]] = {}
        self.checks: dict[str, Callable[[Any], object]] = {}
        self.bar: SaveBar | None = None  # the first, which continues a page that was started again
        words = {
            "stopped": _("This page has stopped. Your work is kept in this browser."),
            "run_again": _("This page has stopped. Save your work, then reload the page and run all cells."),
            "lost": _("The connection is lost. Save your work, then load it when you have a new server."),
            "refused": _("This browser cannot keep your work. Save it before you leave."),
            "saved": _("Saved in this browser."),
            "not_saved": _("Not saved."),
            "go_on": _("Start it again"),
            "save": _("Save my work"),
            "close": _("Close"),
        }
        heartbeat = min(60, float(os.environ.get(IDLE_LIMIT, 0)) / 4) or 60
        super().__init__(
            notebook=notebook_name(), sitting=secrets.token_hex(8), words=words, heartbeat=heartbeat
        )
        self.comm_id = self.model_id
        self.on_msg(self._hear)

    def _hear(self, store: object, news: dict[str, Any], buffers: object) -> None:
        if "offers" in news:  # or else it is a heartbeat, which has done its job by arriving
            self.offers = list(filter(is_sitting, news["offers"]))
        if news.get("resume") and self.bar:
            self.bar.receive({"action": "resume", "id": news["resume"]})

    def keep_lessons(self, files: dict[str, str]) -> None:
        self.lessons = self.lessons | files

    def check(self, records: dict[str, Any]) -> None:
        """Raises a ValueError if these records cannot join the work here. Both are then left as they are."""
        for key in self.checks.keys() & records.keys():
            self.checks[key](records[key])

    def take_up(self, records: dict[str, Any]) -> None:
        """Go on from these records. Work that they would replace stays behind, as another sitting."""
        with self.hold_sync():
            if any(self.records.get(key, value) != value for key, value in records.items()):
                self.sitting = secrets.token_hex(8)
            self.records = self.records | records
        failures = []
        for key, restore in list(self.restorers.items()):
            try:
                if key in records:
                    restore(deepcopy(records[key]))
            except Exception as failure:  # One bad record must not cost the others.
                failures.append(failure)
        if failures:
            raise failures[0]


@cache
def browser_store() -> BrowserStore:
    return BrowserStore()


class SavedValue:
    """One thing worth keeping, such as a game's code or a prediction. Its value must suit JSON.

    `restore` is called with the value when the student continues earlier work. If the kernel has
    a value already, because the cell ran before or the student continued first, it is in `value`.
    `check` sees the value first, and may refuse it with a ValueError.
    """

    def __init__(
        self, key: str, restore: Callable[[Any], object], check: Callable[[Any], object] = lambda value: None
    ) -> None:
        self.key = key
        browser_store().restorers[key], browser_store().checks[key] = restore, check

    @property
    def value(self) -> Any:
        return deepcopy(browser_store().records.get(self.key))

    def save(self, value: object) -> None:
        browser_store().records = browser_store().records | {self.key: deepcopy(value)}

    def forget(self) -> None:
        browser_store().records = {
            key: value for key, value in browser_store().records.items() if key != self.key
        }


def drafts_for(key: str, **more: str) -> dict[str, Any]:
    """A panel's `drafts`: the browser keeps what is typed there, with `more`, until the kernel hears it."""
    return {"notebook": browser_store().notebook, "record": key + TYPED, "more": more}


def hear_drafts(key: str, receive: Callable[[Message], object]) -> None:
    """Hear what was typed after a kernel had gone, once the work under `key` has been continued."""

    def hear(saved: object = None) -> None:
        for message in record.value or []:
            receive(message)
        record.forget()

    record = SavedValue(key + TYPED, hear)
    hear()


class SaveBar(Panel):
    """The offer to continue, "Save my work", and loading. All of a notebook's bars act as one."""

    def __init__(self, offer: str = "") -> None:
        super().__init__(resume=self._resume, load=self._load)
        self._offer, self._loaded = offer, Markup()
        browser_store().bar = browser_store().bar or self
        browser_store().observe(self._draw, "offers")
        self._draw()

    def _draw(self, change: object = None) -> None:
        values = {"work": browser_store(), "offer": self._offer, "limit": MAX_BYTES, "loaded": self._loaded}
        self.show(render("widgets/templates/save_bar.html", **values))

    def _resume(self, message: Message) -> None:
        for sitting in browser_store().offers:
            if sitting["id"] == message["id"]:
                browser_store().check(sitting["records"])
                browser_store().offers = [other for other in browser_store().offers if other is not sitting]
                try:
                    browser_store().take_up(sitting["records"])
                finally:
                    browser_store().send({"taken": sitting})

    def _load(self, message: Message) -> None:
        self._loaded = Markup()
        self._draw()
        if "tooLarge" in message:
            raise too_large()
        files = message.get("files")
        sittings = read_work(files[0][1].decode("utf-8-sig", "replace") if files else message.get("text", ""))
        here = [sitting for sitting in sittings if sitting["notebook"] == browser_store().notebook]
        newest = max(here, key=lambda sitting: sitting["time"], default=None)
        browser_store().send({"loaded": [sitting for sitting in sittings if sitting is not newest]})
        self._loaded = Markup().join(_opened(each) for each in sittings if each["notebook"] == LESSON_FILE)
        if newest is None and not self._loaded:
            raise ValueError(
                _("None of that work is from this notebook. Open its own notebook to continue it.")
            )
        if newest:
            browser_store().check(newest["records"])
            browser_store().take_up(newest["records"])
            self._loaded += Markup('<p class="sl-notice">✓ {}</p>').format(_("Your work is loaded."))
        self._draw()


def _opened(sitting: Sitting) -> Markup:
    from stocklesson.widgets.lesson_files import opened  # late: a board need not wait for the lessons' code

    return Markup().join(opened(str(text).encode()) for text in sitting["records"].values())
