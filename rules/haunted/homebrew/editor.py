"""The editor's forms for an entry's own fields, and the one rule that answers any of its forms."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import Campaign
from rules.haunted.homebrew.checks import losable
from rules.haunted.homebrew.drafts import HomebrewDraft, own_draft, require_free_name
from rules.haunted.homebrew.effect_forms import effect_form, with_effect, without_effect
from rules.haunted.homebrew.records import KINDS
from rules.haunted.long_menus import choice_among, chosen_among
from rules.haunted.rulebook import STAT_NAMES, STATS, Move, Outlook, Result, Role
from rules.haunted.sheet import rulebook_of
from rules.messages import _, joined
from rules.names import Item
from rules.people import living_pcs
from rules.questions import Answers, Blank, Choice, Filled, Option, Question
from rules.refusal import Stale, require
from rules.table import Table
from rules.typed import clean_name
from rules.words import MAX_NAME, MAX_TEXT

BASICS, RESULTS, HOLDERS, REMOVE = "basics", "results", "holders", "remove"
"""The steps. Any other names a result and an effect for it, such as `strong.wound`."""
RESULT_NAMES = {"strong": _("On 10+"), "weak": _("On 7–9"), "miss": _("On a miss"), "always": _("What happens")}

_NONE = "none"
_STATS = (*(Option(stat, joined(["+", STAT_NAMES[stat]], "")) for stat in STATS), Option(_NONE, _("No roll")))
_TARGETS = (
    Option("none", _("Nobody")),
    Option("anyone", _("Anyone"), _("A PC, an NPC or a stranger")),
    Option("pc", _("Another PC")),
)
_HINTS = {
    "strong": _("They wake to find you there."),
    "weak": _("You last until dawn, and it marks you."),
    "miss": _("Leave it empty, and the GM makes a move."),
    "always": _("The night passes, and you are still there."),
}


def form_for(campaign: Campaign, draft: HomebrewDraft, step: str) -> Question:
    """Return what a step asks. It has no parts if it needs nothing more."""
    return replace(_form(campaign, draft, step), public=True)


def _form(campaign: Campaign, draft: HomebrewDraft, step: str) -> Question:
    entry = draft.entry
    if step == BASICS:
        name = Blank("name", _("Name"), most=MAX_NAME, value=entry.name)
        return Question(_("Your {kind}", kind=KINDS[entry.section]), (name, *_basics(campaign, draft)))
    if not isinstance(entry, Move):
        raise Stale(_("Only a move has that step."))
    if step == RESULTS:
        blanks = (
            Blank(key, RESULT_NAMES[key], key != "miss" and not each.effects, MAX_TEXT, each.text, _HINTS[key], True)
            for key, each in entry.results.items()
        )
        return Question(
            entry.name, tuple(blanks), _("What the card says. Effects, such as a wound or a +1, come next.")
        )
    if step == HOLDERS:
        now = [f"pcs:{pc}" for pc in draft.pcs] + [
            f"{s}:{k}" for s in ("roles", "specialties") for k in getattr(entry, s)
        ]
        choice = choice_among("who", _("Only these have it"), _holders(campaign), least=0, most=12, chosen=now)
        return Question(
            _("Who has it?"), (choice,), _("Pick PCs, Roles or Specialties. Pick none, and everyone has it.")
        )
    return effect_form(draft.rulebook(campaign), entry, step)


def _basics(campaign: Campaign, draft: HomebrewDraft) -> Iterator[Choice | Blank]:
    entry = draft.entry
    if isinstance(entry, Move):
        yield Blank("trigger", _("When is it made?"), value=entry.trigger, hint=_("You sit up all night with someone."))
        yield Choice("stat", _("What is rolled?"), _STATS, chosen=(entry.stat or _NONE,) if entry.trigger else ())
        yield Choice("target", _("Whom is it aimed at?"), _TARGETS, chosen=(entry.target,))
        yield Blank(
            "say", _("What does the player say first?"), False, value=entry.say, hint=_("What you want from them")
        )
    elif isinstance(entry, Outlook):
        yield Blank(
            "text", _("When does the PC gain Satisfaction?"), value=entry.text, hint=_("You are the last to leave.")
        )
    else:
        yield Blank("text", _("What is it?"), value=entry.text, hint=_("You are at home in the small hours."))
        yield Blank("bonus", _("When does it give +1?"), False, value=entry.bonus, hint=_("Between midnight and dawn"))
    if isinstance(entry, Role):
        moves = (Option(_NONE, _("None")), *(Option(move.id, move.name) for move in losable(rulebook_of(campaign))))
        yield Choice("loses", _("Which move does it lose?"), moves, chosen=(entry.loses or _NONE,))
        if draft.is_new(campaign):
            ages = (Option("no", _("No")), Option("yes", _("Yes"), _("Taking it marks a PC as a child, for good")))
            yield Choice("child", _("Is it a child’s Role?"), ages, chosen=("yes" if entry.child else "no",))


def _holders(campaign: Campaign) -> list[Item]:
    rulebook = rulebook_of(campaign)
    return [
        *(Item(f"pcs:{pc.id}", pc.name) for pc in living_pcs(campaign)),
        *(Item(f"roles:{each.id}", _("Role: {name}", name=each.name)) for each in rulebook.in_play(rulebook.roles)),
        *(
            Item(f"specialties:{each.id}", _("Specialty: {name}", name=each.name))
            for each in rulebook.in_play(rulebook.specialties)
        ),
    ]


def answer_step(table: Table, draft_id: int, step: str, filled: Filled) -> None:
    """Change a draft by the answers to one of its forms."""
    draft = own_draft(table, draft_id)
    if step.startswith(REMOVE) and isinstance(draft.entry, Move):
        table.put(draft.but(entry=without_effect(draft.entry, step), touched=True, latest=""))
        return
    answers, entry = form_for(table, draft, step).read(filled, table), draft.entry
    if step == BASICS or not isinstance(entry, Move):
        draft = _with_basics(draft, answers)
        require_free_name(table, draft.entry)
    elif step == RESULTS:
        results = {key: _reworded(key, each, answers.text(key)) for key, each in entry.results.items()}
        draft = draft.but(entry=entry.but(**results))
    elif step == HOLDERS:
        picked = [
            each.id.split(":")
            for each in chosen_among(answers, "who", _holders(table), _("PC, Role or Specialty"), table.language)
        ]
        who = {kind: tuple(key for of, key in picked if of == kind) for kind in ("pcs", "roles", "specialties")}
        draft = draft.but(pcs=who.pop("pcs"), entry=entry.but(basic=not picked, **who))
    else:
        draft = with_effect(table, draft, step, answers)
        effects = getattr(draft.entry, "results", {}).get(key := step.partition(".")[0], Result()).effects
        require(not effects or effects[-1] not in effects[:-1], _("That result has that effect already."))
        table.put(draft.but(touched=True, latest=key))
        return
    table.put(draft.but(touched=True, latest=""))


def _reworded(key: str, result: Result, text: str) -> Result:
    require(
        len(text) <= MAX_TEXT,
        _(
            "{result} is {n} characters long. Shorten it to {most}.",
            result=RESULT_NAMES[key],
            n=len(text),
            most=MAX_TEXT,
        ),
    )
    return result.but(text=text, gm_moves=not text if key == "miss" and text != result.text else result.gm_moves)


def _with_basics(draft: HomebrewDraft, answers: Answers) -> HomebrewDraft:
    changes: dict[str, object] = {key: answers.value(key) or answers.text(key) for key in answers.written}
    clean_name(answers.text("name"))
    if "loses" in changes and changes["loses"] == _NONE:
        changes["loses"] = ""
    if isinstance(move := draft.entry, Move):
        changes["stat"] = None if changes["stat"] == _NONE else changes["stat"]
        changes["must_say"] = move.must_say and bool(changes["say"])
        if move.rolled and not changes["stat"]:
            draft = draft.but(set_aside={"weak": move.weak, "miss": move.miss})
            changes |= {"always": move.strong, "strong": Result(), "weak": Result(), "miss": Result(gm_moves=True)}
        elif changes["stat"] and not move.rolled:
            changes |= {"always": Result(), "strong": move.always, **draft.set_aside}
            draft = draft.but(set_aside={})
    return draft.but(entry=draft.entry.but(**changes))
