#!/usr/bin/env python3
"""Runs Bakis and its peers on the same WAV files, and prints the tables of docs/benchmarks.md.

Needs GNU time, pocketsphinx, the build of scripts/test with the target `bench_library`, and the
folders of corpora and of peer scripts, with KALDI_BIN set for the latter.
"""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import wave
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DEV_SETS = ["strings", "children", "isolated", "accented", "noisy"]
REPEATS = 10  # of the dev files in a batch, so that starting up does not count
Argument = str | Path
Entry = dict[str, str]
EXAMPLES = Path(__file__).resolve().parent.parent / "docs/examples"
PYTHON_BATCH = """
import sys, time
sys.path.insert(0, sys.argv[1])
import bakis
files = [line.split("\\t")[0] for line in open("batch.tsv")][1:]
start = time.thread_time()
recognizer = bakis.Recognizer()
for file in files:
    " ".join(result.text for result in recognizer.recognize(file))
print(time.thread_time() - start)
"""


@dataclass
class Run:
    cpu: float
    wall: float
    output: str


def run(*command: Argument, stdin: Path = Path(os.devnull), rounds: int = 3, simd: str = "") -> Run:
    """The best of several rounds."""
    runs = []
    for _ in range(rounds):
        with stdin.open() as source, tempfile.TemporaryFile("w+") as sink:
            start = time.perf_counter()
            process = subprocess.Popen(
                command,
                stdin=source,
                stdout=sink,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"BAKIS_SIMD": simd},
            )
            _, process.returncode, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            if process.returncode:
                sys.exit(f"failed: {command}")
            sink.seek(0)
            runs.append(Run(usage.ru_utime + usage.ru_stime, wall, sink.read()))
    return Run(min(r.cpu for r in runs), min(r.wall for r in runs), runs[0].output)


def peer_cpu(*command: Argument, rounds: int = 2) -> float:
    """The peer scripts time their own decoders, and leave out the preparing of audio."""
    reports = [
        subprocess.run(command, capture_output=True, text=True, check=True).stderr
        for _ in range(rounds)
    ]
    return min(float(re.findall(r"cpu_s=([\d.]+)", report)[0]) for report in reports)


def peak_megabytes(*command: Argument) -> float:
    """GNU time is a small parent; a child of this script would report the script's memory."""
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *command], capture_output=True, text=True, check=True
    )
    return int(done.stderr.split()[-1]) / 1000


def sox(*arguments: Argument) -> None:
    subprocess.run(["sox", "-R", "-V1", *arguments], check=True)


def read_set(manifest: Path) -> list[Entry]:
    with manifest.open() as lines:
        entries = csv.DictReader(lines, delimiter="\t")
        return [entry | {"path": str(manifest.parent / entry["path"])} for entry in entries]


def write_set(name: str, entries: list[Entry]) -> str:
    with open(name, "w") as manifest:
        writer = csv.DictWriter(manifest, list(entries[0]), delimiter="\t", lineterminator="\n")
        writer.writeheader()
        writer.writerows(entries)
    return name


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|---|{'--:|' * (len(headings) - 1)}")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


