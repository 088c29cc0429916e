"""The steps that build a character. The wizard, Change Yourself and a GM's corrections all ask the same questions."""

from itertools import starmap
from typing import Literal

from rules.campaign import Campaign
from rules.common.distances import is_unplayed
from rules.common.prompts import Prompt
from rules.haunted.children import Child, implies_child, mark_if_implied
from rules.haunted.rulebook import STAT_NAMES, STATS, Detail, Gift, HauntedRulebook, Role, RulebookEntry, Specialty
from rules.haunted.sheet import Build, Sheet, rulebook_of
from rules.log import Event, Mend
from rules.messages import Wording, _, either, joined, sentences
from rules.names import label
from rules.questions import Answers, Blank, Choice, Option, Question, options_of
from rules.refusal import require
from rules.table import Table
from rules.values import PersonId

STAT_STEPS = {"best": "+2", "good": "+1", "fair": "0"}
_STAT_NOTES = {
    "smart": _("Seek Facts, Manipulate"),
    "steady": _("Share Space, Meet With Fear"),
    "true": _("Speak Truth, Dream, Suffer"),
    "weird": _("Touch Magic"),
}


class Rebuilt(Mend):
    """A PC's build was changed. Only the parts that differ matter, and an old log has no others."""

    is_news = True
    pc: PersonId
    old: Build
    new: Build


class RebuildAwaited(Event):
    """A Role or a Specialty was chosen that needs one more answer, or it was then `dropped`."""

    is_news = True
    pc: PersonId
    section: Literal["roles", "specialties"]
    entry: str
    dropped: bool = False


def step_question(rulebook: HauntedRulebook, build: Build, step: str) -> Question:
    """Return the question for one step of a build."""
    if step in STAT_STEPS:
        taken = build.stats[: list(STAT_STEPS).index(step)]
        options = tuple(Option(stat, STAT_NAMES[stat], _STAT_NOTES[stat]) for stat in STATS if stat not in taken)
        text = _("The one left over is −1.") if step == "fair" else _("Your stats are +2, +1, 0 and −1.")
        return Question(_("Which stat is {score}?", score=STAT_STEPS[step]), (Choice(step, _("Stat"), options),), text)
    match step:
        case "outlook":
            options = tuple(_option(each, each.text) for each in rulebook.in_play(rulebook.outlooks))
            return Question(
                _("Choose an Outlook"), (Choice(step, _("Outlook"), options),), _("It is how you gain Satisfaction.")
            )
        case "role":
            options = tuple(
                _option(each, _role_note(rulebook, each, build)) for each in rulebook.in_play(rulebook.roles)
            )
            young = either([role.name for role in rulebook.in_play(rulebook.roles) if role.child])
            text = _(
                "Each gives something and takes a move. Choosing {young} marks this character as a child, for good.",
                young=young,
            )
            return Question(_("Choose a Role"), (Choice(step, _("Role"), options),), text)
        case "specialty":
            options = tuple(
                _option(s, _specialty_note(rulebook, s, build)) for s in rulebook.in_play(rulebook.specialties)
            )
            return Question(_("Choose a Specialty"), (Choice(step, _("Specialty"), options),))
        case "details":
            specialty = rulebook.specialties[build.specialty]
            parts = tuple(detail_part(detail, build) for detail in specialty.details)
            return Question(_("Set up: {name}", name=specialty.name), parts, specialty.text)
        case "looks":
            groups = [(group, tuple(starmap(Option, looks.items()))) for group, looks in rulebook.looks.items()]
            menus = tuple(
                Choice(f"looks{nth}", group, looks, 0, len(looks), chosen=build.looks)
                for nth, (group, looks) in enumerate(groups)
            )
            young = either([rulebook.look_names[each] for each in rulebook.child_looks])
            text = _("As many as you like. Choosing {young} marks this character as a child, for good.", young=young)
            return Question(_("Choose your looks"), menus, text)
        case "swap":
            options = tuple(Option(stat, _scored(build, stat)) for stat in build.stats)
            return Question(_("Swap two stats"), (Choice(step, _("The two stats"), options, 2, 2),))
    raise LookupError(f"the step {step[:40]!r}")


