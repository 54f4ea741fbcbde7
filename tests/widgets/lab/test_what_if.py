"""The what-if form, used as a page would use it. The small games of the lessons keep it quick."""

import ast
import multiprocessing
import re
import time
from html.parser import HTMLParser
from pathlib import Path

import pytest

import games
from games import bots, lab
from games.core.house_rules import Stored
from tests.widgets.shown import Page, panes, text
from widgets import HouseRules, Table, WhatIf, host
from widgets.lab import answer_card, starting_point
from widgets.lab.questions import QUESTIONS
from widgets.surface import UnknownAction

BONUS = {"When": "At the start", "What happens": "gain", "Amount": "500", "Paid in": "points"}
FOR_THE_LAST = {**BONUS, "For whom": "for the last seat only"}


class Fields(HTMLParser):
    """A form's fields as a browser would send them, and the names and options that their words stand for."""

    def __init__(self, markup):
        super().__init__()
        self.values, self.names, self.options = {}, {}, {}
        self._option = None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        it = dict(attrs)
        if tag in ("select", "input"):
            self._name = self.names[it.get("aria-label", it["name"])] = it["name"]
        if tag == "option":
            self._option = it["value"]
            if "selected" in it or self._name not in self.values:
                self.values[self._name] = it["value"]
        elif tag == "input" and (it["type"] not in ("radio", "checkbox") or "checked" in it):
            self.values[it["name"]] = it.get("value", "on")

    def handle_data(self, data):
        if self._option is not None:
            self.options[self._name, data], self._option = self._option, None


def fill(what_if, entered):
    """One field at a time, by its label or its name. An option goes by its words."""
    for label, words in entered.items():
        fields = Fields(what_if.pane_body)
        name = fields.names.get(label, label)
        assert name in fields.names.values() or name == "question", label
        if name == "find numbers":
            what_if.act("find", words)
        else:
            what_if.act("edit", **fields.values | {name: fields.options.get((name, words), words)})


def click(widget, words, place=0):
    markup = "".join(panes(widget).values())
    opening = re.findall(rf"(<button [^>]*>){re.escape(words)}", markup)[place]
    [it] = Page(opening).elements
    assert "disabled" not in it
    if it["type"] == "submit":
        widget.act("run", **Fields(widget.pane_body).values)
    else:
        widget.act(it["data-do"], it.get("data-value", ""))


def add_rule(what_if, words):
    click(what_if, "Add a rule")
    fill(what_if, words)


def ask(what_if, question, games=None, wait=True, **settings):
    fill(what_if, {"question": question, "question games": str(games or ""), **settings})
    click(what_if, "Run")
    if wait:
        what_if.wait(120)
        assert what_if.errors == []
    return cards(what_if)[0] if cards(what_if) else None


def cards(what_if, pane="pane_answers"):
    return [text(card) for card in re.findall("<article.*?</article>", getattr(what_if, pane), re.S)]


def run_the_line(what_if):
    """The Python of the newest card, as a cell would run it."""
    *imports, call = ast.parse(text(re.search("<pre.*?</pre>", what_if.pane_answers, re.S)[0])).body
    call.value.keywords.append(ast.keyword("workers", ast.Constant(1)))
    names = {}
    exec(compile(ast.Module(imports, []), "cell", "exec"), names)
    return eval(compile(ast.fix_missing_locations(ast.Expression(call.value)), "cell", "eval"), names)


