"""What is shown before a ship is committed, and in the charts."""

from random import Random

import games
from games import bots
from games.ships import outcome
from games.ships.outcome import Plan
from games.ships.pieces import Ship
from tests.games.ships.positions import scene


def test_a_new_age_in_words():
    game = scene(ana={"merchants": [4] * 4, "navigation": 2}, rui={"warships": [2, 3]})
    words = outcome.foresee(game.state, Plan(Ship(5, "merchant"))).words(["Red", "Blue"], 0)
    assert words == "opens age 5: 2 navigation, +3 VP, Blue loses 3, 1 ship sent home, the sail era begins; -1 cube"


def test_a_new_area_in_words():
    game = scene(ana={"cities": ["tyre"], "navigation": 3, "goods": {"food": 1}}, rui={"trades": ["tyre food"]}, age=1)
    plan = next(plan for plan in outcome.plans(game.state) if plan.moves == ["warship 1", "city rome 2"])
    words = outcome.foresee(game.state, plan).words(["Red", "Blue"], 0)
    assert words == "opens area 3: 3 navigation, Red scores 2, Blue scores 2; -1 food, +2 VP"


def test_what_is_foreseen_is_what_happens():
    game, bot, checked = games.new("ships", players=3, seed=5), bots.new("greedy", seed=5), []
    while not game.over:
        action = game.state.action
        if action and action.step == "berth":
            plans = list(outcome.plans(game.state, action.ship, action.card))
            checked += [check_plan(game, plan) for plan in Random(game.node).sample(plans, min(3, len(plans)))]
        game.play(bot.choose(game))
    for field in ("opens_age", "opens_area", "new_era", "ends_game"):
        assert any(getattr(foreseen, field) for foreseen in checked)


def check_plan(game, plan):
    before, seat, foreseen = game.state, game.to_move, outcome.foresee(game.state, plan)
    trial = game.fork(seed=1)
    trial.play(*plan.moves[-2:])
    while trial.state.action:
        trial.play(trial.moves()[-1 if trial.state.action.step == "industry" else 0])
    after = trial.state

    def gained(source):
        return [new.vp[source] - old.vp[source] for old, new in zip(before.players, after.players, strict=True)]

    paid = before.players[seat].navigation - after.players[seat].navigation + gained("metal")[seat] // 2
    assert paid == foreseen.navigation - foreseen.changes.get("navigation", (0, 0))[0]
    assert gained("ages")[seat] == foreseen.bonus
    assert gained("old ships") == ([-vp for vp in foreseen.losses] or [0] * 3)
    assert gained("areas") == (list(foreseen.area_scores) or [0] * 3)
    assert (after.last_round != before.last_round, after.era != before.era) == (
        foreseen.ends_game,
        bool(foreseen.new_era),
    )
    return foreseen


def test_the_charts_show_costs_falling_with_discounts():
    game = scene(ana={"merchants": [3, 3], "cities": ["rome 1"], "gold": 1}, rui={"goods": {"cloth": 2}}, seats=3)
    assert game.rules.series(game.state) == {
        "age": {"without discount": 8, "to pay": 6},
        "area": [4, 5, 5],
        "gold": [1, 0, 0],
        "goods": [0, 8, 1],
    }
    assert game.rules.milestones(game.state) == ["age 2", "age 3", "area 2 scored"]


def test_every_chart_lasts_to_the_end():
    game = scene("end", "end", age=11, area=7, last_round=True)
    assert game.rules.series(game.state).keys() == game.rules.chart_titles.keys()
    assert game.rules.milestones(game.state)[-1] == "area 7 scored"
