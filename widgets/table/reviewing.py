"""How a table shows the review of a finished game."""

from collections.abc import Iterable

from games import Game, Verdict
from games.lab import Mistake, Review
from widgets.markup import Content, join, tag
from widgets.surface import button
from widgets.table.dialogs import Dialog


def with_offer(sheet: Dialog, game: Game, seats: Iterable[int]) -> Dialog:
    offers = [
        button(tag("span", "clip", f"Review {game.players[seat]}'s game"), "review", seat, "main") for seat in seats
    ]
    return sheet._replace(foot=offers)


def waiting(player: str, share: float) -> Dialog:
    bar = tag.progress(max=1, value=share, aria_label="Progress of the review")
    return Dialog("review", f"{player}'s game", join(tag.p("The search bot is going through every turn…"), bar))


def findings(review: Review, game: Game) -> Dialog:
    cards = [
        tag.li(
            tag.b(game.rules.when(mistake.turn).capitalize()),
            tag("b", "bad", f"−{mistake.cost_words}"),
            tag.span(mistake.played_words),
            button("Find a better turn", "retry", place, "main"),
        )
        for place, mistake in enumerate(review.mistakes)
    ]
    headline, method = review.sentences
    body = join(tag.p(headline), cards and tag("ol", "tl-mistakes", cards), tag("p", "soft", method))
    return Dialog("review", f"{review.player}'s game", body)


def retrying(mistake: Mistake, verdict: Verdict | None) -> Content:
    if verdict is None:
        return tag("p", "hints", mistake.exercise.goal)
    return tag("p", f"verdict {'right' if verdict else 'wrong'}", verdict.feedback)
