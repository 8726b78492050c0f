#!/usr/bin/env python3
"""Prints the tables of docs/accuracy.md for some models of digits."""

import argparse
import csv
import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

DEV_SETS = ["strings", "children", "isolated", "accented", "noisy"]
Words = list[dict[str, Any]]


def digits(words: list[str]) -> list[str]:
    return ["zero" if word == "oh" else word for word in words if word != "<unk>"]


def spoken(words: Words) -> list[str]:
    return digits([word["word"] for word in words])


class Model:
    def __init__(self, bakis: str, corpora: Path, name: str) -> None:
        self.bakis, self.corpora, self.name = bakis, corpora, name
        self.texts = {name: self.transcripts(name) for name in DEV_SETS}

    def transcripts(self, name: str) -> dict[str, list[str]]:
        with (self.corpora / f"{name}-dev.tsv").open() as manifest:
            return {
                str(self.corpora / entry["path"]): digits(entry["text"].split())
                for entry in csv.DictReader(manifest, delimiter="\t")
            }

    def output(self, *arguments: str) -> str:
        return subprocess.check_output(
            [self.bakis, *arguments, "--model", self.name, "--format", "json"], text=True
        )

    def recognize(self, files: list[str], *options: str) -> dict[str, Words]:
        heard: dict[str, Words] = defaultdict(list)
        for line in self.output("recognize", *files, *options).splitlines():
            result = json.loads(line)
            heard[result["file"]] += result["result"]
        return heard

    def evaluate(self, *options: str) -> Any:
        return json.loads(
            self.output(
                "eval", *(str(self.corpora / f"{name}-dev.tsv") for name in DEV_SETS), *options
            )
        )

    def wrong_strings(self, name: str, known_length: bool) -> int:
        by_options = defaultdict(list)
        for file, text in self.texts[name].items():
            by_options[("--length", str(len(text))) if known_length else ()].append(file)
        return sum(
            spoken(words) != self.texts[name][file]
            for options, files in by_options.items()
            for file, words in self.recognize(files, "--no-reject", *options).items()
        )

    def accepted(self, name: str) -> str:
        heard = self.recognize(list(self.transcripts(name)))
        count = sum(bool(spoken(words)) for words in heard.values())
        return f"{count} of {len(heard)} ({count / len(heard):.1%})"

    def lost(self) -> str:
        texts = {file: text for name in DEV_SETS for file, text in self.texts[name].items()}
        forced, judged = self.recognize(list(texts), "--no-reject"), self.recognize(list(texts))
        right = [file for file, text in texts.items() if spoken(forced[file]) == text]
        count = sum(spoken(judged[file]) != texts[file] for file in right)
        return f"{count} of {len(right)} ({count / len(right):.1%})"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bakis")
    parser.add_argument("corpora", type=Path)
    parser.add_argument("models", nargs="*", default=["digits", "digits-classic"])
    arguments = parser.parse_args()
    models = [Model(arguments.bakis, arguments.corpora, name) for name in arguments.models]

    for model in models:
        report = model.evaluate("--no-reject")
        row(
            f"Word errors, `{model.name}`",
            *(part["errors"] for part in [*report["sets"], report["pooled"]]),
        )
    print()
    for model in models:
        for known in False, True:
            wrong = [model.wrong_strings(name, known) for name in DEV_SETS]
            files = sum(map(len, model.texts.values()))
            row(
                f"`{model.name}`, length {'known' if known else 'unknown'}",
                *wrong,
                f"{sum(wrong)} ({sum(wrong) / files:.1%})",
            )
    print()
    for name in "other-speech", "commands", "noise":
        row(f"`{name}-dev` files that yield a digit", *(model.accepted(name) for model in models))
    row("Files that `--no-reject` gets right, lost", *(model.lost() for model in models))


if __name__ == "__main__":
    main()
