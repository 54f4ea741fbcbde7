"""The markup of a rule's card, which says where the rule comes from, and of the searchable rulebook."""

from itertools import groupby

from games import Edition, Game, Rule
from games.core.edition import ORIGINS
from games.core.rulebook import other_origins
from widgets.markup import Content, Markup, tag

UNOFFICIAL = "Tabletop Lab is unofficial, and not endorsed by the game's designer or publisher."


def origin_tag(origin: str, words: str = "") -> Markup:
    return tag("span", f"tl-origin {origin.replace(' ', '-')}", words or origin, title=f"{origin}: {ORIGINS[origin]}")


def rule_card(rule: Rule, edition: Edition) -> Markup:
    of_numbers = other_origins(rule, edition)
    tags = [origin_tag(rule.origin), *(origin_tag(origin, f"some numbers: {origin}") for origin in of_numbers)]
    return tag(
        "article",
        "tl-rule",
        tag.h4(rule.title),
        tag.p(rule.text),
        rule.ruling and tag("p", "ruling", tag.b("Our ruling: "), rule.ruling),
        tag.footer(tag.code(rule.id), " ", [[each, " "] for each in tags]),
        data_found=True,
        data_rule=rule.id,
    )


def credit(game: Game) -> Markup:
    return tag("p", "soft", f"{game.spec.credit} {UNOFFICIAL}".strip())


def searchable_rulebook(game: Game) -> Content:
    sections = [
        tag.section(
            tag.h3(title),
            tag("div", "tl-rules", [rule_card(rule, game.edition) for rule in rules]),
        )
        for title, rules in groupby(game.rulebook.values(), key=lambda rule: rule.section)
    ]
    search = tag.input(type="search", placeholder="Search the rules", aria_label="Search the rules", data_first=True)
    nothing = tag("p", "nothing soft", "No rule has all of these words.")
    return tag("div", "tl-rulebook stack", search, sections, nothing, credit(game), data_searchable=True)