def until(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def lesson(name="lesson_ages", players=2, **options):
    return WhatIf(name, players, **{"workers": 1, **options})


def guest_of(host):
    [guest] = [it for it in host._guests if it.model_id == host.guest["id"]]
    return guest


@pytest.mark.slow
def test_a_prize_for_the_last_seat_is_found_by_each_question_in_the_right_direction():
    what_if = lesson("lesson_commons")
    add_rule(what_if, FOR_THE_LAST)
    card = ask(what_if, "seat", 24)
    assert "Does a seat gain, in points?The Shared Sea, 2 players." in card
    assert "The change: For the last seat only: at the start, gain 500 points." in card
    assert "The second seat gains, and the first seat loses." in card
    assert "No, the winner leads by more." in ask(what_if, "closer", 24)
    assert "No, the seats win less equally." in ask(what_if, "fairer", 120)
    assert len(cards(what_if)) == len(what_if.answers) == 3


def test_a_number_is_found_by_its_words_and_its_effect_is_measured():
    what_if = lesson("lesson_market")
    fill(what_if, {"find numbers": "the Rounds"})
    [key] = [name for name in Fields(what_if.pane_body).values if name.endswith("rounds")]
    rounds = games.edition("lesson_market")[key]
    fill(what_if, {key: str(rounds - 3), "find numbers": "no such words"})
    assert "No number has all of these words." in text(what_if.pane_body)
    card = ask(what_if, "shorter", 24)
    assert f"{rounds - 3}, in place of {rounds}." in card
    assert "Yes, games are shorter." in card and "All games−6.0" in card  # three rounds of two turns
    click(what_if, "Clear")
    assert key not in Fields(what_if.pane_body).values


@pytest.mark.parametrize(
    ("game", "words", "key"),
    [
        ("navegador", "cost of workers", "workers.price"),
        ("navegador", "starting money", "setup.cash"),
        ("navegador", "church prices", "buildings.church.prices"),
        ("ships", "warehouse spaces", "store.warehouse"),
    ],
)
def test_plain_words_find_a_number(game, words, key):
    what_if = WhatIf(game)
    fill(what_if, {"find numbers": words})
    assert key in Fields(what_if.pane_body).values


@pytest.mark.medium
@pytest.mark.parametrize("from_a_position", [False, True])
@pytest.mark.parametrize(
    ("name", "question", "count"),
    [
        ("lesson_commons", "strategy", 8),
        pytest.param("lesson_commons", "best", 24, marks=pytest.mark.slow),
        pytest.param("lesson_commons", "head start", 48, marks=pytest.mark.slow),
        pytest.param("lesson_market", "worth", 12, marks=pytest.mark.slow),
    ],
)
def test_the_line_of_python_gives_the_same_answer(name, question, count, from_a_position):
    own = {"when": "turn", "gain": 1}
    game = bots.play_out(games.new(name, ["Zé", 'A "b"'], seed=3, variants=[own]), turns=8)
    what_if = WhatIf(game, workers=1)
    if from_a_position:
        fill(what_if, {"Play": "from this position"})
    add_rule(what_if, {"When": "After each turn", "Amount": "7"})
    card = ask(what_if, question, count)
    [answer], again = what_if.answers, run_the_line(what_if)
    assert again.text == answer.text and again.results.equals(answer.results)
    said = card.partition("The same in Python")[0]
    assert "greedy" not in said and "=" not in said

    click(what_if, "Open an example game")
    table = guest_of(what_if)
    assert table.game.over and "An example game" in text(table.pane_lead)
    assert [rule.get("gain") or rule["pay"] for rule in table.game.variants[:2]] == [1, 7]
    assert table.game.history()[0].turn == (9 if from_a_position else 1)


@pytest.mark.medium
def test_an_answer_keeps_its_own_words_when_the_form_is_edited_and_on_another_day():
    what_if = lesson("lesson_commons")
    fill(what_if, {"variant quota": "on"})
    first = ask(what_if, "strategy", 12)
    assert "The change: Quota." in first and "The overfisher" in first
    fill(what_if, {"Game": "Ships", "Players": "3 players"})
    assert cards(what_if) == [first]
    fill(what_if, {"Game": "The Shared Sea (a minigame)"})
    assert "variant quota" in Fields(what_if.pane_body).values
    second = ask(what_if, "closer", 12)
    assert cards(what_if) == [second, first] and "3 players" in second

    what_if.close()
    (answer_card.folder() / "0-damaged.json").write_text('{"format": 1, "bars": 3}')
    later = WhatIf()
    click(later, "Show earlier answers (3)")
    undated = [re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d\.", "", card) for card in cards(later, "pane_kept")]
    assert undated == [card.replace("Open an example game", "") for card in (second, first)]
    assert "0-damaged.json can't be read" in text(later.pane_kept)
    assert "will appear here" not in text(later.pane_answers)


def test_an_answer_of_format_1_opens():
    card = text(answer_card.draw_kept(Path(__file__).parents[2] / "samples" / "answer-format-1.json"))
    assert "gain 500 points." in card and "The second seat gains, and the first seat loses." in card


@pytest.mark.medium
def test_the_estimate_comes_early_and_stop_keeps_what_is_done():
    what_if = lesson()
    add_rule(what_if, FOR_THE_LAST)
    ask(what_if, "seat", 100_000, wait=False)
    until(lambda: "So far: The second seat gains" in cards(what_if)[0])
    click(what_if, "Run")
    assert "You have asked this already" in text(what_if.pane_body) and len(cards(what_if)) == 1
    assert "Waiting for the question before it." in ask(what_if, "closer", 4, wait=False)
    assert "Waiting" in ask(what_if, "shorter", 4, wait=False)
    click(what_if, "Stop", 0)
    click(what_if, "Stop", -1)
    what_if.wait(60)
    never, queued, stopped = cards(what_if)
    assert "Stopped before there was an answer." in never and "4 games." in queued
    assert f"Stopped after {what_if.answers[1].played:,} games." in stopped and "of 100,000 games" in stopped
    assert "So far" not in stopped and "The second seat gains" in stopped and "its figures will differ" in stopped


@pytest.mark.slow
def test_closing_a_table_ends_its_forms_workers():
    before = set(multiprocessing.active_children())
    table = Table(games.new("lesson_ages", 2, seed=1))
    click(table, "What if…")
    what_if = guest_of(table)
    what_if._workers = 2
    add_rule(what_if, BONUS)
    ask(what_if, "closer", 100_000, wait=False)
    until(lambda: what_if.answers)
    assert set(multiprocessing.active_children()) - before
    table.close()
    what_if.wait(60)
    until(lambda: set(multiprocessing.active_children()) <= before)
    assert what_if.errors == []


@pytest.mark.parametrize(
    ("entered", "reason"),
    [
        ({"question games": "<b>"}, "The number of games must be a whole number, not '<b>'."),
        ({"question": "head start", "question games": "5"}, "The number of games must be from 48 to 100000, not '5'."),
        ({}, "This question is about a change."),
        ({"find numbers": "free", "rondel.free": "0"}, "must be from 1 to 8, not 0."),
    ],
)
def test_a_form_that_cannot_be_run_says_why_and_starts_nothing(entered, reason):
    what_if = WhatIf()
    fill(what_if, entered)
    click(what_if, "Run")
    assert reason in text(what_if.pane_body)
    assert cards(what_if) == [] and "rondel.free" not in text(what_if.pane_body)


@pytest.mark.parametrize(("make", "words"), [(WhatIf, "Play it yourself"), (HouseRules, "Play by these rules")])
def test_a_person_can_play_under_the_rule(make, words):
    form = make("lesson_commons", 2)
    add_rule(form, FOR_THE_LAST)
    click(form, words)
    table = guest_of(form)
    assert table.game.scores()[1] - table.game.scores()[0] == 500 and "data-move" in "".join(panes(table).values())
    form.close()
    assert table.comm is None


@pytest.mark.slow
def test_a_worse_move_is_drawn_below_zero():
    what_if = lesson("lesson_commons")
    add_rule(what_if, {"Kind of move": "fish", "What happens": "gain", "Amount": "100", "Paid in": "points"})
    fill(what_if, {"For each": "for each unit"})
    ask(what_if, "best", 24)
    best, *others = what_if._runs[1].card.bars
    assert best.value == 0 and others[-1].value < -100


def test_a_rule_is_removed_and_the_others_stay():
    what_if = lesson()
    add_rule(what_if, BONUS)
    add_rule(what_if, {**BONUS, "Amount": "7"})
    click(what_if, "Remove", 0)
    assert '"variants": [{"when": "start", "gain": 7, "in": "points"}]' in what_if.code


def test_a_fault_in_the_lab_is_shown_and_the_next_question_still_runs(monkeypatch):
    what_if = lesson()
    add_rule(what_if, BONUS)
    with monkeypatch.context() as patch:
        patch.setattr(lab, "compare", lambda *_, **__: 1 / 0)
        ask(what_if, "closer", 4, wait=False)
        what_if.wait(60)
    assert "ZeroDivisionError" in text(what_if.pane_error) and "There is no answer." in cards(what_if)[0]
    what_if.errors.clear()
    assert "4 games." in ask(what_if, "closer", 4)


def offered(what_if):
    return re.findall('name="question" value="([^"]+)"', what_if.pane_body)


def test_a_game_is_asked_only_what_it_can_answer():
    assert offered(WhatIf("navegador")) == list(QUESTIONS)
    assert set(QUESTIONS) - set(offered(WhatIf("sea_battle"))) == {"strategy", "best", "worth"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "questions"),
    [("lesson_market", list(QUESTIONS)), ("ships", ["worth"]), ("resource_hog", ["best"])],
)
def test_a_question_gets_an_early_estimate_in_plain_words_and_an_example(name, questions):
    what_if = WhatIf(name, 2, workers=1)
    add_rule(what_if, FOR_THE_LAST)
    for count, question in enumerate(questions, 1):
        ask(what_if, question, wait=False)
        until(lambda: len(what_if.answers) == count or "Stop" not in cards(what_if)[0])  # noqa: B023
        what_if.act("stop", count)
        what_if.wait(60)
        said = cards(what_if)[0].partition("The same in Python")[0]
        assert len(what_if.answers) == count and "greedy" not in said and "=" not in said, said
        assert what_if._runs[count].example()[0].over


# From a table


@pytest.mark.medium
def test_a_table_opens_it_for_its_position_and_goes_on_undisturbed():
    game = bots.play_out(games.new("lesson_ages", 2, seed=1), turns=2)
    table, before = Table(game), game.dump()
    click(table, "What if…")
    what_if = guest_of(table)
    what_if._workers = 1
    fill(what_if, {"Play": "from this position"})
    first = ask(what_if, "best", 48)
    assert "from round 2, after 2 moves, with Rui to move" in first
    click(what_if, "Open an example game")
    assert game.dump() == before and table.game is game

    table.act("move", game.moves()[0])
    click(table, "What if…")
    assert guest_of(table) is what_if and cards(what_if) == [first]
    assert "after 3 moves, with Ana to move" in text(what_if.pane_body)


@pytest.mark.parametrize("turns", [0, 5])
@pytest.mark.parametrize(
    ("name", "rule_set"),
    [
        ("navegador", {"house_rules": {"setup.cash": 350, "rondel.free": 2}}),
        ("navegador", {"variants": [{"when": "start", "gain": 55}, "recovery"]}),
        ("ships", {}),
        ("resource_hog", {}),
    ],
)
def test_the_position_that_is_asked_about_looks_like_the_real_one(name, rule_set, turns):
    game = bots.play_out(games.new(name, 2, seed=1, **rule_set), "random", turns=turns)
    asked = starting_point.position(game).game
    assert asked.view(None) == game.view(None) and asked.moves() == game.moves() and asked.variants == game.variants


def test_a_position_may_have_replaced_what_a_house_rule_set_up():
    numbers = Stored({"setup.cash": 350, "rondel.free": 2})
    game = games.new("navegador", 2, seed=1, house_rules=numbers, position={"players": [{"cash": 200}, {"cash": 90}]})
    asked = starting_point.position(game).game
    assert asked.view(None) == game.view(None) and asked.edition["rondel.free"] == 2


def sea_battle(rivals_seed):
    """Ana has placed the same fleet and is to fire. Rui's fleet depends on the seed."""
    game, rival, own = (
        games.new("sea_battle", 2, seed=rivals_seed),
        bots.new("random", rivals_seed),
        bots.new("random", 0),
    )
    while not game.moves()[0].startswith("fire"):
        game.play((rival if game.to_move else own).choose(game))
    return game


@pytest.mark.slow
def test_nothing_in_it_depends_on_what_the_asker_cannot_see():
    shown = []
    for game in (sea_battle(1), sea_battle(2)):
        table = Table(game, bots={1: "greedy"})
        click(table, "What if…")
        what_if = guest_of(table)
        what_if._workers = 1
        fill(what_if, {"Play": "from this position"})
        add_rule(what_if, BONUS)
        ask(what_if, "shorter", 4)
        click(what_if, "Open an example game")
        shown.append((panes(what_if), guest_of(what_if).game.dump()))
    assert sea_battle(1).position()["players"] != sea_battle(2).position()["players"]
    assert shown[0] == shown[1]
    assert answer_card.kept_files() == []


def test_a_position_does_not_give_away_the_luck_to_come():
    lines = set()
    for seed in (1, 2):
        what_if = WhatIf(games.new("navegador", 2, seed=seed))
        fill(what_if, {"Play": "from this position", "question": "best"})
        lines.add(what_if.code)
    assert len(lines) == 1


@pytest.mark.parametrize("options", [{}, {"seat": 1}, {"bots": {0: "greedy"}, "paused": True}])
def test_a_position_with_another_players_secrets_is_not_offered(options):
    table = Table(sea_battle(1), **options)
    click(table, "What if…")
    what_if = guest_of(table)
    assert "that would show Ana's secrets" in text(what_if.pane_body)
    what_if.act("edit", **{"from": "position", "question": "head start"})
    assert "position" not in what_if.code


@pytest.fixture
def served():
    with host.using(host.Host(has_files=False)):
        yield


def test_a_students_page_has_no_lab(served):
    table = Table(games.new("navegador", 2, seed=1))
    assert "What if" not in table.pane_timeline
    with pytest.raises(UnknownAction):
        table.act("what_if")
    assert table.guest == {}
    with pytest.raises(games.GameError, match="not part of a class's lessons"):
        WhatIf()
