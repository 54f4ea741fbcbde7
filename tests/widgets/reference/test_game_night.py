import shutil
from pathlib import Path

import pytest

import games
from tests.widgets.shown import Page, text
from widgets import BoxCheck, OurNumbers, PlayerAid, Rulebook, RuleCard, Table, home, my_box
from widgets.navegador import MarketLab, ScorePad, SetupList

SAMPLES = Path(__file__).parents[2] / "samples"


def fields(widget):
    return {each["name"]: each.get("value", "") for each in Page(widget.pane_body).elements if each["tag"] == "input"}


def test_a_rule_card_shows_its_origin_and_the_games_own_numbers():
    assert "some numbers: unverified" in text(RuleCard("navegador", "build.price").pane_body)
    assert "Our ruling" in text(RuleCard("navegador", "turn.pass").pane_body)
    card = text(RuleCard(games.new("navegador", house_rules={"rondel.free": 2}), "rondel.toll").pane_body)
    assert "beyond the first 2" in card and "house rule" in card
    with pytest.raises(games.GameError, match=r"Did you mean 'rondel\.toll'"):
        RuleCard("navegador", "rondel.tol")


def test_the_rulebook_and_the_list_of_what_is_ours_are_complete():
    assert Page(Rulebook("navegador").pane_body).values("data-rule") == list(games.rulebook("navegador"))
    ours = text(OurNumbers("navegador").pane_body)
    assert all(rule in ours for rule in ("turn.pass", "explore.follow", "card.use", "card.expiry", "end.final_round"))
    assert "Church prices: 150 200 250" in ours and "Mac Gerdts" in ours
    assert "Bahia:" not in ours
    assert "Goa: borders back towards Portugal: Moçambique, Ormuz" in ours


def test_the_box_check_lists_only_unverified_numbers_and_agrees_with_itself():
    widget, edition = BoxCheck("navegador"), games.edition("navegador")
    assert list(fields(widget)) == [key for key in edition if edition.origin(key) == "unverified"]
    widget.act("keep", **fields(widget))
    assert my_box("navegador") == {}


def test_corrections_reach_later_games_the_aid_and_the_set_up_list():
    widget = BoxCheck("navegador")
    typed = {"buildings.gold.prices": "60, 70 100 130 160 200", "gallery.four": "2 2 2"}
    widget.act(
        "keep",
        **fields(widget)
        | typed
        | {"regions.cabo.tokens": " 1", "regions.mocambique.borders": "Cabo da Boa Esperanca, Angola"},
    )
    assert my_box("navegador") == {
        "regions.cabo.tokens": 1,
        "regions.mocambique.borders": ["cabo", "angola"],
        "buildings.gold.prices": [60, 70, 100, 130, 160, 200],
        "gallery.four": [2, 2, 2],
    }
    assert fields(BoxCheck("navegador"))["gallery.four"] == "2 2 2"
    assert "60 · 70 · 100" in PlayerAid("navegador").html()
    assert "Lay out 2 privileges" in text(SetupList(4).pane_body)

    table, form = Table(games.new("navegador", 2)), {"name0": "A", "kind0": "person", "name1": "B", "kind1": "person"}
    table.act("new", **form, box="on")
    assert len(table.game.position()["stacks"]["cabo"]) == 1
    table.act("new", **form)
    assert table.game.edition.house_rules == {}
    widget.act("forget")
    assert my_box("navegador") == {}


@pytest.mark.parametrize(
    ("key", "typed", "complaint"),
    [
        ("buildings.church.prices", "150 200", "“Church prices” has 2 prices"),
        ("gallery.three", "1 one 2", "must be a whole number, not 'one'"),
        ("regions.goa.borders", "Ormus", "Did you mean 'ormuz'?"),
        ("regions.goa.good", "tea", "No good 'tea'"),
    ],
)
def test_a_wrong_correction_is_refused_and_the_old_ones_stay(key, typed, complaint):
    home.home().mkdir()
    shutil.copy(SAMPLES / "box-format-1.json", home.home() / "navegador-box.json")
    widget = BoxCheck("navegador")
    widget.act("keep", **fields(widget) | {key: typed})
    assert complaint in text(widget.pane_body)
    assert my_box("navegador")["buildings.church.prices"][0] == 160


def test_the_set_up_list_follows_the_number_of_players():
    widget = SetupList(5)
    assert "5 shipyards" in text(widget.pane_body) and "explore Nagasaki." in text(widget.pane_body)
    widget.act("players", 3)
    assert "7 shipyards" in text(widget.pane_body) and "explore Macau and Nagasaki." in text(widget.pane_body)


def test_the_score_pad_adds_up_the_sheet_worth_97():
    pad = ScorePad(2)
    counts = {"cash": 450, "workers": 5, "ships": 3, "colonies": 4, "factories": 7, "explorers": 5, "churches": 2}
    counts |= {"factories-privileges": 2, "explorers-privileges": 3, "churches-privileges": 1}
    pad.act("score", name0="<Zé>", **{f"{name}0": str(count) for name, count in counts.items()})
    assert pad.game.scores() == [97, 16]
    assert "<Zé> wins with 97 points." in text(pad.pane_body)
    pad.act("edit", cash0="650")
    assert "wins" not in text(pad.pane_body) and fields(pad)["explorers0"] == "5"


def test_the_score_pad_breaks_a_tie_by_the_card_and_names_a_wrong_count():
    pad = ScorePad(3)
    pad.act("score", holder="1")
    assert "Rui wins with 16 points." in text(pad.pane_body) and "It is a tie." in text(pad.pane_body)
    pad.act("score", workers2="12")
    assert "Inês: Workers must be from 2 to 9" in text(pad.pane_body)
    assert pad.game is None


def test_a_processor_next_door_lifts_a_sellers_income():
    lab = MarketLab()
    assert lab.trading.yours[-1] == 3 * 60 + 7 * 3 * 30
    lab.act("slide", their_colonies="0", their_factories="3")
    assert lab.chart_data["earned"]["line0"][-1] == 8 * 3 * 60
    assert lab.chart_data["gold"]["line0"][:3] == [60, 40, 60]
    assert "you earn 1440" in text(lab.pane_body)


def test_the_score_sheet_stays_until_a_count_really_changes():
    widget = ScorePad(2)
    typed = fields(widget) | {"cash1": "650"}
    widget.act("score", **typed)
    widget.act("edit", **typed)
    assert widget.game.scores() == [16, 16 + 2]
    widget.act("edit", **typed | {"cash1": "800"})
    assert widget.game is None


def test_the_score_pad_takes_thousands_and_refuses_more_than_the_box_holds():
    pad = ScorePad(2)
    pad.act("score", cash0="1,200")
    assert pad.game.scores() == [16 - 1 + 6, 16]  # a point for each 200
    pad.act("score", colonies0="90")
    assert "Ana: Colonies must be from 0 to 30" in text(pad.pane_body)  # 33 tokens, less one of each good
    pad.act("score", colonies0="0", explorers0="7", explorers1="6")
    assert "Explorers: the players have 13 in all, and a game of 2 has only 12." in text(pad.pane_body)
    assert pad.game is None


def test_a_set_up_list_on_the_screen_follows_a_correction():
    widget = SetupList(4)
    BoxCheck("navegador").act("keep", **{"gallery.four": "3 3 3"})
    assert "Lay out 3 privileges" in text(widget.pane_body)


def test_the_score_pad_says_that_a_field_is_empty():
    pad = ScorePad(2)
    pad.act("score", workers0=" ", colonies0="")
    assert "Ana: Workers is empty. Type a number from 2 to 9." in text(pad.pane_body)
