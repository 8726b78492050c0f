"""Times the Python package beside `bakis recognize` on the same files, in CPU time on one thread.

Usage: PYTHONPATH=build/python python3 bench/python_overhead.py build/bakis FILE...
"""

import resource
import subprocess
import sys
import time

import bakis

ROUNDS = 7


def command_seconds(command: str, files: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [command, "recognize", "--threads", "1", "--format", "tsv", *files]
    subprocess.run(arguments, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def package_seconds(files: list[str]) -> float:
    start = time.thread_time()
    recognizer = bakis.Recognizer()
    for file in files:
        " ".join(result.text for result in recognizer.recognize(file))
    return time.thread_time() - start


def main(command: str, *names: str) -> None:
    files = list(names)
    rounds = [(command_seconds(command, files), package_seconds(files)) for _ in range(ROUNDS)]
    native, python = (min(times) for times in zip(*rounds, strict=True))
    print(f"C++ {native:.3f} s, Python {python:.3f} s, ratio {python / native:.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
