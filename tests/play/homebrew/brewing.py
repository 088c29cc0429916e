"""What a GM does to write homebrew."""

from docs.pack_format import EXAMPLE

PACK = EXAMPLE.read_bytes()


async def imported(gm, pack=PACK):
    return await gm.do("homebrew import", file=("pack.toml", pack if isinstance(pack, bytes) else pack.encode()))


async def add_effect(gm, card, result, effect, answers=None):
    menu = next(each for each in card.controls if each.get("placeholder", "").startswith(result))
    value = next(each["value"] for each in menu["options"] if each["label"].startswith(effect))
    reply = gm.server.checked(await gm.actor.select(card.message, [value], custom_id=menu["custom_id"]))
    return reply if answers is None else await gm.fill(reply, answers)


async def drafted(gm, name="Keep Vigil"):
    """Take a move as far as its preview. It is rolled +Steady at anyone, and has no effects."""
    basics = {
        "When is it made?": "You sit up all night.",
        "What is rolled?": "+Steady",
        "Whom is it aimed at?": "Anyone",
    }
    card = await gm.fill(await gm.do("homebrew add", kind="move", name=name), basics)
    results = {"On 10+": "They wake to find you there.", "On 7–9": "You last until dawn."}
    return await gm.fill(await gm.press(card, "Write the results"), results)


async def edited(gm, name, button, answers):
    card = await gm.do("homebrew edit", name=name)
    return await gm.press(await gm.fill(await gm.press(card, button), answers), "Save")
