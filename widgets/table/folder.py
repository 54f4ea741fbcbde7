"""The folder of saved games that a table's Save and Open use."""

import re
from pathlib import Path

from games import GameError

FOLDER = Path("saves")
RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
LONGEST_NAME = 60


def path_for(name: str, folder: Path = FOLDER, suffix: str = ".json") -> Path:
    """A name stays inside the folder, and is one that Windows accepts too."""
    stem = re.sub(re.escape(suffix) + "$", "", name.strip(), flags=re.IGNORECASE)
    if not stem:
        raise GameError("Give it a name to save it under.")
    if odd := re.search(r'[<>:"/\\|?*\x00-\x1f]', stem):
        raise GameError(f"A file's name can't hold {odd[0]!r}. Choose another name.")
    if len(stem) > LONGEST_NAME:
        raise GameError(f"That name has {len(stem)} characters, and a name may have {LONGEST_NAME}.")
    if stem.startswith(".") or RESERVED.fullmatch(stem):
        raise GameError(f"A file can't be called {stem!r} on every system. Choose another name.")
    return folder / f"{stem}{suffix}"


def saved_names() -> list[str]:
    """The newest first."""
    files = [path for path in FOLDER.glob("*.json") if path.is_file()]
    return [path.stem for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


def free_name(game: str) -> str:
    taken = set(saved_names())
    return next(name for number in range(1, len(taken) + 2) if (name := f"{game}-{number}") not in taken)
