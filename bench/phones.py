#!/usr/bin/env python3
"""Trains phone models on AN4 with Bakis and with Kaldi, and prints their errors and speeds.

Takes about 15 minutes of CPU time. Needs sox, and KALDI_BIN set for the peer scripts.
"""

import json
from collections import Counter
from pathlib import Path

from compare import Argument, main, peer_cpu, read_set, run, sox, write_set

WITHHELD = {"erase", "help", "repeat", "stop", "twenty", "fifty", "seventy", "nineteen"}


def measure(build: Path, corpora: Path, peers: Path) -> None:
    bakis = build / "bakis"
    train, dev = read_set(corpora / "an4-train.tsv"), read_set(corpora / "an4-dev.tsv")
    for number, entry in enumerate(dev):
        sox(entry["path"], f"{number}.wav")
        entry["path"] = f"{number}.wav"
    write_set("dev.tsv", dev)
    lexicon: list[Argument] = ["--lexicon", corpora / "an4.dic"]
    decode = ["--model", "an4.bakis", "--no-reject", "--threads", "1"]
    learn: list[Argument] = [*lexicon, "-o", "an4.bakis", "--save-lm", "bigram.arpa"]

    training = run(bakis, "train", corpora / "an4-train.tsv", *learn, rounds=1)
    print(f"Training: {training.wall:.0f} s, {training.cpu:.0f} s of CPU time")
    for name, options in [("Word loop", []), ("Bigram", ["--lm", "bigram.arpa"])]:
        report = run(bakis, "eval", "dev.tsv", *decode, *options, "--format", "json", rounds=1)
        print(f"{name}: {json.loads(report.output)['pooled']['errors']} errors", flush=True)

    recognize: list[Argument] = [bakis, "recognize", "--corpus", "dev.tsv", "--format", "tsv"]
    peer_cpu(peers / "kaldi", "train", corpora / "an4-train.tsv", "kaldi", *lexicon, rounds=1)
    ours = run(*recognize, *decode).cpu
    for beam in [], ["--beam", "6"]:
        theirs = peer_cpu(peers / "kaldi", "decode", "kaldi", "dev.tsv", *beam)
        print(f"{ours:.2f} s to decode, {theirs / ours:.1f} times as fast as Kaldi", *beam)

    kept = [entry for entry in train if WITHHELD.isdisjoint(entry["text"].split())]
    for recipe in "gmm", "neural":
        run(bakis, "train", write_set("kept.tsv", kept), *learn, "--recipe", recipe, rounds=1)
        spoken = found = 0
        for entry, line in zip(dev, run(*recognize, *decode).output.splitlines(), strict=True):
            said = Counter(word for word in entry["text"].split() if word in WITHHELD)
            spoken += said.total()
            found += (said & Counter(line.split())).total()
        print(f"Withheld words, {recipe}: {found} of {spoken} recognized", flush=True)


if __name__ == "__main__":
    main(measure, __doc__)
