"""The close-up at mealtime: who will eat what by default, and the dishes for anyone who would rather serve by hand."""

from collections.abc import Iterator

from games import Move
from games.core.wording import counted
from widgets.boards.resource_hog.closeup import STAGE
from widgets.boards.resource_hog.figures import colour, drawing, labelled, many, plate, spread
from widgets.boards.resource_hog.sight import Sight
from widgets.boards.shapes import Box, rect, text
from widgets.markup import Content, tag


def pieces(sight: Sight) -> Content:
    return [rect("hall", *STAGE), tag("g", colour(sight.area.owner), _table(sight)), _menu(sight)]


def _table(sight: Sight) -> Iterator[Content]:
    area, outlook = sight.area, sight.outlooks.get(sight.area.id)
    owner, meals = area.owner, outlook.meals if outlook else None
    nobles = sight.state.nobles(owner) if owner is not None and sight.state.home(owner) is area else 0
    diners = (["noble"] * nobles + ["peasant"] * area.peasants)[:40]
    dishes = [""] * len(diners)
    if meals:
        dishes = ["bowl"] * meals.nobles + ["skull"] * (nobles - meals.nobles) + ["bowl"] * meals.proper
        dishes += ["bones"] * (meals.one_type + meals.one_food) + ["skull"] * (area.peasants - meals.served)
    places = spread(len(diners), 200, 340, 34)
    scale = 1.7 if len(diners) < 14 else 1.2
    yield many(tuple((who, x, 82 - 9 * scale) for who, x in zip(diners, places, strict=True)), scale)
    yield [tag("path", "legs", d="M40 104v16M360 104v16"), rect("trestle", 14, 80, 372, 26, 4)]
    yield many(tuple((dish, x, 91) for dish, x in zip(dishes, places, strict=False) if dish), round(scale * 0.58, 2))
    served = area.meals.served + area.meals.nobles if area.meals else 0
    yield served > 0 and text("faint", 200, 130, f"{counted(served, 'meal')} served so far")


def _menu(sight: Sight) -> Iterator[Content]:
    if not sight.acting:
        return
    yield labelled(Box(70, 146, 260, 26), sight.click("done"), "Feed everyone by the default plan")
    meals = [move for verb in ("noble", "serve") for move in sight.moves if move.verb == verb]
    meals.sort(key=lambda move: (move.verb, -len(set(move.args)), -len(move.args)))
    yield bool(meals) and text("faint", 200, 190, "or serve one meal yourself, to a noble or a peasant:")
    across = 6 if len(meals) <= 18 else 8
    width, height = 384 / across, 134 / max(-(-len(meals) // across), 3)
    for index, move in enumerate(meals):
        box = Box(9 + index % across * width, 197 + index // across * height, width - 2, height - 3)
        yield plate(box, sight.click(move), _dish(sight, move, box))


def _dish(sight: Sight, move: Move, box: Box) -> Content:
    things = ["noble", *move.args] if move.verb == "noble" else list(move.args)
    scale = round(min(box.width / 56, box.height / 27), 2)
    places = spread(len(things), box.x + box.width / 2, box.width, 25 * scale)
    return [
        drawing(thing, x, box.y + box.height / 2, scale, colour(sight.seat) * (thing == "noble"))
        for thing, x in zip(things, places, strict=True)
    ]
