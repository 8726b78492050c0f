#!/usr/bin/env python3
"""Measures decoding under a large grammar and a large bigram, and one very long utterance.

Needs the corpora, GNU time, sox, pocketsphinx-en-us and asterisk-core-sounds-en-wav.
"""

import argparse
import csv
import json
import math
import random
import subprocess
import tempfile
import wave
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

DIGITS = Path("/usr/share/asterisk/sounds/en_US_f_Allison/digits")
CMUDICT = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
RATE = 8000


@dataclass
class Run:
    output: str
    cpu_seconds: float
    megabytes: float


def run(*command: str | Path) -> Run:
    timed = ["/usr/bin/time", "-f", "%U %S %M", *map(str, command)]
    done = subprocess.run(timed, check=True, capture_output=True, text=True)
    user, system, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    return Run(done.stdout, user + system, kilobytes / 1000)


def splice(file: Path, digits: str) -> float:
    """Joins recorded digits, and returns the seconds."""
    with wave.open(str(file), "wb") as joined:
        joined.setparams((1, 2, RATE, 0, "NONE", ""))
        for digit in digits:
            with wave.open(str(DIGITS / f"{digit}.wav")) as clip:
                joined.writeframes(clip.readframes(clip.getnframes()))
        return joined.tell() / RATE


def random_digits(length: int) -> str:
    return "".join(random.choices("0123456789", k=length))


def report(name: str, seconds: float, result: Run, more: str) -> None:
    print(
        f"{name}: {seconds:.0f} s of audio in {result.cpu_seconds:.2f} s, loading included "
        f"({seconds / result.cpu_seconds:.0f} times real time), {result.megabytes:.0f} MB; {more}"
    )


def accounts(bakis: Path, folder: Path) -> None:
    numbers = [random_digits(10) for _ in range(10_000)]
    grammar = folder / "accounts.txt"
    grammar.write_text("\n".join(numbers))
    files = [folder / f"{number}.wav" for number in numbers[:100]]
    seconds = sum(splice(file, file.stem) for file in files)
    for model in ["digits", "digits-classic"]:
        result = run(
            bakis, "recognize", "--model", model, "--grammar", grammar, "--threads", "1", *files
        )
        answers = [line.split()[-1] for line in result.output.splitlines()]
        right = sum(answer == file.stem for answer, file in zip(answers, files, strict=True))
        report(f"10,000 accounts, {model}", seconds, result, f"{right} of {len(files)} right")


def rows_of(manifest: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(manifest.read_text().splitlines(), delimiter="\t"))


def sayable_words(lexicon: Path) -> list[str]:
    """The words of CMUdict that need only the lexicon's phones, in all their pronunciations."""
    phones = {phone for line in lexicon.read_text().splitlines() for phone in line.split()[1:]}
    sayable: dict[str, bool] = {}
    for line in CMUDICT.read_text().splitlines():
        entry, *spoken = line.split()
        word = entry.split("(")[0]
        sayable[word] = sayable.get(word, word.isalpha()) and phones.issuperset(spoken)
    return [word for word in sayable if sayable[word]]


def write_bigram(file: Path, sentences: list[list[str]]) -> int:
    """By absolute discounting. Returns the number of bigrams."""
    pairs = Counter(
        pair for words in sentences for pair in zip(["<s>", *words], [*words, "</s>"], strict=True)
    )
    singles = Counter(word for words in sentences for word in ["<s>", *words, "</s>"])
    followers = Counter(first for first, _ in pairs)
    total = singles.total()
    lines = ["\\data\\", f"ngram 1={len(singles)}", f"ngram 2={len(pairs)}", "\\1-grams:"]
    for word, uses in singles.items():
        backoff = math.log10(0.7 * max(followers[word], 1) / uses)
        lines.append(f"{math.log10(uses / total):.4f} {word} {backoff:.4f}")
    lines.append("\\2-grams:")
    for (first, second), uses in pairs.items():
        lines.append(f"{math.log10((uses - 0.7) / singles[first]):.4f} {first} {second}")
    file.write_text("\n".join([*lines, "\\end\\\n"]))
    return len(pairs)


def bigram(bakis: Path, folder: Path, corpora: Path) -> None:
    """Real speech. The bigram is of AN4's training transcripts, and of random sentences that
    bring the vocabulary to 5,000 words with frequencies by Zipf's law."""
    model, lexicon, dev = folder / "an4.bakis", corpora / "an4.dic", corpora / "an4-dev.tsv"
    run(
        bakis,
        "train",
        corpora / "an4-train.tsv",
        "--recipe",
        "gmm",
        "--lexicon",
        lexicon,
        "-o",
        model,
    )
    sentences = [row["text"].split() for row in rows_of(corpora / "an4-train.tsv")]
    known = sorted({word for words in sentences for word in words})
    others = sorted(set(sayable_words(lexicon)) - set(known))
    words = known + random.sample(others, 5000 - len(known))
    random.shuffle(words)
    stream = words + random.choices(words, [1 / rank for rank in range(1, 5001)], k=200_000)
    sentences += [stream[first : first + 10] for first in range(0, len(stream), 10)]
    pairs = write_bigram(folder / "large.arpa", sentences)

    files = [corpora / row["path"] for row in rows_of(dev)]
    seconds = sum(map(float, subprocess.check_output(["soxi", "-D", *files]).split()))
    options: list[str | Path] = [
        "--model",
        model,
        "--lm",
        folder / "large.arpa",
        "--lexicon",
        CMUDICT,
    ]
    for extra in [[], ["--no-reject"]]:
        result = run(bakis, "eval", dev, *options, *extra, "--threads", "1", "--format", "json")
        name = " ".join([f"5,000 words, {pairs:,} bigrams", *extra])
        errors = json.loads(result.output)["pooled"]["wer"]
        report(name, seconds, result, f"{errors:.1%} word errors")


def long_utterance(bakis: Path, folder: Path) -> None:
    for words in [70, 700]:
        digits, audio, model = random_digits(words), folder / "long.wav", folder / "long.bakis"
        seconds = splice(audio, digits)
        aligned = run(bakis, "align", audio, digits, "--format", "ctm")
        report("align", seconds, aligned, f"{len(aligned.output.splitlines())} words")
        (folder / "long.tsv").write_text(f"path\ttext\nlong.wav\t{digits}\n")
        trained = run(bakis, "train", folder / "long.tsv", "--recipe", "gmm", "-o", model)
        splice(audio, "0123456789")
        heard = run(bakis, "recognize", "--model", model, audio).output.strip()
        report("train --recipe gmm", seconds, trained, f"hears 0123456789 as {heard}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--bakis", type=Path, default=Path("build/bakis"))
    parser.add_argument("--only", choices=["accounts", "bigram", "long"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        bakis, folder = arguments.bakis, Path(name)
        parts: dict[str, Callable[[], None]] = {
            "accounts": lambda: accounts(bakis, folder),
            "bigram": lambda: bigram(bakis, folder, arguments.corpora),
            "long": lambda: long_utterance(bakis, folder),
        }
        for part, measure in parts.items():
            if arguments.only in (None, part):
                random.seed(1)
                measure()


if __name__ == "__main__":
    main()
