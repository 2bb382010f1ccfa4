"""The recipe that the user last chose for each shape of file is kept, to be offered for the next one."""

from operator import itemgetter
from typing import NamedTuple

from core.rolls.reader.recipe import Recipe
from core.store.home import Home
from core.store.recent import Recent, Record


class _Chosen(NamedTuple):
    shape: str
    recipe: Recipe


def _record(chosen: _Chosen) -> Record:
    return {"shape": chosen.shape, "recipe": chosen.recipe.as_json()}


def _chosen(record: Record) -> _Chosen:
    return _Chosen(record["shape"], Recipe.of_json(record["recipe"]))


class Recipes(Recent[_Chosen]):
    """One recipe for each shape. Files of one form have one shape, whatever their rolls."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "recipes", _record, _chosen, identity=itemgetter("shape"))

    def remember(self, shape: str, recipe: Recipe) -> None:
        """Keep this recipe for files of this shape, in place of any earlier one."""
        self.add(_Chosen(shape, recipe))

    def recall(self, shape: str) -> Recipe | None:
        """Return the recipe that was last chosen for this shape, or None if there is none."""
        # An entry's key comes from its shape alone, so any recipe serves to find it.
        chosen = self.get(self.key_of(_Chosen(shape, Recipe())))
        return chosen.recipe if chosen else None
