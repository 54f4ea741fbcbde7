"""A cell that is run over and over in a real kernel, which is sent what JupyterLab would send."""

from ast import literal_eval

import pytest
from jupyter_client.manager import KernelManager

from widgets.app.jupyter.kernel import ThisPython

CELL = """
import games
from widgets import Table
table = Table(games.new("navegador", 2, seed=1), bots={0: "greedy", 1: "greedy"}, pace=60, panes=["board", "choices"])
table
"""
CENSUS = """
import gc, ipywidgets
from widgets import host
from widgets.scheduler import Task
scheduler = host.current().scheduler
def census():
    scheduler.start(it for it in [0]).wait(20)  # a cancelled task ends after the slice that it is in
    gc.collect()
    alive = [type(it) for it in gc.get_objects()]
    kinds = Table, games.Game, ipywidgets.Widget
    counts = {kind.__name__: sum(issubclass(it, kind) for it in alive) for kind in kinds}
    bots = sum(it.running for it in gc.get_objects() if type(it) is Task)
    outputs = get_ipython().history_manager.outputs.values()
    shown = sum(len(str(kept.bundle)) > 10_000 for run in outputs for kept in run)
    return counts | {"bots": bots, "pictures": shown}
"""


@pytest.fixture
def run():
    manager = KernelManager(kernel_spec_manager=ThisPython())
    manager.start_kernel()
    client = manager.blocking_client()
    client.start_channels()
    client.wait_for_ready(timeout=60)

    def run(cell, code, value="None"):
        content = {"code": code, "silent": False, "store_history": True, "user_expressions": {"value": value}}
        request = client.session.msg("execute_request", content, metadata={"cellId": cell})
        client.shell_channel.send(request)
        reply = client._recv_reply(request["header"]["msg_id"], timeout=60)["content"]
        assert reply["status"] == "ok", reply
        return literal_eval(reply["user_expressions"]["value"]["data"]["text/plain"])

    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.mark.medium
def test_100_runs_leave_no_tables_games_widgets_pictures_or_bots_behind(run):
    counts = []
    for times in (5, 100):
        for _ in range(times):
            run("table", CELL)
        counts.append(run("census", CENSUS, "census()"))
    assert counts[1] == counts[0]
    assert (counts[1]["bots"], counts[1]["pictures"]) == (1, 1)
