"""What the tests of automatic starts share. The simulated clock stands at the first moment of Thursday 1 January."""

from datetime import UTC, datetime, timedelta

from rules.campaign import Session
from rules.schedule.plan import Schedule

FRIDAY = datetime(2026, 1, 2, 19, tzinfo=UTC)
MINUTE, HOUR, WEEK = timedelta(minutes=1), timedelta(hours=1), timedelta(weeks=1)


async def at(server, moment):
    """Do a round of chores as if it were this time."""
    await server.bot.get_cog("SessionCommands").do_chores(moment)
    await server.env.settle()


async def on_fridays(gm, **options):
    return await gm.do("session schedule", **{"when": "Friday 7pm", "zone": "London"} | options)


async def ready_for_a_jump(haunted):
    """Leave session 1 running, with one roll in it, so that the next start jumps three weeks."""
    await haunted.gm.do("campaign settings", setting="usual-jump", value="three weeks")
    await haunted.gm.do("session start")
    await haunted.ann.do("roll smart", dice="6 6")
    return haunted


def number(server, campaign=1):
    return server.stored(campaign).one(Session).number


def schedule(server, campaign=1):
    return server.stored(campaign).find(Schedule)


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:F>"
