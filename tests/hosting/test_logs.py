import logging

import pytest

from bot.hosting.logs import RedactingFormatter

SAID, USER, TOKEN = "Zanzibar", 123456789012345678, "the.bots.token"


def line(logger, wording, *values, error=None):
    record = logging.LogRecord(logger, logging.ERROR, "", 0, wording, values, error and (type(error), error, None))
    return RedactingFormatter(TOKEN).format(record).partition(f"{logger}: ")[2]


@pytest.mark.parametrize(
    ("logger", "wording", "values", "shown"),
    [
        ("discord.http", "%s was limited for %.2f s", (f"http://x/{SAID}", 1.5), "[hidden] was limited for 1.50 s"),
        ("discord.tree", "User: %s, shard %d", (USER, 3), "User: [hidden], shard 3"),
        ("discord.state", "No guild %d", (USER,), "No guild %d"),
        ("asyncio", f"Task failed\nfuture: <Task exception=KeyError('{SAID}')>", (), "Task failed"),
        ("asyncio", f"Exception in callback say('{SAID}')", (), "Exception in callback say"),
        ("bot.gate", "Campaign %d: %s", (7, KeyError(SAID)), "Campaign 7: KeyError"),
        ("bot.gate", "With %s", (TOKEN,), "With [hidden]"),
    ],
)
def test_a_line_keeps_its_wording_and_loses_what_is_private(logger, wording, values, shown):
    assert line(logger, wording, *values) == shown


def test_a_traceback_shows_each_exceptions_type_and_place_and_not_its_message():
    def fail():
        try:
            int(SAID)
        except ValueError as error:
            raise ExceptionGroup(SAID, [error, OSError(28, SAID)]) from None

    with pytest.raises(ExceptionGroup) as caught:
        fail()
    shown = line("bot.replies.errors", "Oh.", error=caught.value)
    assert all(part in shown for part in ("in fail", "ValueError", "OSError (errno 28)", "ExceptionGroup"))
    assert SAID not in shown
