"""A session's recap, for someone who missed it: what happened, then the time jump, then what play changed."""

from collections.abc import Iterator, Sequence

from bot.cards.epilogue import epilogue_buttons
from bot.cards.events import tell, tell_entry, time_passes
from bot.cards.games import game_card
from bot.cards.kit.card import Button, Card, in_rows, paged
from bot.cards.kit.routes import Route, route_in
from bot.cards.kit.text import counted, heading, name_of, plain, section, small, who
from bot.cards.telling.story import Chapter, Scene
from bot.maps.reading.causes import Cause, Caused
from bot.maps.reading.subjects import Change, Subject, subject_of
from rules.campaign import Campaign
from rules.common.characters import Joined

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
    title = f"Session {session}: the recap" + (f", part {part + 1}" if in_parts else "")
    nothing = "There is nothing to tell in this part." if in_parts else "Nothing has been played in this session."
    parts = [Button("Earlier part", turn(-PAGES_IN_A_PART))] if part else []
    parts += [Button("Later part", turn(PAGES_IN_A_PART))] if more else []
    rows = in_rows([*parts, *epilogue_buttons(view, campaign_id)])
    card = game_card(view, title, list(recap_lines(view, chapter)) or [nothing], rows)
    return paged(card, page, turn, first=FIRST_PAGE)


def recap_lines(view: Campaign, chapter: Chapter) -> Iterator[str]:
    """Yield a session's story, scene by scene, and then its figures."""
    for scene in chapter.scenes:
        beats = [lines for beat in scene.beats if (lines := beat.lines(view))]
        if scene.title or (beats and len(chapter.scenes) > 1):
            yield heading(f"__{title_of(scene)}__")  # Bold alone would look like a speaker's name.
        if scene.about:
            yield f"*{plain(scene.about)}*"
        for nth, (first, *rest) in enumerate(beats):
            apart = nth > 0 and (rest or "\n" in first or len(beats[nth - 1]) > 1 or "\n" in beats[nth - 1][0])
            yield from (f"\n{first}" if apart else first, *rest)
    yield from figure_lines(view, chapter)
    if chapter.rolls:
        yield "\n" + small(f"{counted(chapter.rolls, 'roll')}.")


def title_of(scene: Scene) -> str:
    """Return a scene's title or, with none, where it was played."""
    if scene.title:
        return plain(scene.title)
    if isinstance(scene.beats[0].entries[0].events[0], Joined):
        return "Arrivals"
    return "In private" if scene.private else f"In <#{scene.channel}>" if scene.channel else "Earlier"


def figure_lines(view: Campaign, chapter: Chapter) -> Iterator[str]:
    """Yield the time jump, what play changed, and the GM's corrections."""
    if chapter.jump:
        yield heading("The time jump")
        yield f"{time_passes(chapter.jump)} It came first, and added a Distance to each of these:"
        yield from _after_the_jump(view, [each for each in chapter.changes if each.cause is Cause.TIME_JUMP])
    played = [each for each in chapter.changes if each.cause is Cause.PLAY]
    yield from section("What play changed", (tell(view, change) for change in _net(played)))
    yield from section(
        "The GM’s corrections", (line for each in chapter.corrections for line in tell_entry(view, each))
    )


def _after_the_jump(view: Campaign, changes: Sequence[Caused]) -> Iterator[str]:
    by_holder: dict[int, list[str]] = {}
    for _, change, _ in changes:
        subject = subject_of(change)
        by_holder.setdefault(subject.one, []).append(
            f"{plain(name_of(view, subject.other))} {change.old} → {change.new}"
        )
    yield from (f"{who(view, holder)} with {', '.join(others)}" for holder, others in by_holder.items())


def _net(changes: Sequence[Caused]) -> list[Change]:
    """Return each distance's changes as one, from the first value to the last. A correction between them parts them."""
    runs: dict[Subject, list[Change]] = {}
    for _, change, _ in changes:
        run = runs.setdefault(subject_of(change), [])
        if run and run[-1].new == change.old:
            change = change.but(old=run.pop().old)
        run.append(change.but(cause="set") if change.cause == "paid" else change)
    return [
        change
        for subject in sorted(runs, key=lambda each: not each.hometown)
        for change in runs[subject]
        if change.old != change.new
    ]
