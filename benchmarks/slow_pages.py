"""Open notebooks on a page that is six times slower, and on one that stalls, and report each widget that stays blank.

    python -m benchmarks.slow_pages [NOTEBOOK ...]

Without notebooks, it opens all of ours. It prints a line for each opening, and fails if any had a blank widget.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error as BrowserError

from games.core.notebooks import NOTEBOOKS
from tests.browser.jupyter import Lab, chromium, lab_in

CONDITIONS = ("slowed", "stalled")
SLOWER = 6
RUNNING_SECONDS, DRAWING_SECONDS = 900, 90

# anywidget gives a widget's script 2 s to load. This holds the page for 3 s as the first one starts to.
# The script then lets the overdue timer go first, by waiting on a later one of the same kind.
STALL = """{
  const make = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    if (window.hasStalled || !/javascript/.test(blob.type) || blob.size < 10000) return make(blob);
    window.hasStalled = true;
    for (const end = Date.now() + 3000; Date.now() < end; );
    const afterTimer = "await new Promise((go) => (window.timer = AbortSignal.timeout(100)).onabort = go);";
    return make(new Blob([afterTimer, blob], { type: blob.type }));
  };
}"""
WIDGETS = ".jp-OutputArea-output.lm-Panel"
FAULTS = f"""() => [...document.querySelectorAll(".jp-CodeCell")].flatMap((cell, index) => {{
  const faults = [];
  if (cell.querySelector('[data-mime-type$=error], [data-mime-type$=stderr] .ansi-red-fg')) faults.push("it failed");
  for (const output of cell.querySelectorAll('{WIDGETS}')) {{
    const roots = [...output.querySelectorAll(".tl")];
    const isDrawn = (root) => root.dataset.paint && root.querySelector("[data-pane] > *, [data-chart]");
    if (!output.querySelector(".lm-Widget > *") || !roots.every(isDrawn)) faults.push(`blank ${{output.innerText}}`);
    else if (output.querySelector(".tl-trouble")) faults.push(output.querySelector(".tl-trouble").textContent);
    else if (output.querySelector("[data-chart]:not([data-plotted])")) faults.push("a chart is blank");
  }}
  return faults.map((fault) => `code cell ${{index + 1}}: ${{fault.trim()}}`);
}})"""


@contextmanager
def page_under(lab: Lab, condition: str) -> Iterator[Lab]:
    """Another page of the same server. Its console is not judged, as anywidget complains of a stall there."""
    with lab.page.context.new_page() as page:
        troubled = Lab(page, lab.server)
        page.set_default_timeout(RUNNING_SECONDS * 1000)
        if condition == "stalled":
            page.add_init_script(STALL)
        else:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        yield troubled
    lab.server.close_notebooks()


def faults(lab: Lab, seconds: float = DRAWING_SECONDS) -> list[str]:
    """What is still wrong with the open notebook, once all is drawn or the time is up."""
    with suppress(BrowserError):
        lab.page.wait_for_function(f"!({FAULTS})().length", timeout=seconds * 1000, polling=500)
    found: list[str] = lab.page.evaluate(FAULTS)
    opening = lab.notebook.get_attribute("data-opening")
    return found if opening in ("ran", "resumed") else [f"the notebook did not run ({opening})", *found]


def try_opening(lab: Lab, name: str, condition: str, reload: bool = False) -> tuple[int, list[str]]:
    """How many widgets the notebook has, and its faults."""
    with page_under(lab, condition) as troubled:
        try:
            troubled.open(name)
            found = faults(troubled)
            count = troubled.notebook.locator(WIDGETS).count()
            if reload and not found:
                troubled.page.reload()
                troubled.wait_for(name)
                found = [f"after a reload, {fault}" for fault in faults(troubled)]
                if troubled.notebook.locator(WIDGETS).count() < count:
                    found.append("after a reload, some widgets are only pictures")
            return count, found
        except BrowserError as error:
            return 0, [error.message.splitlines()[0]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("notebooks", nargs="*", type=Path, help=f"files under {NOTEBOOKS}")
    parser.add_argument("--only", choices=CONDITIONS, help="try only this kind of page")
    parser.add_argument("--reload", action="store_true", help="also reload each page, with its kernel alive")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.notebooks] or sorted(NOTEBOOKS.glob("**/[!.]*.ipynb"))
    for path in paths:
        if not (path.is_file() and path.is_relative_to(NOTEBOOKS.resolve())):
            parser.error(f"{path} is not a notebook under {NOTEBOOKS}.")
    names = [
        path.relative_to(NOTEBOOKS.resolve()).as_posix() for path in paths if ".ipynb_checkpoints" not in path.parts
    ]
    failures = 0
    with chromium() as browser, lab_in(browser, adopt=True) as lab:
        for name in names:
            for condition in [options.only] if options.only else CONDITIONS:
                start = time.monotonic()
                count, found = try_opening(lab, name, condition, options.reload)
                verdict = "FAILED: " + "; ".join(found) if found else "all drawn"
                print(
                    f"{name:45} {condition:8} {time.monotonic() - start:4.0f} s {count:3} widgets, {verdict}",
                    flush=True,
                )
                failures += bool(found)
    if failures:
        raise SystemExit(f"{failures} openings failed.")


if __name__ == "__main__":
    main()
