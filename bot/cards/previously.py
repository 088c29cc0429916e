"""Where the story stands, on one private card, for someone who has been away."""

from collections.abc import Iterator, Sequence

from bot.cards.events import tell
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, Style, in_rows
from bot.cards.kit.paging import fitted
from bot.cards.kit.parts import Apart, Heading, Mention, Part, Small, section, together
from bot.cards.kit.routes import route_in
from bot.cards.panel import open_for
from bot.cards.telling.recap import net, title_of
from bot.cards.telling.story import Scene, chapter_of, is_played
from rules.campaign import Campaign, Session
from rules.common.distances import DistanceChanged
from rules.common.rolls import Settlement
from rules.common.story import Passage
from rules.log import Entry, Mend
from rules.messages import _, joined
from rules.people import living_pcs, members, pcs_of
from rules.secrets import readable
from rules.table import Actor

BEATS, _BEAT_ROOM, _CHANGES = 4, 450, 8


def previously_card(view: Campaign, campaign_id: int, actor: Actor, entries: Sequence[Entry]) -> Card:
    """Draw it from the latest entries, oldest first."""
    entries = [each for each in readable(view, entries) if not (each.undone or each.adult or each.is_undo)]
    session = max(
        next((each.session for each in reversed(entries) if is_played(view, each)), view.one(Session).number), 1
    )
    scene = _scene_of(chapter_of(view, session, entries).scenes, actor, entries)
    lines: list[Part] = [] if scene else [_("Nothing has been played yet.")]
    if scene:
        elsewhere = Mention("channel", scene.channel) if scene.title and scene.channel != actor.channel else ""
        lines += [Heading(joined([title_of(scene), elsewhere], " · ")), *fitted(list(scene.about), _BEAT_ROOM)]
        told = [found for beat in scene.beats[-3 * BEATS :] if (found := beat.lines(view, room=_BEAT_ROOM - 100))]
        lines += [Apart(together(*fitted(each, _BEAT_ROOM))) for each in told[-BEATS:]]
    own = [nth for nth, each in enumerate(entries) if is_own_play(view, each, actor.user)]
    changes = list(_changes(view, actor.user, entries[own[-1] + 1 :] if own else entries))
    more = [Small(_("… and {n} more.", n=len(changes) - _CHANGES))] if changes[_CHANGES:] else []
    lines += section(_("Since you last acted") if own else _("Lately"), [*fitted(changes[:_CHANGES], 800), *more])
    here = route_in(campaign_id)
    waiting = open_for(view, here, actor)
    lines += section(_("Open"), fitted(waiting.lines, 500)) or [Apart(_("Nothing is waiting for you."))]
    speak = [Button(_("Reply"), here.to("speak", ""), Style.primary)] if actor.user in members(view) else []
    return game_card(view, _("Previously"), lines, in_rows([*speak, *waiting.buttons]), private=True)


def is_own_play(view: Campaign, entry: Entry, user: str) -> bool:
    """Whether a user spoke or made a move in an entry."""
    return entry.user == user and is_played(view, entry)


def _scene_of(scenes: Sequence[Scene], actor: Actor, entries: Sequence[Entry]) -> Scene | None:
    """Return the latest scene in this channel or, if it has none, wherever the reader was last."""
    theirs = (each.channel for each in reversed(entries) if each.user == actor.user)
    latest = {scene.channel: scene for scene in scenes if not scene.arrivals}
    found = (latest[each] for each in (actor.channel, *theirs) if each in latest)
    return next(found, scenes[-1] if scenes else None)


def _changes(view: Campaign, user: str, entries: Sequence[Entry]) -> Iterator[Part]:
    """Yield what became of a user's PCs and of the map. Someone with no PC is told of everyone."""
    pcs = {pc.id for pc in pcs_of(view, user) or living_pcs(view)}
    events = [event for entry in entries for event in entry.events]
    moved = [each for each in events if isinstance(each, DistanceChanged) and each.is_drift]
    yield from (tell(view, each) for each in net([each for each in moved if each.key.site or pcs & each.people]))
    news = (
        each
        for each in events
        if pcs & each.affected and not isinstance(each, DistanceChanged | Mend | Passage | Settlement)
    )
    yield from filter(None, (tell(view, each) for each in news))
