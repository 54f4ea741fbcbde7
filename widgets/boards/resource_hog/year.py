"""The track of the year's nineteen events, and the card of the one that is being looked back at."""

from collections.abc import Iterator

from games.resource_hog.event_frames import EVENTS, Frame
from widgets.boards.resource_hog import closeup
from widgets.boards.resource_hog.figures import colour, drawing, labelled, lines, plate
from widgets.boards.resource_hog.sight import Sight
from widgets.boards.shapes import Rect, fitted, rect, text
from widgets.markup import Attributes, Content, tag

BOX = Rect(0, 0, 40, 620)
DRAWINGS = (
    *("game", "bag", "axe", "hammer", "mine", "anvil", "fish", "sprout", "grain", "dairy", "noble"),
    *("meat", "salt", "bowl", "skull", "bones", "cattle", "cradle", "scales"),
)
MEAL = (12, 13, 14)
"""These are one step, and are recalled under the last."""
MOST_TOLD = 8
"""About as many entries as a card has room for. Pointing at it shows them all."""
NOW = {"food": MEAL, "lose": (15,), "refuge": (15,), "over": ()}


def cells() -> dict[int, Rect]:
    height = (BOX.height - 4) / len(EVENTS)
    return {event: Rect(3, 3 + height * (event - 1), 34, height - 2) for event in EVENTS}


def track(sight: Sight) -> Iterator[Content]:
    now = NOW.get(sight.state.step, (2,))
    if sight.frame:
        now = MEAL if sight.frame.event in MEAL else (sight.frame.event,)
    yield rect("panel", 0.5, 0.5, BOX.width - 1, BOX.height - 1, 8)
    for (event, box), picture in zip(cells().items(), DRAWINGS, strict=True):
        recalled, title = MEAL[-1] if event in MEAL else event, f"{event}. {EVENTS[event][0]}"
        click = sight.say(title)
        if recalled in sight.events:
            click = sight.look(f"event {recalled}", f"{title}\nSee what it did in year {sight.events[recalled].year}.")
        drawn = drawing(picture, 17, box.y + 13, 0.88, colour(None)), text("tally small end", 36, box.y + 29, event)
        yield plate(box, click, drawn, css="today" if event in now else "plate" if recalled in sight.unseen else "tray")


def neighbours(sight: Sight, frame: Frame) -> tuple[Attributes | None, Attributes | None]:
    """Clicks for the event before and the one after, passing over those in which nothing happened.

    The key keeps the keyboard's focus on Next when Before appears in front of it.
    """
    order = [event for event, each in sight.events.items() if each.entries or each is frame]
    place = order.index(frame.event)
    before, after = order[max(place - 1, 0) : place], order[place + 1 : place + 2]
    return (
        sight.look(f"event {before[0]}", "The event before") | {"data_repeats": True} if before else None,
        sight.look(f"event {after[0]}", "The next event") | {"data_key": "next", "data_repeats": True}
        if after
        else None,
    )


def card(sight: Sight, frame: Frame, rule: str) -> Iterator[Content]:
    width = closeup.BOX.width
    yield [rect("panel", 0.5, 0.5, width - 1, closeup.BOX.height - 1, 8), rect("sky", 4, 4, width - 8, 66, 6)]
    yield drawing(DRAWINGS[frame.event - 1], 42, 37, 2.2, colour(sight.seat))
    number = "Events 12 to 14" if frame.event in MEAL else f"Event {frame.event}"
    yield text("start", 82, 28, f"Year {frame.year} · {number} of {len(EVENTS)}")
    yield fitted("heading grand", 82, 53, frame.title, 300, 21)
    yield lines([("faint", rule)], Rect(12, 74, 378, 80))
    entries, crowded = frame.entries, len(frame.entries) > MOST_TOLD
    whole = sight.say("\n".join([frame.title, *map(str, entries)])) if crowded else {}
    if crowded and frame.event in MEAL:
        entries = tuple(entry for entry in entries if entry.rule == frame.rule)
    told = [("", entry.text) for entry in entries] or [("", "Nothing happened.")]
    yield tag.g(rect("note", 4, 156, width - 8, 268, 6), lines(told, Rect(12, 159, 378, 264)), **whole)
    before, after = neighbours(sight, frame)
    yield before and labelled(Rect(8, 430, 90, 26), before, "← Before", css="plate")
    yield labelled(
        Rect(104, 430, 150, 26), sight.look("", "Back to the game"), "Back to the game", "plate" * bool(after)
    )
    yield after and labelled(Rect(260, 430, 132, 26), after, "Next event →")
