"""Times the HMM library beside hmmlearn, on one core in double precision.

cmake --build build --target bench_hmm && python3 bench/hmm.py build/bench/bench_hmm
"""

import argparse
import copy
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.append(str(Path(__file__).parents[1] / "tests" / "hmm"))

from hmmlearn_models import random_model, write_files

TASKS = ["forward", "Viterbi", "Baum-Welch"]
TARGETS = {8: 5, 64: 10}  # how many times as fast, by the number of states
LENGTH = 2000
REPEATS = 3


def least_seconds(job: Callable[[], object]) -> float:
    least = math.inf
    for _ in range(REPEATS):
        start = time.process_time()
        job()
        least = min(least, time.process_time() - start)
    return least


def time_hmmlearn(model: Any, frames: Any, lengths: list[int]) -> list[float]:
    return [
        least_seconds(lambda: model.score(frames, lengths)),
        least_seconds(lambda: model.decode(frames, lengths)),
        least_seconds(lambda: copy.deepcopy(model).fit(frames, lengths)),
    ]


def compare(program: str, kind: str, states: int) -> bool:
    """Prints a row for each task. Returns whether each met its target."""
    lengths = [LENGTH] * (320 // states)
    models = [random_model(kind, states, 0, method) for method in ("log", "scaling")]
    frames, _ = models[0].sample(sum(lengths), random_state=0)
    with tempfile.TemporaryDirectory() as folder:
        command = [program, *write_files(Path(folder), models[0], frames, lengths), str(REPEATS)]
        log_likelihood, *ours = map(float, subprocess.check_output(command).split())
    if not math.isclose(log_likelihood, models[1].score(frames, lengths), rel_tol=1e-10):
        sys.exit("the two libraries disagree")

    met = True
    theirs = [time_hmmlearn(model, frames, lengths) for model in models]
    for task, *seconds in zip(TASKS, ours, *theirs, strict=True):
        ratio = min(seconds[1:]) / seconds[0]
        times = " | ".join(f"{1e9 * value / sum(lengths):,.0f}" for value in seconds)
        print(f"| {kind} | {states} | {task} | {times} | {ratio:.1f} |", flush=True)
        met = met and ratio >= TARGETS[states]
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built bench_hmm")
    program = parser.parse_args().program
    print("Nanoseconds of CPU time a frame. The ratio is to the faster form of hmmlearn.\n")
    print("| Emissions | States | Task | Bakis | hmmlearn, log | hmmlearn, scaling | Ratio |")
    print("|---|--:|---|--:|--:|--:|--:|")
    met = [compare(program, kind, states) for kind in ("discrete", "diag") for states in TARGETS]
    if not all(met):
        sys.exit(f"under the target ratios, which by number of states are {TARGETS}")


if __name__ == "__main__":
    main()
