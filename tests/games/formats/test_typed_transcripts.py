"""One game, as people write it down in a notes app, a word processor or a spreadsheet."""

import pytest

import games
from games.formats import saves

HEAD = "game: navegador\nplayers: Inês, Rui\n"
TURNS = [
    ("Inês", "go sailing, explore Guiné portugal portugal [tokens: 50 60 70], done"),
    ("Rui", "go workers, recruit 1"),
    ("Inês", "go colony, found guine, done"),
]
MOVES = [
    *("go sailing", "explore guine portugal portugal", "done"),
    *("go workers", "recruit 1"),
    *("go colony", "found guine", "done"),
]


def body(form, between=", "):
    turns = enumerate(TURNS, 1)
    return "".join(form.format(n=n, who=who, moves=moves.replace(", ", between)) + "\n" for n, (who, moves) in turns)


PLAIN = body("{n}. {who}: {moves}")
LINES = [
    *("{n}: {who}: {moves}", "{n} {who}: {moves}", "{n} - {who}: {moves}", "({n}) {who}: {moves}", "{n}: {moves}"),
    *("#{n} {who}: {moves}", "#{n} {moves}", "#{n}: {moves}", "#{n}. {who}: {moves}", "# {n} {who}: {moves}"),
    *("- {who}: {moves}", "* {moves}", "•\t{who}: {moves}", "– {who}: {moves}", "- [x] {who}: {moves}"),
    *("{n}.\t{who}: {moves}", "- {n}. {who}: {moves}", "{n}. **{who}:** {moves}", "**{who}**: {moves}"),
    *("{who}: {moves}.", "{who} - {moves}", "{who} – {moves}", "{who} {moves}", "{n}\t{who}\t{moves}"),
    *("Round {n}\n{who}: {moves}", "Turn {n}: {who}: {moves}", "--- Round {n} ---\n{moves}", "Turn {n} - {moves}"),
    *("**Round {n}**\n{who}: {moves}\n---", "Year 1, turn {n}: {who}: {moves}", "{who}:\n  - {moves}"),
]
FORMS = {
    **{form: HEAD + body(form) for form in LINES},
    **{f"between {mark!r}": HEAD + body("{who}: {moves}", mark) for mark in (". ", " and ", ", then ", " → ", "\t")},
    "title": "Navegador with Rui, Friday 19:30\n=======\n" + HEAD + PLAIN,
    "title with a player's name": "Inês and Rui on Friday\n" + HEAD + PLAIN,
    "date first": "date: 3 May 2026\n" + HEAD + PLAIN,
    "date between": "game: navegador\nDate: 2026-05-03\nplayers: Inês, Rui\nPlace: home\nseed: 0\n" + PLAIN,
    "date last, and a result": HEAD + "date: 3/5\nMoves:\n" + PLAIN + "Result: we stopped early\n",
    "nothing": HEAD + "house rules: none\nVariants: None.\nedition: -\n" + PLAIN,
    "full stops": "Game: Navegador.\nPlayers: Inês and Rui.\n" + PLAIN,
    "bulleted headings": "- **Game:** Navegador\n- **Players:** 2 (Inês & Rui)\n" + PLAIN,
    "listed players": "game: navegador\nplayers:\n- Inês\n- Rui\n\n" + PLAIN,
    "a round on a line": HEAD + f"1. Inês: {TURNS[0][1]}; Rui: {TURNS[1][1]}\n2. Inês: {TURNS[2][1]}",
    "a word processor's line ends": (HEAD + PLAIN).replace("\n", "\v"),
    "one column": 'game: navegador\n"players: Inês, Rui"\n' + body('"{n}. {who}: {moves}"'),
    "commas": "Friday,,\ngame,navegador,\nplayers,Inês,Rui\n,,\nTurn,Player,Moves\n" + body('{n},{who},"{moves}"'),
    "semicolons": "game:;navegador;\nplayers:;Inês, Rui;\n" + body("{n};{who};{moves}"),
    "tabs": "game\tnavegador\nplayers\tInês\tRui\n" + body("{n}\t{who}\t{moves}", "\t"),
    "padded": 'game: navegador,,\n"players: Inês, Rui",,\n' + body('{n},{who},"{moves}"'),
    "pasted under headings": HEAD + "Turn\tPlayer\tMove 1\tMove 2\tMove 3\n" + body("{n}\t{who}\t{moves}", "\t"),
    "commas under headings": HEAD + "turn,player,moves\n" + body("{n},{who},{moves}"),
    "other columns": HEAD + "Moves,Cash,Player,Turn\n" + body('"{moves}",200,{who},{n}'),
    "lines in a cell": HEAD + "player,moves\n" + body('{who},"{moves}"', "\n"),
    "a column each": HEAD + f'Round,Inês,Rui\n1,"{TURNS[0][1]}","{TURNS[1][1]}"\n2,"{TURNS[2][1]}",\n',
    "round brackets": HEAD + PLAIN.replace("[tokens: 50 60 70]", "(50, 60, 70)"),
    "round brackets with a label": HEAD + PLAIN.replace("[", "(").replace("]", ")"),
    "go to": HEAD + PLAIN.replace("go ", "go to "),
    "goes to the": HEAD + body("{who} {moves}").replace("go ", "goes to the "),
    "colours after the names": HEAD + body("{n}. {who} (red): {moves}"),
    "a column of fields": HEAD + "Turn,Player,Field,Actions\n" + body("{n},{who},{moves}").replace("go ", ""),
    "fields beside whole moves": HEAD + "Player,Field,Moves\n" + body('{who},see the moves,"{moves}"'),
    "Markdown": HEAD + "| Turn | Player | Moves |\n|---|:--|---|\n" + body("| {n} | {who} | {moves} |"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_tells_the_same_game(form):
    game = games.from_transcript(FORMS[form])
    assert (game.players, [step.move for step in game.history()]) == (["Inês", "Rui"], MOVES)
    assert game.position()["stacks"]["guine"] == [60, 70]


def test_titles_and_notes_are_kept_as_comments():
    game = games.from_transcript(f"Game night #3\ndate: 3 May\n{HEAD}{PLAIN}#1 lesson: sail early\nWinner: nobody")
    assert game.comments() == {0: "Game night #3\ndate: 3 May", 8: "1 lesson: sail early\nWinner: nobody"}


def test_columns_for_luck_and_comments_go_with_their_row():
    rows = 'Inês,go sailing,,\nInês,explore guine portugal portugal,50 60 70,"Lucky, #1"\n'
    game = games.from_transcript(f"{HEAD}Player,Move,Luck,Notes\n{rows}")
    assert (game.position()["stacks"]["guine"], game.comments()) == ([50, 60, 70], {2: "Lucky, #1"})


@pytest.mark.parametrize(
    ("typed", "moves", "players"),
    [
        ("Inês, Rui and Zé", "", ["Inês", "Rui", "Zé"]),
        ("Inês, Rui, and Zé.", "", ["Inês", "Rui", "Zé"]),
        ("Inês vs. Rui", "", ["Inês", "Rui"]),
        ("Inês / Rui / Zé", "", ["Inês", "Rui", "Zé"]),
        ("3 players: Inês, Rui & Zé", "", ["Inês", "Rui", "Zé"]),
        ("Two", "", ["Ana", "Rui"]),
        ("3 players", "", ["Ana", "Rui", "Inês"]),
        ("Rui e Zé, Inês", "Rui: go ships", ["Rui", "Zé", "Inês"]),
        ('"Tom and Lia", Rui', "", ["Tom and Lia", "Rui"]),
        ("Tom and Lia, Rui", "1 Tom and Lia: go ships", ["Tom and Lia", "Rui"]),
        ("Tom and Lia, Rui\nformat: 1", "", ["Tom and Lia", "Rui"]),
        ("Winner, Rui", "Winner: go ships", ["Winner", "Rui"]),
        ("1, 2", "1: go ships", ["1", "2"]),
    ],
)
def test_players_are_listed_as_in_a_sentence(typed, moves, players):
    game = games.from_transcript(f"game: navegador\nplayers: {typed}\n{moves}")
    assert (game.players, game.recorded) == (players, bool(moves))


@pytest.mark.parametrize("name", ["Tom and Lia", "Brito e Cunha", "Rui Jr.", "2 (two)", "**Zé**", "- Lia", "Round 1"])
def test_a_name_that_looks_like_something_else_is_written_so_that_it_comes_back(name):
    for players in ([name, "Ana"], ["Ana", name]):
        game = games.new("navegador", players, seed=1)
        game.play("go ships", "launch 1")
        back = games.from_transcript(games.to_transcript(game))
        assert (back.players, back.position()) == (players, game.position())


@pytest.mark.parametrize(
    "typed",
    [
        "house rules: rondel.free = 4, setup.cash = 300.",
        "House rules:\n- rondel.free = 4\n- setup.cash = 300",
        'house rules: rondel.free = 4; setup.cash = "300"',
    ],
)
def test_several_house_rules_may_share_a_heading(typed):
    game = games.from_transcript(f"{HEAD}{typed}\n{PLAIN}")
    assert (game.edition.house_rules, game.recorded) == ({"rondel.free": 4, "setup.cash": 300}, 8)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEAD + "house rules: setup.cash = 1.000", "line 3: 1.000 could mean 1 or 1000"),
        (HEAD + "house rules: setup.cash = 1,000", "line 3: write 1,000 without a comma, as 1000"),
        (HEAD + "#1 Inês: go ships, launch 1\n#2 go wrkers", "line 4: Can't play 'go wrkers'"),
        ("Inês: go ships\n" + HEAD, "line 1: The headings must come before the first move."),
        ("sead: 4\n" + HEAD, "line 1: No heading 'sead'. Did you mean 'seed'?"),
        ("rondel.free = 2\n" + HEAD, "line 1: 'rondel.free = 2' needs a heading"),
        ("Seed 4\n" + HEAD, "line 1: 'Seed 4' needs a heading"),
        ("game: navegador\nplayers: Inês, Rui e Zé", "'Rui e Zé' could be one player or two"),
        ("game: navegador\nplayers: 3 (Inês, Rui)", "It says 3 players, and names 2."),
        (HEAD + "moves,player\ngo ships,Inês,launch 1", "Line 4 has 'launch 1' in a column with no name."),
        (HEAD + "go ships\n1", "line 4: Can't play '1'"),
    ],
)
def test_what_is_in_doubt_is_refused_with_the_cause(text, complaint):
    with pytest.raises(games.GameError) as error:
        games.from_transcript(text)
    assert complaint in str(error.value)


