"""Menus in forms, of things that homebrew can make too many of for one."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.language import Language
from rules.messages import Wording, _
from rules.names import N, Named, pick
from rules.questions import MAX_OPTIONS, Answers, Choice, Option, Question


def choice_among(
    key: str, label: Wording, among: Sequence[Named], *, least: int = 1, most: int = 1, chosen: Collection[str] = ()
) -> Choice:
    """Return a choice among some things. If one menu cannot hold them all, it has a box for names too."""
    options = [Option(str(each.id), each.name) for each in among]
    now = tuple(each.value for each in options if each.value in chosen)
    if len(options) <= MAX_OPTIONS:
        return Choice(key, label, tuple(options), least, most, chosen=now)
    options.sort(key=lambda each: each.value not in now)
    return Choice(
        key, label, tuple(options), least, most, own_words=True, chosen=now, own_label=_("Or by name, if not listed")
    )


def chosen_among(answers: Answers, key: str, among: Sequence[N], what: Wording, language: Language) -> list[N]:
    """Return what was picked or named, once each."""
    picked = [each for each in among if str(each.id) in answers.values(key)]
    named = [pick(typed, among, what, language) for typed in answers.written[key]]
    return list({each.id: each for each in (*picked, *named)}.values())


def split(question: Question) -> list[Question]:
    """Return a question or, if it is one choice with more options than a menu holds, one for each menu's worth."""
    match question.parts:
        case (Choice(options=options) as choice,) if len(options) > MAX_OPTIONS:
            groups = (options[at : at + MAX_OPTIONS] for at in range(0, len(options), MAX_OPTIONS))
            return [replace(question, parts=(replace(choice, options=group),)) for group in groups]
    return [question]
