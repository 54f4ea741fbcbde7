"""What more than one page shows: how to join, and the briefing."""

from functools import lru_cache

import segno

from games import Game
from widgets.classroom.classroom import Classroom
from widgets.classroom.pages.live import prose
from widgets.classroom.scenario import Comparison, Scenario, extra_rules
from widgets.markup import Content, Markup, tag


def invitation(classroom: Classroom) -> Markup:
    words = [
        tag("p", "soft", "Scan this, or open"),
        tag("p", "address", classroom.address.removeprefix("http://")),
        tag("p", "soft", "and type the code"),
        tag("p", "code", classroom.auth.spaced_code),
    ]
    picture = tag.img(src=_qr_code(classroom.qr_address), alt="A QR code that opens the class")
    return tag("div", "invitation", picture, tag.div(words))


@lru_cache(maxsize=4)
def _qr_code(address: str) -> str:
    return segno.make_qr(address).svg_data_uri(light="white", border=3, omitsize=True)


def briefing(played: Scenario, game: Game, comparison: Comparison | None, where: str, compared: Game) -> Content:
    """The rules of `game`, and then what the comparison changes. `compared` is a game under that comparison."""
    at_all_tables = extra_rules(played.new(len(game.players), 0)) if compared.variants else []
    added = [rule for rule in extra_rules(compared) if rule not in at_all_tables]
    change = comparison is not None and tag(
        "div",
        "change",
        tag.p(tag.b(f"{where}: {comparison.title}")),
        _extra_rules(added),
        prose(comparison.briefing),
    )
    return tag("div", "briefing", prose(played.briefing_at(game)), _extra_rules(at_all_tables), change)


def _extra_rules(sentences: list[str]) -> Content:
    rules = [tag.p(sentence) for sentence in sentences]
    return rules and [
        rules,
        tag("p", "soft", "Where an extra rule differs from the rules above, the extra rule counts."),
    ]


def game_links(folder: str, sitting: int, table: int) -> Content:
    address = f"{folder}/game-{sitting}-table-{table}"
    return [
        download("Save", f"{address}.json", f"Save of table {table}, to open in Tabletop Lab"),
        download("Replay", f"{address}.html", f"Replay of table {table}, to step through in a browser"),
    ]


def download(label: str, address: str, tip: str | None = None) -> Markup:
    return tag("a", "button", f"↓ {label}", href=address, download=True, title=tip, aria_label=tip)
