"""The teacher's notebook: class codes, hand-ins, the class's results, marking, and a term's exports."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from ipywidgets import VBox, dlink

from stocklesson.common.checks import Message, OneOf, about
from stocklesson.common.language import N_, _
from stocklesson.lessons.catalog import Shelf, every_version, lessons_in, own_what_if
from stocklesson.lessons.lesson import Lesson
from stocklesson.marking.class_code import ClassCode
from stocklesson.marking.downloads import Download
from stocklesson.marking.hand_in import HandIn, Unread, find_hand_ins
from stocklesson.marking.inbox import REPLACED
from stocklesson.marking.mark_book import VIEWS, MarkBook
from stocklesson.marking.results import results_html
from stocklesson.marking.term import CLASS_NAME, Assignment, Classes
from stocklesson.marking.uploads import MAX_BYTES, read_uploads, too_large
from stocklesson.room.records import room_from_copy
from stocklesson.web.templating import render
from stocklesson.widgets.panel import Panel
from stocklesson.widgets.runner import Runner
from stocklesson.widgets.saving import SaveBar, SavedValue, drafts_for, hear_drafts

LONGEST_PASTE = 2_000_000  # characters
MOST_KEPT = 5_000_000  # bytes. That is what a browser keeps and saved work carries.
SPARE = 1_000_000  # of those, which students' work leaves free, so that it can be marked
TABS = {
    "code": N_("Class code"),
    "hand_ins": N_("Hand-ins"),
    "results": N_("Results"),
    "mark": N_("Marking"),
    "export": N_("Export"),
    "term": N_("Term"),
}


class ClassPanel(Panel):
    def __init__(self, lessons: Sequence[Lesson] = ()) -> None:
        names = ["tab", "names", "make", "open", "room", "move", "remove"]
        names += ["paste", "upload", "decide", "discard", "download"]
        actions = {name: getattr(self, f"_{name}") for name in names}
        super().__init__(**actions, **dict.fromkeys(MarkBook.ACTIONS, self._mark))
        self.own, self._runner = lessons, Runner()
        dlink((self._runner, "error"), (self, "error"))  # The runner itself is not shown.
        self.classes = Classes(self._known)
        self.chosen: Assignment | None = None
        self.tab, self.names, self.news, self.pastes = "code", False, "", 0
        self._saved = SavedValue("classes", self._restore, self._check_joining)
        self._restore(self._saved.value)
        hear_drafts("classes", self._comment)

    def _known(self) -> Iterable[Lesson]:
        return chain(self.own, every_version())

    def _shelf(self) -> Shelf:
        """The lessons that a class code can be made for."""
        lessons, mistakes = lessons_in()
        return Shelf(lessons | {each.id: each for each in (own_what_if(), *self.own)}, mistakes)

    def _check_joining(self, saved: Any) -> None:
        if self.classes.assignments and _size([saved, self.classes.to_json()]) > MOST_KEPT:
            joined = Classes(self._known, deepcopy(saved))  # They may have much in common.
            joined.take_in(self.classes)
            if _size(joined.to_json()) > MOST_KEPT:
                message = _(
                    "Together with the lessons that are open here, that is more than a browser can keep. "
                    "Download their marks and save your work. Then remove them under Term, and try again."
                )
                raise ValueError(message)

    def _restore(self, saved: Any) -> None:
        begun, self.classes = self.classes, Classes(self._known, saved)
        last = self.classes.assignments[-1:]
        self.classes.take_in(begun)  # before the teacher clicked Continue
        with suppress(ValueError):  # Its lesson is missing, which is said when it is chosen.
            self._go_to(last[0] if last else None)
        self._save() if begun.assignments else self._draw()

    def _go_to(self, assignment: Assignment | None) -> None:
        self.chosen, self.news = None, ""
        self.chosen = assignment if assignment and assignment.lesson else None

    def _save(self) -> None:
        self._saved.save(self.classes.to_json())
        self._draw()

    def _check_space(self, more: int) -> None:
        if more > 0 and _size(self.classes.to_json()) + more > MOST_KEPT:
            message = _(
                "That is more than a browser can keep, so it was not added. "
                "Download your marks and save your work. Then remove older lessons under Term."
            )
            raise ValueError(message)

    def _class_in(self, message: Message) -> str:
        usual = self.chosen.class_name if self.chosen else _("My class")
        return CLASS_NAME(_("Class name"), message.get("class") or usual)

    def _tab(self, message: Message) -> None:
        self.tab, self.names, self.news = OneOf(tuple(TABS))("tab", message.get("tab")), False, ""
        self._draw()

    def _names(self, message: Message) -> None:
        self.names = message.get("value") is True
        self._draw()

    def _make(self, message: Message) -> None:
        name, _space, split = message["choice"].partition(" ")
        lessons = self._shelf().lessons
        lesson = lessons[OneOf(tuple(lessons))("lesson", name)]
        self._go_to(self.classes.give(self._class_in(message), ClassCode.make(lesson, bool(split))))
        self._save()

    def _open(self, message: Message) -> None:
        kept = (each for each in self.classes.assignments if str(each.seed) == message.get("seed"))
        self._go_to(
            next(kept, None)
            or self.classes.give(self._class_in(message), ClassCode.read(message.get("code")))
        )
        self._save()

    def _room(self, message: Message) -> None:
        if "tooLarge" in message:
            raise too_large()
        for name, content in message["files"]:
            with about(name):
                room, code = room_from_copy(content)
            students = room.students()
            self._check_space(_size([room.marks.to_json(), *map(asdict, students)]) + SPARE)
            work = room.lesson, room.settings.seed, students, room.marks
            self._go_to(self.classes.add_room(self._class_in(message), code[:20] or "?", *work))
            self.tab = "term"
            self._save()

    def _move(self, message: Message) -> None:
        if self.chosen:
            self.classes.move(self.chosen, message["class"])
        self._save()

    def _remove(self, message: Message) -> None:
        if self.chosen and str(self.chosen.seed) == message.get("seed"):
            self.classes.remove(self.chosen)
            self.chosen, self.tab = None, "code"
        self._save()

    def _paste(self, message: Message) -> None:
        if len(message["text"]) > LONGEST_PASTE:
            raise ValueError(_("That is too long to paste. Paste it in parts, or choose it as a file."))
        self._add(list(find_hand_ins(message["text"])))

    def _upload(self, message: Message) -> None:
        if "tooLarge" in message:
            raise too_large()
        self._add(read_uploads(message["files"]))

    def _add(self, found: list[HandIn | Unread]) -> None:
        if not found:
            raise ValueError(_("There is no hand-in in that text. Each holds the word SLHANDIN."))
        self._check_space(_size([each.text for each in found if isinstance(each, HandIn)]) + SPARE)
        if not (self.chosen and self.chosen.inbox):
            self._go_to(self.classes.give(self._class_in({}), _usual_code(found)))
        assert self.chosen and self.chosen.inbox
        new = self.chosen.inbox.add(found)
        whole = sum(isinstance(each, HandIn) for each in found)
        news = _("New: {new}. Already here: {again}. Unreadable: {unread}.")
        self.news = news.format(new=new, again=whole - new, unread=len(found) - whole)
        self.pastes += 1
        self._save()

    def _decide(self, message: Message) -> None:
        if self.chosen and self.chosen.inbox:
            self.chosen.inbox.decide(message["id"], bool(message["counts"]))
        self._save()

    def _discard(self, message: Message) -> None:
        if self.chosen and self.chosen.inbox:
            self.chosen.inbox.remove(
                Unread(message["name"], message["reason"]) if "name" in message else None
            )
        self.news = ""
        self._save()

    def _mark(self, message: Message) -> None:
        if self.chosen:
            book = copy(self.chosen.book)
            book.receive(message, self.chosen.students)
            self._check_space(_size(book.to_json()) - _size(self.chosen.book.to_json()))
            self.chosen.book = book
            self.classes.use_roster(self.chosen.class_name, book.roster)
        self._save()

    def _download(self, message: Message) -> None:
        self._draw(Download(message))

    def _comment(self, typed: Message) -> None:
        self._open(typed)
        self.tab = "mark"
        self._mark(typed)

    def _content(self, opened: Assignment, download: Download | None) -> str:
        if self.tab == "results":
            return results_html(opened.lesson, opened.students, opened.seed, self.names)
        if waiting := self._not_replayed():
            lessons = len(self.classes.of(opened.class_name))
            return render("marking/templates/replaying.html", done=lessons - len(waiting), lessons=lessons)
        if self.tab == "term":
            sheet = self.classes.mark_sheet(opened.class_name)
            file = download and download.of(sheet)
            return render("marking/templates/term.html", sheet=sheet, name=opened.class_name, file=file)
        if self.tab in VIEWS:
            opened.book.view = self.tab
            uncounted = opened.inbox.uncounted if opened.inbox else []
            return opened.book.html(opened.lesson, opened.students, tabs=False, uncounted=uncounted)
        return ""

    def _not_replayed(self) -> list[Assignment]:
        """The lessons that the Term tab waits for. One whose rules are missing raises."""
        own = self.classes.of(self.chosen.class_name) if self.chosen and self.tab == "term" else []
        return [each for each in own if not each.is_replayed and each.lesson]

    def _replay(self, download: Download | None) -> Iterator[float]:
        """A whole term takes seconds, so other clicks are heard between its lessons."""
        while waiting := self._not_replayed():
            waiting[0].inbox  # noqa: B018 (asking for it plays its games)
            self._paint(download)
            yield 0

    def _draw(self, download: Download | None = None) -> None:
        self._paint(download)
        if self._not_replayed():
            self._runner.start(self._replay(download))

    def _paint(self, download: Download | None) -> None:
        html = render(
            "widgets/templates/class_results.html",
            **{key: getattr(self, key) for key in ("chosen", "classes", "tab", "names", "news", "pastes")},
            inbox=self.chosen and self.chosen.inbox,
            tabs=TABS,
            content=self._content(self.chosen, download) if self.chosen else "",
            shelf=self._shelf() if self.tab == "code" else None,
            replaced=REPLACED,
            in_the_lab=own_what_if().id,
            when=lambda time: f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC",
            longest=LONGEST_PASTE,
            max_bytes=MAX_BYTES,
        )
        self.show(html)
        self.drafts = (
            drafts_for("classes", seed=str(self.chosen.seed)) if self.chosen and self.tab == "mark" else {}
        )


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _usual_code(found: list[HandIn | Unread]) -> ClassCode:
    """The class that most of these hand-ins name."""
    for code, _count in Counter(each.class_code for each in found if isinstance(each, HandIn)).most_common():
        with suppress(ValueError):
            return ClassCode.read(code)
    raise ValueError(_("No whole hand-in here has a class code. Make or open a class code first."))


def class_results(*lessons: Lesson) -> VBox:
    """Make class codes, read hand-ins, show results, mark, and export. Name any lessons made in Python."""
    return VBox([SaveBar(offer=_("Continue with your classes")), ClassPanel(lessons)])
