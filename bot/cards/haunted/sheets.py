"""A Haunted sheet, its Distances and its odds, as lines."""

from collections.abc import Iterator
from itertools import permutations

from bot.cards.haunted.events import BAND_NAMES, answer_to, bonus_line, imbued_line, sentence, tie_line
from bot.cards.kit.text import bold, checkbox, counted, heading, percent, plain, quoted, section, signed, small
from rules.campaign import Campaign
from rules.haunted.builds import clash, described, gift_words, role_words
from rules.haunted.children import Child
from rules.haunted.distances import gap_between
from rules.haunted.open_rolls import help_modifiers
from rules.haunted.roll import chances, wounds_on
from rules.haunted.rulebook import HauntedRulebook, Role
from rules.haunted.satisfaction import outlooks_of
from rules.haunted.sheet import Bonus, Build, DeepWork, Imbued, Sheet, Tie, Wound, held, moves_of, rulebook_of
from rules.log import What
from rules.names import label
from rules.people import Person, living_pcs, other_pcs
from rules.refusal import require


def build_lines(rulebook: HauntedRulebook, build: Build) -> Iterator[str]:
    """Yield a finished build."""
    role, specialty, outlook = (
        rulebook.roles[build.role],
        rulebook.specialties[build.specialty],
        rulebook.outlooks[build.outlook],
    )
    yield " · ".join(described(rulebook, build)[What.STATS])
    if build.looks:
        yield small(", ".join(build.looks))
    yield f"\n**Outlook: {plain(label(outlook))}.** {plain(outlook.text)}"
    yield f"**Role: {plain(label(role))}.** {role_text(rulebook, role)}"
    yield f"**Specialty: {plain(label(specialty))}.** {plain(gift_words(specialty))}"
    for detail in specialty.details:
        yield f"- {plain(detail.label)}: {', '.join(map(plain, build.details.get(detail.key, ())))}"
    if warning := clash(rulebook, build.role, build.specialty):
        yield f"⚠ {plain(warning)}"


def role_text(rulebook: HauntedRulebook, role: Role) -> str:
    """Return what a Role is, and which move it loses."""
    return plain(role_words(rulebook, role))


def sheet_lines(view: Campaign, person: Person) -> Iterator[str]:
    """Yield someone's sheet."""
    if view.find(Child, person.id):
        yield "A child."
    if person.npc:
        return
    rulebook, sheet, pc = rulebook_of(view), view.get(Sheet, person.id), person.id
    yield from build_lines(rulebook, sheet.build)
    borrowed = (each for each in outlooks_of(view, pc) if each.id != sheet.build.outlook)
    others = (f"- {plain(each.name)}: {plain(each.text)}" for each in borrowed)
    yield from section("Also Satisfaction, by house rule", others)
    yield heading(f"Satisfaction: {sheet.satisfaction}") + "".join(f" · **{mark.title()}**" for mark in sheet.marks)
    wounds = (f"−1 to {plain(rulebook.moves[each.move].name)}: {plain(each.why)}" for each in held(view, Wound, pc))
    yield from section("Wounds", wounds)
    yield from section("Bonuses and works", (_bonus(view, each) for each in held(view, Bonus, pc)))
    yield from section("Imbued objects", map(imbued_line, held(view, Imbued, pc)))
    for work in held(view, DeepWork, pc):
        yield heading(f"Deep Work: {plain(work.aim)}")
        yield from (checkbox(each.text, ticked=each.met) for each in work.conditions)
    yield from section("Ties", (tie_line(view, tie) for tie in view.all(Tie) if pc in tie.people))
    moves = [move for move in moves_of(view, pc) if move.played_as != "time-jump"]
    yield from section("Moves", [", ".join(move.name for move in moves if not move.version)])
    yield from section("Homebrew moves", (f"- {plain(move.name)}" for move in moves if move.version))
    for other in other_pcs(view, pc):
        yield from _gap(view, person, other, f"Distance with {plain(other.name)}")


def _bonus(view: Campaign, bonus: Bonus) -> str:
    return f"{bonus_line(bonus)} {quoted(answer)}" if (answer := answer_to(view, bonus.id)) else bonus_line(bonus)


def _gap(view: Campaign, holder: Person, about: Person, title: str) -> Iterator[str]:
    gap = gap_between(view, holder.id, about.id)
    yield heading(f"{title}: {gap.count}")
    yield from (f"- {sentence(view, each.sentence, about.id)}" for each in gap.written)
    if gap.unwritten:
        yield f"- *{len(gap.unwritten)} not yet written*"
    if gap.strikes_owed:
        yield small(f"{counted(gap.strikes_owed, 'strike')} still to be chosen from these.")


def distance_lines(view: Campaign, person: Person | None, other: Person | None) -> Iterator[str]:
    """Yield the sentences of a pair, of one PC both ways, or of everyone."""
    require(not any(each and each.npc for each in (person, other)), "PCs hold no Distance with NPCs. Name a PC.")
    if person is None:
        pairs = list(permutations(living_pcs(view), 2))
    else:
        others = [other] if other else other_pcs(view, person.id)
        pairs = [pair for each in others for pair in ((person, each), (each, person))]
    for holder, about in pairs:
        yield from _gap(view, holder, about, f"{plain(holder.name)} with {plain(about.name)}")


def _odds(what: str, modifier: int) -> str:
    bands = reversed([*chances(modifier).items()])
    spread = " · ".join(
        f"{BAND_NAMES[band].split()[0].lower()} {chance * 36} ({percent(chance)})" for band, chance in bands
    )
    return f"{what} {signed(modifier)}\n{small(spread)}"


def odds_lines(view: Campaign, pc: Person) -> Iterator[str]:
    """Yield a PC's chances on each stat, on each wounded move, and when helping."""
    build = view.get(Sheet, pc.id).build
    yield "Out of 36 rolls, before Help and bonuses:\n"
    yield from (_odds(bold(stat.title()), build.score(stat)) for stat in build.stats)
    for move in moves_of(view, pc.id):
        if move.stat and (wounds := wounds_on(view, pc.id, move.id)):
            yield _odds(f"{bold(move.name)}, wounded,", build.score(move.stat) - len(wounds))
    for other in other_pcs(view, pc.id):
        yield _odds(f"Helping {bold(other.name)}", sum(each.value for each in help_modifiers(view, pc.id, other.id)))
