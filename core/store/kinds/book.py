"""The practice book keeps the pages of rolls that were typed, pasted or tapped in Real rolls."""

from dataclasses import replace
from datetime import datetime
from hashlib import blake2b
from operator import attrgetter, itemgetter

from core.rolls.book.pages import BookPage
from core.rolls.reader.recipe import Recipe
from core.store.database.file import Entries
from core.store.home import Home
from core.store.recent import Change, Recent, Record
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
    """The list of pages, which every window shares.

    A page is replaced or removed only if it is still as this window saw it. If another window has changed it
    meanwhile, that version stays, and this window's becomes a page of its own.
    """

    def __init__(self, home: Home) -> None:
        super().__init__(home, "pages", _record, _page, identity=itemgetter("id"))
        self._seen: dict[str, BookPage] = {}  # by key, the page on which each unsaved change was made
        self._parting: dict[str, str] = {}  # as `_parted`, within a transaction that may yet fail
        self._parted: dict[str, str] = {}  # by its record, the new id of each version that became a page

    def pages(self) -> list[BookPage]:
        """Return every page, the one that was started last first."""
        return sorted(self.entries, key=attrgetter("started"), reverse=True)

    def key_of(self, entry: BookPage) -> str:
        return super().key_of(BookPage(id=entry.id))  # without encoding a long text

    def _followed(self, page: BookPage) -> BookPage:
        """Return a page under the id that it has now, which is a new one if it became a page of its own."""
        if not self._parted:
            return page
        return replace(page, id=self._parted.get(self._stored_form(page)[1], page.id))

    def stored(self, page: BookPage) -> BookPage | None:
        """Return this page as the book has it now, or None if it is not in the book or cannot be read."""
        return self.get(self.key_of(self._followed(page)))

    def remove(self, page: BookPage) -> None:
        """Take a page out of the book. `add` puts it back."""
        page = self.stored(page) or self._followed(page)
        self.save(page, BookPage(id=page.id))

    def save(self, before: BookPage, after: BookPage) -> BookPage:
        """Keep a change to a page, and return the page as it was kept. A blank page is not kept."""
        before = self._followed(before)
        after = replace(after, id=before.id)
        key = self.key_of(before)
        if key not in self._unsaved:
            self._seen[key] = before
        if after.is_blank:
            self.delete(key)
        else:
            self.add(after)
        if after.is_blank and self.stored(after) is not None:
            return replace(after, id=BookPage().id)  # the other window's version has stayed
        return self._followed(after)

    def _write(self) -> None:
        super()._write()
        self._parted |= self._parting
        self._seen.clear()

    def _apply_changes(self, stored: Entries) -> None:
        self._parting = {}
        super()._apply_changes(stored)

    def _apply(self, stored: Entries, key: str, change: Change) -> None:
        theirs, mine = self._entry_of(stored.get(key)), self._entry_of(change.text)
        seen = self._seen.get(key)
        if theirs is None or theirs == mine or (seen and theirs == self._as_read_back(seen)):
            super()._apply(stored, key, change)
        elif mine is not None and change.text is not None:
            own_page = replace(mine, id=BookPage().id)
            stored.add(*self._stored_form(own_page))
            self._parting[change.text] = own_page.id

    def _as_read_back(self, page: BookPage) -> BookPage | None:
        return self._entry_of(self._stored_form(page)[1])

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
