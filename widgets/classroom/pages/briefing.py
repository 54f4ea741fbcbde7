"""The briefing that the projector and each student's page show before a game."""

from games import Game
from widgets.classroom.pages.live import prose
from widgets.classroom.scenario import Comparison, Scenario, extra_rules
from widgets.markup import Content, tag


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
