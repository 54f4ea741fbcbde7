"""The server as students and the teacher reach it, in this process and on loopback."""

import asyncio
import csv
import io
import socket
from contextlib import asynccontextmanager

import psutil
import pytest
from bs4 import BeautifulSoup
from tornado.httpclient import HTTPClientError

from games.formats import saves
from tests.widgets.app.serve.visitor import Visitor
from tests.widgets.classroom.sample_classes import moves_of, on_a_loop, play, play_to_the_end, seated
from widgets.app.serve.site import serving
from widgets.classroom.classroom import Classroom
from widgets.classroom.results import class_results
from widgets.classroom.scenario import scenario, scenarios
from widgets.classroom.tries import solved_tasks

LESSON = "navegador/07-market.ipynb"
SOME_KERNEL = "0" * 36


@asynccontextmanager
async def served(classroom, kernels=5, idle=600):
    """Gives a function that makes a visitor: a student, if it is given a name."""
    listener, visitors = socket.create_server(("127.0.0.1", 0)), []
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"

    async def visit(name=None):
        visitors.append(visitor := Visitor(origin))
        if name:
            assert (await visitor.join(name=name, code=classroom.auth.code)).code == 303
        return visitor

    async with serving(classroom, listener, kernels, idle):
        yield visit
        for visitor in visitors:
            visitor.leave()
        await asyncio.sleep(0.1)


async def codes(visitor, *paths):
    return {(await visitor.fetch(path)).code for path in paths}


@on_a_loop
async def test_nothing_is_served_without_the_code(classroom):
    async with served(classroom) as visit:
        stranger, ana = await visit(), await visit("Ana")
        for_students = ["/assets/live.js", "/voila/static/voila.js", "/voila/templates/lab/static/voila-style.js"]
        for_students += ["/voila/labextensions/anywidget/package.json", f"/pulse/{SOME_KERNEL}"]
        assert await codes(ana, *for_students) == {200}
        assert await codes(stranger, *for_students, f"/lessons/{LESSON}", "/desk", "/voila/api/themes/x.css") == {403}
        front = (await stranger.fetch("/?t=guess")).body.decode()
        assert classroom.auth.code not in front and classroom.auth.qr_token not in front and "Ana" not in front
        assert (await stranger.live()).surfaces == {}
        answers = [(await stranger.join(name="<i>Rui", code="OOOOOO", t="guess")) for _ in range(9)]
        assert [answer.code for answer in answers[:5]] == [400] * 5 and 429 in [answer.code for answer in answers]
        assert b"<i>Rui" not in answers[0].body
        # The QR code, and everyone who is in, are not held up by it.
        joined = await stranger.join(name="Rui", t=classroom.auth.qr_token)
        assert "HttpOnly" in joined.headers["Set-Cookie"]
        assert [student.name for student in classroom.roster.students()] == ["Ana", "Rui"]


@on_a_loop
async def test_a_student_opens_neither_the_desk_nor_any_other_file(classroom):
    async with served(classroom) as visit:
        ana = await visit("Ana")
        keys = [f"/desk?key={key}" for key in ("", classroom.auth.code, classroom.auth.qr_token, "%C3%A9")]
        assert await codes(ana, *keys, "/desk/progress", "/projector/1", "/desk/data/progress.csv") == {403}
        assert (await ana.live("/desk")).surfaces == {}
        jupyter = ["/api/kernels", "/api/contents", "/voila/tree", "/voila/api/contents", f"/voila/files/{LESSON}"]
        others = ["/lessons/lab/01-first-seat.ipynb", "/lessons/../README.md", "/assets/../schema.sql"]
        others += [f"/voila/render/{LESSON}", f"/voila/labextensions/{classroom.store.file}", "/voila/static/.."]
        assert await codes(ana, *jupyter, *others) <= {403, 404}


@on_a_loop
async def test_another_site_can_not_use_a_students_cookie(classroom):
    async with served(classroom) as visit:
        with pytest.raises(HTTPClientError, match="403"):
            await (await visit("Ana")).live(headers={"Origin": "http://127.0.0.1:1"})