def test_a_word_processors_own_file_is_refused_with_what_to_do():
    with pytest.raises(games.GameError, match="Save it as plain text"):
        saves.from_bytes(rb"{\rtf1\ansi game: navegador\par}", "friday.rtf")


@pytest.mark.medium
def test_too_many_moves_are_refused_before_the_first_is_made():
    # The second move is illegal, so a replay would stop there with another complaint.
    with pytest.raises(games.GameError, match="line 25003: A game's record holds at most 50,000 moves"):
        games.from_transcript(HEAD + "go ships, go ships\n" * 25_001)


@pytest.mark.parametrize("luck", ["50/60/70", "50, 60 and 70", "tokens: 50, 60, and 70"])
def test_luck_may_be_listed_with_slashes_or_and(luck):
    text = f"game: navegador\nplayers: 2\ngo sailing, explore guine portugal portugal [{luck}]"
    assert games.from_transcript(text).position()["stacks"]["guine"] == [50, 60, 70]


def test_a_house_rule_needs_no_quotes():
    game = games.from_transcript("game: resource hog\nplayers: 2\nseed: 1\nHouse rules: game.length = short")
    assert game.edition.house_rules == {"game.length": "short"}


def test_sea_battle_as_it_is_written_on_paper():
    fleet = "battleship A1 horizontal, destroyer B1 vertically, submarine B2 down, patrol B3 down"
    start = f"game: sea battle\nplayers: Ana, Rui\nAna places {fleet}\nRui: {fleet}\n"
    game = games.from_transcript(start + "Ana fires at A4")
    assert game.position()["players"][0]["fleet"]["destroyer"] == "B1 down"
    assert game.view(0)["players"][0]["answers"] == ["hit"]


