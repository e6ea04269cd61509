"""Times whole `chicane simulate` commands beside an earlier release's, and Pig beside OpenSpiel.

Usage: python3 benches/commands.py EARLIER_CHICANE CHICANE
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

PAIRS = 9
PIG_GAMES = 100_000


def simulate(program: Path, arguments: str) -> float:
    """CPU seconds on one thread, in an empty folder and with no bot trained beforehand."""
    command = [str(program), "simulate", *arguments.split(), "--seed", "1", "--threads", "1", "--json"]
    before = os.times()
    with tempfile.TemporaryDirectory() as folder:
        cache = {**os.environ, "CHICANE_CACHE": folder}
        subprocess.run(command, cwd=folder, env=cache, capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def open_spiel() -> float:
    script = Path(__file__).parent / "speed" / "open_spiel.py"
    return PIG_GAMES * float(subprocess.check_output([sys.executable, script]))


def compare(name: str, ours: Callable[[], float], baseline: Callable[[], float]) -> None:
    """The two take turns, so that a slow spell of the machine meets both."""
    times = [(ours(), baseline()) for _ in range(PAIRS)]
    ratios = [base / time for time, base in times]
    time, base = (statistics.median(column) for column in zip(*times))
    spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
    print(f"{name}: {time:.2f} s beside {base:.2f} s, {statistics.median(ratios):.2f} times as fast ({spread})")


def main(earlier: Path, now: Path) -> None:
    pig = f"pig --games {PIG_GAMES} --players 2 --seats random"
    compare("Pig", lambda: simulate(now, pig), open_spiel)
    trajectory = "trajectory --games 300 --seats random"
    compare("random Trajectory", lambda: simulate(now, trajectory), lambda: simulate(earlier, trajectory))
    for game in ("motogp", "trajectory"):
        compare_bots(earlier, now, game)


def compare_bots(earlier: Path, now: Path, game: str) -> None:
    """The baseline takes minutes, so it runs once, amid ours. The report's checks play 500 more games."""

    def ours() -> tuple[float, float]:
        trained = f"{game} --games 1000 --seats trained"
        return simulate(now, f"{trained} --no-checks"), simulate(now, trained)

    before = ours()
    base = simulate(earlier, f"{game} --games 1000 --seats quick")
    for name, times in zip(("without", "with"), zip(before, ours())):
        time, ratios = statistics.mean(times), " and ".join(f"{base / time:.2f}" for time in times)
        print(f"trained {game} {name} checks: {time:.2f} s beside {base:.2f} s, {ratios} times as fast")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
