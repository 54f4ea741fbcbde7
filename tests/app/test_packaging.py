import re
import tomllib
from pathlib import Path

import yaml

PROJECT = Path(__file__).parents[2]


def test_environment_yml_asks_for_what_pyproject_toml_does():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *from_conda, more = yaml.safe_load((PROJECT / "environment.yml").read_bytes())["dependencies"]
    asked = {re.sub(r"^jupyter_", "jupyter-", wanted) for wanted in (*from_conda, *more["pip"])}
    assert asked == {*project["dependencies"], f"python{project['requires-python']}", "pip", "."}
