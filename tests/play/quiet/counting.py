"""Counting what the table is told, and answering everything."""

from datetime import UTC, datetime, timedelta

from tests.play.haunted.playing import form

TIE = {"What are they to you?": "Exes", "A person, place or thing you share": "A dog"}


def pings(server, user, after=0):
    """Return the posts that mention a user. An edit takes a card's mentions away, so count before answering."""
    return [post for post in server.posts()[after:] if user.id in post.pings]


def link(server, seen):
    return f"https://discord.com/channels/{server.guild.id}/{seen.message.channel_id}/{seen.message.id}"


def titled(server, title):
    (card,) = [post for post in server.posts() if title in post.text.splitlines()[:2]]
    return card


async def answer_everything(user, words):
    """Go through a player's prompts, and return how many there were."""
    desk, count = await user.press(await user.do("help"), "Answer mine"), 0
    while desk.message and desk.private and desk.buttons:
        count += 1
        if "Write my own" in desk.buttons:
            desk = await form(user, desk, "Write my own", {"Or in your own words": f"{words} {count}."})
        else:
            desk = await user.press(desk, desk.buttons[0])
            desk = await user.fill(desk, TIE) if desk.result.modal else desk
    return count


async def days_later(server, days):
    await server.bot.get_cog("Waiting").do_chores(datetime(2026, 1, 1, 1, tzinfo=UTC) + timedelta(days=days))
    await server.env.settle()
