#!/usr/bin/env python3
"""Measures models of a few takes, adaptation and spotting: the figures of docs/own-words.md.

Needs numpy and sox.
"""

import argparse
import csv
import os
import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from streams import RATE, RAW, Samples, pcm, read, words_in

SPEAKERS = ["own-words-3", "own-words-17"]
Result = dict[str, Any]


class Take(NamedTuple):
    path: Path
    speaker: str
    text: str


def first_takes(takes: list[Take], number: int) -> list[Take]:
    seen: Counter[str] = Counter()
    chosen = []
    for take in takes:
        seen[take.text] += 1
        if seen[take.text] <= number:
            chosen.append(take)
    return chosen


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} = {100 * part / whole:.1f}%"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def unit_power(samples: Samples) -> Samples:
    """The recording with its loudest 100 ms at one level."""
    window = RATE // 10
    loudest = np.convolve(samples**2, np.ones(window) / window, "same").max()
    return np.asarray(0.08 * samples / np.sqrt(loudest))


def trimmed(samples: Samples) -> Samples:
    """From the first to the last 10 ms within 30 dB of the loudest, after pre-emphasis."""
    hop = RATE // 100
    energy = np.add.reduceat(np.diff(samples) ** 2, np.arange(0, len(samples) - 1, hop))
    loud = np.flatnonzero(energy > energy.max() / 1000)
    return samples[loud[0] * hop : (loud[-1] + 1) * hop]


