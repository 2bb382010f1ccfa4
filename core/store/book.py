"""The practice book keeps the pages of rolls that were typed, pasted or tapped in Real rolls."""

from dataclasses import replace
from datetime import datetime
from hashlib import blake2b
from operator import attrgetter, itemgetter

from core.rolls.pages import BookPage
from core.rolls.reader.recipe import Recipe
from core.store.home import Home
from core.store.recent import Recent, Record
from core.store.settings import Settings

_TYPED_ROLLS = "rolls.text"  # the setting in which format version 1 kept what was typed


def _record(page: BookPage) -> Record:
    return {
        "id": page.id,
        "started": page.started.isoformat(),
        "name": page.name,
        "text": page.text,
        "recipe": page.recipe.as_json(),
    }


def _page(record: Record) -> BookPage:
    if not all(isinstance(record[key], str) for key in ("id", "name", "text")):
        raise TypeError("A page's id, name and text must be texts.")
    started = datetime.fromisoformat(record["started"]).replace(tzinfo=None)
    return BookPage(record["text"], record["name"], Recipe.of_json(record["recipe"]), started, record["id"])


class Book(Recent[BookPage]):
    """This is the list of pages, which every window shares."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "pages", _record, _page, identity=itemgetter("id"))

    def pages(self) -> list[BookPage]:
        """Return every page, the one that was started last first."""
        return sorted(self.entries, key=attrgetter("started"), reverse=True)

    def _key_of(self, page: BookPage) -> str:
        return self._stored_form(BookPage(id=page.id))[0]

    def stored(self, page: BookPage) -> BookPage | None:
        """Return this page as the book has it now, or None if it is not in the book."""
        return self.get(self._key_of(page))

    def remove(self, page: BookPage) -> None:
        """Take a page out of the book. `add` puts it back."""
        self.delete(self._key_of(page))

    def save(self, before: BookPage, after: BookPage) -> BookPage:
        """Keep a change to a page, and return the page as it was kept. A blank page is not kept.

        If another window has written on the page meanwhile, this version becomes a page of its own.
        """
        stored = self.stored(before)
        if stored is not None and stored.text != before.text:
            after = replace(after, id=BookPage().id)
        if after.is_blank:
            self.remove(after)
        else:
            self.add(after)
        return after

    def take_in_typed_rolls(self, settings: Settings) -> None:
        """Make a page, once, of the rolls that format version 1 kept among the settings."""
        text = settings.get(_TYPED_ROLLS, "")
        if not text.strip():
            return
        # The id comes from the text, so a second try after a crash makes no second page.
        digest = blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()
        page = BookPage(text, "Typed earlier", id=digest)
        if self.stored(page) is None:
            self.add(page)
        if self._home.save_the_rest():
            settings.set(_TYPED_ROLLS, "")
