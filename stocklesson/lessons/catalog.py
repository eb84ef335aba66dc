"""Where lessons are found: in the teacher's working folder, then among those shipped."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from stocklesson.common.checks import about, unknown
from stocklesson.common.files import DATA, NOTEBOOKS
from stocklesson.common.language import _, current_language, languages
from stocklesson.lessons.copies import check_size, unpacked
from stocklesson.lessons.file import lesson_from, read_toml
from stocklesson.lessons.lesson import Lesson
from stocklesson.lessons.notebook import Notebook, read_notebook

T = TypeVar("T")
_kept: dict[object, tuple[object, Any]] = {}  # see `_unless_changed`


class Shelf(NamedTuple):
    lessons: dict[str, Lesson]  # by the name that finds each
    mistakes: list[str]  # a file with one stops no other lesson


def working_folder(inside: Path | None = None) -> Path:
    """The top of the notebooks that this folder, or the current one, belongs to."""
    folder = (inside or Path()).resolve()
    for names in (["teacher"], languages()):
        folder = folder.parent if folder.name in names else folder
    return folder / "notebooks" if (folder / "notebooks").is_dir() and not holds_lessons(folder) else folder


def usual_folder() -> Path:
    """For a command: the current folder if it has lessons, or Jupyter's, or else the one at home."""
    if "JUPYTER_SERVER_ROOT" in os.environ and not holds_lessons(Path()):
        return working_folder(Path(os.environ["JUPYTER_SERVER_ROOT"]).expanduser())
    return working_folder() if holds_lessons(Path()) else Path.home() / "stocklesson-notebooks"


def holds_lessons(folder: Path) -> bool:
    names = [f"{file.stem}.ipynb" for top in (NOTEBOOKS, folder) for file in top.glob("*.toml")]
    return any((folder / part / name).is_file() for name in names for part in ("", *languages()))


def find_lesson(name: object, folder: Path | None = None) -> Lesson:
    """The lesson with this id, or in the file with this name or path. A `Lesson` is itself."""
    if isinstance(name, Lesson):
        return name
    file, home = file_of(name, folder), working_folder(folder)
    return _read(file, home if file.parent == NOTEBOOKS and file in _files(home).values() else file.parent)


def file_of(name: object, folder: Path | None = None) -> Path:
    files = _files(working_folder(folder))
    if str(name) in files:
        return files[str(name)]
    for path in ((folder or Path()) / f"{name}{suffix}" for suffix in (".toml", "")):
        if path.suffix in (".toml", ".ipynb") and os.path.isfile(path.with_suffix(".toml")):  # noqa: PTH113
            return path.with_suffix(".toml").resolve()
    for file in files.values():
        if file.stem == name:
            return file
    raise unknown(_("lesson"), name, files)


def lessons_in(folder: Path | None = None) -> Shelf:
    home, shelf = working_folder(folder), Shelf({}, [])
    for name, file in _files(home).items():
        try:
            shelf.lessons[name] = _read(file, home)
        except ValueError as mistake:
            shelf.mistakes.append(str(mistake))
    return shelf


def notebook_of(name: str, home: Path, language: str = "en") -> Path | None:
    """The teacher's own, or else the one shipped. A translation is in a folder named after its language."""
    paths = (top / language.removeprefix("en") / f"{name}.ipynb" for top in (home, NOTEBOOKS))
    return next((path for path in paths if path.is_file()), None)


def with_prose(lesson: Lesson, folder: Path) -> Lesson:
    """A lesson made in Python, with the text of the notebook that has its name."""
    notebook = notebook_of(lesson.name or lesson.id, folder)
    return (
        replace(lesson, outline=read_notebook(notebook).cells) if notebook and not lesson.outline else lesson
    )


@cache
def first_lessons() -> list[Lesson]:
    """As release 0.1.0 had them, in the order of its class codes. Work that names no version means these."""
    folder = DATA / "lessons_0.1.0"  # with the text of those whose rules have changed since
    return [_read(file, folder) for file in sorted(folder.glob("*.toml"))]


@cache
def own_what_if() -> Lesson:
    return _read(DATA / "own_what_if.toml", DATA)


def every_version(folder: Path | None = None) -> Iterable[Lesson]:
    """All that stored work can name, the likeliest first."""
    yield from lessons_in(folder).lessons.values()
    yield from lessons_in(NOTEBOOKS).lessons.values()
    yield from (own_what_if(), *first_lessons())


def lesson_of(work: Any, among: Iterable[Lesson]) -> Lesson | None:
    """The very version that some saved work was done in."""
    id, version = (work.get(key) if isinstance(work, dict) else None for key in ("lesson", "lesson_version"))
    version = version or next((each.version for each in first_lessons() if each.id == id), None)
    return next((each for each in among if (each.id, each.version) == (id, version)), None)


def _files(home: Path) -> dict[str, Path]:
    """By id, or by the file's name where the id is taken. A TOML file with no notebook is something else."""
    found = {file.stem: file for top in (NOTEBOOKS, home) for file in sorted(top.glob("[!.]*.toml"))}
    files: dict[str, Path] = {}
    for stem, file in found.items():
        if notebook_of(stem, home):
            id = _id(NOTEBOOKS / file.name) or _id(file)
            files[id if id and id not in files else stem] = file
    return files


def _id(file: Path) -> str:
    with suppress(ValueError, OSError):
        return str(_data(file).get("id", ""))
    return ""


def _unless_changed(key: object, files: Iterable[Path | None], read: Callable[[], T]) -> T:
    """What `read` gave last time, while the files are the same. Older versions are not kept."""
    now = [(file.stat().st_mtime_ns, file.stat().st_size) for file in files if file]
    if key not in _kept or _kept[key][0] != now:
        _kept[key] = now, read()
    kept: T = _kept[key][1]
    return kept


def _data(file: Path) -> dict[str, Any]:
    check_size(file.stat().st_size)
    return _unless_changed(file, [file], lambda: read_toml(file.read_bytes()))


def _read(file: Path, home: Path) -> Lesson:
    notebooks = tuple(notebook_of(file.stem, home, language) for language in languages())
    with about(file.name):
        key = file, notebooks, current_language()
        return _unless_changed(key, [file, *notebooks], lambda: _lesson(*key))


def _lesson(file: Path, paths: tuple[Path | None, ...], language: str) -> Lesson:
    data = _data(file)
    if "cells" in data:
        return unpacked(data)
    notebooks = {code: read_notebook(path) for code, path in zip(languages(), paths, strict=True) if path}
    own = notebooks.get(language) or notebooks.get("en", Notebook())
    translations = {code: each.cells for code, each in notebooks.items() if len(notebooks) > 1}
    lesson = lesson_from(
        data, file.stem, outline=own.cells, translations=translations, written_for=own.written_for
    )
    if own.written_for or file.is_relative_to(DATA):
        return lesson
    first = (each.rules_version for each in first_lessons() if each.name == file.stem)
    return replace(lesson, written_for=next(first, ""))  # those notebooks did not say