@on_a_loop
async def test_a_page_survives_nonsense_and_is_turned_away_with_its_student(classroom):
    async with served(classroom) as visit:
        page = await (await visit("Ana")).live()
        ana = classroom.roster.students()[0]
        classroom.begin(scenario("commons"), [ana], 2).turn_to("playing")
        await page.until(page.offered)
        for nonsense in ("", "[]", "{", '{"id": [], "do": 3}', "[" * 50_000):
            page.socket.write_message(nonsense)
        page.send("__class__")
        page.send("rule", "no.such.rule")
        page.send("move", "fish 1")
        await page.until(lambda: page.revision == 3)
        assert page.first["pane_error"] == ""
        classroom.remove(ana)
        classroom.changed()
        await page.until(lambda: page.closed)
        assert (page.socket.close_code, classroom.pages[ana], classroom.listeners) == (4001, [], set())


@on_a_loop
async def test_a_fifth_page_closes_the_first(classroom):
    async with served(classroom) as visit:
        ana = await visit("Ana")
        pages = [await ana.live() for _ in range(5)]
        await pages[0].until(lambda: pages[0].closed)
        assert [page.socket.close_code for page in pages] == [4002, None, None, None, None]


@on_a_loop
async def test_the_teacher_downloads_spreadsheets_in_which_names_are_text(classroom):
    play(seated(classroom, names=["=1+1", 'Inês, "co"']), "fish 1", "fish 2")
    async with served(classroom) as visit:
        teacher = await visit()
        assert (await teacher.fetch(f"/desk?key={classroom.auth.desk_key}")).headers["Location"] == "/desk"
        assert "/desk/data/moves-1.csv" in (await teacher.live("/desk/data")).markup
        for name, column in [("moves-1", "player"), ("progress", "student")]:
            text = (await teacher.fetch(f"/desk/data/{name}.csv")).body.decode("utf-8-sig")
            assert {row[column] for row in csv.DictReader(io.StringIO(text))} == {"'=1+1", 'Inês, "co"'}
        assert await codes(teacher, "/desk/data/moves-7.csv", "/desk/data/games-1.csv") == {404}


@on_a_loop
async def test_signing_out_closes_every_page_and_frees_the_browser_for_the_next_student(classroom):
    async with served(classroom) as visit:
        browser, other_tab = await visit("Ana"), await visit()
        other_tab.cookie, page = browser.cookie, await browser.live()
        assert b'action="/sign-out"' in (await browser.fetch("/")).body
        assert (await browser.fetch("/sign-out", method="POST", body="")).code == 303
        await page.until(lambda: page.closed)
        assert b"Join the class" in (await other_tab.fetch("/")).body
        await browser.join(name="Rui", code=classroom.auth.code)
        assert "Welcome, Rui" in (await browser.live()).markup


@on_a_loop
async def test_games_are_downloaded_by_the_teacher_and_by_their_students_once_no_secret_matters(classroom, tmp_path):
    async with served(classroom) as visit:
        ana, _, teacher = await visit("Ana"), await visit("Rui"), await visit()
        await teacher.fetch(f"/desk?key={classroom.auth.desk_key}")
        first, second = classroom.begin(scenario("commons"), classroom.roster.students(), 2, tables=2).tables.values()
        play_to_the_end(first)
        own, others = ([f"game-1-table-{n}.{kind}" for kind in ("json", "html")] for n in (1, 2))
        assert await codes(ana, *(f"/games/{it}" for it in own)) == {403}  # table 2 has the same luck
        assert "/games/" not in (await ana.live()).markup
        play_to_the_end(second)
        assert f"/games/{own[0]}" in (await ana.live()).markup
        closed = [f"/games/{others[0]}", f"/desk/data/{own[0]}", "/desk/data/backup.sqlite"]
        assert await codes(ana, *closed) == {403}
        classroom.end()
        assert f"/games/{own[1]}" in (await ana.live()).markup
        for visitor, folder in [(ana, "/games"), (teacher, "/desk/data")]:
            game = saves.from_bytes((await visitor.fetch(f"{folder}/{own[0]}")).body, own[0])
            assert (game.players, moves_of(game)) == (["Ana", "Player 2 (bot)"], moves_of(first.game))
        assert b"as Ana saw the game" in (await ana.fetch(f"/games/{own[1]}")).body
        assert await codes(teacher, "/desk/data/game-1-table-3.json") == {404}
        (tmp_path / "backup.sqlite").write_bytes((await teacher.fetch("/desk/data/backup.sqlite")).body)
        assert (
            class_results(file=tmp_path / "backup.sqlite")
            .moves()
            .equals(class_results(file=classroom.store.file).moves())
        )


