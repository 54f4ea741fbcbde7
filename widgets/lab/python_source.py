"""Writing values as Python source, for the lines that the forms offer to copy."""

import json
from collections.abc import Mapping
from typing import Any


def literal(value: Any) -> str:
    """The source of a value. Unlike `repr`, it uses the double quotes that the notebooks use."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{literal(key)}: {literal(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)
