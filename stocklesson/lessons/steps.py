"""A lesson's steps. Each says when it opens, what it shows, which messages it takes and when it is done."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile
from statistics import mean
from typing import Any, NamedTuple

from markupsafe import Markup

from stocklesson.common.checks import Message, OneOf, unknown, whole
from stocklesson.common.language import N_, _
from stocklesson.lessons.activity import Activity, Play
from stocklesson.lessons.finding import Finding
from stocklesson.lessons.lesson import Lesson, Question, Trial
from stocklesson.lessons.work import LONGEST_TEXT, TEXTS, THOUGHT, WRITING, Work
from stocklesson.web.templating import render

ANY_GUESS = 987654321  # stands in a prepared screen where the page puts the student's guess
FRAME = ("start", "hand_in")  # a notebook's cells for joining a class and handing in, which are no steps

_IN_ROOMS = ("lobby", "results", "explain")
RESERVED = (*FRAME, *_IN_ROOMS, "predict", "play", "check", "reflect", "practice", "homework")


class Showing(NamedTuple):
    """What a host tells a step that it shows."""

    settings: Mapping[str, Any] = {}  # of the sliders
    run: Callable[..., Any] = lambda function, *arguments: function(*arguments)  # may give None for "not yet"
    sliders: bool = True  # in a room, only the teacher has them


class Prepared(NamedTuple):
    """Every screen that part of a step can show, for a page with no Python behind it."""

    id: str
    screens: Mapping[str, Markup]  # by the choices made so far, with commas between them
    first: str = ""
    chosen_by: Sequence[str] = ()  # the fields of a message that name the next screen
    adds_up: bool = False  # whether they are added to the choices before
    done_at: str | None = None


class Step:
    id: str
    title: str
    actions: Sequence[str] = ()
    needs: Sequence[str] = ("predict",)  # steps to do first, if they come earlier
    unless_done = ""  # what steps that need this one say meanwhile
    counts_as = ""  # its name among the marks for completion
    cue = ""  # for the teacher of a room
    homework = False
    slow = False  # whether showing it takes a simulation
    typed = False  # whether its messages are typing, which must not be lost to a pause

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson

    def done(self, work: Work) -> bool:
        return True

    def html(self, work: Work, showing: Showing) -> Markup:
        return self._page(self.id, work=work)

    def receive(self, work: Work, message: Message) -> bool:
        """False if the message changes nothing, and ValueError if it is wrong."""
        return False

    def settings_in(self, message: Message) -> dict[str, Any]:
        return {}

    def rehearsals(self, work: Work) -> list[Callable[[], object]]:
        """The simulations that a first message would wait for, to be done ahead of time."""
        return []

    def for_class(self, works: Sequence[Work], seed: int, showing: Showing) -> Markup:
        """For the projector: what is asked, and never one student's answer."""
        return self._page("asked", step=self.id)

    def prepared(self, work: Work) -> Iterator[Prepared]:
        yield Prepared(self.id, {"": self.html(work, Showing())})

    def waits_for(self, work: Work) -> list["Step"]:
        return [step for step in self.gates if not step.done(work)]

    @property
    def gates(self) -> list["Step"]:
        earlier = takewhile(lambda step: step.id != self.id, steps_of(self.lesson))
        return [step for step in earlier if step.id in self.needs]

    def notice(self) -> Markup:
        """Shown in place of the steps that wait for this one. Without a guess, the page ends there."""
        ends = "sl-lesson-shut" * isinstance(self, Predict)
        return Markup('<p class="sl-notice {}">{}</p>').format(ends, _(self.unless_done))

    def _page(self, name: str, **values: Any) -> Markup:
        return render(f"lessons/templates/{name}.html", lesson=self.lesson, **values)


class Predict(Step):
    id, title, counts_as, actions, needs = "predict", N_("Predict"), N_("Guess"), ("predict",), ()
    unless_done = N_("Lock in your guess above to open the rest of the lesson.")
    cue = N_("Read the question aloud. Everyone locks in a guess.")

    def done(self, work: Work) -> bool:
        return work.prediction is not None

    def receive(self, work: Work, message: Message) -> bool:
        if self.done(work) or not (asked := self.lesson.prediction):
            return False
        work.prediction = whole(message, "guess", asked.low, asked.high)
        return True

    def prepared(self, work: Work) -> Iterator[Prepared]:
        screens = {"": self.html(Work(self.lesson), Showing()), "predict": self.html(work, Showing())}
        yield Prepared(self.id, screens, chosen_by=["action"], done_at="predict")