def _option(entry: RulebookEntry, note: Wording) -> Option:
    return Option(entry.id, label(entry), note)


def detail_part(detail: Detail, build: Build) -> Choice | Blank:
    """Return the input for one of a Specialty's details."""
    now = build.details.get(detail.key, ())
    if not detail.options:
        return Blank(detail.key, detail.label, value=next(iter(now), ""))
    options = options_of(detail.options)
    chosen, written = _among(options, now), tuple(words for words in now if words not in detail.options)
    return Choice(detail.key, detail.label, options, detail.count, detail.count, detail.own_words, chosen, written)


def _among(options: tuple[Option, ...], labels: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(option.value for option in options if option.label in labels)


def with_answer(rulebook: HauntedRulebook, build: Build, step: str, answers: Answers) -> Build:
    """Return the build with one step's answer in it."""
    if step in STAT_STEPS:
        stats = (*build.stats[: list(STAT_STEPS).index(step)], answers.value(step))
        return build.but(stats=(*stats, *(stat for stat in STATS if stat not in stats)) if step == "fair" else stats)
    match step:
        case "specialty":
            same = answers.value(step) == build.specialty
            return build if same else build.but(specialty=answers.value(step), details={})
        case "details":
            return build.but(
                details={d.key: answers.words(d.key) for d in rulebook.specialties[build.specialty].details}
            )
        case "looks":
            return build.but(
                looks=tuple(look for nth in range(len(rulebook.looks)) for look in answers.values(f"looks{nth}"))
            )
        case "swap":
            one, other = answers.values(step)
            return build.but(stats=tuple({one: other, other: one}.get(stat, stat) for stat in build.stats))
    return build.but(**{step: answers.value(step)})


def lacks_details(rulebook: HauntedRulebook, build: Build) -> bool:
    """Whether the build's Specialty has yet to be set up."""
    return bool(build.specialty and rulebook.specialties[build.specialty].details and not build.details)


def clash(rulebook: HauntedRulebook, role: str, specialty: str) -> Wording:
    """Return a warning if the Role takes away the move that the Specialty builds on."""
    if role and specialty and "" != rulebook.roles[role].loses == rulebook.specialties[specialty].builds_on:
        lost = rulebook.moves[rulebook.roles[role].loses].name
        return _(
            "{name} builds on {lost}, which {other} loses.",
            name=rulebook.specialties[specialty].name,
            lost=lost,
            other=rulebook.roles[role].name,
        )
    return ""


def role_words(rulebook: HauntedRulebook, role: Role) -> Wording:
    """Return what a Role is, and which move it loses. The move that is for adults goes unnamed."""
    words, lost = gift_words(role), rulebook.moves.get(role.loses)
    return sentences(words, _("Loses {move}.", move=lost.name)) if lost and not lost.adult else words


def gift_words(gift: Gift) -> Wording:
    """Return what a Role or a Specialty is. The game's own tell of their +1 in their text."""
    return (
        sentences(gift.text, _("Gives +1: {when}.", when=gift.bonus.rstrip(".")))
        if gift.version and gift.bonus
        else gift.text
    )


def _role_note(rulebook: HauntedRulebook, role: Role, build: Build) -> Wording:
    # A menu cuts a long note short, so what cannot be taken back comes first.
    child = sentences("⚠", _("This marks this character as a child, for good.")) if role.child else ""
    return _warned(sentences(child, role_words(rulebook, role)), clash(rulebook, role.id, build.specialty))


def _specialty_note(rulebook: HauntedRulebook, specialty: Specialty, build: Build) -> Wording:
    return _warned(gift_words(specialty), clash(rulebook, build.role, specialty.id))


def _warned(note: Wording, warning: Wording) -> Wording:
    return sentences(note, "⚠", warning) if warning else note


def _scored(build: Build, stat: str) -> Wording:
    return joined([STAT_NAMES[stat], f"{build.score(stat):+}".replace("-", "−")])


def described(rulebook: HauntedRulebook, build: Build) -> dict[str, list[Wording]]:
    """Return each part of a build in words, under its field's name."""
    return {
        "stats": [_scored(build, stat) for stat in build.stats],
        "outlook": [rulebook.outlooks[build.outlook].name] if build.outlook else [],
        "role": [rulebook.roles[build.role].name] if build.role else [],
        "specialty": [rulebook.specialties[build.specialty].name] if build.specialty else [],
        "details": [word for words in build.details.values() for word in words],
        "looks": [rulebook.look_names[look] for look in build.looks],
    }


def rebuild(table: Table, pc: int, build: Build) -> None:
    """Change how a PC is built. A Specialty that needs setting up waits for that, as a prompt."""
    rulebook, sheet = rulebook_of(table), table.get(Sheet, pc)
    if lacks_details(rulebook, build):
        table.put(Reshape(id=table.new_id(), pc=pc, card=table.card, step="details", specialty=build.specialty))
        table.tell(RebuildAwaited(pc=pc, section="specialties", entry=build.specialty))
        return
    table.put(sheet.but(build=build))
    if build != sheet.build:
        table.tell(Rebuilt(pc=pc, old=sheet.build, new=build, set_up=is_unplayed(table.untracked, pc)))
    mark_if_implied(table, pc, build)


class Reshape(Prompt):
    """Asks for one step of a build again, in play."""

    step: str
    specialty: str = ""
    """The Specialty being taken, while its details are asked for."""

    def _build(self, campaign: Campaign) -> Build:
        build = campaign.get(Sheet, self.pc).build
        return build.but(specialty=self.specialty, details={}) if self.specialty else build

    def question(self, campaign: Campaign) -> Question:
        return step_question(rulebook_of(campaign), self._build(campaign), self.step)

    def resolve(self, table: Table, answers: Answers) -> None:
        build = with_answer(rulebook_of(table), self._build(table), self.step, answers)
        require(build != table.get(Sheet, self.pc).build, _("That is what you have now. Choose something else."))
        if implies_child(rulebook_of(table), build) and not table.find(Child, self.pc):
            table.put(ConfirmChild(id=table.new_id(), pc=self.pc, card=table.card, role=build.role))
            table.tell(RebuildAwaited(pc=self.pc, section="roles", entry=build.role))
        else:
            rebuild(table, self.pc, build)


class ConfirmChild(Prompt):
    """Asks again before a Role is taken in play that would mark a PC as a child, since nothing clears the mark."""

    role: str

    def question(self, campaign: Campaign) -> Question:
        name, options = (
            rulebook_of(campaign).roles[self.role].name,
            (Option("no", _("Choose again")), Option("yes", _("Yes, a child"))),
        )
        return Question(
            _("Become {name}?", name=name),
            (Choice("sure", _("Are you sure?"), options),),
            _("This marks this character as a child, for good."),
        )

    def resolve(self, table: Table, answers: Answers) -> None:
        if answers.value("sure") == "yes":
            rebuild(table, self.pc, table.get(Sheet, self.pc).build.but(role=self.role))
        else:
            table.put(Reshape(id=table.new_id(), pc=self.pc, card=table.card, step="role"))
            table.tell(RebuildAwaited(pc=self.pc, section="roles", entry=self.role, dropped=True))


def check_build(rulebook: HauntedRulebook, build: Build) -> None:
    """Refuse a build that the rules could not have made."""
    require(sorted(build.stats) == sorted(STATS), _("A PC does not have the four stats once each."))
    known = (
        build.outlook in rulebook.outlooks and build.role in rulebook.roles and build.specialty in rulebook.specialties
    )
    require(known, _("A PC has an Outlook, a Role or a Specialty that the game does not."))
    counts = {detail.key: detail.count for detail in rulebook.specialties[build.specialty].details}
    require({key: len(words) for key, words in build.details.items()} == counts, _("A Specialty is not fully set up."))
    looks = rulebook.look_names.keys()
    require(looks >= set(build.looks) and len(set(build.looks)) == len(build.looks), _("A PC has an unknown look."))