@pytest.mark.slow
@pytest.mark.parametrize("name", scenarios())
@on_a_loop
async def test_every_link_of_the_desk_leads_to_a_page_or_a_file(classroom, name):
    table = seated(classroom, name, names=["Ana"], state="paused")
    for holder in (None, classroom.roster.join("Lia")[0]):
        classroom.sitting.put(holder, table, 1)
        for _ in range(8):
            play(table, table.game.moves()[0])
    async with served(classroom) as visit:
        teacher = await visit()
        await teacher.fetch(f"/desk?key={classroom.auth.desk_key}")
        paths = ["/desk", "/desk/progress", "/desk/data"]
        for path in paths:
            answer = await teacher.fetch(path)
            assert answer.code == 200, path
            if path.endswith(".json"):
                assert saves.from_bytes(answer.body, "save.json").position() == table.game.position()
            elif "Content-Disposition" not in answer.headers:
                page = await teacher.live(path)
                assert page.markup and not page.closed, path
                links = {link["href"] for link in BeautifulSoup(page.markup, "html.parser").select("a[href]")}
                paths += sorted(links - set(paths))
    assert {"/projector/1", "/projector/charts", "/desk/data/game-1-table-1.html"} < set(paths)


@on_a_loop
async def test_only_the_desks_browser_is_asked_who_joins_and_a_student_there_is_a_student(classroom):
    async with served(classroom) as visit:
        at_the_desk, elsewhere = await visit(), await visit()
        await at_the_desk.fetch(f"/desk?key={classroom.auth.desk_key}")
        assert [b"I am the teacher" in (await it.fetch("/")).body for it in (at_the_desk, elsewhere)] == [True, False]
        await at_the_desk.join(name="Ana", t=classroom.auth.qr_token, **{"as": "student"})
        await elsewhere.join(name="Rui", t=classroom.auth.qr_token, **{"as": "teacher"})
    assert [student.name for student in classroom.roster.without_teachers()] == ["Ana", "Rui"]


@on_a_loop
async def test_the_teacher_who_joins_from_the_desks_browser_only_rehearses(classroom):
    async with served(classroom) as visit:
        teacher = await visit()
        await teacher.fetch(f"/desk?key={classroom.auth.desk_key}")
        await teacher.join(name="Ms Lopes", t=classroom.auth.qr_token, **{"as": "teacher"})
        play(classroom.begin(scenario("commons"), classroom.present(), 2).tables[1], "fish 1")
    sitting = class_results(file=classroom.store.file).sitting
    assert (sitting.people, sitting.is_rehearsal) == (1, True)


@on_a_loop
async def test_a_lesson_takes_clicks_from_its_own_student_and_nothing_else(classroom, tmp_path):
    async with served(classroom, kernels=1) as visit:
        ana, rui, others = await visit("Ana"), await visit("Rui"), set(psutil.Process().children())
        page, kernel = await ana.lesson(LESSON)
        [process] = set(psutil.Process().children()) - others
        assert "Why do the opposite" in page
        assert not [code for code in ("import games", "RuleCard(", "class.sqlite", "https://cdn") if code in page]
        assert not [part.path for part in process.memory_maps() if "/pandas/" in part.path or "/scipy/" in part.path]

        assert await codes(rui, f"/api/kernels/{kernel}") == {403} == {(await rui.end_lesson(kernel)).code}
        with pytest.raises(HTTPClientError, match="403"):
            await rui.kernel(kernel)
        assert await codes(rui, f"/lessons/{LESSON}") == {503}

        line, proof = await ana.kernel(kernel), tmp_path / "proof"
        widgets = await line.widgets()
        [guess] = [name for name, state in widgets.items() if "Four at once" in state.get("pane_lead", "")]

        def to_widget(**data):
            return line.send("comm_msg", {"comm_id": guess, "data": data})

        run = {"code": f"open({str(proof)!r}, 'w')", "silent": False}
        refused = [
            line.send("execute_request", run),
            line.send("execute_request", run, "control"),
            line.send("inspect_request", {"code": "games", "cursor_pos": 5}),
            line.send("comm_open", {"comm_id": "new", "target_name": "jupyter.widget", "data": {}}),
            to_widget(method="update", state={"pane_lead": "mine"}, buffer_paths=[]),
            to_widget(method="custom", content={"do": "open", "value": "../x"}),
        ]
        line.socket.write_message(b"\xff" * 16, binary=True)
        answer = to_widget(method="custom", content={"do": "guess", "form": {"guess": "280"}, "student": 2})
        await line.until(lambda: (answer, "status", {"execution_state": "idle"}) in line.answers)
        assert not proof.exists()
        assert not {asked for asked, _, _ in line.answers} & set(refused)
        assert [solved_tasks(classroom.store, n) for n in (1, 2)] == [{"navegador/four-gold": "unaided"}, {}]

        assert (await ana.end_lesson(kernel)).code == 204
        assert not process.is_running()
        assert b'"alive": false' in (await ana.fetch(f"/pulse/{kernel}")).body


