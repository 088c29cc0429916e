import logging

import pytest


@pytest.fixture
def path(tmp_path, caplog):
    """Where a demo is saved. Any warning of the bot's, or any error, would reach the terminal, and fails the test."""
    yield tmp_path / "demo.sqlite3"
    logged = caplog.get_records("call")
    worst = [each for each in logged if each.levelno >= (logging.WARNING if each.name[:4] == "bot." else logging.ERROR)]
    assert not worst, [each.getMessage() for each in worst]
