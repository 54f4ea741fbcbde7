import ipywidgets
import pytest

from widgets.surface import Surface
from widgets.surface.container import Container


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Saves and progress go to a folder of the test's own, and no widget or bot outlives it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETOP_LAB_HOME", str(tmp_path / "home"))
    made, start = [], Surface.__init__
    monkeypatch.setattr(Surface, "__init__", lambda self: (made.append(self), start(self))[1])
    yield
    for widget in made:
        ipywidgets.Widget.close(widget) if not hasattr(widget, "game") and not isinstance(
            widget, Container
        ) else widget.close()
