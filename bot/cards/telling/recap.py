"""A session's recap, for someone who missed it: what happened, then the time jump, then what play changed."""

from collections.abc import Iterator, Sequence

from bot.cards.changes import by_holder
from bot.cards.epilogue import epilogue_buttons
from bot.cards.events import tell, tell_entry, time_passes
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, in_rows, paged
from bot.cards.kit.parts import Apart, Heading, Inline, Mention, Part, Small, Styled, Together, section
from bot.cards.kit.routes import Route, route_in
from bot.cards.telling.story import Chapter, Scene
from rules.campaign import Campaign
from rules.common.distances import DistanceChanged, DistanceKey
from rules.messages import _, joined, plural

FIRST_PAGE = 1000
"""A recap starts short, since it is posted to the whole table."""
PAGES_IN_A_PART = 10_000
"""A very long session is told in parts. Each has this many page numbers, so that one number names both."""


def recap_card(
    view: Campaign, campaign_id: int, session: int, chapter: Chapter, page: int = 0, *, more: bool = False
) -> Card:
    """Draw a page of a session's recap. `chapter` is the part that the page is in, and `more` says that one follows."""
    part, page = divmod(page, PAGES_IN_A_PART)

    def turn(to: int) -> Route:
        return route_in(campaign_id).to("recap", session, part * PAGES_IN_A_PART + to)

    in_parts = part or more
    title = _("Session {n}: the recap, part {part}" if in_parts else "Session {n}: the recap", n=session, part=part + 1)
    nothing = _("There is nothing to tell in this part.") if in_parts else _("Nothing has been played in this session.")
    parts = [Button(_("Earlier part"), turn(-PAGES_IN_A_PART))] if part else []
    parts += [Button(_("Later part"), turn(PAGES_IN_A_PART))] if more else []
    rows = in_rows([*parts, *epilogue_buttons(view, campaign_id)])
    card = game_card(view, title, list(recap_lines(view, chapter)) or [nothing], rows)
    return paged(card, page, turn, first=FIRST_PAGE)


def recap_lines(view: Campaign, chapter: Chapter) -> Iterator[Part]:
    """Yield a session's story, scene by scene, and then its figures."""
    for scene in chapter.scenes:
        beats = [lines for beat in scene.beats if (lines := beat.lines(view))]
        if scene.title or (beats and len(chapter.scenes) > 1):
            yield Heading(Styled("underlined", title_of(scene)))  # Bold alone would look like a speaker's name.
        yield from scene.about
        for nth, (first, *rest) in enumerate(beats):
            long = (each[1:] or isinstance(each[0], Together) for each in beats[nth - 1 : nth + 1])
            yield from (Apart(first) if (any(long) if nth else scene.about) else first, *rest)
    yield from figure_lines(view, chapter)
    if chapter.rolls:
        yield Apart(Small(plural(chapter.rolls, "{n} roll.", "{n} rolls.")))


def title_of(scene: Scene) -> Inline:
    """Return a scene's title or, with none, where it was played."""
    if scene.title:
        return scene.title
    if scene.arrivals:
        return _("Arrivals")
    if scene.private:
        return _("In private")
    return _("In {channel}", channel=Mention("channel", scene.channel)) if scene.channel else _("Earlier")


def figure_lines(view: Campaign, chapter: Chapter) -> Iterator[Part]:
    """Yield the time jump, what play changed, and the GM's corrections."""
    if chapter.jump:
        yield Heading(_("The time jump"))
        yield joined([time_passes(chapter.jump), _("It came first, and added a Distance to each of these:")])
        yield from by_holder(view, [each for each in chapter.changes if each.cause == "time-jump"])
    played = [each for each in chapter.changes if each.cause in ("play", "price", "travel")]
    yield from section(_("What play changed"), (tell(view, change) for change in net(played)))
    yield from section(
        _("The GM’s corrections"), (line for each in chapter.corrections for line in tell_entry(view, each))
    )


def net(changes: Sequence[DistanceChanged]) -> list[DistanceChanged]:
    """Return each distance's changes as one, from the first value to the last. A correction between them parts them."""
    runs: dict[DistanceKey, list[DistanceChanged]] = {}
    for change in changes:
        run = runs.setdefault(change.key, [])
        old = run.pop().old if run and run[-1].new == change.old else change.old
        run.append(change.but(old=old, cause="play"))
    return [change for key in sorted(runs, key=lambda each: not each.site) for change in runs[key] if change.is_drift]
