"""A game's numbers as each release had them, so that a transcript or an exercise can name the ones that it uses.

They lie beside the game's edition file: `edition-1.json` beside `edition.toml`. A kept edition never changes.
"""

import os
from functools import lru_cache
from pathlib import Path

from games.core.edition import Edition
from games.core.errors import GameError
from games.core.fields import Field, Json
from games.core.files import read_data
from games.core.shelf import Box
from games.core.wording import listing


@lru_cache(maxsize=64)
def kept_editions(box: Box) -> dict[int, Edition]:
    """By number, the oldest first. A game of one's own may have none."""
    if not isinstance(box.edition_source, str | os.PathLike):
        return {}
    source = Path(box.edition_source)
    kept: dict[int, Edition] = {}
    while (file := source.with_name(f"{source.stem}-{len(kept) + 1}.json")).exists():
        edition = box.edition.restored(Field(read_data(file, "edition"), file.name), box.rules.for_older_saves)
        # Where the numbers are the same, today's edition has the better record of their origins.
        kept[len(kept) + 1] = box.edition if edition == box.edition else edition
    return kept


def kept_edition(box: Box, number: int | None = None) -> Edition:
    """The one that a file names. A file that names none means the first, or the only numbers that a game has."""
    kept = kept_editions(box)
    if number is not None and number not in kept:
        known = f"Here it has only {listing(map(str, kept))}. A newer Tabletop Lab may have more." if kept else ""
        raise GameError(f"{box.title} has no edition {number}. {known}".strip())
    return kept.get(number or 1, box.edition)


def describe_edition(box: Box, edition: Edition) -> tuple[int | None, Json]:
    """The nearest kept edition, and an edition file that turns it into this one. Without one, all of the numbers."""
    changes = {number: _changes(kept, edition) for number, kept in kept_editions(box).items()}
    if not changes:
        return None, edition.tables_cut_from(box.edition) | dict(edition)
    nearest = min(changes, key=lambda number: len(changes[number]))
    return nearest, changes[nearest]


def _changes(kept: Edition, edition: Edition) -> Json:
    return edition.tables_cut_from(kept) | {key: value for key, value in edition.items() if value != kept.get(key)}