class Bench:
    def __init__(self, bakis: str, corpora: Path, work: Path) -> None:
        self.bakis, self.corpora, self.work = bakis, corpora.resolve(), work
        self.model = str(work / "model.bakis")

    def load(self, name: str) -> list[Take]:
        with (self.corpora / f"{name}.tsv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        return [Take(self.corpora / row["path"], row["speaker"], row["text"]) for row in rows]

    def run(self, *arguments: str, audio: bytes = b"") -> bytes:
        command = [self.bakis, *arguments, "--threads", "1"]
        return subprocess.run(command, input=audio, capture_output=True, check=True).stdout

    def manifest(self, takes: list[Take]) -> str:
        rows = ["path\tspeaker\ttext", *("\t".join(map(str, take)) for take in takes)]
        (self.work / "set.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")
        return str(self.work / "set.tsv")

    def learn(self, command: str, takes: list[Take], *options: str) -> float:
        """Makes self.model, and returns the processor time taken."""
        before = cpu_seconds()
        self.run(command, self.manifest(takes), "-o", self.model, *options)
        return cpu_seconds() - before

    def hear(self, takes: list[Take], *options: str, model: str = "") -> list[list[str]]:
        """The words of each file, without <unk>."""
        source = ["--corpus", self.manifest(takes), "--model", model or self.model]
        lines = self.run("recognize", *source, "--format", "tsv", *options).decode().splitlines()
        return [line.split("\t")[1].replace("<unk>", "").split() for line in lines]

    def right(self, takes: list[Take], *options: str, model: str = "") -> list[bool]:
        heard = self.hear(takes, *options, model=model)
        return [words == take.text.split() for words, take in zip(heard, takes, strict=True)]

    def accuracy(self) -> None:
        for number in (3, 2, 1):
            for name in SPEAKERS:
                seconds = self.learn("train", first_takes(self.load(f"{name}-train"), number))
                right = self.right(self.load(f"{name}-dev"), "--isolated", "--no-reject")
                errors = share(right.count(False), len(right))
                print(f"{name}, {number} takes: errors {errors}, trained in {seconds:.2f} s")

    def rejection(self) -> None:
        other_speech = self.load("other-speech-dev")
        for size, number, groups in ((20, 3, 2), (20, 1, 2), (3, 3, 6), (3, 1, 6)):
            tallies: dict[tuple[str, str], list[bool]] = {}
            for name in SPEAKERS:
                train, dev = self.load(f"{name}-train"), self.load(f"{name}-dev")
                words = sorted({take.text for take in train})
                for group in range(groups):
                    ours = words[group :: len(words) // size][:size]
                    self.learn("train", first_takes([t for t in train if t.text in ours], number))
                    known = [take for take in dev if take.text in ours]
                    unknown = [take for take in dev if take.text not in ours]
                    correct = self.right(known, "--isolated", "--no-reject")
                    known = [take for take, right in zip(known, correct, strict=True) if right]
                    for mode, options in (("strings", []), ("isolated", ["--isolated"])):
                        for what, outcomes in (
                            ("lost", [not right for right in self.right(known, *options)]),
                            ("other words", map(bool, self.hear(unknown, *options))),
                            ("other speech", map(bool, self.hear(other_speech, *options))),
                        ):
                            tallies.setdefault((mode, what), []).extend(outcomes)
            for (mode, what), flags in tallies.items():
                print(
                    f"{size} words, {number} takes, {mode}: {what}", share(sum(flags), len(flags))
                )

    def connected(self) -> None:
        for name in SPEAKERS:
            self.learn("train", self.load(f"{name}-train"))
            dev = self.load(f"{name}-dev")
            strings: list[Take] = []
            for row in np.random.default_rng(1).permutation(len(dev)).reshape(-1, 4):
                file = self.work / f"{len(strings)}.wav"
                sound = np.concatenate([trimmed(read(dev[n].path)) for n in row])
                raw = ["-t", "s16", "-r", str(RATE), "-c", "1", "-"]
                subprocess.run(["sox", *raw, file], input=pcm(sound), check=True)
                strings.append(Take(file, name, " ".join(dev[n].text for n in row)))
            for options in ([], ["--no-reject"]):
                right = self.right(strings, *options)
                print(f"{name}, four spliced words {options}: right", share(sum(right), len(right)))

    def adaptation(self) -> None:
        takes = self.load("accented-dev")
        given = first_takes(takes, 2)
        rest = [take for take in takes if take not in given]
        others = self.load("isolated-dev")
        other_speech = self.load("other-speech-dev")
        for base in ("digits", "digits-classic"):
            seconds = self.learn("adapt", given, "--model", base)
            for label, model in ((base, base), (f"adapted in {seconds:.1f} s", self.model)):
                errors = [
                    self.digit_errors(files, model, *options)
                    for files, options in ((rest, []), (rest, ["--no-reject"]), (others, []))
                ]
                accepted = sum(map(bool, self.hear(other_speech, model=model)))
                print(
                    f"{label}: errors {errors[0]}, without rejection {errors[1]},",
                    f"other speakers {errors[2]},",
                    f"other speech {share(accepted, len(other_speech))}",
                )

    def digit_errors(self, takes: list[Take], model: str, *options: str) -> str:
        heard = self.hear(takes, *options, model=model)
        spoken = [["zero" if word == "oh" else word for word in words] for words in heard]
        wrong = sum(words != [take.text] for words, take in zip(spoken, takes, strict=True))
        return share(wrong, len(takes))

    def spotting(self) -> None:
        speech = [unit_power(read(take.path)) for take in self.load("other-speech-dev")]
        for name in SPEAKERS:
            self.learn("train", self.load(f"{name}-train"))
            self.spot(name, self.model, self.load(f"{name}-dev"), speech)
        self.spot("digits", "digits", self.load("isolated-dev"), speech)

    def spot(self, label: str, model: str, takes: list[Take], speech: list[Samples]) -> None:
        """Puts the words between pieces of the speech, with no pause. No speech is used twice."""
        pieces = np.array_split(np.concatenate(speech), len(takes))
        parts: list[Samples] = []
        truth = []
        time = 0.0
        for piece, take in zip(pieces, takes, strict=True):
            parts += [piece, unit_power(trimmed(read(take.path)))]
            start = time + len(piece) / RATE
            time = start + len(parts[-1]) / RATE
            truth.append((take.text, start, time))
        hours = sum(map(len, pieces)) / RATE / 3600
        audio = pcm(np.concatenate(parts))
        for options in (
            ["--threshold", "0.2"],
            [],
            ["--threshold", "0.8"],
            ["--threshold", "0.95"],
        ):
            found = words_in(
                self.run("recognize", *RAW, "--spot", "--model", model, *options, audio=audio)
            )
            hits = sum(any(is_hit(word, *spliced) for word in found) for spliced in truth)
            alarms = len(found) - hits
            print(
                f"spotting {label} {options}: recall {share(hits, len(takes))},",
                f"{alarms} false alarms = {alarms / hours:.0f} an hour",
            )


def is_hit(word: Result, text: str, start: float, end: float) -> bool:
    return bool(word["word"] == text and start < (word["start"] + word["end"]) / 2 < end)


def main() -> None:
    parts = ["accuracy", "rejection", "connected", "adaptation", "spotting"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bakis", default="build/bakis")
    corpora = os.environ.get("BAKIS_CORPORA")
    parser.add_argument("--corpora", type=Path, default=corpora, required=corpora is None)
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(arguments.bakis, arguments.corpora, Path(work))
        for part in arguments.only or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
