"""Putting homebrew into play, and taking it out."""

from collections.abc import Iterator, Mapping, Sequence

from rules.haunted.effects.kinds import Fork
from rules.haunted.homebrew.checks import (
    MAX_ENTRIES,
    MAX_WORDINGS,
    Problem,
    all_effects,
    can_follow,
    cannot_follow,
    fixed_part_changed,
    problems,
)
from rules.haunted.homebrew.records import (
    KINDS,
    Homebrew,
    HomebrewRetired,
    HomebrewSaved,
    Shelf,
    Shelved,
    own_entries,
    own_in_play,
    with_entries,
)
from rules.haunted.rulebook import AnyEntry, HauntedRulebook, Move, OptionList, Playable
from rules.haunted.sheet import rulebook_of
from rules.messages import _, listed
from rules.packs.writing import require_one_pack
from rules.refusal import Refusal, require
from rules.spelling import wording
from rules.table import Table
from rules.typed import clean_name
from rules.words import is_erased


def namesake(rulebook: HauntedRulebook, entry: Playable) -> Playable | None:
    """Return the other entry of the same kind that is in play under the same name."""
    others = (each for each in rulebook.in_play(getattr(rulebook, entry.section)) if each.id != entry.id)
    return next((each for each in others if wording(each.name) == wording(entry.name)), None)


def name_problems(rulebook: HauntedRulebook, entry: Playable) -> Iterator[Problem]:
    """Yield what is wrong with an entry's name."""
    try:
        clean_name(entry.name)
    except Refusal as refusal:
        yield Problem("name", refusal.message)
    if other := namesake(rulebook, entry):
        own = _("This table already has a {kind} called {name}. Use another name.")
        games = _("The game already has a {kind} called {name}. Use another name.")
        yield Problem("name", _(own if other.version else games, kind=KINDS[entry.section], name=other.name))


def with_changes(rulebook: HauntedRulebook, entries: Sequence[AnyEntry]) -> HauntedRulebook:
    """Return the rulebook as it would be once some entries were saved."""
    return with_entries(rulebook, entries, retired=rulebook.retired - {each.id for each in entries})


def objections(rulebook: HauntedRulebook, entries: Sequence[AnyEntry]) -> Iterator[tuple[AnyEntry, Problem]]:
    """Yield what keeps some entries from being saved together now."""
    after = with_changes(rulebook, entries)
    for entry in sorted(entries, key=lambda each: not isinstance(each, OptionList)):
        found = next(problems(after, entry), None)
        if found := found or next(_as_things_stand(rulebook, after, entry), None):
            yield entry, found


def _as_things_stand(rulebook: HauntedRulebook, after: HauntedRulebook, entry: AnyEntry) -> Iterator[Problem]:
    if isinstance(entry, OptionList):
        yield from [] if entry.name else [Problem("name", _("A list needs a name."))]
        return
    yield from name_problems(after, entry)
    if problem := fixed_part_changed(getattr(rulebook, entry.section).get(entry.id, entry), entry):
        yield problem
    for _section, key in entry.references():
        if key in after.retired:
            yield Problem("", _("It needs {name}, which is retired.", name=after.moves[key].name))
    for key, result in entry.results.items() if isinstance(entry, Move) else ():
        forks = (each for each in all_effects(result.effects) if isinstance(each, Fork))
        for onward in (after.moves[each] for fork in forks for each in fork.starts):
            if not can_follow(onward, aimed=getattr(entry, "target", "") != "none"):
                yield Problem(f"{key}.effects", cannot_follow(onward))


def is_current(rulebook: HauntedRulebook, entry: AnyEntry) -> bool:
    """Whether an entry is in play already, word for word."""
    now = getattr(rulebook, entry.section).get(entry.id)
    return now is not None and now == entry.but(version=now.version) and entry.id not in rulebook.retired


def save(table: Table, entries: Sequence[AnyEntry], holders: Mapping[str, tuple[int, ...]] | None = None) -> None:
    """Put entries into play, each in place of any with its id. `holders` names the PCs who are to have a move."""
    table.require_gm()
    rulebook, shelved = rulebook_of(table), dict(table.one(Shelf).entries)
    for _entry, problem in objections(rulebook, entries):
        raise Refusal(problem.message)
    for entry in entries:
        pcs = (holders or {}).get(entry.id, rulebook.holders.get(entry.id, ()))
        if is_current(rulebook, entry) and pcs == rulebook.holders.get(entry.id, ()):
            continue
        version = table.new_id()
        saved = table.put(Homebrew(id=version, entry=entry.but(version=version))).entry
        table.tell(HomebrewSaved(entry=saved, is_new=entry.id in rulebook.retired or entry.id not in shelved))
        if not isinstance(entry, OptionList):
            shelved[entry.id] = Shelved(version=version, pcs=pcs)
    table.put(Shelf(entries=shelved))
    _require_room(table)


def _require_room(table: Table) -> None:
    rulebook = rulebook_of(table)
    count = len(own_in_play(rulebook))
    require(
        count <= MAX_ENTRIES,
        _("That would make {count} homebrew entries, and {most} can be in play.", count=count, most=MAX_ENTRIES),
    )
    require(
        len(table.all(Homebrew)) <= MAX_WORDINGS,
        _(
            "A campaign keeps every wording of its homebrew, and has room for {most}. This one is full.",
            most=MAX_WORDINGS,
        ),
    )
    require_one_pack(table)


def _needing(rulebook: HauntedRulebook, entry: Playable) -> list[Playable]:
    return [each for each in own_in_play(rulebook) if each != entry and (entry.section, entry.id) in each.references()]


def retire(table: Table, entry: Playable) -> None:
    """Take an entry out of play. Whoever has taken it keeps it, and whatever was begun with it can be finished."""
    table.require_gm()
    rulebook, shelved = rulebook_of(table), table.one(Shelf).entries
    require(
        entry.id not in rulebook.retired,
        _("{name} is already retired. /homebrew edit can bring it back.", name=entry.name),
    )
    needing = [each.name for each in _needing(rulebook, entry)]
    require(
        not needing,
        _("{name} is needed by {names}. Edit or retire that first.", name=entry.name, names=listed(needing)),
    )
    table.put(Shelf(entries=shelved | {entry.id: shelved[entry.id].but(retired=True)}))
    table.tell(HomebrewRetired(version=entry.version))


def retire_erased(table: Table) -> None:
    """Retire each entry whose name was erased with its author, unless one that stays in play needs it."""
    while True:
        rulebook = rulebook_of(table)
        nameless = (each for each in own_entries(rulebook) if is_erased(each.name) and each.id not in rulebook.retired)
        if (entry := next((each for each in nameless if not _needing(rulebook, each)), None)) is None:
            return
        retire(table, entry)
