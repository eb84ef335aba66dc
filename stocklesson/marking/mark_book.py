"""One class's marks, comments and roster. A message goes in and HTML comes out, in any host."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from stocklesson.common.checks import Check, DictOf, Message, Named, OneOf, Text, Whole, about, whole
from stocklesson.common.file_errors import Ambiguous
from stocklesson.common.language import _
from stocklesson.lessons.lesson import Lesson
from stocklesson.lessons.work import WRITING
from stocklesson.marking import roster
from stocklesson.marking.downloads import Download
from stocklesson.marking.exports import Exports
from stocklesson.marking.hand_in import Unread
from stocklesson.marking.marks import LONGEST_COMMENT, TOP_MARK, Mark, saved_mark, writing_of
from stocklesson.marking.roster import Roster
from stocklesson.marking.student import Student
from stocklesson.marking.suggestions import suggestions
from stocklesson.web.templating import render

PAGE = 50  # students on the screen at once
LAST_PAGE = 1000
VIEWS = ("mark", "export")


_SAVED: dict[str, Check] = {
    "marks": Named(saved_mark, 5000),
    "roster": roster.saved_roster,
    "matches": Named(Text(0, 40), 5000),
    "view": OneOf(VIEWS),
    "page": Whole(0, LAST_PAGE),
}


class Unsure(NamedTuple):
    """A roster that can be read in several ways, until the teacher has chosen."""

    name: str
    content: bytes
    readings: dict[str, str]  # a sample for each encoding


class MarkBook:
    ACTIONS: tuple[str, ...] = ("marks-give", "marks-comment", "marks-match", "marks-show", "marks-download")
    ACTIONS += ("marks-roster", "marks-reading", "marks-column")

    def __init__(self, saved: Any = None) -> None:
        """`saved` is what `to_json` gave. It may come from a file, so every part is checked."""
        parts = DictOf(_SAVED)("marks", {} if saved is None else saved)
        self.marks: dict[str, Mark] = parts.get("marks", {})
        self.roster: Roster | None = parts.get("roster")
        self.matches: dict[str, str] = parts.get("matches", {})  # student: roster row, or "" for none
        self.view: str = parts.get("view", VIEWS[0])
        self.page: int = parts.get("page", 0)
        self._download: Download | None = None
        self.unsure: Unsure | None = None

    def to_json(self) -> dict[str, Any]:
        return {
            "marks": {student: list(mark) for student, mark in self.marks.items()},
            "roster": self.roster and self.roster.to_json(),
            "matches": dict(self.matches),
            "view": self.view,
            "page": self.page,
        }

    def take_in(self, later: "MarkBook") -> None:
        """Add what was given in another copy of this book. Only a mark replaces a mark."""
        for student, new in later.marks.items():
            old = self.marks.get(student, new)
            given = new if new.points is not None else old
            self.marks[student] = given._replace(comment=new.comment or old.comment)
        self.matches |= later.matches

    def use_roster(self, new: Roster | None) -> None:
        """One that was read elsewhere has ids of its own, so the matches follow their people into it."""
        if new and self.roster and self.matches and new.ids != self.roster.ids:
            ids = dict(zip(new.after(self.roster).ids, new.ids, strict=True))
            self.matches = {student: ids.get(row, row) for student, row in self.matches.items()}
        self.roster = new

    def receive(self, message: Message, students: Sequence[Student]) -> None:
        """A wrong message raises a ValueError and changes nothing."""
        action = OneOf(self.ACTIONS)("action", message.get("action"))
        self._download = None
        if action == "marks-download":
            self._download = Download(message)
        elif action == "marks-show":
            view = OneOf(VIEWS)("view", message.get("view"))
            self.page, self.view = whole({"page": self.page, **message}, "page", 0, LAST_PAGE), view
        elif action == "marks-roster":
            if "tooLarge" in message:
                raise roster.too_large()
            for name, content in message.get("files", [])[:1]:
                self._read_roster(name, content)
        elif action == "marks-reading":
            if self.unsure and message.get("encoding"):
                encoding = OneOf(tuple(self.unsure.readings))("encoding", message["encoding"])
                self._read_roster(self.unsure.name, self.unsure.content, encoding)
            self.unsure = None
        elif action == "marks-column":
            if self.roster:
                column = {whole(message, "column", 0, len(self.roster.columns) - 1)}
                exported = {place for place, each in enumerate(self.roster.columns) if each.exported}
                self.roster = self.roster.exporting(
                    exported | column if message.get("export") else exported - column
                )
        else:
            student = next((each for each in students if each.id == message.get("student")), None)
            if student is None:
                raise ValueError(_("That student is no longer in this class."))
            if action == "marks-match":
                self._match(student, message.get("person"), students)
            else:
                self._mark(student, message)

    def exports(
        self, lesson: Lesson, students: Sequence[Student], uncounted: Sequence[Unread] = ()
    ) -> Exports:
        return Exports(lesson, students, self.marks, self.roster, self._joined(students), uncounted)

    def html(
        self, lesson: Lesson, students: Sequence[Student], tabs: bool = True, uncounted: Sequence[Unread] = ()
    ) -> Markup:
        """The marking screen or the downloads, whichever `view` says. It plays no game."""
        exports = self.exports(lesson, students, uncounted)
        return render(
            f"marking/templates/{self.view}.html",
            book=self,
            tabs=tabs,
            lesson=lesson,
            students=students,
            marks={student.id: self.marks.get(student.id, Mark()) for student in students},
            unmarked=exports.unmarked,
            exports=exports,
            file=self._download and self._download.of(exports),
            names=Counter(student.name for student in students),
            absent=exports.absent,
            unmatched=[student for student in students if self.roster and student.id not in exports.joined],
            page=min(self.page, max(len(students) - 1, 0) // PAGE),
            limits={"page": PAGE, "mark": TOP_MARK, "comment": LONGEST_COMMENT, "roster": roster.MAX_BYTES},
            writing=WRITING,
            suggestions=suggestions,
        )

    def _read_roster(self, name: str, content: bytes, encoding: str | None = None) -> None:
        with about(name):
            try:
                self.roster, self.unsure = roster.read_roster(content, encoding).after(self.roster), None
            except Ambiguous as doubt:
                self.unsure = Unsure(name, content, doubt.choices)

    def _joined(self, students: Sequence[Student]) -> dict[str, roster.Person]:
        return self.roster.join(students, self.matches) if self.roster else {}

    def _mark(self, student: Student, message: Message) -> None:
        mark = self.marks.get(student.id, Mark())
        if message["action"] == "marks-comment":
            mark = mark._replace(comment=Text(0, LONGEST_COMMENT)(_("Comment"), message.get("comment")))
        else:
            points = None if message.get("points") == "" else whole(message, "points", 0, TOP_MARK)
            mark = mark._replace(points=points, given_for=writing_of(student))
        self.marks = self.marks | {student.id: mark}  # A copy of this book keeps the old ones.

    def _match(self, student: Student, person: object, students: Sequence[Student]) -> None:
        taken = {each.id for each in self._joined(students).values()}
        free = [id for id in (self.roster.people if self.roster else ()) if id not in taken]
        if person not in ("", self.matches.get(student.id, ""), *free):
            raise ValueError(_("That row of the roster is taken, or is no longer there."))
        others = {id: row for id, row in self.matches.items() if not row or row != person}
        self.matches = others | {student.id: str(person)}
