"""The sparks in a pack."""

from collections.abc import Iterator, Mapping, Sequence

from rules.campaign import Campaign
from rules.common.dealing import COMMON_SOURCES, NAMED
from rules.game import Game
from rules.log import Event
from rules.messages import Message, _
from rules.packs.reading import Pack, wrong_at
from rules.packs.writing import require_one_pack
from rules.refusal import require
from rules.sparks import HOLE, OwnSpark, Spark
from rules.table import Table
from rules.values import Id
from rules.words import MAX_NAME, is_erased, reworded, texts_in

MAX_OWN_SPARKS = 300
NOTHING_NEW = _("This table already has all that is in that pack.")


class SparksChanged(Event):
    """A pack's sparks were added, or all of them were removed."""

    added: Id = 0


def new_sparks(table: Table, sparks: Mapping[str, Spark]) -> tuple[Spark, ...]:
    """Return those of a pack's sparks that the table lacks, as the importer's. Refuse any that cannot be dealt."""
    for key, spark in sparks.items():
        if found := next(_mistakes(table.game, spark), None):
            raise wrong_at(f"sparks.{key}.{found[0]}", found[1])
    held = {each.spark for each in table.all(OwnSpark)}
    fresh = [spark for spark in dict.fromkeys(sparks.values()) if spark not in held]
    require(
        len(held) + len(fresh) <= MAX_OWN_SPARKS, _("A campaign holds {most} sparks of its own.", most=MAX_OWN_SPARKS)
    )
    return tuple(reworded(spark, lambda words: table.stamp(words, public=True)) for spark in fresh)


def _mistakes(game: Game, spark: Spark) -> Iterator[tuple[str, Message]]:
    sources = COMMON_SOURCES | dict(game.sources)
    if not spark.text:
        yield "text", _("It cannot be empty.")
    if spark.kind in NAMED and not 0 < len(spark.name) <= MAX_NAME:
        yield "name", _("A spark of that kind needs a name, of up to {most} characters.", most=MAX_NAME)
    if spark.uses and spark.kind not in ("opening", "twist"):
        yield "uses", _("Only an opening or a twist is built from the table.")
    if spark.uses and spark.uses not in sources:
        yield "uses", _("In this game, it should be one of: {names}.", names=", ".join(sources))
    holes = sources[spark.uses].holes if spark.uses in sources else ()
    for hole in HOLE.finditer(spark.text):
        if hole[1] not in holes:
            yield "text", _("Nothing fills {hole}. Its holes come from “uses”.", hole=hole[0][:40])


def check_sparks(campaign: Campaign) -> None:
    """Refuse sparks of the table's own that could not be dealt."""
    own = campaign.all(OwnSpark)
    sound = not any(next(_mistakes(campaign.game, each.spark), None) for each in own)
    require(sound and len(own) <= MAX_OWN_SPARKS, _("The campaign’s own sparks are too many, or one cannot be dealt."))


def add_sparks(table: Table, sparks: Sequence[Spark]) -> None:
    """Add sparks, each in place of any of the same kind and name."""
    named = {(spark.kind, spark.name) for spark in sparks if spark.name}
    for old in table.all(OwnSpark, lambda each: (each.spark.kind, each.spark.name) in named):
        table.drop(old)
    for spark in sparks:
        table.put(OwnSpark(id=table.new_id(), spark=spark))
    if sparks:
        require_one_pack(table)
        table.tell(SparksChanged(added=len(sparks)))


def import_sparks(table: Table, pack: Pack) -> None:
    """Add a pack that holds nothing but sparks."""
    table.require_gm()
    require(sparks := new_sparks(table, pack.sparks), NOTHING_NEW)
    add_sparks(table, sparks)


def remove_sparks(table: Table) -> None:
    """Remove every spark that came from a pack."""
    for each in table.all(OwnSpark):
        table.drop(each)
    table.tell(SparksChanged())


def clear_erased_sparks(table: Table) -> None:
    """Remove the sparks whose words have been erased."""
    for each in table.all(OwnSpark, lambda each: any(map(is_erased, texts_in(each)))):
        table.drop(each)
