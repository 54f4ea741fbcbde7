import asyncio
import socket
from contextlib import closing
from types import SimpleNamespace

import nbformat
import pytest

from widgets.app.command import main
from widgets.app.serve import command, network, server
from widgets.app.serve.announcement import announcement
from widgets.classroom.auth import Auth
from widgets.classroom.record.known_files import class_files
from widgets.classroom.record.store import Store, snapshot


@pytest.mark.parametrize(
    ("words", "address"),
    [([], "127.0.0.1"), (["--class"], "0.0.0.0"), (["--class", "--listen=127.0.0.2"], "127.0.0.2")],
)
def test_it_listens_on_loopback_unless_told_that_it_is_for_a_class(words, address):
    options = command.Options(**command.serve.make_context("serve", list(words)).params)
    assert str(command.listening_on(options)) == address


@pytest.mark.parametrize(
    "words", [["--listen=127.0.0.1"], ["--class", "--listen=school"], ["--notebooks=no such file"], ["--kernels=4"]]
)
def test_mistakes_are_named(words, capsys):
    assert main(["serve", *words]) == 2
    assert words[-1].partition("=")[0] in capsys.readouterr().err.splitlines()[-1]


def test_a_port_in_use_and_a_wrong_file_are_explained(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", f"--port={taken.getsockname()[1]}"]) == 1
    assert "another --port" in capsys.readouterr().err
    assert main(["serve", "--port=0", f"--file={tmp_path}"]) == 1
    assert "class file" in capsys.readouterr().err


def test_the_schools_network_comes_before_virtual_ones(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.3",
        "wlan0": "192.168.1.20",
        "down": "10.0.0.2",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=it)] for name, it in cards.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        network.psutil, "net_if_stats", lambda: {it: SimpleNamespace(isup=it != "down") for it in cards}
    )
    assert network.own_addresses() == ["192.168.1.20", "169.254.3.3", "172.17.0.1"]


def test_a_class_is_told_the_address_the_code_and_what_to_try(classroom):
    classroom.address = "http://192.168.1.20:8800"
    said = announcement(classroom, "the desk's link", ["172.17.0.1"], for_class=True)
    wanted = [
        classroom.address,
        classroom.auth.spaced_code,
        "█",
        "firewall (port 8800)",
        "hotspot",
        "http://172.17.0.1:8800",
    ]
    assert [part for part in wanted if part not in said] == []


def test_a_new_key_shuts_the_old_link_and_keeps_the_class(classroom, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(server, "told_to_stop", lambda: asyncio.sleep(0))
    monkeypatch.setenv("TABLETOP_LAB_HOME", str(tmp_path / "home"))
    classroom.store.close()
    assert main(["serve", "--port=0", f"--file={classroom.store.file}", "--no-browser", "--new-key"]) == 0
    with closing(Store(classroom.store.file)) as store:
        auth = Auth(store)
    assert not auth.is_desk_key(classroom.auth.desk_key)
    assert auth.desk_key in capsys.readouterr().out
    assert auth.code == classroom.auth.code
    assert class_files() == [classroom.store.file.resolve()]


def test_a_second_server_on_the_same_file_says_so_and_changes_nothing(classroom, capsys, tmp_path):
    link = tmp_path / "other name.sqlite"
    link.symlink_to(classroom.store.file)
    before = snapshot(classroom.store.file).to_bytes()
    for file in (classroom.store.file, link):
        assert main(["serve", "--port=0", f"--file={file}", "--no-browser", "--new-key"]) == 1
        assert "is being served already" in capsys.readouterr().err
    assert snapshot(classroom.store.file).to_bytes() == before


def test_the_notebooks_of_a_folder_are_offered_and_a_broken_one_is_reported(tmp_path, capsys):
    for name in ("b.ipynb", "a.ipynb", ".ipynb_checkpoints/a.ipynb"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        nbformat.write(nbformat.v4.new_notebook(), tmp_path / name)
    (tmp_path / "broken.ipynb").write_text("{")
    assert [file.name for file in command.readable_notebooks([tmp_path])] == ["a.ipynb", "b.ipynb"]
    assert "broken.ipynb' is not offered to the students" in capsys.readouterr().err


def test_a_folder_without_notebooks_is_a_mistake(tmp_path, capsys):
    assert main(["serve", "--notebooks", str(tmp_path)]) == 2
    assert "has no notebooks" in capsys.readouterr().err