@on_a_loop
async def test_a_game_against_bots_is_offered_after_a_restart_to_its_own_student_alone(classroom, monkeypatch):
    monkeypatch.setenv("TABLETOP_LAB_AUTOSAVE", "on")

    async def table_of(student, **click):
        """Opens the game, and gives what its table shows before the click and after."""
        line = await student.kernel((await student.lesson("sea_battle/play.ipynb"))[1])
        [(table, before)] = [it for it in (await line.widgets()).items() if it[1].get("pane_board")]
        content = click | {"stamp": before["stamp"]}
        asked = line.send("comm_msg", {"comm_id": table, "data": {"method": "custom", "content": content}})
        await line.until(lambda: (asked, "status", {"execution_state": "idle"}) in line.answers)
        return before, (await line.widgets())[table]

    async with served(classroom) as visit:
        first = await visit("Ana")
        _, played = await table_of(first, do="move", value="place battleship C4 across")
    [save] = classroom.store.file.parent.glob("class-students/*/autosaves/*.json")
    async with served(Classroom(classroom.store)) as visit:
        ana, rui = await visit(), await visit("Rui")
        ana.cookie = first.cookie
        before, after = await table_of(rui, do="kept", value=str(save.with_suffix("")))
        assert "Resume it" not in before["pane_coach"] and "C4" not in after["pane_log"]
        before, after = await table_of(ana, do="kept", value=save.stem)
        assert "Resume it" in before["pane_coach"] and save.stem in before["pane_coach"]
        assert "C4" in played["pane_log"] and "C4" in after["pane_log"]


@on_a_loop
async def test_28_students_who_arrive_at_once_each_get_a_seat_of_their_own(classroom):
    classroom.begin(scenario("commons"), [], 4, tables=7)
    async with served(classroom) as visit:

        async def arrive(name):
            page = await (await visit(name)).live()
            await page.until(lambda: name in page.markup and "Waiting for the start" in page.markup)

        names = [f"Student {n:02}" for n in range(28)]
        await asyncio.gather(*map(arrive, names))
    assert (
        sorted(name for table in Classroom(classroom.store).sitting.tables.values() for name in table.game.players)
        == names
    )


@on_a_loop
async def test_the_form_says_why_a_device_is_no_longer_signed_in(classroom):
    async with served(classroom) as visit:
        ana = await visit()
        assert b'role="alert"' not in (await ana.fetch("/")).body
        await ana.join(name="Ana", t=classroom.auth.qr_token)
        classroom.switch_class(None)
        assert b"changed to another class" in (await ana.fetch("/")).body
        classroom.switch_class(1)
        classroom.remove(*classroom.roster.students())
        assert b"no longer signed in" in (await ana.fetch("/")).body


@on_a_loop
async def test_the_file_of_progress_is_named_for_its_class(classroom):
    classroom.rename_class("9b / maths")
    async with served(classroom) as visit:
        teacher = await visit()
        await teacher.fetch(f"/desk?key={classroom.auth.desk_key}")
        answer = await teacher.fetch("/desk/data/progress.csv")
    assert answer.headers["Content-Disposition"].endswith("progress-9b-maths.csv")


@on_a_loop
async def test_a_device_that_another_class_has_used_is_nobodys_when_the_first_class_returns(classroom):
    async with served(classroom) as visit:
        shared, own = await visit("Ana"), await visit("Lia")
        classroom.switch_class(None)
        await shared.join(name="Rui", t=classroom.auth.qr_token)
        assert "Welcome, Rui" in (await shared.live()).markup
        classroom.switch_class(1)
        assert [student.name for student in classroom.roster.signed_out()] == ["Ana"]
        assert b"Join the class" in (await shared.fetch("/")).body
        assert "Welcome, Lia" in (await own.live()).markup
