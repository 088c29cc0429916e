"""What the tests of the story do again and again."""

import discord

from tests.play.haunted.playing import every_page
from tests.simulated.walking import files_of

MENU = "Keep in the story"


async def thread(server, name, *, private=False):
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    made = await server.bot.get_channel(server.channel.id).create_thread(name=name, type=kind)
    for user in (server.gm, server.ann, server.ben):
        await made.add_user(discord.Object(user.id))
    await server.env.settle()
    return next(each for each in server.channel.threads if each.name == name)


async def chat(user, text):
    await user.server.env.advance_time(1)
    message = await user.actor.send(user.channel, text)
    await user.server.env.advance_time(1)
    return message


async def keep(user, message):
    return user.server.checked(await user.actor.context_menu(user.channel, MENU, message))


async def answer(user, card, *texts):
    form = await user.press(card, "Answer")
    return await user.fill(form, zip(form.inputs, texts, strict=False))


async def remove(user, card, beginning):
    return await user.fill(await user.press(card, "Edit or remove"), {"Remove for good": beginning})


async def recap(user, **options):
    """Return a whole recap, without the title and footer that each page repeats."""
    pages = await every_page(user, await user.do("recap", **options))
    return "\n".join("\n".join(page.splitlines()[1:-1]) for page in pages)


async def whole_log(user):
    card, pages = await user.do("log"), []
    while True:
        pages.append(card.text)
        if not (turn := next((each for each in ("Next", "Older") if each in card.buttons), None)):
            return "\n".join(pages)
        card = await user.press(card, turn)


async def exported(user):
    return b"".join(files_of(user.server, await user.do("campaign export"))).decode(errors="replace")
