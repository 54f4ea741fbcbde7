"""Runs the cases, and prints their table."""

import sys
from argparse import ArgumentParser
from collections import Counter
from time import perf_counter

import benchmarks.directions as suite


def main() -> None:
    parser = ArgumentParser(description=suite.__doc__)
    parser.add_argument("--games", nargs="+", choices=sorted({case.game for case in suite.CASES}))
    parser.add_argument("--only", default="", help="a word of the changes to run")
    parser.add_argument("-n", type=int, help="seeds, in place of the default of lab.compare")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    options = {key: value for key in ("n", "workers", "seed") if (value := getattr(given, key)) is not None}
    cases = [case for case in suite.CASES if case.game in (given.games or [case.game]) and given.only in case.change]
    print("| game | change | written as | measure | expected | without | with | verdict | seconds |")
    print("| --- " * 9 + "|")
    verdicts = Counter[str]()
    for case in cases:
        start = perf_counter()
        found = case.compared(options)
        verdicts[verdict := case.verdict(found)] += 1
        means = [f"{found.table[side].iloc[0]:.2f}" for side in "ab"]
        expected, seconds = "more" if case.direction > 0 else "less", f"{perf_counter() - start:.0f}"
        cells = [case.game, case.change, case.written_as, case.measure, expected, *means, verdict, seconds]
        print("|", " | ".join(cells), "|", flush=True)
    print(
        f"\nOf {len(cases)}: " + ", ".join(f"{verdicts[word]} {word}" for word in ("right", "unclear", "wrong")) + "."
    )
    sys.exit(bool(verdicts["wrong"]))


if __name__ == "__main__":
    main()
