"""The bot learns how a game differs from one table, and never by asking which game it is."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from bot.cards.games import PRESENTERS
from data import games

BOT = Path(__file__).parents[1] / "bot"
MAY_NAME_A_GAME = ("cards/games.py", "cli.py", "demo/", "examples/")


def test_every_game_has_a_presenter():
    assert PRESENTERS.keys() == games().keys()


def test_no_shared_file_names_a_game():
    for path in BOT.rglob("*.py"):
        name, tree = path.relative_to(BOT).as_posix(), ast.parse(path.read_text(encoding="utf-8"))
        named = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and node.value in games()}
        assert name.startswith(MAY_NAME_A_GAME) or named <= {path.parent.name}, name


@pytest.mark.parametrize("game", games())
def test_a_games_rules_import_each_other_in_no_circle(game):
    graph = grimp.build_graph("rules", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.find_descendants(f"rules.{game}")}
    own = {module: imported & imports.keys() for module, imported in imports.items()}
    assert len(list(TopologicalSorter(own).static_order())) == len(own) > 10
