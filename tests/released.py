"""The code that the released notebooks and docs show. The sample's first lines say how it was made."""

import tomllib
from pathlib import Path

RELEASED = tomllib.loads((Path(__file__).parent / "samples" / "released-0.1.0.toml").read_text(encoding="utf-8"))
