"""The action under way, in place of the eight: its steps, what it will come to, and the way back out."""

from collections.abc import Iterator
from textwrap import wrap

from games.ships import paying, warehouse
from games.ships.captions import card_text
from games.ships.pieces import ROLES, WARSHIP
from games.ships.state import Action
from widgets.boards.board import Choice
from widgets.boards.shapes import fitted, rect, text_width
from widgets.boards.ships import advice
from widgets.boards.ships.display import MIDDLE
from widgets.boards.ships.sight import NAMES, Sight
from widgets.markup import Attributes, Content, Markup, classes, tag

PLACING = ("upgrade", "berth", "space", "disc", "fare")
ELSEWHERE = ("ship", "merchant", "warship", "trade", "city", "take", "discard")
"""These moves have a thing of their own to click. The slip has a button for any other."""
LEFT, WIDTH = MIDDLE.x + 7, MIDDLE.width - 14


def pieces(sight: Sight, action: Action) -> Iterator[Content]:
    yield rect("slip", *MIDDLE, 5)
    title = action.card.name if action.card else NAMES.get(action.name, action.name.capitalize())
    yield _steps(sight, action) if action.step in PLACING else fitted("heading", LEFT, MIDDLE.y + 17, title, 370, 15)
    buttons = [choice for choice in advice.step_choices(sight, action) if _is_here(str(choice.click["data_move"]))]
    lines = [line for told in _account(sight, action) for line in wrap(told, 78)]
    room = 2 if buttons else 3
    if len(lines) > room:
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    for row, line in enumerate(lines):
        yield fitted(
            "start told", LEFT, MIDDLE.y + (36 if buttons else 39) + (13.5 if buttons else 15) * row, line, WIDTH, 12
        )
    yield _buttons(buttons)
    if cancel := sight.cancel():
        yield _button("cancel", "✕ Cancel", MIDDLE.x + MIDDLE.width - 76, MIDDLE.y + 3, 73, cancel)


def _is_here(move: str) -> bool:
    verb, *words = move.split()
    return verb not in (*ELSEWHERE, "disc") and (
        verb not in ("sell", "recall", "from") or words in (["all"], ["boxes"])
    )


def _steps(sight: Sight, action: Action) -> Iterator[Content]:
    """The choices of a placing in their order, with those already made filled in."""
    berth, space = action.berth, action.space
    steps = {}
    if action.ship or action.step == "upgrade":
        steps["upgrade"] = f"from age {action.ship.age}" if action.ship else "which ship"
    steps["berth"] = f"{berth.role}, age {berth.age}" if berth else "age and kind"
    wanted = "box or city" if berth is None else "city" if berth.role == WARSHIP else "trade box"
    steps["space"] = sight.numbers.locations[space.location].name if space else wanted
    if berth and berth.role == WARSHIP:
        steps["disc"] = "disc"
    if action.step == "fare":
        steps["fare"] = "pay"
    widths = [text_width(words, 12) + 26 for words in steps.values()]
    squeeze, x = min(1, (WIDTH - 78) / sum(widths)), LEFT - 3
    for index, (step, words) in enumerate(steps.items()):
        width, done = round(widths[index] * squeeze), index < list(steps).index(action.step)
        arrow = tag.path(d=f"M{x:g} {MIDDLE.y + 3:g}h{width - 6}l7 10-7 10h{6 - width}l{7 if index else 0}-10z")
        label = fitted("told", x + width / 2 + 2, MIDDLE.y + 17.3, "✓ " * done + words, width - 15, 12)
        yield tag("g", classes("stage", done=done, now=step == action.step), arrow, label)
        x += width


def _account(sight: Sight, action: Action) -> list[str]:
    state, player = sight.state, sight.state.player
    if action.step == "berth":
        foreseen = {move.args[0]: sight.foresee(move) for move in sight.scene.moves if move.verb in ROLES}
        return [
            sight.phrases(each)[0] + "." if each.opens_age else f"Age {age} is open: no navigation, and no bonus."
            for age, each in foreseen.items()
        ]
    if action.step == "fare":
        return [
            f"It comes to {sight.foresee().navigation} navigation, and you have {paying.navigation_text(player)}.",
            f"Each metal that pays also gives {sight.numbers.metal_vp} VP.",
        ]
    if action.step in ("space", "disc"):
        told = sight.phrases(sight.foresee())
        onward = [sight.foresee(move) for move in sight.scene.moves if action.step == "space"]
        told += [f"Moving on {each.area_phrase(sight.scene.players)}" for each in onward if each.opens_area][:1]
        return [". ".join(told) + "."] if told else [f"A piece in area {state.area} costs no navigation."]
    if action.step == "price":
        return [f"It costs {paying.gold_owed(state, action)} gold, and you have {paying.funds_text(player)}."]
    if action.step == "sell":
        sale = sight.foresee().gains_phrase() or "nothing"
        return [f"Finishing the sale now brings {sale}. The bank has room for {warehouse.bank_room(player)}."]
    if action.card and action.step not in ("industry", "discard", "round"):
        return [card_text(action.card)]
    return [advice.STEP_HELP.get(action.step, "")]


def _buttons(choices: list[Choice]) -> Iterator[Content]:
    labels = [choice.label + f" ({choice.detail})" * bool(choice.detail) for choice in choices]
    if sum(text_width(label, 12) + 18 for label in labels) > WIDTH:
        labels = [choice.label for choice in choices]
    widths = [text_width(label, 12) + 18 for label in labels]
    squeeze, x = min(1, WIDTH / sum(widths or [1])), LEFT
    for choice, label, width in zip(choices, labels, widths, strict=True):
        yield _button("lit", label, x, MIDDLE.y + 55, round(width * squeeze) - 4, choice.click)
        x += round(width * squeeze)


def _button(css: str, label: str, x: float, y: float, width: float, click: Attributes) -> Markup:
    words = fitted("told", x + width / 2, y + 14.3, label, width - 8, 12)
    return tag("g", css, rect("target", x, y, width, 20, 5), words, **click)
