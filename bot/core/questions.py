"""Asking which was meant, or whether to go ahead, with a button for each answer.

Any command or control may call `ask` at any depth. That stops it as a refusal does, so nothing is
written. When a button is pressed, the same command or control runs again from its start, and this
time `ask` returns the answer. So the answer meets the campaign as it then is: a question that has
changed meanwhile is asked anew, and if it no longer arises, nothing is done.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import Field, JsonValue

from bot.model.reply import Control, Message, Reply, Verb, VerbId, checksum
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things, unapplied
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

ANSWER = Verb(VerbId("answer"))
MOST_CHOICES = 20


class Question(Refusal):
    """Work cannot go on until someone chooses. `choices` has each answer with its label."""

    def __init__(
        self, text: str, choices: Mapping[str, str], lines: Sequence[Line], harmful: str = ""
    ) -> None:
        super().__init__(text)
        self.choices = dict(list(choices.items())[:MOST_CHOICES])
        self.lines = lines
        self.harmful = harmful

    @property
    def key(self) -> int:
        """What tells it from any other question."""
        return checksum(repr((str(self), self.choices, list(self.lines))))


class Attempt(unapplied.Unapplied):
    """A command or a control as it was used, so that it can be run again.

    Attributes:
        name: The command's full name, or the control's verb.
        given: The command's options, or the form's boxes.
        picked: The menu's values.
        answers: What has been answered so far, by the key of each question.
        asked: The key of the question that waits.
        choices: The answers that its buttons stand for.
        character: The asker's active character, whom a command means unless it names another.
    """

    PURPOSE = "attempt"

    control: Literal["command", "button", "menu", "form"]
    name: str
    numbers: tuple[int, ...] = ()
    given: dict[str, JsonValue] = Field(default_factory=dict)
    picked: tuple[int, ...] = ()
    answers: dict[int, str] = Field(default_factory=dict)
    asked: int = 0
    choices: tuple[str, ...] = ()
    character: int | None = None


def ask(request: Request, text: str, choices: Mapping[str, str], lines: Sequence[Line] = ()) -> str:
    """The caller's answer, which is a key of `choices`. Their values label the buttons.

    `lines` stand under the question. Like it, they must hold nothing that is rolled, since they
    must come out the same when the work runs again.
    """
    return answer_to(request, Question(text, choices, lines))


def answer_to(request: Request, question: Question) -> str:
    """The same, for a question that is ready made."""
    if (answer := given(request, question)) is None:
        raise question
    return answer


def given(request: Request, question: Question) -> str | None:
    """The answer to a question, if it has been asked."""
    request.unit.asked.add(question.key)
    return request.answers.get(question.key)


def put(request: Request, attempt: Attempt, question: Question) -> Message:
    """Keep an attempt that a question has stopped, and word the question."""
    waiting = attempt.updated(
        asked=question.key, choices=tuple(question.choices), character=_active(request)
    )
    ticket = unapplied.put(request, waiting)
    buttons: list[Control] = [
        ANSWER.button(
            label, ticket, place, style="danger" if answer == question.harmful else "primary"
        )
        for place, (answer, label) in enumerate(question.choices.items())
    ]
    return Message([Line(text=f"⚠️ {question}"), *question.lines], controls=buttons)


def answered(request: Request, ticket: int, place: int) -> Attempt:
    """The attempt that a pressed button belongs to, with its answer. The button works only once."""
    attempt = unapplied.get(request, Attempt, ticket)
    unapplied.drop(request, Attempt, ticket)
    return attempt.updated(answers=attempt.answers | {attempt.asked: attempt.choices[place]})


def run_again(request: Request, attempt: Attempt, work: Callable[[Request], Reply]) -> Reply:
    """Do the work that was answered for, unless it would no longer be about the same thing."""
    if attempt.character == _active(request):
        reply = work(replace(request, answers=attempt.answers))
        if attempt.asked in request.unit.asked:
            return reply
    raise Refusal(tr("Things have changed since I asked, so nothing was done. Start again."))


def _active(request: Request) -> int | None:
    return next((sheet.id for sheet in things.owned(request, Sheet, request.caller.user)), None)
