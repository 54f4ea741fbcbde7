"""The screen between turns, for people who share a device in a game of secrets."""

from widgets.boards.scene import Scene
from widgets.boards.shapes import badge
from widgets.markup import Content, tag


def screen(scene: Scene) -> Content:
    """`scene` is an onlooker's. The last move stays in sight, since its player has not yet seen how it went."""
    seat = scene.to_move or 0
    name, last = scene.players[seat], scene.last_step
    ready = [badge(seat, scene.letters[seat]), tag("span", "clip", f"I am {name}")]
    return tag(
        "div",
        "card",
        tag.div(
            last is not None and tag.p(" ".join(entry.text for entry in last.entries)),
            tag("h3", "clip", f"Pass the device to {name}"),
        ),
        tag("button", "main", ready, type="button", data_do="ready", data_value=seat),
        data_next=True,  # the card takes the focus, or one Enter too many would show the next player's secrets
        tabindex=-1,
        role="group",
        aria_label="The screen between turns",
    )
