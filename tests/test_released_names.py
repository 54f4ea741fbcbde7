"""The names that the released docs show in their text, and not in an example, are still where they were."""

from pkgutil import resolve_name

import pytest

NAMES = {
    "games.lab.spreadsheet": "to_csv",
    "games.resource_hog": "almanac battle_odds leave_alone",
    "games.resource_hog.frames": "frames rounds",
    "games.resource_hog.odds": "prospect",
    "games.resource_hog.outlook": "outlooks",
    "widgets.boards.board": "Board",
    "widgets.classroom.results": "class_results sample_class",
    "widgets.classroom.scenario": "Comparison Scenario register",
    "widgets.classroom.tries": "class_progress",
    "widgets.markup": "tag",
    "widgets.navegador": "MarketLab ScorePad SetupList",
}


@pytest.mark.parametrize("name", [f"{module}:{name}" for module, names in NAMES.items() for name in names.split()])
def test_a_released_name_can_be_imported(name):
    assert callable(resolve_name(name))
