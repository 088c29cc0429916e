"""Marks for the tests that need something from the system. The test command lists those that it skipped."""

import os
import shutil

import pytest

from bot.maps.paint.fonts import font_support
from bot.maps.rendering import FontSupport
from tests.demo.driver import CHROMIUM


def needs(present, what, packages):
    """Skip a test for want of something, and say how to get it."""
    return pytest.mark.skipif(not present, reason=f"needs {what}. On Debian: apt install {packages}")


def needs_program(name):
    return needs(shutil.which(name), f"{name} on PATH", name)


needs_chromium = needs(CHROMIUM or "CI" in os.environ, "chromium on PATH, for the tests in a browser", "chromium")
needs_shaping = needs(font_support().shaping, "FriBiDi, to letter right-to-left names on maps", "libfribidi0")
needs_every_font = needs(
    font_support() == FontSupport(True, True, True),
    "FriBiDi and the Noto fonts, to letter every script on maps",
    "libfribidi0 fonts-noto-cjk fonts-noto-color-emoji",
)
