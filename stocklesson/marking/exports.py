"""Marks as files: CSV for a gradebook to read, and xlsx for people to open."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from stocklesson.common.language import N_, _
from stocklesson.lessons.lesson import Lesson
from stocklesson.lessons.steps import steps_of
from stocklesson.lessons.work import WRITING
from stocklesson.marking.hand_in import Unread
from stocklesson.marking.marks import TOP_MARK, Mark
from stocklesson.marking.names import name_key
from stocklesson.marking.roster import MarkColumn, Person, Roster
from stocklesson.marking.student import Student

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Exports:
    lesson: Lesson
    students: Sequence[Student]
    marks: Mapping[str, Mark]
    roster: Roster | None
    joined: Mapping[str, Person]  # by student
    uncounted: Sequence[Unread] = ()  # handed in, but damaged or left out

    @cached_property
    def absent(self) -> list[Person]:
        """Those on the roster who have no work that counts."""
        present = {person.id for person in self.joined.values()}
        people = self.roster.people.values() if self.roster else []
        return [person for person in people if person.id not in present]

    @cached_property
    def reasons(self) -> dict[str, Unread]:
        """What each of the absent did hand in, if it came under their name or their address."""
        named = {name_key(each.name): each for each in self.uncounted if each.name}
        return {
            person.id: named[key]
            for person in self.absent
            for key in (*person.spellings, *(name_key(cell) for cell in person.cells if "@" in cell))
            if key in named
        }

    @cached_property
    def nobodys(self) -> list[Unread]:
        placed = {each.name for each in self.reasons.values()}
        return [each for each in self.uncounted if each.name not in placed]

    @property
    def in_doubt(self) -> bool:
        """Whether something was handed in that may be an absent person's."""
        return bool(self.nobodys) or len(self.joined) < len(self.students)

    @property
    def steps(self) -> int:
        """A room's teacher may have left a step out of the marks."""
        usual = sum(bool(step.counts_as) for step in steps_of(self.lesson))
        return max((len(student.done) for student in self.students), default=usual)

    @property
    def unmarked(self) -> int:
        """The number of students who wait for a mark."""
        return sum(self.points(student)[1] is None for student in self.students)

    def points(self, student: Student) -> tuple[int, int | None]:
        return student.completion, self.marks.get(student.id, Mark()).points

    def gradebook_csv(self) -> bytes:
        assert self.roster
        return MarkSheet(self.roster, {_(self.lesson.title): self}, totals=False).gradebook_csv()

    def workbook(self) -> bytes:
        identity = self.roster.headings if self.roster else []
        headings = [*identity, _("Name given"), _("Completion"), _("Mark"), _("Comment"), _("Notes")]
        headings += [
            _("Group"),
            _("Prediction"),
            _("Right first time"),
            *(_(WRITING[key]) for key in self.writing),
        ]
        marks: list[Sequence[object]] = [headings]
        marks += [self._row(student, len(identity)) for student in self.students]
        nothing = Unread("", N_("Not handed in, or not matched.") if self.in_doubt else N_("No hand-in."))
        missing = [(person.cells, self.reasons.get(person.id, nothing)) for person in self.absent]
        missing += [([""] * len(identity), each) for each in self.nobodys]
        marks += [[*cells, name, None, None, None, _(reason)] for cells, (name, reason) in missing]
        played = [
            (each.name, n, row) for each in self.students for n, row in enumerate(each.outcomes, start=1)
        ]
        measures = self.lesson.activity.measures
        games: list[Sequence[object]] = [[_("Name given"), _("Game"), *map(_, measures.values())]]
        games += [[name, n, *map(row.get, measures)] for name, n, row in played]
        return xlsx((_("Marks"), marks), (_("Games"), games))

    def _row(self, student: Student, identity: int) -> list[object]:
        cells = self.joined[student.id].cells if student.id in self.joined else [None] * identity
        comment, notes = self.marks.get(student.id, Mark()).comment, " ".join(map(_, student.notes))
        group = _(self.lesson.activity.groups.get(student.group, ""))
        row = [*cells, student.name, *self.points(student), comment, notes]
        return [
            *row,
            group,
            student.prediction,
            student.right_first_time,
            *map(student.texts.get, self.writing),
        ]

    @cached_property
    def writing(self) -> list[str]:
        return [
            key for key in WRITING if key != "predicted" or any(key in each.texts for each in self.students)
        ]


