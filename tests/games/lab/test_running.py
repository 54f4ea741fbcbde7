"""The same results however the games are run."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import games
from games import bots, lab

EARLY_END = {"end.region": "angola"}


def experiment(**how):
    """The bot, the variant and the measure are local, as those of a notebook's cell are: no worker can import them."""

    class Whimsical(bots.GreedyBot):
        def decide(self, seat):
            return seat.rng.choice(seat.moves) if seat.rng.random() < 0.1 else super().decide(seat)

    class Wages(games.Variant):
        def after_turn(self, state, played):
            state.players[played.seat].cash += played.chance.draw("wages", [0, 10, 20])

    options = {"variants": Wages, "measure": lambda game: len(game.history()), "n": 8, "seed": 1} | how
    seats = [Whimsical(), "greedy:explorer", "random"]
    return lab.simulate("navegador", seats, house_rules=EARLY_END, **options)


@pytest.fixture(scope="module")
def alone():
    return experiment(workers=1)


@pytest.mark.medium
def test_in_processes_of_its_own(alone):
    assert experiment(workers=2).equals(alone)
    assert os.getpid() not in set(experiment(workers=2, n=2, measure=lambda game: os.getpid()).measure)


@pytest.mark.slow
def test_in_spawned_processes(alone):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert experiment(executor=pool).equals(alone)


@pytest.mark.slow
def test_in_threads(alone):
    with ThreadPoolExecutor(3) as pool:
        assert experiment(executor=pool).equals(alone)


@pytest.mark.slow
def test_on_a_dask_cluster_that_loses_a_worker(alone, tmp_path):
    from distributed import Client, LocalCluster

    caller, death = os.getpid(), tmp_path / "death"

    def kills_its_worker_once(game):
        if os.getpid() != caller and game.seed == alone.seed.iloc[-6] and not death.exists():
            death.write_text(str(os.getpid()))
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return {"measure": len(game.history())}

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        assert experiment(executor=client, measure=kills_its_worker_once).equals(alone)
        assert int(death.read_text()) in workers
        assert experiment(executor=client.get_executor()).equals(alone)


@pytest.mark.medium
def test_a_bots_fault_comes_back_from_a_worker():
    class Cheat:
        def decide(self, seat):
            return "win"

    with pytest.raises(games.GameError, match="On turn 1: The bot Cheat chose 'win', which is not one of its legal"):
        lab.simulate("navegador", Cheat(), n=4, workers=2)


def test_what_cant_be_sent_says_how_to_run_it():
    lock = threading.Lock()
    with pytest.raises(games.GameError, match=r"can't be sent to another process.*workers=1"):
        lab.simulate("navegador", n=2, workers=2, measure=lambda game: lock.locked())


SCRIPT = """
import os, pathlib, sys
from games import lab
def note(game):
    pathlib.Path(sys.argv[1], f"{game.seed} {os.getpid()}").touch()
    return 0
results = lab.simulate("navegador", n=100_000, seed=1, workers=2, measure=note)
again = lab.simulate("navegador", n=1, seed=1, workers=1)
print(results.game.nunique(), list(results.score[:2]) == list(again.score))
"""


@pytest.mark.medium
@pytest.mark.skipif(os.name == "nt", reason="interrupts a process group")
def test_ctrl_c_in_a_script_with_no_main_guard_keeps_the_games_and_ends_the_workers(tmp_path):
    (notes := tmp_path / "notes").mkdir()
    (script := tmp_path / "script.py").write_text(SCRIPT)
    command, pipe = [sys.executable, script, notes], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        try:
            while len(list(notes.iterdir())) < 20 and process.poll() is None:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            printed, warned = process.communicate(timeout=60)
        finally:
            process.kill()
    kept, same = printed.split()
    assert (int(kept) >= 2, same) == (True, "True")
    assert f"Interrupted after {kept} of 100,000 games" in warned
    assert "Traceback" not in warned
    for worker in {int(note.name.split()[1]) for note in notes.iterdir()}:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


@pytest.mark.medium
def test_progress_shows_in_a_notebook():
    code = "import ipykernel, time\nfrom games import lab\n"
    code += "lab.simulate('navegador', 'random', 3, workers=1, measure=lambda game: time.sleep(0.6) or 0)"
    environment = {name: value for name, value in os.environ.items() if name != "TQDM_DISABLE"}
    assert "3/3" in subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True).stdout
