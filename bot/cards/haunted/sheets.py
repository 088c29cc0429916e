"""A Haunted sheet, its Distances and its odds, as lines."""

from collections.abc import Iterator

from bot.cards.haunted.lines import answer_to, bonus_line, imbued_line, sentence, tie_line
from bot.cards.kit.parts import (
    Apart,
    Bullet,
    Checkbox,
    Heading,
    Inline,
    Part,
    Small,
    bold,
    labelled,
    quoted,
    section,
    together,
)
from bot.cards.kit.text import percent, signed
from rules.campaign import Campaign
from rules.haunted.builds import clash, described, gift_words, role_words
from rules.haunted.children import Child
from rules.haunted.distances import gap_between, ways
from rules.haunted.open_rolls import help_modifiers
from rules.haunted.roll import chances, wounds_on
from rules.haunted.rulebook import STAT_NAMES, HauntedRulebook
from rules.haunted.satisfaction import outlooks_of
from rules.haunted.sheet import (
    MARK_NAMES,
    Bonus,
    Build,
    DeepWork,
    Imbued,
    Sheet,
    Tie,
    Wound,
    held,
    moves_of,
    rulebook_of,
)
from rules.messages import _, joined, plural
from rules.names import label
from rules.people import Person, companions, other_pcs
from rules.refusal import require


def looks_line(rulebook: HauntedRulebook, build: Build) -> list[Part]:
    """Return a build's looks, if it has any."""
    return [Small(joined(described(rulebook, build)["looks"], ", "))] if build.looks else []


def build_lines(rulebook: HauntedRulebook, build: Build) -> Iterator[Part]:
    """Yield a finished build."""
    outlook, role = rulebook.outlooks[build.outlook], rulebook.roles[build.role]
    specialty = rulebook.specialties[build.specialty]
    yield joined(described(rulebook, build)["stats"], " · ")
    yield from looks_line(rulebook, build)
    yield Apart(_("**Outlook: {name}.** {text}", name=label(outlook), text=outlook.text))
    yield _("**Role: {name}.** {text}", name=label(role), text=role_words(rulebook, role))
    yield _("**Specialty: {name}.** {text}", name=label(specialty), text=gift_words(specialty))
    for detail in specialty.details:
        yield Bullet(labelled(detail.label, joined(build.details.get(detail.key, ()), ", ")))
    if warning := clash(rulebook, build.role, build.specialty):
        yield joined(["⚠", warning])


def sheet_lines(view: Campaign, person: Person) -> Iterator[Part]:
    """Yield someone's sheet."""
    if view.find(Child, person.id):
        yield _("A child.")
    if person.npc:
        return
    rulebook, sheet, pc = rulebook_of(view), view.get(Sheet, person.id), person.id
    yield from build_lines(rulebook, sheet.build)
    borrowed = (each for each in outlooks_of(view, pc) if each.id != sheet.build.outlook)
    others = (Bullet(labelled(each.name, each.text)) for each in borrowed)
    yield from section(_("Also Satisfaction, by house rule"), others)
    yield Heading(
        joined([_("Satisfaction: {n}", n=sheet.satisfaction), *(MARK_NAMES[each] for each in sheet.marks)], " · ")
    )
    wounds = (
        _("−1 to {move}: {why}", move=rulebook.moves[each.move].name, why=each.why) for each in held(view, Wound, pc)
    )
    yield from section(_("Wounds"), wounds)
    yield from section(_("Bonuses and works"), (_bonus(view, each) for each in held(view, Bonus, pc)))
    yield from section(_("Imbued objects"), map(imbued_line, held(view, Imbued, pc)))
    for work in held(view, DeepWork, pc):
        yield Heading(_("Deep Work: {aim}", aim=work.aim))
        yield from (Checkbox(each.text, each.met) for each in work.conditions)
    yield from section(_("Ties"), (tie_line(view, tie) for tie in view.all(Tie) if pc in tie.people))
    moves = [move for move in moves_of(view, pc) if move.played_as != "time-jump"]
    yield from section(_("Moves"), [joined((move.name for move in moves if not move.version), ", ")])
    yield from section(_("Homebrew moves"), (Bullet(move.name) for move in moves if move.version))
    for other in companions(view, pc):
        yield from _gap(view, person, other, _("Distance with {pc}", pc=other.name))


def _bonus(view: Campaign, bonus: Bonus) -> Part:
    return joined([bonus_line(bonus), (answer := answer_to(view, bonus.id)) and quoted(answer)])


def _gap(view: Campaign, holder: Person, about: Person, title: Inline) -> Iterator[Part]:
    gap = gap_between(view, holder.id, about.id)
    yield Heading(labelled(title, gap.count))
    yield from (Bullet(sentence(view, each.sentence, about.id)) for each in gap.written)
    if gap.unwritten:
        yield Bullet(_("*{n} not yet written*", n=len(gap.unwritten)))
    if gap.strikes_owed:
        yield Small(
            plural(
                gap.strikes_owed,
                "{n} strike still to be chosen from these.",
                "{n} strikes still to be chosen from these.",
            )
        )


def distance_lines(view: Campaign, person: Person | None, other: Person | None) -> Iterator[Part]:
    """Yield the sentences of a pair, of one PC both ways, or of everyone."""
    named = {each.id for each in (person, other) if each}
    found = [way for way in ways(view) if named <= set(way)]
    require(found or not any(each and each.npc for each in (person, other)), _("PCs hold no Distance with that NPC."))
    if person:
        others = (
            [other] if other else [*other_pcs(view, person.id), *(view.get(Person, max(set(w) - named)) for w in found)]
        )
        both = (way for each in dict.fromkeys(others) for way in ((person.id, each.id), (each.id, person.id)))
        found = [way for way in both if way in found or not any(view.get(Person, end).npc for end in way)]
    for holder, about in ((view.get(Person, one), view.get(Person, two)) for one, two in found):
        yield from _gap(view, holder, about, _("{one} with {other}", one=holder.name, other=about.name))


def _odds(what: Inline, modifier: int) -> Part:
    odds = {band: f"{chance * 36} ({percent(chance)})" for band, chance in chances(modifier).items()}
    spread = _("strong {strong} · weak {weak} · miss {miss}", **odds)
    return together(joined([what, signed(modifier)]), Small(spread))


def odds_lines(view: Campaign, pc: Person) -> Iterator[Part]:
    """Yield a PC's chances on each stat, on each wounded move, and when helping."""
    build = view.get(Sheet, pc.id).build
    yield from (_("Out of 36 rolls, before Help and bonuses:"), "")
    yield from (_odds(bold(STAT_NAMES[stat]), build.score(stat)) for stat in build.stats)
    for move in moves_of(view, pc.id):
        if move.stat and (wounds := wounds_on(view, pc.id, move.id)):
            yield _odds(_("**{move}**, wounded,", move=move.name), build.score(move.stat) - len(wounds))
    for other in other_pcs(view, pc.id):
        modifier = sum(each.value for each in help_modifiers(view, pc.id, other.id))
        yield _odds(_("Helping **{pc}**", pc=other.name), modifier)
