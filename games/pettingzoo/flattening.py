"""JSON data taken apart into named numbers, so that different data never gives the same ones."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

Path = tuple[str | int, ...]
LARGEST = 2**24
"""A float32 holds every whole number up to this."""
FEW_WORDS = 16


class Fact(NamedTuple):
    """What is measured at a place in the data. Its value is never 0, which stands for a fact that doesn't hold."""

    path: Path
    measure: str

    def __str__(self) -> str:
        steps = (str(step) if isinstance(step, int) or step.isidentifier() else repr(step) for step in self.path)
        return f"{'.'.join(steps)} {self.measure}".strip()


def facts(data: Any, rows: Collection[Path], path: Path = ()) -> Iterator[tuple[Fact, float]]:
    """A list of words gives the place of each word, unless its shape is in `rows`: then the word at each place."""
    if isinstance(data, dict):
        if not data:
            yield Fact(path, "is {}"), 1
        for key, value in data.items():
            yield from facts(value, rows, (*path, str(key)))
    elif isinstance(data, list | tuple):
        yield (Fact(path, "length"), len(data)) if data else (Fact(path, "is []"), 1)
        if _are_words(data) and shape(path) not in rows:
            times: dict[str, int] = {}
            for place, word in enumerate(data, 1):
                times[word] = times.get(word, 0) + 1
                yield Fact(path, f"has {str(word)!r}" + (f" #{times[word]}" if times[word] > 1 else "")), place
        else:
            for index, item in enumerate(data):
                yield from facts(item, rows, (*path, index))
    elif isinstance(data, str):
        yield Fact(path, f"is {str(data)!r}"), 1
    elif data is None or isinstance(data, bool):
        yield Fact(path, f"is {data}"), 1
    elif data == 0:
        yield Fact(path, "is 0"), 1
    elif abs(data) <= LARGEST:
        yield Fact(path, ""), data
    else:
        whole = abs(int(data))
        sign = 1 if data > 0 else -1
        for index, byte in enumerate(whole.to_bytes(whole.bit_length() // 8 + 1, "little")):
            if byte:
                yield Fact(path, f"byte {index}"), sign * byte


def shape(path: Path) -> Path:
    """The same for every item of a list."""
    return tuple(0 if isinstance(step, int) else step for step in path)


def find_rows(samples: Iterable[Any]) -> frozenset[Path]:
    """The lists in which a few words stand again and again, like the squares of a board and unlike a hand of cards."""
    words: dict[Path, set[str]] = {}
    repeating = set()
    for path, found in (pair for sample in samples for pair in _word_lists(sample, ())):
        words.setdefault(path, set()).update(found)
        if len(set(found)) < len(found):
            repeating.add(path)
    return frozenset(path for path in repeating if len(words[path]) <= FEW_WORDS)


def _word_lists(data: Any, path: Path) -> Iterator[tuple[Path, Collection[str]]]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _word_lists(value, (*path, str(key)))
    elif isinstance(data, list | tuple):
        if _are_words(data):
            yield path, data
        else:
            for item in data:
                yield from _word_lists(item, (*path, 0))


def _are_words(items: Iterable[Any]) -> bool:
    return all(isinstance(item, str) for item in items)