FLEET = "battleship A1 across, destroyer B1 down, submarine B2 down, patrol B3 down"
HIDDEN = f"game: sea battle\nplayers: Ana, Rui\nAna: {FLEET}\nRui: {FLEET}\n"


@pytest.mark.parametrize("form", ["{} {}", "{} ({})", "{} - {}", "{}, {}", "fires at {}. {}!", "{} → {}", "{}, a {}."])
def test_a_shot_may_have_its_answer(form):
    game = games.from_transcript(f"{HIDDEN}Ana: {form.format('A4', 'hit')}\nRui: {form.format('J9', 'Miss')}")
    assert [step.move for step in game.history()[8:]] == ["fire A4", "fire J9"]


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("Ana: A5 hit", "line 5: 'A5' is written down as a hit, but the game says: Ana fires at A5: a miss."),
        ("Ana: A4 (miss)", "written down as a miss, but the game says: Ana fires at A4: a hit!"),
        ("Ana: A5, sunk", "written down as a hit"),
        ("Ana: hit", "'hit' follows no shot"),
    ],
)
def test_an_answer_that_the_fleets_contradict_is_refused(line, error):
    with pytest.raises(games.GameError, match=error):
        games.from_transcript(HIDDEN + line)


LUCK_COLUMN = f"{HEAD}Turn,Player,Moves,Moves 2,Luck\n"


