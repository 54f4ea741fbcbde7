"""Each way of installing, in a clean environment away from the checkout, up to a move in the browser.

These download and unpack everything, so they run only when asked for: python3 start.py test -m install
"""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version
from playwright.sync_api import expect

import games
from games import Move
from tests.browser.jupyter import PATIENCE, Lab, Server
from tests.browser.playing import chart_data, play, press
from tests.pyproject import PROJECT, SETTINGS, requirements
from tests.widgets.app.serve.server_process import hosted

pytestmark = [pytest.mark.install, pytest.mark.skipif(sys.platform == "win32", reason="written for POSIX layouts")]

FIRST = "notebooks/start-here.ipynb"
# ipywidgets 7.7.0 and 7.7.1 bring the page's half of ipywidgets 8, which can't make their Layout. A board needs none.
MISMATCH = "Module @jupyter-widgets/base, version ^1.2.0 is not registered"
QUESTION = """
from games import lab
import widgets
lab.compare("navegador", "greedy", "random", n=4, seed=1, workers=2)
"""
CONTRACT = """
import games
print(games.check_contract("orchard", players=3).over, games.new("orchard").spec.course)
"""
SKY = "rgb(216, 238, 247)"  # from the example plug-in's own style sheet
EXTRAS = """
from dask.distributed import Client
from pettingzoo.test import api_test
from games import lab
from games.pettingzoo import env
api_test(env("navegador"), num_cycles=20)
with Client(processes=False, dashboard_address=None) as client:
    shared = lab.simulate("navegador", n=2, seed=1, executor=client)
print(shared.equals(lab.simulate("navegador", n=2, seed=1, workers=1)))
"""


@pytest.fixture
def place(monkeypatch):
    """Not tmp_path, which would keep gigabytes of environments for several runs."""
    for name in ("PYTHONPATH", "VIRTUAL_ENV"):
        monkeypatch.delenv(name, raising=False)
    # Compiling every module would take longer than all the rest.
    monkeypatch.setenv("PIP_COMPILE", "0")
    monkeypatch.setenv("MAMBA_COMPILE_PYC", "false")
    with TemporaryDirectory(prefix="tabletop-lab-install-") as folder, monkeypatch.context() as inside:
        inside.chdir(folder)
        yield Path(folder).resolve()


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, f"{command}\n{done.stdout[-4000:]}\n{done.stderr[-4000:]}"
    return done.stdout


