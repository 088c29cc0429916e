"""Take the README's picture of the book, from the example campaigns: `python -m docs.book_page`.

Given a folder, it also leaves there each game's book and its PDF. Needs the environment that `python start.py test`
sets up, and Chromium on PATH.
"""

import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from bot.examples import example
from bot.exports.book.contents import Book
from bot.exports.book.page import html_volumes
from data import games
from rules.secrets import for_players
from tests.demo.driver import CHROMIUM

IMAGES = Path(__file__).parent / "images"
WIDTH, HEIGHT = 860, 1000
"""Wide enough for the rolls to stand in the margin."""


def _open(page: Page, game: str) -> bytes:
    sitting = example(game, ended=True)
    book = next(html_volumes(Book(for_players(sitting.campaign), sitting.log), sitting.pictures)).decode()
    page.set_content(book)
    return book.encode()


def main(folder: Path | None = None) -> None:
    """Save the opening of a chapter from each book."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM) as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for game in games():
            book = _open(page, game)
            page.locator("#session-3").evaluate("chapter => chapter.scrollIntoView()")
            page.screenshot(path=IMAGES / f"{game}-book.png")
            if folder:
                (folder / f"{game}.html").write_bytes(book)
                page.pdf(path=folder / f"{game}.pdf", format="A4")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("Install Chromium, so that `chromium` is on PATH.")
    main(*map(Path, sys.argv[1:2]))