@dataclass(frozen=True)
class MarkSheet:
    """A row for each student of a class, and two marks for each lesson. One that was not given is None."""

    roster: Roster | None
    lessons: Mapping[str, Exports]  # by title
    totals: bool = True

    @property
    def columns(self) -> dict[str, int]:
        """Each heading, and the most that can be earned there."""
        columns = {}
        for title, each in self.lessons.items():
            columns[_("{lesson}: completion").format(lesson=title)] = each.steps
            columns[_("{lesson}: reasons").format(lesson=title)] = TOP_MARK
        # Canvas passes over a column with these words, and would otherwise count every mark twice.
        total = _("Total") + " (Current Score)" * bool(self.roster and self.roster.is_canvas)
        return columns | ({total: sum(columns.values())} if self.totals else {})

    @property
    def unmarked(self) -> Counter[str]:
        """For each lesson that has any, the number of students who wait for a mark."""
        return Counter({title: n for title, each in self.lessons.items() if (n := each.unmarked)})

    @cached_property
    def rows(self) -> list[tuple[Person | None, str, list[int | None]]]:
        """The roster's people, then the students who are not matched with it, joined by name."""
        people = self.roster.people if self.roster else {}
        names: dict[object, str] = {id: person.name for id, person in people.items()}
        marks: dict[tuple[object, str], tuple[int, int | None]] = {}
        for title, each in self.lessons.items():
            seen: Counter[object] = Counter()
            for student in each.students:
                seen[key := name_key(student.name)] += 1
                row = each.joined[student.id].id if student.id in each.joined else (key, seen[key])
                names.setdefault(row, student.name)
                marks[row, title] = each.points(student)
        rows = []
        for id, name in names.items():
            own = [mark for title in self.lessons for mark in marks.get((id, title), (None, None))]
            given = [mark for mark in own if mark is not None]
            rows.append((people.get(str(id)), name, own + [sum(given) if given else None] * self.totals))
        return rows

    def gradebook_csv(self) -> bytes:
        assert self.roster
        columns = [
            MarkColumn(
                heading, most, {person.id: marks[place] for person, _name, marks in self.rows if person}
            )
            for place, (heading, most) in enumerate(self.columns.items())
        ]
        return self.roster.gradebook_csv(columns)

    def workbook(self) -> bytes:
        identity = self.roster.headings if self.roster else []
        rows = [
            (*identity, _("Name"), *self.columns),
            (*[None] * len(identity), _("Out of"), *self.columns.values()),
        ]
        rows += [
            (*(person.cells if person else [None] * len(identity)), name, *marks)
            for person, name, marks in self.rows
        ]
        return xlsx((_("Term"), rows))


def xlsx(*sheets: tuple[str, Sequence[Sequence[object]]]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def cell_of(sheet: Any, value: object, is_heading: bool) -> object:
        if not isinstance(value, str):
            return value
        cell = WriteOnlyCell(sheet, value)  # openpyxl would store "=1+1" as a formula, and "#N/A" as an error
        cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        if is_heading:
            cell.font = Font(bold=True)
        return cell

    book, wrapped = openpyxl.Workbook(write_only=True), Alignment(wrap_text=True, vertical="top")
    for title, given in sheets:
        rows = [[_NOT_XML.sub("", v) or None if isinstance(v, str) else v for v in row] for row in given]
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip_longest(*rows), 1):
            widest = max((len(value.encode()) for value in column if isinstance(value, str)), default=0)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest + 3, 50)
        for place, row in enumerate(rows):
            sheet.append([cell_of(sheet, value, place == 0) for value in row])
    book.save(saved := io.BytesIO())
    return saved.getvalue()
