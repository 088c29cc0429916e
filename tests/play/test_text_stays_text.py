"""Whatever is typed in any field is shown as typed: no markup, no link, no mention and no ping."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.cards.kit.paging import pages, written
from bot.cards.kit.text import cut, width
from bot.cards.kit.writers import MARKDOWN
from rules.common.corrections import corrections
from rules.typed import clean_text
from tests.simulated.walking import commands, needed, text_options

NASTY = "z<@77>@here||b||[l](http://e.x)\n# h\u202e\u200bא<#7>"
LIVE = re.compile(r"(?<!\\)<@7|@here|(?<!\\)\[l|http://e|^# h|[\u202e]|\u200bא", re.MULTILINE)


def assert_inert(seen):
    """Footers and the labels of controls have no markup, so only the rest needs escaping."""
    marked_up = [
        seen.message.content,
        *(part for each in seen.message.embeds for part in (each.title, each.description)),
    ]
    assert not LIVE.search("\n".join(filter(None, marked_up))), seen.markdown


async def answer_with_nastiness(user, reply):
    """Fill in every blank of a form, and pick the least from every list."""
    answers = {
        label: [each["label"] for each in item["options"][: item.get("min_values", 1)]] if "options" in item else NASTY
        for label, item in reply.inputs.items()
        if "How far" not in label
    }
    return await user.fill(reply, answers)


@pytest.mark.parametrize("game", ["wastes", "haunted"])
async def test_every_text_field_is_inert_on_every_card(server, game):
    gm, shown = server.gm, []
    await gm.do("campaign create", game=game, name=NASTY)
    await gm.do("join", quick=True, name=f"a{NASTY}")
    await server.ann.do("join", quick=True, name=f"b{NASTY}")
    await gm.do("session start")
    await gm.do("session end")
    server.load(*[6] * 500)
    own, other = server.id_of("az"), f"#{server.id_of('bz')}"
    usual = {
        "amount": "2 ft",
        "name": "Manipulate",
        "target": other,
        "with": other,
        "who": f"#{own}",
        "distance": "2 ft",
    }
    for name, command in commands(server).items():
        if name in ("pause", "campaign archive", "campaign unlink", "gm ending", "character away", "character pass"):
            continue
        if name.startswith("campaign gm") or name.endswith("undo"):
            continue
        base = {
            key: usual.get(key, value) if value == NASTY else value
            for key, value in needed(command, server, NASTY).items()
        }
        for options in [base, *(base | {each.display_name: NASTY} for each in text_options(command))]:
            reply = await gm.do(name, **options)
            shown += (await answer_with_nastiness(gm, reply) if reply.result.modal else reply).all
    for who in (0, own):
        for edit in corrections(server.stored(), who):
            form = await gm.do("gm correct", what=f"#{edit.id}", **({"who": f"#{who}"} if who else {}))
            if form.result.modal and edit.id not in ("name", "status"):
                shown += (await answer_with_nastiness(gm, form)).all
    for name in (
        "sheet",
        "distance",
        "log",
        "recap",
        "map",
        "pending",
        "campaign info",
        "campaign list",
        "gm note",
        "help",
    ):
        shown += (await gm.do(name)).all
    assert sum("e.x" in seen.markdown for seen in shown) > 40
    for seen in (*shown, *server.posts()):
        assert_inert(seen)
    for request in server.env.http_requests:
        body = request.json if isinstance(request.json, dict) else {}
        if (body := body.get("data", body)) and body.get("content"):
            assert not body["allowed_mentions"]["parse"]
            assert {int(user) for user in body["allowed_mentions"].get("users", ())} <= {gm.id, server.ann.id}


@given(st.text("*_~`|[]()<>#-+.:/\\! 1ahttp", max_size=40))
@example("1.")
@example("2016. A year")
@example("1) First")
def test_escaped_text_reads_back_as_typed(typed):
    text = clean_text(typed)
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(MARKDOWN.text(text))
    assert [token.type for token in tokens] == (["paragraph_open", "inline", "paragraph_close"] if text else [])
    assert [(child.type, child.content) for token in tokens for child in token.children or ()] == [
        ("text", text)
    ] * bool(text)


@given(st.lists(st.text("a🌵 ", max_size=700), max_size=30), st.integers(400, 4096))
def test_any_lines_can_be_made_to_fit(lines, most):
    assert width(written(lines, most)) <= most
    assert all(width(cut(line, 80)) <= 80 for line in lines)
    assert [line for page in pages(lines) for line in page] == lines
