"""The minigames as the teacher's desk offers them."""

from collections.abc import Callable
from typing import Any

import games
from games import Game
from games.core import registry
from games.inputs.validation import Field
from widgets.classroom.minigames import briefing_texts
from widgets.classroom.scenario import USUAL_SEATS, Comparison, Scenario, register


def _register_minigame(name: str, title: str, summary: str, briefing: Callable[[Game], str], **more: Any) -> Scenario:
    game = f"lesson_{name}"
    usual = briefing(games.new(game, USUAL_SEATS, seed=1))
    seats = registry.spec(game).rules.seats
    return register(Scenario(name, title, game, summary, usual, seats, minutes=15, briefing_for=briefing, **more))


MINIGAMES = {
    scenario.id: scenario
    for scenario in (
        _register_minigame(
            "market",
            "Supply and demand",
            "Navegador's market alone: who sets the price of gold?",
            briefing_texts.market,
            comparison=Comparison(
                "Gold rush",
                house_rules={"setup.colonies": 5},
                briefing="There is a gold rush at your table: everybody starts with 5 colonies.",
            ),
            charts=("prices", "capacity", "scores"),
        ),
        _register_minigame(
            "ages",
            "When to adopt a new technology",
            "Ships' ages alone: pioneer, follow or wait?",
            briefing_texts.ages,
            comparison=Comparison(
                "Inventor's prize",
                house_rules={"age.bonus": 9},
                briefing="At your table there is a prize for inventors: the first into an age gets 9 points, not 3.",
            ),
            charts=("age", "scores"),
        ),
        _register_minigame(
            "commons",
            "The commons",
            "Resource Hog's fishing alone: can a table keep its sea alive?",
            briefing_texts.commons,
            comparison=Comparison(
                "Quota", variants=["quota"], briefing="Your table has a law: nobody may send more than 2 boats."
            ),
            charts=("stock", "scores"),
        ),
    )
}


def minigame(name: str) -> Scenario:
    return MINIGAMES[Field(name, "minigame").one_of(MINIGAMES, "minigame")]
