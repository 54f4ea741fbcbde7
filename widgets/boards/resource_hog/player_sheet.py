"""What each player has: in one line beside the board, and area by area under it."""

from games.resource_hog.pieces import WARES
from games.wording import counted
from widgets.boards.resource_hog.icons import colour, drawing
from widgets.boards.resource_hog.scene import ResourceHogScene
from widgets.boards.shapes import at, fitted, rect, stone, text
from widgets.markup import Content, Markup, classes, tag


def summary(scene: ResourceHogScene, seat: int) -> Markup:
    state = scene.state
    realm = scene.state.realm(seat)
    things = (
        ("head", "stone head", state.heads(seat)),
        ("peasant", "peasant", state.peasants(seat)),
        ("noble", "noble", state.nobles(seat)),
        ("flag", "area", len(realm)),
        ("tree", "woodland/woodland", sum(area.woodland for area in realm)),
        ("cattle", "cattle/cattle", sum(area.goods["cattle"] for area in realm)),
    )
    drawn = [
        tag.g(
            tag.title(counted(count, noun)),
            drawing(picture, 14 + 49 * n, 11, 0.72, classes(colour(seat), none=not count)),
            text("start bold" if count else "start faint", 25 + 49 * n, 15.5, count),
        )
        for n, (picture, noun, count) in enumerate(things)
    ]
    label = ", ".join(counted(count, noun) for _, noun, count in things)
    return tag(
        "svg", "tl-art hog", rect("stall", 0, 0, 300, 22, 6), drawn, viewBox="0 0 300 22", role="img", aria_label=label
    )


def sheet(scene: ResourceHogScene, seat: int) -> Markup:
    realm = scene.state.realm(seat)
    columns = ("peasant", *WARES)
    height = 62 + 19 * len(realm)
    toll = "asks" if scene.state.players[seat].toll else "asks no"
    drawn: list[Content] = [
        rect("panel", 0.5, 0.5, 359, height - 1, 8),
        tag.g(stone(seat, scene.base.letters[seat]), transform=at(17, 16)),
        fitted("heading", 32, 21, scene.base.players[seat], 220, 13.5),
        text("end faint", 352, 21, f"{toll} toll"),
        [drawing(thing, 108 + 26 * n, 42, 0.8, colour(seat)) for n, thing in enumerate(columns)],
    ]
    for row, area in enumerate(realm):
        y = 69 + 19 * row
        counts = [area.peasants, *(area.goods[good] for good in WARES)]
        drawn += [fitted("start", 8, y, area.site.name, 84, 12.5)]
        drawn += [text("bold", 108 + 26 * n, y, count) for n, count in enumerate(counts) if count]
    return tag("svg", "tl-art hog", drawn, viewBox=f"0 0 360 {height}", style="align-self:start")
