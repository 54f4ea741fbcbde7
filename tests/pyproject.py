"""What pyproject.toml asks for."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = Path(__file__).resolve().parents[1]
SETTINGS = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def requirements(*extras):
    """Those of a plain install, and of these extras."""
    optional = [text for extra in extras for text in SETTINGS["optional-dependencies"][extra]]
    return [Requirement(text) for text in (*SETTINGS["dependencies"], *optional)]
