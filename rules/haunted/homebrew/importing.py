"""Adding a pack to a campaign. One that would change what the table has waits for the GM to say so."""

from rules.campaign import Numbered
from rules.common.own_sparks import NOTHING_NEW, add_sparks, new_sparks
from rules.haunted.homebrew.reading import HauntedPack
from rules.haunted.homebrew.records import own_id
from rules.haunted.homebrew.saving import is_current, namesake, objections, save
from rules.haunted.homebrew.writing import renamed
from rules.haunted.rulebook import AnyEntry, HauntedRulebook, OptionList, Playable, Specialty
from rules.haunted.sheet import rulebook_of
from rules.messages import _
from rules.packs.reading import wrong_at
from rules.questions import stamp_new
from rules.refusal import Stale, require
from rules.sparks import Spark
from rules.table import Table
from rules.values import UserId
from rules.words import GAME, reworded, texts_in


class WaitingPack(Numbered):
    """A sound pack with entries that would replace the table's own."""

    kind = "waiting-pack"
    undoable = False
    portable = False
    secret = True
    user: UserId
    entries: tuple[AnyEntry, ...]
    sparks: tuple[Spark, ...] = ()


def replaced_by(rulebook: HauntedRulebook, entries: tuple[AnyEntry, ...]) -> list[AnyEntry]:
    """Return the entries that would change one which the table has."""
    return [each for each in entries if each.id in getattr(rulebook, each.section) and not is_current(rulebook, each)]


def import_pack(table: Table, pack: HauntedPack) -> None:
    """Add a pack, or hold it if it would replace anything."""
    table.require_gm()
    rulebook = rulebook_of(table)
    ids = _ids(table, pack)
    keys = {own: f"{section}.{key}" for (section, key), own in ids.items()}
    entries = tuple(_stamped(table, _adopted(rulebook, entry, key, ids)) for key, entry in pack.entries())
    for entry, problem in objections(rulebook, entries):
        raise wrong_at(f"{keys[entry.id]}.{problem.key}".rstrip("."), problem.message)
    used = {key for entry in entries for _section, key in entry.references()}
    for entry in entries:
        if isinstance(entry, OptionList) and entry.id not in used:
            raise wrong_at(keys[entry.id], _("No effect in the pack uses that list."))
    sparks = new_sparks(table, pack.sparks)
    require(sparks or not all(is_current(rulebook, each) for each in entries), NOTHING_NEW)
    for earlier in table.all(WaitingPack):
        if earlier.user == table.actor.user:
            table.drop(earlier)
    if replaced_by(rulebook, entries):
        table.put(WaitingPack(id=table.new_id(), user=table.actor.user, entries=entries, sparks=sparks))
    else:
        save(table, entries)
        add_sparks(table, sparks)


def _ids(table: Table, pack: HauntedPack) -> dict[tuple[str, str], str]:
    """Give each entry an id: that of the table's entry of the same name, or list of the same items, or a new one."""
    rulebook, ids = rulebook_of(table), dict[tuple[str, str], str]()
    lists = {(each.name, each.items): each for each in rulebook.lists.values()}
    for key, entry in pack.entries():
        if (ours := getattr(rulebook, entry.section).get(key)) and not ours.version:
            advice = _("/gm list pastes in a table’s own list.") if ours.section == "lists" else _("Use another key.")
            raise wrong_at(
                f"{entry.section}.{key}",
                _("That is one of the game’s, which cannot be replaced. {advice}", advice=advice),
            )
        same: Playable | OptionList | None
        same = lists.get((entry.name, entry.items)) if isinstance(entry, OptionList) else namesake(rulebook, entry)
        is_free = same and same.version and same.id not in ids.values()
        ids[entry.section, key] = same.id if same and is_free else own_id(table.new_id())
    return ids


def _adopted(rulebook: HauntedRulebook, entry: AnyEntry, key: str, ids: dict[tuple[str, str], str]) -> AnyEntry:
    """Return an entry with the campaign's ids in place of the pack's keys, which are their author's words."""

    def rename(section: str, named: str) -> str:
        ours = getattr(rulebook, section).get(named)
        if (section, named) not in ids and (ours is None or ours.version):
            raise wrong_at(
                f"{entry.section}.{key}",
                _(
                    "It names “{named}”, which is not among the {section} here or the game’s.",
                    named=named[:40],
                    section=section,
                ),
            )
        return ids.get((section, named), named)

    # Any version marks it as homebrew until it is saved.
    adopted = renamed(entry, rename).but(id=ids[entry.section, key], version=1)
    if isinstance(adopted, Specialty):
        return adopted.but(details=tuple(each.but(key=str(nth)) for nth, each in enumerate(adopted.details, 1)))
    return adopted.but(least=1, most=25, stand_in=False) if isinstance(adopted, OptionList) else adopted


def _stamped(table: Table, entry: AnyEntry) -> AnyEntry:
    """Return an entry as the importer's, but for its defaults and any words that the table's own wording has."""
    old = getattr(rulebook_of(table), entry.section).get(entry.id)
    kept = list(texts_in(old)) if old else []
    return reworded(entry, lambda w: w if w.stamp.by == GAME else stamp_new(table, [w], kept, public=True)[0])


def settle_pack(table: Table, pack_id: int, *, replace: bool) -> None:
    """Add a pack that was waiting, or drop it."""
    table.require_gm()
    if (pack := table.find(WaitingPack, pack_id)) is None:
        raise Stale(_("That pack is no longer waiting. Import it again."))
    table.drop(pack)
    if replace:
        save(table, pack.entries)
        add_sparks(table, pack.sparks)
