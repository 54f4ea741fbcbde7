import io
import json
import re
import signal
import socket
import sys
from importlib.metadata import version
from urllib.error import HTTPError

import pytest

from tests.browser.jupyter import Server, write_notebook
from widgets.app import command
from widgets.app.jupyter import command as opening
from widgets.app.jupyter.stripping import WIDGET_VIEW


@pytest.fixture
def ours(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "notebooks"
    write_notebook(folder / "start-here.ipynb")
    write_notebook(folder / "navegador" / "market.ipynb")
    monkeypatch.setattr(opening, "NOTEBOOKS", folder)
    monkeypatch.chdir(tmp_path)
    return folder


def test_the_first_notebook_opens_unless_another_is_named(ours):
    assert opening.locate(None) == (ours, ours / "start-here.ipynb")
    assert opening.locate(ours / "navegador" / "market.ipynb") == (ours, ours / "navegador" / "market.ipynb")
    assert opening.locate(ours / "navegador") == (ours / "navegador", None)


def test_a_notebook_from_elsewhere_is_served_with_its_own_folder(ours):
    mine = ours.parent / "class" / "week 1.ipynb"
    write_notebook(mine)
    assert opening.locate(mine) == (mine.parent, mine)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["notebook"], "There is no notebook or folder 'notebook'. Did you mean 'notebooks'?"),
        (["no/such/place"], "There is no notebook or folder"),
        ([__file__], "is not a notebook"),
        (["simulat", "ships", "-n", "5"], "no command, notebook or folder 'simulat'. Did you mean 'simulate'?"),
        (["--port", "0", "serve"], "Put the command first, and its options after it: tabletop-lab serve"),
        (["simulate", "mine.py"], "'mine.py' is a file. Name it after --load"),
        (["notebooks", "--copy-to", "mine"], "not allowed with"),
        (["notebooks", "more"], "Name one notebook or folder, not 2"),
        (["notebooks", "--prot", "1"], "--port"),
        (["--port", "70000"], "'70000' is not a port"),
        (["--port", "http"], "'http' is not a port"),
    ],
)
def test_a_mistake_is_named(ours, capsys, arguments, message):
    assert command.main(arguments) == 2
    assert message in capsys.readouterr().err


def test_the_help_lists_just_the_commands_that_there_are_and_each_has_its_own(capsys):
    def help_of(*words):
        assert command.main([*words, "--help"]) == 0
        return capsys.readouterr().out

    listed = re.findall(r"^  (\w+)  ", help_of().partition("Commands, each")[2], flags=re.M)
    assert set(listed) == set(command.SUBCOMMANDS)
    for name in command.SUBCOMMANDS:
        assert help_of(name).startswith(f"Usage: tabletop-lab {name}")


def test_version(capsys):
    assert command.main(["--version"]) == 0
    assert capsys.readouterr().out == f"tabletop-lab {version('tabletop-lab')}\n"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--copy-to", "Łódź"], "\\u0141ód\\u017a. They are yours"),
        (["export", "notebooks/start-here.ipynb", "--no-run", "--output", "Łódź.html"], "\\u0141ód\\u017a.html"),
    ],
)
def test_letters_that_the_output_cannot_hold_are_escaped(ours, monkeypatch, words, said):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", redirected)
    monkeypatch.setattr("widgets.app.jupyter.server.serve", lambda *_, **__: None)
    assert command.main(words) == 0
    assert said in redirected.buffer.getvalue().decode("cp1252")


def test_a_port_in_use_is_named(ours):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} can't be used"):
            command.main(["--no-browser", f"--port={port}"])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Run by a user whose own Jupyter has no token, another address, and another Python as its `python3`."""
    server = Server(tmp_path_factory.mktemp("a home"))
    lax = {"ip": "localhost", "token": "", "base_url": "/mine/", "allow_unauthenticated_access": True}
    files = {
        "config/jupyter_server_config.json": {"ServerApp": lax, "IdentityProvider": {"token": ""}},
        "data/kernels/python3/kernel.json": {"argv": ["other-python"], "display_name": "Other", "language": "python"},
    }
    for name, content in files.items():
        (server.home / name).parent.mkdir(parents=True)
        (server.home / name).write_text(json.dumps(content))
    write_notebook(server.folder / "start-here.ipynb", "import games")
    server.adopt_notebooks()
    server.start()
    yield server
    server.stop()


@pytest.mark.medium
def test_the_first_thing_it_says_is_that_it_runs(server):
    assert server.log.startswith("Tabletop Lab is running.")


def test_it_listens_on_loopback(server):
    (running,) = (server.home / "runtime").glob("jpserver-*.json")
    assert json.loads(running.read_bytes())["hostname"] == "127.0.0.1"


@pytest.mark.parametrize(
    ("method", "route"),
    [
        ("GET", "/api/contents"),
        ("GET", "/tabletop-lab/notes/k"),
        ("PUT", "/tabletop-lab/notes/k"),
        ("POST", "/tabletop-lab/may-run"),
    ],
)
def test_nothing_is_served_without_the_token(server, method, route):
    with pytest.raises(HTTPError, match="403"):
        server.request(route, method, token=False)


def test_the_only_kernel_is_this_python(server):
    (kernel,) = json.loads(server.request("/api/kernelspecs"))["kernelspecs"].values()
    assert kernel["spec"]["argv"][0].startswith(sys.prefix)


def test_only_our_code_away_from_strangers_modules_may_run_by_itself(server):
    def may_run(path, *code):
        return json.loads(server.request("/tabletop-lab/may-run", "POST", {"path": path, "code": code}))["mayRun"]

    (server.folder / "download").mkdir()
    (server.folder / "download" / "games.py").touch()
    assert may_run("start-here.ipynb", "import games")
    assert not may_run("start-here.ipynb", "import mine")
    assert not may_run("download/start-here.ipynb", "import games")
    with pytest.raises(HTTPError, match="400"):
        may_run("start-here.ipynb", 1)


def test_widgets_saved_by_another_jupyter_are_read_as_their_pictures(server):
    path = server.folder / "old.ipynb"
    write_notebook(path, "table")
    notebook = json.loads(path.read_bytes())
    notebook["metadata"]["widgets"] = {}
    data = {WIDGET_VIEW: {"model_id": "gone"}, "text/html": "<img>"}
    notebook["cells"][0]["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    path.write_text(json.dumps(notebook))

    served = json.loads(server.request("/api/contents/old.ipynb"))["content"]
    assert served["cells"][0]["outputs"][0]["data"] == {"text/html": "<img>"}
    assert "widgets" not in served["metadata"]


@pytest.mark.medium
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C can't be sent to a single process on Windows")
def test_ctrl_c_stops_the_server_and_its_kernels_without_a_question(tmp_path):
    server = Server(tmp_path)
    server.start()
    try:
        server.request("/api/kernels", "POST", {})
        assert list(tmp_path.glob("runtime/kernel-*"))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
    finally:
        server.stop()
    assert server.log.endswith("Tabletop Lab has stopped.\n")
    assert not list(tmp_path.glob("runtime/kernel-*"))
