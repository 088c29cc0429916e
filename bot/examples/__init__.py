"""An example campaign of each game, played through the real rules. The demo, the README and the tests all use them."""

from datetime import UTC, datetime

from bot.examples import night_bus, salt_road
from bot.examples.sitting import GM, PLAYERS, WEEK, Sitting

_STORIES = {"wastes": salt_road, "haunted": night_bus}
_EVENING = datetime(2026, 3, 20, 22, tzinfo=UTC)


def example(
    game: str,
    *,
    gm: str = GM,
    players: tuple[str, ...] = PLAYERS,
    channel: str = "",
    now: datetime = _EVENING,
    ended: bool = False,
) -> Sitting:
    """Play three sessions with three players, a week apart, up to `now`. The last still runs, unless `ended`."""
    story = _STORIES[game]
    sitting = Sitting.begin(game, story.NAME, gm=gm, players=players, channel=channel, now=now - 2.02 * WEEK)
    story.play(sitting)
    if ended:
        story.end(sitting)
    return sitting