class Playing(Step):
    id, title, counts_as = "play", N_("Play"), N_("Game")
    unless_done = N_("Finish your game above to open this part.")
    cue = N_("Everyone is playing. Go on when they have finished.")

    def __init__(self, lesson: Lesson, activity: Activity) -> None:
        self.lesson, self.activity, self.actions = lesson, activity, activity.actions

    def play(self, work: Work) -> Play:
        return work.started()

    def done(self, work: Work) -> bool:
        return bool(work.play and work.play.over)

    def html(self, work: Work, showing: Showing) -> Markup:
        return self.play(work).html(work.seat)

    def receive(self, work: Work, message: Message) -> bool:
        return self.play(work).receive(message, work.seat)

    def prepared(self, work: Work) -> Iterator[Prepared]:
        shown = self.activity.demonstration(work.seed)
        places = range(len(shown.screens))
        screens = {str(n): self._page("demonstration", shown=shown, step=self.id, place=n) for n in places}
        yield Prepared(self.id, screens, "0", ["to"], done_at=str(places[-1]))


class Practice(Playing):
    id, title, counts_as, homework = "practice", N_("Homework"), "", True

    def play(self, work: Work) -> Play:
        return work.practising()


class Experimenting(Step):
    slow, cue = True, N_("Ask the class what the chart says.")

    def __init__(self, lesson: Lesson, trial: Trial) -> None:
        self.lesson, self.trial, self.id, self.title = lesson, trial, trial.id, trial.title
        self.homework, self.needs = trial.homework, ("predict", "play")[: 1 + trial.after_game]
        if trial.sliders:
            self.cue = N_("Ask what will happen, then move a slider.")

    def settings_in(self, message: Message) -> dict[str, Any]:
        return self.trial.settings_in(message)

    def rehearsals(self, work: Work) -> list[Callable[[], object]]:
        if not self.lesson.data or self.waits_for(work):  # Only a file's experiments remember their games.
            return []
        stops = (
            {each.name: value} for each in self.trial.sliders for value in each.values if value != each.first
        )
        return [partial(self.trial.run, work.seed, stop) for stop in stops]

    def html(self, work: Work, showing: Showing) -> Markup:
        wealth = next((row.get("wealth") for row in work.outcomes()), None)
        return self._shown(work.seed, showing, work.prediction, lambda f: f.drawn(work.prediction, wealth))

    def for_class(self, works: Sequence[Work], seed: int, showing: Showing) -> Markup:
        guesses = [work.prediction for work in works if work.prediction is not None]
        guess = mean(guesses) if guesses else None
        label = _("The class's guess: {n:,.0f}").format(n=guess or 0)
        return self._shown(seed, showing, None, lambda finding: finding.drawn(guess, label=label))

    def prepared(self, work: Work) -> Iterator[Prepared]:
        def places(settings: Mapping[str, Any]) -> str:
            return ",".join(str(each.values.index(settings[each.name])) for each in self.trial.sliders)

        screens = {places(each): self.html(work, Showing(each)) for each in self.trial.every_setting}
        yield Prepared(self.id, screens, places(self.trial.first), list(self.trial.first))

    def _shown(
        self, seed: int, showing: Showing, guess: int | None, draw: Callable[[Finding], Any]
    ) -> Markup:
        settings = {**self.trial.first, **showing.settings}
        html = self._page("sliders", trial=self.trial, settings=settings) if showing.sliders else Markup()
        if finding := showing.run(Trial.run, self.trial, seed, settings):
            if not self.lesson.prediction or self.lesson.prediction.trial != self.id:
                finding = replace(finding, truth=None, guess_axis="")
            html += self._page("finding", finding=finding, guess=guess, chart=draw(finding))
        return html


