"""The lessons as the teacher's desk offers them. The server imports this, so it needs no widget library."""

import re
from typing import Any

import games
from games.core import shelf
from games.core.fields import Field
from widgets.classroom.scenario import Comparison, Scenario, register

MARKET = """\
Earn the most money in {game.rounds} rounds. Your table shares one market for gold. On your turn, do one of two things.

- Sell. Each of your colonies sells one gold at today's price. More gold is on offer, so the price falls.

- Process. Each of your factories buys one gold and makes jewellery. Cheap gold earns a factory more. Gold is wanted, so
the price rises.

Then you may buy one more colony or factory for {buy.price}. It works for the rest of the game, but at the end only
money counts.

Click a yellow card to choose. The order of play is drawn afresh each round. Watch what the others are building!"""

AGES = """\
Have the most points after {game.rounds} rounds. You own {setup.ships} ships. Every round, each earns the number of its
age, so newer is better. On your turn, choose one of three things.

- Wait. It costs nothing.

- Follow. Pay {ship.price} to replace your oldest ship by one of the newest age.

- Pioneer. Replace it by one of the next age, before anyone else. You get {age.bonus} points (VP) for being first, but
you also pay for the research: {age.research} for each ship at your table that is not yet of the newest age.

When someone pioneers, a ship that is now two ages behind costs its owner 1 point. One that is three behind costs 2, and
is lost.

Click a yellow card to choose. The order of play is drawn afresh each round."""

COMMONS = """\
Your table shares one sea for {game.rounds} years. Try to get more fish than anyone in the whole class, not only at your
table.

- Once a year, send 0 to {boats.most} boats. Each boat catches one fish.

- Then the fish breed. A sea that is more than half full gains 2 for each player. A lower one gains only 1 for each.

- If the last fish is caught, none can breed, and your table's game is over.

You score every fish that you catch. At the end, the fish still in the sea are shared equally.

Click a yellow card to choose. Each year begins with the next player."""


def _lesson(name: str, title: str, summary: str, briefing: str, **more: Any) -> Scenario:
    game = f"lesson_{name}"
    edition = games.edition(game)
    briefing = re.sub(r"\{([\w.]+)\}", lambda key: str(edition[key[1]]), briefing)
    return register(Scenario(name, title, game, summary, briefing, shelf.box(game).rules.seats, minutes=15, **more))


LESSONS = {
    lesson.id: lesson
    for lesson in (
        _lesson(
            "market",
            "Supply and demand",
            "Navegador's market alone: who sets the price of gold?",
            MARKET,
            comparison=Comparison(
                "Gold rush",
                house_rules={"setup.colonies": 5},
                briefing="There is a gold rush at your table: everybody starts with 5 colonies.",
            ),
            charts=("prices", "capacity", "scores"),
        ),
        _lesson(
            "ages",
            "When to adopt a new technology",
            "Ships' ages alone: pioneer, follow or wait?",
            AGES,
            comparison=Comparison(
                "Inventor's prize",
                house_rules={"age.bonus": 9},
                briefing="At your table there is a prize for inventors: the first into an age gets 9 points, not 3.",
            ),
            charts=("age", "scores"),
        ),
        _lesson(
            "commons",
            "The commons",
            "Resource Hog's fishing alone: can a table keep its sea alive?",
            COMMONS,
            comparison=Comparison(
                "Quota", variants=["quota"], briefing="A law holds at your table: nobody may send more than 2 boats."
            ),
            charts=("stock", "scores"),
        ),
    )
}


def lesson(name: str) -> Scenario:
    return LESSONS[Field(name, "lesson").one_of(LESSONS, "lesson")]
