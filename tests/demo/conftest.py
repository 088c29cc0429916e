import pytest


@pytest.fixture
def path(tmp_path, errors):
    """Where a demo is saved. Any error that it logs fails the test."""
    return tmp_path / "demo.sqlite3"