class Bench:
    def __init__(self, build: Path, corpora: Path, peers: Path) -> None:
        self.bakis, self.library = build / "bakis", build / "bench/bench_library"
        self.build, self.corpora, self.peers = build, corpora, peers
        lines: list[str] = []
        for name in DEV_SETS:
            for entry in read_set(corpora / f"{name}-dev.tsv"):
                stem = len(lines)
                sox(entry["path"], "-r8000", "-b16", f"{stem}.wav")
                sox(f"{stem}.wav", f"{stem}.flac")
                lines.append(f"{stem}.wav\t{entry['speaker']}\t{entry['text']}\n")
        header, once = "path\tspeaker\ttext\n", "".join(lines)
        Path("once.tsv").write_text(header + once)
        Path("batch.tsv").write_text(header + once * REPEATS)
        Path("flac.tsv").write_text(header + once.replace(".wav", ".flac") * REPEATS)
        sox("-n", "-r8000", "-b16", "gap.wav", "trim", "0", "1")
        sox(*(file for n in range(len(lines)) for file in (f"{n}.wav", "gap.wav")), "joined.wav")
        sox("joined.wav", "-r48000", "-c2", "stereo.wav")
        sox("joined.wav", "long.wav", "repeat", "27")
        sox("joined.wav", "short.wav", "trim", "0", "2")
        self.seconds = sum(self.duration(f"{n}.wav") for n in range(len(lines)))
        self.kaldi = self.seconds / peer_cpu(
            peers / "kaldi", "decode", peers / "kaldi-digits", "once.tsv", "--beam", "6"
        )

    @staticmethod
    def duration(file: str) -> float:
        with wave.open(file) as audio:
            return float(audio.getnframes() / audio.getframerate())

    def speed(self, label: str, seconds: float, cpu: float) -> None:
        row(label, f"{seconds / cpu:,.0f}", f"{seconds / cpu / self.kaldi:.1f}")

    def batch(
        self, *options: str, manifest: str = "batch.tsv", threads: str = "1", simd: str = ""
    ) -> Run:
        return run(
            self.bakis,
            "recognize",
            "--corpus",
            manifest,
            "--format",
            "tsv",
            "--threads",
            threads,
            *options,
            simd=simd,
        )

    def recognizers(self) -> None:
        table("617 short files, one core", "Times real time", "Times Kaldi")
        self.speed("Kaldi, beam 6", self.kaldi, 1)
        sphinx = peer_cpu(
            self.peers / "pocketsphinx", "decode", "once.tsv", "--model", "tidigits", rounds=1
        )
        self.speed("PocketSphinx, tidigits", self.seconds, sphinx)
        total = REPEATS * self.seconds
        for model in "digits", "digits-classic":
            widest = self.batch("--model", model)
            self.speed(f"`{model}`", total, widest.cpu)
            for simd in "avx2", "baseline":
                narrow = self.batch("--model", model, simd=simd)
                pairs = zip(narrow.output.splitlines(), widest.output.splitlines(), strict=True)
                differing = sum(a != b for a, b in pairs) // REPEATS
                self.speed(
                    f"`{model}`, {simd} kernels ({differing} files differ)", total, narrow.cpu
                )
        run(
            self.bakis,
            "train",
            self.corpora / "fsdd-train.tsv",
            "--recipe",
            "gmm",
            "-o",
            "gmm.bakis",
            rounds=1,
        )
        self.speed("A gmm model of `fsdd-train`", total, self.batch("--model", "gmm.bakis").cpu)

    def features(self) -> None:
        table("`digits`, one core", "Times real time", "Times Kaldi")
        total, joined = REPEATS * self.seconds, self.duration("joined.wav")
        self.speed("FLAC files", total, self.batch(manifest="flac.tsv").cpu)
        python: list[Argument] = [
            self.build / "venv/bin/python",
            "-c",
            PYTHON_BATCH,
            self.build / "python",
        ]
        self.speed("Python", total, min(float(run(*python, rounds=1).output) for _ in range(3)))
        Path("pin.gram").write_text(
            "#JSGF V1.0; grammar pin; public <pin> = <d> [<d> <d> <d>+];"
            "<d> = oh | zero | one | two | three | four | five | six | seven | eight | nine;"
        )
        for options in "--length 1-10", "--grammar pin.gram", "--nbest 5", "--spot":
            self.speed(f"`{options}`", total, self.batch(*options.split()).cpu)
        evaluate: list[Argument] = [self.bakis, "eval", "batch.tsv", "--threads", "1"]
        self.speed("`eval`", total, run(*evaluate).cpu)
        self.speed("`eval --report`", total, run(*evaluate, "--report", "report.html").cpu)
        self.speed("One file of 22 minutes", joined, run(self.bakis, "recognize", "joined.wav").cpu)
        self.speed(
            "The same at 48 kHz stereo", joined, run(self.bakis, "recognize", "stereo.wav").cpu
        )
        self.speed(
            "The same on stdin",
            joined,
            run(self.bakis, "recognize", "-", stdin=Path("joined.wav")).cpu,
        )
        self.speed(
            "One file of 10 hours",
            self.duration("long.wav"),
            run(self.bakis, "recognize", "long.wav", rounds=1).cpu,
        )
        sox("joined.wav", "strings.wav", "trim", "0", "600")
        text = run(self.bakis, "recognize", "strings.wav", "--no-reject", rounds=1).output
        self.speed("`align`, 10 minutes", 600, run(self.bakis, "align", "strings.wav", text).cpu)
        library = json.loads(run(self.library, "digits", "joined.wav", rounds=1).output)
        self.speed("C++, samples in memory", joined, library["whole"])
        self.speed("C++, 20 ms chunks", joined, library["chunked"])
        print(f"\nEach further stream holds {library['stream_bytes'] / 1000:.0f} kB.")

    def start_up(self) -> None:
        table("Start to result, 2 s file", "Milliseconds", "Peak MB")
        data = "/usr/share/pocketsphinx/test/data/tidigits"
        sphinx = f"-hmm {data}/hmm -dict {data}/lm/tidigits.dic -fsg {data}/lm/tidigits.fsg"
        audio = ["-samprate", "8000", "-infile", "short.wav"]
        commands: dict[str, list[Argument]] = {
            "PocketSphinx, tidigits": ["pocketsphinx_continuous", *sphinx.split(), *audio],
            "`digits`": [self.bakis, "recognize", "short.wav"],
            "`digits-classic`": [self.bakis, "recognize", "--model", "digits-classic", "short.wav"],
        }
        for label, command in commands.items():
            row(
                label,
                f"{1000 * run(*command, rounds=30).wall:.1f}",
                f"{peak_megabytes(*command):.1f}",
            )

    def other_commands(self) -> None:
        table("Job", "CPU seconds")

        def timed(label: str, *command: Argument) -> None:
            row(label, f"{run(self.bakis, *command).cpu:.2f}")

        fsdd = self.corpora / "fsdd-train.tsv"
        kaldi = peer_cpu(
            self.peers / "kaldi", "train", fsdd, "fsdd", "--gaussians", "1000", rounds=1
        )
        row("Kaldi, training on `fsdd-train`", f"{kaldi:.2f}")
        train = "train", "--threads", "1", "-o", "model.bakis"
        for recipe in "classic", "gmm":
            timed(f"`train --recipe {recipe}` on the same", *train, fsdd, "--recipe", recipe)
        timed(
            "`train` on 40 words of three takes, as `enroll` does",
            *train,
            self.corpora / "own-words-3-train.tsv",
        )
        write_set("few.tsv", read_set(self.corpora / "digits-train.tsv")[:20])
        timed("`adapt` on 20 recordings", "adapt", "few.tsv", "--threads", "1", "-o", "model.bakis")
        urns = EXAMPLES / "urns.json"
        Path("draws.txt").write_text(
            run(self.bakis, "hmm", "sample", urns, "--length", "1000000").output
        )
        for verb in "score", "decode":
            timed(
                f"`hmm {verb}`, a million symbols from a text file", "hmm", verb, urns, "draws.txt"
            )

    def threads(self) -> None:
        table("Two threads, with the same output as one", "Speed-up")
        one, two = self.batch(), self.batch(threads="2")
        assert one.output == two.output
        row("`recognize`", f"{one.wall / two.wall:.2f}")
        for recipe in "classic", "gmm", "neural --epochs 20":
            train: list[Argument] = [self.bakis, "train", self.corpora / "digits-train.tsv"]
            one, two = (
                run(
                    *train,
                    "--recipe",
                    *recipe.split(),
                    "--threads",
                    n,
                    "-o",
                    f"{n}.bakis",
                    rounds=1 if "neural" in recipe else 2,
                )
                for n in "12"
            )
            assert Path("1.bakis").read_bytes() == Path("2.bakis").read_bytes()
            row(f"`train --recipe {recipe}` on `digits-train`", f"{one.wall / two.wall:.2f}")


def measure(build: Path, corpora: Path, peers: Path) -> None:
    bench = Bench(build, corpora, peers)
    bench.recognizers()
    bench.features()
    bench.start_up()
    bench.other_commands()
    bench.threads()


def main(job: Callable[[Path, Path, Path], None], description: str) -> None:
    """Runs the job in a temporary folder, with the three folders of the command line."""
    parser = argparse.ArgumentParser(description=description)
    for name in "build", "corpora", "peers":
        parser.add_argument(name, type=lambda path: Path(path).resolve())
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        job(arguments.build, arguments.corpora, arguments.peers)


if __name__ == "__main__":
    main(measure, __doc__)