def micromamba(*arguments):
    if not shutil.which("micromamba"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no micromamba on PATH.")
    return run("micromamba", *arguments, "--yes", "--override-channels", "--channel=conda-forge")


def test_a_wheel_made_from_the_sdist_on_the_newest_python(place, browser):
    run(sys.executable, "-m", "build", "--outdir", place, PROJECT)
    (wheel,) = place.glob("*.whl")
    tracked = run("git", "ls-files", "-z", "games", "widgets", "notebooks", "docs", cwd=PROJECT).split("\0")[:-1]
    with zipfile.ZipFile(wheel) as packed:
        assert set(tracked) <= {name.removeprefix("widgets/shipped/") for name in packed.namelist()}
    micromamba("create", "--prefix", place / "env", "python", "pip")
    run(place / "env/bin/python", "-m", "pip", "install", wheel)
    use(place, browser, "A wheel")
    install_the_example_plugin(place)
    use_the_example_plugin(place, browser)


def test_a_git_url(place, browser):
    """This installs the last commit."""
    run(sys.executable, "-m", "venv", place / "env")
    run(place / "env/bin/python", "-m", "pip", "install", f"git+{PROJECT.as_uri()}")
    use(place, browser, "A git URL")


def test_environment_yml(place, browser):
    micromamba("create", "--prefix", place / "env", "--file", PROJECT / "environment.yml")
    for package in ("numpy", "pandas", "bokeh"):
        (installer,) = place.glob(f"env/lib/python3.??/site-packages/{package}-*/INSTALLER")
        assert installer.read_text().strip() == "conda"
    use(place, browser, "environment.yml")
    serve_a_class(place, browser)


def test_the_lowest_versions(place, browser):
    asked = requirements("dask", "pettingzoo")
    (place / "asked.txt").write_text("".join(f"{requirement}\n" for requirement in asked))
    uv("venv", "--python", str(lowest(SpecifierSet(SETTINGS["requires-python"]))), place / "env")
    uv_install(place, "--resolution=lowest-direct", "--requirement=asked.txt")
    listed = json.loads(uv("pip", "list", "--python", place / "env", "--format=json"))
    installed = {canonicalize_name(package["name"]): Version(package["version"]) for package in listed}
    assert {it.name: installed[it.name] for it in asked} == {it.name: lowest(it.specifier) for it in asked}

    use(place, browser, "The lowest versions")
    serve_a_class(place, browser)
    assert run(place / "env/bin/python", "-c", EXTRAS).endswith("Passed API test\nTrue\n")


def test_ipykernel_7_0_among_the_newest_versions(place, browser):
    """Jupyter can encrypt and this kernel can't. It is also the one where a new thread can't find its page."""
    uv("venv", "--python", sys.executable, place / "env")
    uv_install(place, "ipykernel==7.0.0")
    use(place, browser, "ipykernel 7.0")


def uv(*arguments):
    return run(sys.executable, "-m", "uv", "--no-cache", *arguments)


def uv_install(place, *arguments):
    uv("pip", "install", "--python", place / "env", *arguments, PROJECT)


def lowest(allowed):
    (bound,) = (Version(specifier.version) for specifier in allowed if specifier.operator == ">=")
    return bound


def join_the_class(context, host):
    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.goto(host.origin)
    page.get_by_label("Class code").fill(host.code)
    page.get_by_label("Your name").fill("Ana")
    page.get_by_role("button", name="Join the class").click()
    page.locator(".welcome").wait_for()
    return page


def serve_a_class(place, browser):
    with hosted(str(place / "env/bin/python")) as host, browser.new_context() as context:
        page = join_the_class(context, host)
        page.goto(f"{host.origin}/lessons/navegador/01-first-game.ipynb")
        table = page.locator(".tl[data-revision]").first
        press(table, table.locator(".tl-choices [data-move]").first)


def start_jupyterlab(place):
    server = Server(place)
    server.command = [str(place / "env/bin/tabletop-lab")]
    server.folder = place / "tabletop-lab-notebooks"
    server.environment["HOME"] = str(place)
    server.start()
    return server


def use(place, browser, way):
    python, command = place / "env/bin/python", place / "env/bin/tabletop-lab"
    print(f"{way}: {run(python, '--version').strip()}")
    assert Path(run(python, "-c", "import games; print(games.__file__)")).is_relative_to(place)
    run(command, "export", "navegador/market")
    assert len(list(place.glob("*.html"))) == 1
    (place / "rules.toml").write_text("[setup]\ncash = 300\n", encoding="utf-16-be")  # with no byte-order mark
    rows = run(command, "simulate", "navegador", "--games=2", "--workers=2", "--house-rules=rules.toml")
    assert rows.count("greedy") == 4
    assert run(python, "-c", "import games; print(games.names())") == f"{games.names()}\n"

    server = start_jupyterlab(place)
    try:
        assert f"Copied the notebooks and the docs to {server.folder}." in server.log
        with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            lab = Lab(context.new_page(), server)
            lab.page.goto(server.address)
            expect(lab.wait_for(FIRST)).to_have_attribute("data-opening", "ran")
            play_a_round(lab)
            ask_the_lab(lab)
            lab.problems[:] = [problem for problem in lab.problems if MISMATCH not in problem]
            lab.check()

            changed = server.folder / "notebooks/teaching.ipynb"
            notebook = json.loads(changed.read_bytes())
            notebook["cells"][0]["source"] = "My own words"
            changed.write_text(json.dumps(notebook))
            lab.restart_server()
            assert "Kept 1 file that you changed:\n    notebooks/teaching.ipynb\n" in server.log
            assert json.loads(changed.read_bytes()) == notebook
    finally:
        server.stop()


def play_a_round(lab):
    """A turn, the bots' answers from their thread, the charts, and all of it again after saving and reloading."""
    table = lab.notebook.locator(".tl[data-revision]").first
    expect(table).to_have_attribute("data-revision", "0")
    for move in (Move("go", "workers"), Move("done")):
        play(table, move)
    expect(table.locator(".tl-log")).to_contain_text("Inês starts on")
    expect(table.locator('[data-move="go ships"]').first).to_be_attached()
    table.locator('[data-chart="scores"]').scroll_into_view_if_needed()
    assert chart_data(table)["scores"]["turn"] == [0, 1, 2, 3]

    lab.save()
    cells = json.loads((lab.folder / FIRST).read_bytes())["cells"]
    shown = [output["data"] for cell in cells for output in cell.get("outputs", []) if "data" in output]
    assert "data:image/svg+xml" in "".join(shown[0]["text/html"])
    expect(lab.reload()).to_have_attribute("data-opening", "resumed")
    expect(table.locator(".tl-log")).to_contain_text("Inês starts on")


def ask_the_lab(lab):
    answer = lab.run(QUESTION).locator(".tl").first
    answer.scroll_into_view_if_needed()
    expect(answer.locator(".tl-result")).to_contain_text("random")
    expect(answer.locator("[data-plotted]")).to_have_count(2)


def install_the_example_plugin(place):
    """Built from a copy outside the checkout, and type-checked against the installed wheel."""
    python = place / "env/bin/python"
    source = shutil.copytree(PROJECT / "examples/orchard", place / "plugin-source")
    (mypy,) = (str(requirement) for requirement in requirements("lint") if requirement.name == "mypy")
    run(python, "-m", "pip", "install", source, mypy)
    run(python, "-m", "mypy", "--strict", "orchard", cwd=source)
    shutil.rmtree(source)
    assert run(python, "-c", CONTRACT).startswith(f"True {place / 'env'}")


def use_the_example_plugin(place, browser):
    command = place / "env/bin/tabletop-lab"
    assert run(command, "simulate", "orchard", "--games=2", "--workers=2").count("greedy") == 4
    run(command, "export", "orchard")
    assert "Put 4 apples in your basket." in (place / "orchard-worksheet.html").read_text(encoding="utf-8")
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        open_the_plugins_notebook(place, context)
    with browser.new_context() as context:
        run(command, "export", "tabletop-lab-notebooks/notebooks/orchard/play.ipynb")
        handout = context.new_page()
        handout.goto((place / "play.html").as_uri())
        expect(handout.locator(".tl-art .sky").first).to_have_css("fill", SKY)
    with hosted(str(place / "env/bin/python")) as host, browser.new_context() as teacher, browser.new_context() as ana:
        page = join_the_class(ana, host)
        page.goto(f"{host.origin}/lessons/orchard/01-picking.ipynb")
        solve_the_plugins_exercise(page)
        page.goto(host.origin)
        play_the_plugins_game_in_class(host, teacher.new_page(), page)
        assert "Traceback" not in host.log


def open_the_plugins_notebook(place, context):
    server = start_jupyterlab(place)
    try:
        assert "notebooks/orchard/play.ipynb" in server.log
        lab = Lab(context.new_page(), server)
        expect(lab.open("notebooks/orchard/01-picking.ipynb")).to_have_attribute("data-opening", "ran")
        solve_the_plugins_exercise(lab.notebook)
        lab.check()
    finally:
        server.stop()


def solve_the_plugins_exercise(page):
    exercise = page.locator(".tl[data-revision]").first
    expect(exercise.locator(".sky")).to_have_css("fill", SKY)
    expect(exercise.locator('use[href="#tl-apple"]')).to_have_count(1 + 2 + 4 + 3 + 1)
    expect(exercise.locator("#tl-apple")).to_be_attached()
    press(exercise, exercise.locator('.tl-art [data-move="pick 3"]'))
    expect(exercise).to_contain_text("Tree 3 had 4 apples.")


def play_the_plugins_game_in_class(host, desk, page):
    desk.goto(host.desk)
    desk.locator("input[value=orchard]").check()
    expect(desk.locator(".chosen input[value=orchard]")).to_be_visible()
    desk.get_by_role("button", name="Seat 1 student").click()
    desk.get_by_role("button", name="Start all tables").click()
    table = page.locator(".tl:has(.tl-stage)")
    expect(table.locator(".sky")).to_have_css("fill", SKY)
    press(table, table.locator(".tl-art [data-move]").first)
    expect(table.locator(".tl-log")).to_contain_text("Ana picks")
