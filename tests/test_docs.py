import re
from pathlib import Path

import pytest

from docs.reference import pages
from tests.simulated.walking import commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_reference_pages_are_current():
    for path, text in (await pages()).items():
        assert path.read_text(encoding="utf-8") == text, "run python -m docs.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


async def test_every_command_that_the_manual_or_the_bot_mentions_exists(server):
    names = [name.split() for name in commands(server)]
    sources = [*PAGES, *(path for folder in ("bot", "rules", "data") for path in (ROOT / folder).rglob("*.[pt][yo]*"))]
    for path in (each for each in sources if each.suffix in (".md", ".py", ".toml")):
        for found in re.findall(r"(?<=[ `])/([a-z][a-z-]+)(?: ([a-z-]+))?(?![\w/])", path.read_text(encoding="utf-8")):
            group = [name for name in names if name[0] == found[0]]
            assert group or found[0] in ("data", "etc", "opt", "var", "tmp"), (path.name, found)
            assert not group or not found[1] or len(group[0]) == 1 or found[1] in {name[1] for name in group}, (
                path.name,
                found,
            )
