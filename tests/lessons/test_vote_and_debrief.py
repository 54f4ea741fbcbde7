import os
import time
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

import games
from games import GameError, bots
from widgets import AgesDebrief, CommonsDebrief, MarketDebrief, Vote
from widgets.classroom.lessons import LESSONS, projector
from widgets.classroom.lessons.vote import count
from widgets.classroom.results import ClassResults
from widgets.classroom.roster import Roster
from widgets.classroom.sitting import Sitting
from widgets.classroom.store import Store
from widgets.home import home

QUESTIONS = {
    MarketDebrief: ("curves", "prices", "investments"),
    AgesDebrief: ("timing", "spread", "progress"),
    CommonsDebrief: ("seas", "dilemma"),
}


def results(name, *tables, by_bot=()):
    """Of people's games, in which the moves with these numbers were made by bots."""
    played = dict(enumerate(tables, 1))
    seats = {n: [False] * len(game.players) for n, game in played.items()}
    moves = {n: {step.node: step.number in by_bot for step in game.history()} for n, game in played.items()}
    return ClassResults(LESSONS[name], LESSONS[name].comparison, played, seats, moves)


def table(name, *moves, players=2, compared=False, **options):
    game = games.new(f"lesson_{name}", players, 1, variants=["quota"] * compared, **options)
    game.play(*moves)
    return game


def finish(vote, move):
    while not vote.game.over:
        vote.act("move", move)
        vote.wait()


# Voting


def test_the_most_hands_win_and_the_bots_answer():
    vote = Vote("commons", pace=0)
    vote.act("vote", **{"fish 1": "3", "fish 3": " 14 ", "fish 4": ""})
    vote.wait()
    first, *others = vote.game.history()
    assert (first.move, first.comment) == ("fish 3", "The vote: 14 for “3 boats” and 3 for “1 boat”.")
    assert len(others) == 6  # the rest of year 1, and year 2, in which the class is last
    assert first.comment in vote.pane_lead


def test_a_tie_is_drawn_among_the_tied():
    draws = [count({"a": "A", "b": "B", "c": "C"}, {"a": "5", "b": "5", "c": "4"}) for _ in range(60)]
    assert {move for move, _ in draws} == {"a", "b"}
    assert all(f"the lot fell on “{move.upper()}”" in words for move, words in draws)


@pytest.mark.parametrize(
    ("typed", "complaint"), [("", "how many hands"), ("many", "whole number"), ("-2", "0 or more")]
)
def test_a_bad_count_plays_nothing(typed, complaint):
    vote = Vote("ages", pace=0)
    vote.act("vote", wait=typed)
    assert complaint in vote.pane_notice
    assert not vote.game.can_undo


def test_names_stay_text():
    vote = Vote("commons", teams=['<b>Guiné</b> & "co"', "Ana"], pace=0)
    assert vote.game.players == ['<b>Guiné</b> & "co"', "Ana", "Rui", "Inês"]
    assert not BeautifulSoup(vote.pane_board, "html.parser").b


def test_an_unfinished_game_is_resumed_after_a_restart():
    before = Vote("ages", bots=["greedy:early", "greedy", "greedy:late"], pace=0)
    before.act("move", "follow")
    before.wait()
    after = Vote("ages", pace=0)
    after.act("take_up")
    assert after.game.position() == before.game.position()
    finish(after, "wait")
    assert "1 game" in repr(AgesDebrief()) and "Unfinished" not in repr(AgesDebrief())
    assert "Resume" not in Vote("ages").pane_lead


def test_a_game_that_cannot_be_kept_goes_on_and_says_so():
    home().write_text("in the way")
    vote = Vote("market", pace=0)
    vote.act("move", "sell")
    assert vote.game.can_undo and "not being kept" in vote.pane_coach


def test_both_games_on_the_projector_reach_the_debrief():
    vote = Vote("commons", bots="greedy:hog", pace=0)
    finish(vote, "fish 4")
    vote.act("again", "compared")
    finish(vote, "fish 2")
    debrief = CommonsDebrief()
    assert repr(debrief).startswith("Your class on the projector: 2 games")
    assert debrief.seas().table.values.tolist() == [["Usual rules", 1, 1, 0, 16], ["Quota", 1, 0, 40, 30]]


# Debriefs


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_sample_says_so_on_every_answer_and_chart(kind):
    debrief = kind()
    assert "sample class played by bots" in repr(debrief)
    for finding in (getattr(debrief, question)() for question in QUESTIONS[kind]):
        assert "sample class played by bots" in finding.text
        assert finding.plots() and all(title.endswith("(bots)") for title in finding.plots())
    assert not home().exists()


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_class_that_has_barely_begun_can_be_debriefed(kind):
    begun = table(kind.name)
    begun.play(bots.new("random", 1).choose(begun))
    debrief = kind(results(kind.name, begun, table(kind.name)))
    assert "Unfinished" in repr(debrief)
    for question in QUESTIONS[kind]:
        shown, _ = getattr(debrief, question)()._repr_mimebundle_()
        assert "sample" not in shown["text/plain"]


def test_the_market_worked_by_hand():
    """Ana sells at 45 and buys a colony. Rui's bot processes at 35. Then Rui sells at 45, and Ana at 35."""
    game = table("market", "sell", "buy colony", "process", "keep")
    assert game.to_move == 1
    game.play("sell", "keep", "sell")
    debrief = MarketDebrief(results("market", game, by_bot=[3, 4]))
    assert debrief.curves().table.values.tolist() == [["at 45", 2, 100, 0], ["below 45", 1, 100, 0]]
    assert debrief.investments().table.values.tolist() == [[1, 1, "−85"]]  # 35 − 120
    assert debrief.prices().table["Average price"].tolist() == [round((35 + 45 + 35 + 20) / 4)]


def test_who_counts_as_early_and_late():
    game = table("ages", players=4, house_rules={"setup.points": 100})
    while game.turn <= 12:
        game.play(["pioneer", "wait", "follow", "follow"][game.to_move])
    assert AgesDebrief(results("ages", game)).timing().table[["Adopters", "Players"]].values.tolist() == [
        ["early", 1],
        ["in between", 2],
        ["late", 1],
    ]


def test_shared_tables_come_first_unless_the_projector_is_of_a_later_day():
    with closing(Store(create=True)) as store:
        student, _ = Roster(store).join("Zoë")
        shared = Sitting.begin(store, LESSONS["commons"], [student], 4).tables[1]
        shared.play(0, "fish 3", shared.game.revision)
    Vote("commons", teams=4).act("move", "fish 1")
    assert repr(CommonsDebrief()).startswith("Your class at shared tables")
    assert CommonsDebrief().seas().table["Fish left"].tolist() == [45]
    assert CommonsDebrief("projector").seas().table["Fish left"].tolist() == [47]
    tomorrow = time.time() + 25 * 3600
    os.utime(projector.last_played(LESSONS["commons"]), (tomorrow, tomorrow))
    assert repr(CommonsDebrief()).startswith("Your class on the projector")
    assert "sample" in repr(MarketDebrief())
    with pytest.raises(GameError, match="not been played on the projector"):
        MarketDebrief("projector")
