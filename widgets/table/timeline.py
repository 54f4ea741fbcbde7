"""Stepping and dragging through the record, its branches, and the table's menu."""

from games import Branch, Game
from games.core.record_queries import ends_the_game
from widgets import host
from widgets.markup import Content, classes, tag
from widgets.surface.controls import button, glyph, present_button, select
from widgets.table.table_bots import TableBots

PACES = {"2": "slow", "0.7": "steady", "0.2": "fast", "0": "at once"}
STEPS = {
    "first": ("To the start", "M3 3h2v10H3zM13 3v10L5.5 8z"),
    "back": ("One move back", "M11.5 3v10L4 8z"),
    "forward": ("One move forward", "M4.5 3v10L12 8z"),
    "last": ("To the last move", "M11 3h2v10h-2zM3 3v10l7.5-5z"),
}


def timeline(game: Game, line: list[int], bot_loop: TableBots, menu: bool) -> Content:
    controls = tag("div", "row", bot_loop.bots and _bot_controls(bot_loop), menu and _menu(), present_button())
    return tag("div", "bar", track(game, line), controls)


def track(game: Game, line: list[int]) -> Content:
    here, last = line.index(game.node), len(line) - 1
    back, forward = (
        [button(glyph(STEPS[step][1]), "step", step, tip=STEPS[step][0], off=off, repeats=True) for step in steps]
        for steps, off in ((("first", "back"), here == 0), (("forward", "last"), here == last))
    )
    slider = tag.input(type="range", min=0, max=last, value=here, data_slide="seek", aria_label="Move number")
    counter = tag("span", "soft counter", f"{here} / {last}", title=f"Move {here} of {last}")
    return tag("div", "track", back, slider, forward, counter, data_steps=True)


def _bot_controls(bot_loop: TableBots) -> Content:
    pace = f"{bot_loop.pace:g}"
    paces = {value: f"Bots: {words}" for value, words in ({pace: f"{pace} s"} | PACES).items()}
    ordered = dict(sorted(paces.items(), key=lambda option: -float(option[0])))
    toggle = button("Resume", "resume", css="toggle") if bot_loop.held else button("Pause", "pause", css="toggle")
    return [select("pace", ordered, pace, "The bots' pace", do="pace"), toggle]


def _menu() -> Content:
    entries = {"new": "New game", "save": "Save", "open": "Open", "teach": "Teach", "rulebook": "Rules"}
    what_if = host.current().has_files and button("What if…", "what_if")
    return [[button(label, "dialog", name) for name, label in entries.items()], what_if]


def lanes(game: Game, branches: list[Branch], other: Branch | None, can_play_out: bool) -> Content:
    """A lane for each line of play, drawn from where it parts from an older one to where it ends."""
    if len(branches) < 2:
        return None
    longest = max(branch.length for branch in branches)
    rows = []
    for index, branch in enumerate(branches):
        start = branch.number - 1
        step = game.step(branch.first)
        when = game.rules.when(step.turn)
        words = f"{when.capitalize()}: {step.move}" if index else "The first line"
        span = f"margin-left:{100 * start / longest:.1f}%;width:{100 * (branch.length - start) / longest:.1f}%"
        lane = [
            tag("span", "clip", words),
            tag("span", "lane", tag.i(style=span)),
            tag("span", "soft", f"to move {branch.length}", branch is other and ", faint on the charts"),
        ]
        rows.append(
            tag(
                "button",
                classes(current=branch.current),
                lane,
                type="button",
                data_do="goto",
                data_value=branch.end,
                data_key=branch.first,
                data_current=branch.current,
                data_branch=index,
            )
        )
    listed = tag("div", "branches", rows, role="group", aria_label="Branches", data_follows=True)
    tip = "Play it out: bots finish a copy of this branch, to see its future on the charts"
    play_out = can_play_out and button("Play it out", "play_out", tip=tip, off=ends_the_game(game, game.line()[-1]))
    return tag("div", "what-if", listed, play_out)