@pytest.mark.parametrize("seed", ["", "seed: 3\n"])
@pytest.mark.parametrize(
    "cells",
    ['"go sailing, explore guine portugal portugal, done",', '"go sailing, explore guine portugal portugal",done'],
)
def test_a_rows_luck_goes_to_the_move_that_draws_it(seed, cells):
    game = games.from_transcript(f"{seed}{LUCK_COLUMN}1,Inês,{cells},130 140 150\n2,Rui,go workers,recruit 1,\n")
    assert game.position()["stacks"]["guine"] == [130, 140, 150]
    assert [step.move for step in game.history()] == MOVES[:5]


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("1,Inês,go workers,recruit 1,50", "line 4: 1 outcome is left over: 50"),
        ("1,Inês,,,50", "'50' came up, but has no move"),
        ("1,Inês,go sailing,explore guine portugal portugal,50 60", "1 outcome is missing"),
    ],
)
def test_a_rows_luck_must_fit_its_moves(row, error):
    with pytest.raises(games.GameError, match=error):
        games.from_transcript(LUCK_COLUMN + row)


def test_a_column_of_tokens_is_luck_and_not_a_comment_beside_the_seeds():
    row = '1,Inês,"go sailing, explore guine portugal portugal",130 140 150'
    game = games.from_transcript(f"{HEAD}seed: 3\nTurn,Player,Moves,Tokens\n{row}")
    assert (game.position()["stacks"]["guine"], game.comments()) == ([130, 140, 150], {})


EXPLORED = 'Inês,"go sailing, explore guine portugal portugal, done"'


@pytest.mark.parametrize("found", ["130 140 150", "130/140/155", "gold 130"])
def test_luck_in_a_column_of_unknown_name_is_not_replaced_by_the_seeds(found):
    rows = f"Player,Moves,Found\n{EXPLORED},{found}\nRui,go workers,-\n"
    with pytest.raises(games.GameError, match=r"line 5: .* in the column 'Found' may be what came up.*'luck'"):
        games.from_transcript(f"{HEAD}seed: 3\n{rows}")


def test_a_column_that_is_no_luck_stays_a_comment():
    game = games.from_transcript(f"{HEAD}seed: 3\nPlayer,Moves,Cash,Mood\n{EXPLORED},240,bold\nRui,go workers,200,\n")
    assert list(game.comments().values()) == ["Cash: 240\nMood: bold", "Cash: 200"]


def test_a_column_of_fields_is_a_comment_in_a_game_without_a_rondel():
    game = games.from_transcript(f"{HIDDEN}Player,Field,Move\nAna,north,A4")
    assert (game.history()[-1].move, game.comments()[8]) == ("fire A4", "Field: north")


def test_a_name_may_leave_out_its_brackets_unless_two_are_then_alike():
    game = games.from_transcript(
        "game: navegador\nplayers: Ana (red), Rui (blue)\nAna: go workers, done\nRui: go ships"
    )
    assert (game.players, [step.seat for step in game.history()]) == (["Ana (red)", "Rui (blue)"], [0, 0, 1])
    with pytest.raises(games.GameError, match=r"'Ana' could be Ana \(red\) or Ana \(blue\)"):
        games.from_transcript("game: navegador\nplayers: Ana (red), Ana (blue)\nAna: go workers")


def test_a_transcript_says_once_that_moves_were_taken_back():
    game, note = games.from_transcript(HIDDEN + "Ana: A5"), "# In round 1, moves were taken back after they had shown"
    assert note not in games.to_transcript(game)
    game.undo()
    game.play("A4")
    game.goto(0)
    text = games.to_transcript(game)
    assert text.count(note) == 1
    assert games.to_transcript(games.from_transcript(text)) == text


@pytest.mark.parametrize(
    "fleet",
    [
        "A1-A4, B1-D1, D2–B2, B3 - C3",
        "battleship A1-A4; destroyer from B1 to D1; the submarine at B2-D2; patrol boat B3-C3",
    ],
)
def test_a_ship_may_be_given_by_its_ends(fleet):
    assert games.from_transcript(HIDDEN.replace(FLEET, fleet)).position() == games.from_transcript(HIDDEN).position()


@pytest.mark.parametrize("ship", ["A1-A5", "A1-B2", "destroyer A1-A4"])
def test_ends_that_fit_no_ship_are_refused(ship):
    with pytest.raises(games.GameError, match=r"line 3: .*No ship reaches straight from A1 to .*destroyer 3"):
        games.from_transcript(HIDDEN.replace(FLEET, ship))