class Check(Step):
    id, title, counts_as, actions = "check", N_("Check"), N_("Questions"), ("answer",)
    cue = N_("Everyone answers the questions on their phone.")

    def done(self, work: Work) -> bool:
        return all(map(work.solved, self.lesson.questions))

    def html(self, work: Work, showing: Showing) -> Markup:
        return Markup().join(self._ask(each, work.answers.get(each.id, [])) for each in self.lesson.questions)

    def receive(self, work: Work, message: Message) -> bool:
        questions = {question.id: question for question in self.lesson.questions}
        question = questions[OneOf(tuple(questions))("question", message.get("question"))]
        answer = whole(message, "answer", 0, len(question.answers) - 1)
        if work.solved(question) or answer in work.answers.get(question.id, []):
            return False
        work.answers.setdefault(question.id, []).append(answer)
        return True

    def prepared(self, work: Work) -> Iterator[Prepared]:
        for question in self.lesson.questions:
            yield Prepared(f"question-{question.id}", dict(self._tries(question, [])), "", ["answer"], True)

    def _ask(self, question: Question, tried: list[int]) -> Markup:
        return self._page("question", question=question, tried=tried)

    def _tries(self, question: Question, tried: list[int]) -> Iterator[tuple[str, Markup]]:
        """Every way to go on from these tries to the right answer."""
        yield ",".join(map(str, tried)), self._ask(question, tried)
        if not (tried and question.answers[tried[-1]].right):
            for answer in range(len(question.answers)):
                if answer not in tried:
                    yield from self._tries(question, [*tried, answer])


class Reflect(Step):
    id, title, counts_as, actions, typed = "reflect", N_("Second thoughts"), N_("Writing"), ("write",), True
    cue = N_("Everyone writes what they now think, and why.")

    @property
    def prompts(self) -> dict[str, str]:
        """A student who locked in no guess writes it."""
        return THOUGHT if self.lesson.prediction else {key: WRITING[key] for key in ("predicted", *THOUGHT)}

    def done(self, work: Work) -> bool:
        return all(work.texts.get(key) for key in self.prompts)

    def html(self, work: Work, showing: Showing) -> Markup:
        return self._page(self.id, work=work, prompts=self.prompts, longest=LONGEST_TEXT)

    def receive(self, work: Work, message: Message) -> bool:
        before = work.texts
        work.texts = before | TEXTS("texts", {key: message[key] for key in WRITING if key in message})
        return work.texts != before


class Homework(Reflect):
    id, title, counts_as, homework = "homework", N_("Homework"), "", True


@lru_cache(maxsize=64)
def every_step(lesson: Lesson) -> dict[str, Step]:
    """All that the lesson defines, in the usual order."""
    trials = [Experimenting(lesson, trial) for trial in lesson.trials]
    steps = [
        lesson.prediction and Predict(lesson),
        Playing(lesson, lesson.activity),
        *(step for step in trials if not step.homework),
        lesson.questions and Check(lesson),
        Reflect(lesson),
        lesson.practice and Practice(lesson, lesson.practice),
        *(step for step in trials if step.homework),
        lesson.homework and Homework(lesson),
    ]
    return {step.id: step for step in steps if isinstance(step, Step)}


@lru_cache(maxsize=64)
def steps_of(lesson: Lesson) -> list[Step]:
    """Those that have a cell in the lesson's notebook, in its order. Without a notebook, all."""
    steps = every_step(lesson)
    named = dict.fromkeys(cell.source for cell in lesson.outline if cell.kind == "step")
    return [steps[id] for id in named if id in steps] or list(steps.values())


def find_step(lesson: Lesson, id: object) -> Step:
    if not isinstance(id, str) or id not in every_step(lesson):
        raise unknown(_("step"), id, [*FRAME, *every_step(lesson)])
    return every_step(lesson)[id]


def step_html(work: Work, id: str, settings: Mapping[str, Any] = {}) -> Markup:
    """One step as a student alone sees it, or what they must do first."""
    step = find_step(work.lesson, id)
    return gates[0].notice() if (gates := step.waits_for(work)) else step.html(work, Showing(settings))


def send(work: Work, id: str, message: Message) -> bool:
    """Give a step a message from its page. False if that changes nothing."""
    step = find_step(work.lesson, id)
    OneOf(tuple(step.actions))("action", message.get("action"))
    for gate in step.waits_for(work):
        raise ValueError(_(gate.unless_done))
    return step.receive(work, message)


def completion(work: Work) -> dict[str, bool]:
    """Whether each step that earns a mark is done, by its id."""
    return {step.id: step.done(work) for step in steps_of(work.lesson) if step.counts_as}


def missing_steps(done: Mapping[str, bool]) -> list[str]:
    return [_(step.counts_as) for step in (Predict, Playing, Check, Reflect) if not done.get(step.id, True)]
