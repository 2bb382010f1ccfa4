"""The recipes that are remembered for each shape of file."""

from core.rolls.reader.recipe import Recipe
from core.store.home import Home
from core.store.kinds.recipes import Recipes


def test_each_shape_keeps_its_latest_recipe_through_a_restart(tmp_path):
    faces = Recipe(read_as="faces", columns=("2", "3"), sheet="Friday")
    pattern = Recipe(pattern="threw {total}")
    recipes = Recipes(Home(tmp_path))
    recipes.remember("table", pattern)
    recipes.remember("printout", pattern)
    recipes.remember("table", faces)

    reopened = Recipes(Home(tmp_path))
    assert reopened.recall("table") == faces
    assert reopened.recall("printout") == pattern
    assert reopened.recall("list") is None
    assert len(reopened.keys()) == 2
