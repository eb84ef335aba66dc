"""How seats, rules and lists are named on a board."""

import unicodedata
from collections.abc import Iterable

from stocklesson.common.language import N_, _, joined
from stocklesson.engine.game import Game
from stocklesson.engine.rules import Rules
from stocklesson.study.lab.knobs import CHOICES

ANIMALS = [N_("Fox"), N_("Owl"), N_("Bear"), N_("Tiger"), N_("Panda")]
TOKENS = "🦊🦉🐻🐯🐼"


def seat_name(game: Game, seat: int, viewer: int | None = None) -> str:
    return _("You") if seat == viewer else player_name(game.seats[seat].name, seat)


def player_name(name: str, seat: int) -> str:
    """A name that runs from right to left is fenced off, or it would turn the numbers beside it round."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name or (_(ANIMALS[seat]) if seat < len(ANIMALS) else _("Player {number}").format(number=seat + 1))


def changed_rules(rules: Rules) -> list[tuple[str, str]]:
    """The label and value of each rule that differs from the usual game. The board shows the players."""
    options, changes = rules.options(), []
    for key, value in rules.keywords.items():
        if key in rules.python_only:
            continue  # These say who has which secret role.
        if key == "tips" and isinstance(value, tuple):  # Who has them may be a secret.
            changes.append((_("Private forecasts, from most to fewest"), _worded(tuple(sorted(value)[::-1]))))
        elif key == "house_rule":
            changes.append((_("House rule"), value))
        elif key != "players":
            changes.append((_(options[key].label), _worded(value)))
    return changes


def _worded(value: object) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, tuple):
        return listed(map(_worded, value))
    return _("changed") if isinstance(value, dict) else _(CHOICES.get(str(value), str(value)))


def listed(items: Iterable[str]) -> str:
    return joined(items) or _("nothing")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
