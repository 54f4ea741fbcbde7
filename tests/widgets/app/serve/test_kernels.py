import asyncio
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.widgets.classroom.sample_classes import on_a_loop
from widgets import Table
from widgets.app.serve import kernels
from widgets.app.serve.kernels import Full, Kernels, may_pass
from widgets.classroom.record.roster import Student

ANA, RUI, LIA = (Student(n, name) for n, name in enumerate(["Ana", "Rui", "Lia"], 1))


def home_of(student):
    return Path(student.name)


class Jupyter(dict):
    """Its kernels are records, and no processes."""

    get_kernel = dict.__getitem__

    async def start_kernel(self, kernel_id, cwd, env):
        await asyncio.sleep(0)
        alive = lambda: asyncio.sleep(0, result=True)  # noqa: E731
        self[kernel_id] = SimpleNamespace(last_activity=datetime.now(UTC), is_alive=alive, env=env, connections=1)

    async def shutdown_kernel(self, kernel, now):
        del self[kernel]

    def kernel_model(self, kernel):
        return vars(self[kernel])


@pytest.mark.parametrize(
    ("kind", "content", "passes"),
    [
        ("comm_msg", {"data": {"method": "custom", "content": {"do": "move"}}}, True),
        ("comm_msg", {"data": {"method": "custom", "content": {"do": "save"}}}, False),
        ("comm_msg", {"data": {"method": "update", "state": {}}}, False),
        ("execute_request", {"code": "1"}, False),
        (["kernel_info_request"], {}, False),
    ],
)
def test_a_page_that_falls_back_to_json_may_say_no_more(kind, content, passes):
    message = json.dumps({"channel": "shell", "header": {"msg_type": kind}, "content": content})
    assert may_pass(message, in_parts=False) == passes
    assert not may_pass(message.encode(), in_parts=False) and not may_pass(message, in_parts=True)


@on_a_loop
async def test_the_cap_holds_when_all_come_at_once(tmp_path):
    running = Jupyter()
    pool = Kernels(running, 2, tmp_path, home_of)
    started = await asyncio.gather(
        *(pool.start(it, it.name, "play.ipynb") for it in (ANA, RUI, LIA)), return_exceptions=True
    )
    assert (list(running), type(started[2])) == (["Ana", "Rui"], Full)
    assert running["Ana"].env["TABLETOP_LAB_HOME"] != running["Rui"].env["TABLETOP_LAB_HOME"]


@on_a_loop
async def test_one_student_can_not_take_all_the_places(tmp_path):
    running = Jupyter()
    pool = Kernels(running, 3, tmp_path, home_of)
    await asyncio.gather(*(pool.start(ANA, f"a{n}", "play.ipynb") for n in range(6)), return_exceptions=True)
    await pool.start(RUI, "r", "play.ipynb")
    assert list(running) == ["a4", "a5", "r"]


@on_a_loop
async def test_a_kernel_without_a_page_makes_room_and_an_idle_one_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(kernels, "ABANDONED_AFTER", -1)
    running = Jupyter()
    pool = Kernels(running, 2, tmp_path, home_of)
    await pool.start(ANA, "a", "play.ipynb")
    await pool.start(RUI, "r", "play.ipynb")
    with pytest.raises(Full):
        await pool.start(LIA, "l", "play.ipynb")
    running["r"].connections = 0
    await pool.start(LIA, "l", "play.ipynb")
    running["a"].last_activity -= timedelta(minutes=16)
    await pool.end_idle(15 * 60)
    assert (list(running), pool.owner("a"), pool.owner("l")) == (["l"], None, LIA)


def test_each_action_of_a_table_is_barred_or_known_to_reach_no_file_of_anyone_else():
    playing = {
        "move",
        "pick",
        "why",
        "say",
        "view",
        "ready",
        "undo",
        "cancel",
        "goto",
        "seek",
        "step",
        "key",
        "comment",
    }
    showing = {"earlier", "rule", "dialog", "close", "pause", "resume", "lend", "pace", "new", "previous", "afresh"}
    advice = {"hint", "play_out", "review", "retry", "answer", "return"}
    their_own = {"kept", "draft", "ask_delete", "delete", "download", "transcript"}
    actions = {name.removeprefix("_on_") for name in dir(Table) if name.startswith("_on_")}
    assert actions - playing - showing - advice - their_own == set(kernels.FILE_ACTIONS)
