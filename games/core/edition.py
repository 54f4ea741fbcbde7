"""A game's numbers, each under a dotted key and with its origin."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from html import escape
from typing import Any

from games.core.errors import GameError, unknown
from games.core.fields import LARGEST, Field, Json

ORIGINS = {
    "published": "stated in the game's rules",
    "inferred": "follows from the rules' worked examples or component counts",
    "unverified": "our best knowledge of the printed board, not checked against it",
    "ruling": "the rules are silent or unclear, and we decided",
    "designed": "ours, made to complete the game",
    "house rule": "changed for this game",
}
DEEPEST = 8


class Edition(Mapping[str, Any]):
    """Read-only. `edition["rondel.free"]` is one number, and `edition["rondel"]` a table of them."""

    def __init__(self, values: Json, origins: dict[str, str], house_rules: Json | None = None) -> None:
        self._values, self._origins, self._house_rules = values, origins, house_rules or {}

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> "Edition":
        """A game's own edition. In each table, `origin` covers all keys but those named in `origins`."""
        values, origins = _flatten(Field(data, "edition"), with_origins=True)
        return cls({key: field.value for key, field in values.items()}, dict.fromkeys(values, "published") | origins)

    def revised(self, data: Mapping[str, Any]) -> "Edition":
        """With the numbers of someone's edition file. A key that the file leaves out keeps its value."""
        values, origins = _flatten(Field(_unversioned(data, "edition"), "edition"), with_origins=True)
        checked = self._checked(values, "edition")
        unsourced = {key: "house rule" for key, value in checked.items() if value != self._values[key]}
        given = {Field(key, "edition").one_of(self._values, "key"): origin for key, origin in origins.items()}
        return Edition(self._values | checked, self._origins | unsourced | given, self._house_rules)

    def with_house_rules(self, data: Mapping[str, Any]) -> "Edition":
        values, _ = _flatten(Field(_unversioned(data, "house_rules"), "house_rules"), with_origins=False)
        return Edition(self._values, self._origins, self._house_rules | self._checked(values, "house_rules"))

    @property
    def house_rules(self) -> Json:
        return deepcopy(self._house_rules)

    @property
    def printed(self) -> "Edition":
        """The same edition without its house rules."""
        return Edition(self._values, self._origins)

    def origin(self, key: str) -> str:
        if key not in self._values:
            raise UnknownKey(unknown("edition key", key, self._values))
        return "house rule" if key in self._house_rules else self._origins[key]

    def field(self, key: str) -> Field:
        """A value for the rules to check as they read it."""
        return Field(self[key], key)

    def __getitem__(self, key: str) -> Any:
        if key in self._values:
            return deepcopy(self._house_rules.get(key, self._values[key]))
        prefix = f"{key}."
        inner = {known[len(prefix) :].partition(".")[0]: None for known in self._values if known.startswith(prefix)}
        if not inner:
            raise UnknownKey(unknown("edition key", key, self._values))
        return {name: self[prefix + name] for name in inner}

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def dump(self) -> Json:
        return deepcopy({"numbers": self._values, "origins": self._origins, "house_rules": self._house_rules})

    def restored(self, data: Field, for_older_saves: Mapping[str, Any]) -> "Edition":
        """The edition of a save. Keys added since it was written take their value for older saves."""
        fields = data.table(["numbers", "origins", "house_rules"])
        values = self._values | dict(for_older_saves) | self._checked(fields["numbers"].entries(), data.path)
        origins = fields["origins"].table(optional=self._values)
        return Edition(
            values,
            self._origins | {key: origin.one_of(ORIGINS, "origin") for key, origin in origins.items()},
            self._checked(fields["house_rules"].entries(), data.path),
        )

    def _checked(self, values: dict[str, Field], path: str) -> Json:
        checked: Json = {}
        for typed, field in values.items():
            inside = [key for key in self._values if key.startswith(f"{typed}.")]
            if inside and isinstance(field.value, Mapping) and not field.value:
                continue  # a heading whose lines are all commented out
            if inside:
                raise GameError(f"{path}: {typed!r} is a table. Name one of its keys, such as {inside[0]!r}.")
            key = Field(typed, path).one_of(self._values, "key")
            if key in checked:
                raise GameError(f"{path}: {key!r} is given twice.")
            checked[key] = _like(self._values[key], field)
        return checked

    def __repr__(self) -> str:
        return "\n".join(f"{key} = {self[key]!r}  # {self.origin(key)}" for key in self)

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td><code>{escape(key)}</code></td><td>{escape(str(self[key]))}</td><td>{self.origin(key)}</td></tr>"
            for key in self
        )
        head = "<tr><th>house-rule key</th><th>value</th><th>origin</th></tr>"
        return f'<table class="tex2jax_ignore mathjax_ignore"><thead>{head}</thead><tbody>{rows}</tbody></table>'


class UnknownKey(GameError, KeyError):
    """A key that a mapping doesn't have. It is a `KeyError` too, so that `in` and `get` work."""

    __str__ = GameError.__str__


def _unversioned(data: Mapping[str, Any], path: str) -> Json:
    if Field(data.get("format", 1), f"{path}.format").whole(1) > 1:
        raise GameError(f"{path}: this file was written by a newer Tabletop Lab. Upgrade to open it.")
    return {key: value for key, value in data.items() if key != "format"}


def _flatten(root: Field, with_origins: bool) -> tuple[dict[str, Field], dict[str, str]]:
    values: dict[str, Field] = {}
    origins: dict[str, str] = {}

    def walk(table: Field, prefix: str, origin: str | None, depth: int) -> None:
        if depth > DEEPEST:
            table.fail("the tables are nested too deeply.")
        entries = table.entries()
        own: dict[str, Field] = {}
        if with_origins:
            if "origin" in entries:
                origin = entries.pop("origin").one_of(ORIGINS, "origin")
            if "origins" in entries:
                own = entries.pop("origins").table(optional=entries)
        for name, field in entries.items():
            key = prefix + name
            its_origin = own[name].one_of(ORIGINS, "origin") if name in own else origin
            if isinstance(field.value, Mapping) and field.value:
                walk(field, key + ".", its_origin, depth + 1)
            elif key in values:
                root.fail(f"{key!r} is given twice.")
            else:
                values[key] = field
                if its_origin:
                    origins[key] = its_origin

    walk(root, "", None, 0)
    return values, origins


def _like(model: Any, field: Field) -> Any:
    """The field's value, if it is of the same kind as the one that it replaces."""
    if isinstance(model, bool):
        return field.flag()
    if isinstance(model, int):
        return field.whole(-LARGEST, LARGEST)
    if isinstance(model, float):
        if isinstance(field.value, bool) or not isinstance(field.value, int | float) or not abs(field.value) <= LARGEST:
            field.expected("a number")
        return float(field.value)
    if isinstance(model, str):
        return field.text(200)
    if isinstance(model, list):
        return [
            _like(model[0] if model else "" if isinstance(item.value, str) else 0, item)
            for item in field.items(most=1000)
        ]
    return {key: _like(model[key], inner) for key, inner in field.table(optional=model).items()}
