"""A teacher's classes. Each has one roster and many lessons, from hand-ins and from live rooms."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from typing import Any

from stocklesson.common.checks import Check, DictOf, ListOf, Named, Text, anything
from stocklesson.common.language import _
from stocklesson.lessons.catalog import first_lessons
from stocklesson.lessons.copies import packed, unpacked
from stocklesson.lessons.lesson import Lesson
from stocklesson.marking.class_code import ClassCode
from stocklesson.marking.exports import MarkSheet
from stocklesson.marking.inbox import Inbox
from stocklesson.marking.mark_book import MarkBook
from stocklesson.marking.roster import Roster, saved_roster
from stocklesson.marking.student import Student

VERSION = 2
CLASS_NAME = Text(1, 40)
_ASSIGNMENT: dict[str, Check] = {
    "class": CLASS_NAME,
    "code": Text(1, 20),
    "title": Text(1, 200),
    "seed": Text(1, 20),
}
_ASSIGNMENT |= dict.fromkeys(("lesson", "inbox", "students", "book"), anything)
Known = Callable[[], Iterable[Lesson]]


class Assignment:
    """One lesson that one class did. Its games are played again only when they are first needed."""

    def __init__(self, stored: Any, known: Known) -> None:
        self._stored, self._known = (
            DictOf(_ASSIGNMENT, ["class", "code", "title", "seed"])("lesson", stored),
            known,
        )
        self.class_name, self.code, self.title = (self._stored[key] for key in ("class", "code", "title"))
        self.seed, self.book = int(self._stored["seed"]), MarkBook(self._stored.get("book"))
        self.in_room = "students" in self._stored

    @cached_property
    def lesson(self) -> Lesson:
        if copy := self._stored.get("lesson"):
            return unpacked(copy)
        with suppress(ValueError):
            return ClassCode.read(self.code).lesson_among(self._known())
        message = _("“{title}” was made in Python. Pass that very lesson to sl.class_results.")
        raise ValueError(message.format(title=self.title))

    @cached_property
    def inbox(self) -> Inbox | None:
        return (
            None if self.in_room else Inbox(ClassCode.read(self.code), self.lesson, self._stored.get("inbox"))
        )

    @property
    def is_replayed(self) -> bool:
        return self.in_room or "inbox" in vars(self)

    @property
    def students(self) -> Sequence[Student]:
        return (
            self.inbox.students
            if self.inbox
            else ListOf(Student.read, 0, 1000)("students", self._stored["students"])
        )

    def take_in(self, later: "Assignment") -> None:
        self.book.take_in(later.book)
        if self.inbox and later.inbox:
            self.inbox.decided |= later.inbox.decided
            self.inbox.add([*later.inbox.hand_ins.values(), *later.inbox.unread])
        elif later.in_room:
            self._stored["students"] = later._stored["students"]

    def to_json(self) -> dict[str, Any]:
        inbox = self.inbox if self.is_replayed else None
        changed = {"class": self.class_name, "book": self.book.to_json() | {"roster": None}}
        return self._stored | changed | ({"inbox": inbox.to_json()} if inbox else {})


class Classes:
    def __init__(self, known: Known, saved: Any = None) -> None:
        """`saved` is what `to_json` gave, in any release. `known` gives the lessons at hand."""
        self._known, saved = known, saved or {"version": VERSION}
        if not isinstance(saved, dict) or saved.get("version") not in range(1, VERSION + 1):
            raise ValueError(_("This work comes from another release of stocklesson."))
        saved = _from_format_1(saved) if saved["version"] == 1 else saved
        self.rosters: dict[str, Roster | None] = Named(saved_roster, 1000)(
            "rosters", saved.get("rosters", {})
        )
        self.assignments = [Assignment(each, known) for each in saved.get("lessons", [])]  # oldest first
        self._share_rosters()

    def to_json(self) -> dict[str, Any]:
        rosters = {name: roster.to_json() for name, roster in self.rosters.items() if roster}
        return {
            "version": VERSION,
            "rosters": rosters,
            "lessons": [each.to_json() for each in self.assignments],
        }

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(each.class_name for each in self.assignments))

    def give(self, class_name: str, code: ClassCode) -> Assignment:
        """The lesson of this class code. It is new unless some class has it already."""
        for each in self.assignments:
            if each.code == str(code):
                return each
        return self._add(_stored(class_name, str(code), code.lesson_among(self._known()), code.seed))

    def add_room(
        self,
        class_name: str,
        code: str,
        lesson: Lesson,
        seed: int,
        students: Sequence[Student],
        book: MarkBook,
    ) -> Assignment:
        """A later copy of the same room brings its students up to date."""
        stored = _stored(class_name, code, lesson, seed) | {"students": list(map(asdict, students))}
        self.rosters[class_name] = self.rosters.get(class_name) or book.roster
        return self._add(stored | {"book": book.to_json()})

    def move(self, assignment: Assignment, class_name: str) -> None:
        """Its roster goes along if the other class has none."""
        assignment.class_name = CLASS_NAME(_("Class name"), class_name)
        self.use_roster(
            assignment.class_name, self.rosters.get(assignment.class_name) or assignment.book.roster
        )

    def remove(self, assignment: Assignment) -> None:
        self.assignments.remove(assignment)
        self.rosters = {name: roster for name, roster in self.rosters.items() if name in self.names}

    def use_roster(self, class_name: str, roster: Roster | None) -> None:
        self.rosters[class_name] = roster
        self._share_rosters()

    def take_in(self, later: "Classes") -> None:
        """Add what was begun before the teacher clicked Continue."""
        self.rosters |= {name: roster for name, roster in later.rosters.items() if roster}
        self._share_rosters()
        for each in later.assignments:
            self._add(each.to_json())

    def of(self, class_name: str) -> list[Assignment]:
        return [each for each in self.assignments if each.class_name == class_name]

    def mark_sheet(self, class_name: str) -> MarkSheet:
        own = self.of(class_name)
        titles = Counter(each.title for each in own)
        lessons = {
            _(each.title) + f" {each.code}" * (titles[each.title] > 1): each.book.exports(
                each.lesson, each.students
            )
            for each in own
        }
        return MarkSheet(self.rosters.get(class_name), lessons)

    def _add(self, stored: dict[str, Any]) -> Assignment:
        new = Assignment(stored, self._known)
        if same := next((each for each in self.assignments if each.seed == new.seed), None):
            new.book.use_roster(same.book.roster)
            same.take_in(new)
        else:
            self.assignments.append(new)
        self._share_rosters()
        return same or new

    def _share_rosters(self) -> None:
        for each in self.assignments:
            each.book.use_roster(self.rosters.get(each.class_name))


def _stored(class_name: str, code: str, lesson: Lesson, seed: int) -> dict[str, Any]:
    about = {"class": class_name, "code": code, "title": lesson.title, "seed": str(seed)}
    return about | {"lesson": packed(lesson, prose=False)}


def _from_format_1(saved: dict[str, Any]) -> dict[str, Any]:
    """There, each class code had a roster of its own. Those with the same roster are one class."""
    rosters: dict[str, Any] = {}
    lessons = []
    for letters, parts in saved["classes"]:
        code, roster = ClassCode.read(letters), parts["book"]["roster"]
        name = next((name for name, each in rosters.items() if roster and each == roster), str(code))
        rosters[name] = roster
        stored = _stored(name, str(code), code.lesson_among(first_lessons()), code.seed)
        lessons.append(stored | {"inbox": parts["pile"], "book": parts["book"]})
    return {"rosters": rosters, "lessons": lessons}
