#!/usr/bin/env python3
"""Makes the speech that the recorded corpora lack, and lists it in FOLDER/speech.tsv.

They hold few words that are not digits, so a model trained on them alone takes many an unheard word
for the nearest digit. Flite and eSpeak NG say thousands, and digits too, or the model would learn
to reject the voices and not the words.

They hold no "oh" said slowly by itself, but many a "go" and "no", from which a model would learn to
reject that vowel. Those are given again without their consonants, as "oh".
"""

import argparse
import csv
import random
import subprocess
from array import array
from pathlib import Path

DIGITS = ["zero", "oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
LEXICON = Path("/usr/share/pocketsphinx/model/en-us/cmudict-en-us.dict")
COMMON_WORDS = Path("/usr/share/dict/american-english-small")
FLITE_VOICES = ["awb", "rms", "slt", "kal16"]
ESPEAK_ACCENTS = ["en-us", "en-gb", "en-gb-scotland", "en-gb-x-gbclan", "en-gb-x-gbcwmd", "en-029"]
ESPEAK_VOICES = [*(f"m{n}" for n in range(1, 8)), *(f"f{n}" for n in range(1, 6))]
ESPEAK_VOICES += ["klatt", "klatt2", "klatt3", "klatt4"]
DIGIT_STRINGS = 900
OTHER_WORDS = 3000
MOST_PHONES = 7


def other_words(withheld: list[str]) -> list[tuple[str, float]]:
    """Common words that do not start like a digit, with weights that favour the short ones."""
    sounds = {word: phones for word, *phones in map(str.split, LEXICON.read_text().splitlines())}
    barred = [sounds[word] for word in DIGITS + withheld]
    return [
        (word, 1 / len(phones) ** 3)
        for word in COMMON_WORDS.read_text().split()
        if 2 <= len(phones := sounds.get(word, [])) <= MOST_PHONES
        and not any(phones[: len(start)] == start for start in barred)
    ]


def say(text: str, file: Path, chance: random.Random) -> str:
    """Returns the name of the voice."""
    stretch = 0.85 * 1.9 ** chance.random()
    if chance.random() < 0.7:
        voice = chance.choice(FLITE_VOICES)
        settings = f"duration_stretch={stretch:.2f}", f"f0_shift={chance.uniform(0.8, 1.4):.2f}"
        options = [part for setting in settings for part in ("--setf", setting)]
        subprocess.run(["flite", "-voice", voice, *options, "-t", text, "-o", file], check=True)
        return voice
    voice = f"{chance.choice(ESPEAK_ACCENTS)}+{chance.choice(ESPEAK_VOICES)}"
    options = ["-s", f"{175 / stretch:.0f}", "-p", str(chance.randint(30, 80))]
    subprocess.run(["espeak-ng", "-v", voice, *options, "-w", file, text], check=True)
    return voice


def cut_off_consonant(source: Path, file: Path) -> None:
    """Silences a word until 30 ms after it has reached half of its full power."""
    rate, hop = 8000, 80
    raw = ["-t", "f32", "-r", str(rate), "-c", "1"]
    samples = array("f", subprocess.check_output(["sox", "-R", "-V1", source, *raw, "-"]))
    power = [sum(x * x for x in samples[n : n + 2 * hop]) for n in range(0, len(samples), hop)]
    vowel = next(n for n, energy in enumerate(power) if energy >= max(power) / 2) + 3
    effects = ["trim", f"{vowel * hop}s", "fade", "0.02", "pad", "0.2"]
    subprocess.run(["sox", "-R", "-V1", source, file, "rate", str(rate), *effects], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("commands", type=Path, help="a manifest with takes of go and no")
    parser.add_argument("withheld", nargs="*", help="words to leave out")
    arguments = parser.parse_args()
    chance = random.Random(1)
    words, weights = zip(*other_words(arguments.withheld), strict=True)
    strings = [
        " ".join(chance.choices(DIGITS, k=chance.choice([1, 1, 2, 4])))
        for _ in range(DIGIT_STRINGS)
    ]
    texts = [(string, string) for string in strings]
    texts += [(word, "") for word in chance.choices(words, weights, k=OTHER_WORDS)]

    (arguments.folder / "synthetic").mkdir(parents=True, exist_ok=True)
    lines = ["path\tspeaker\ttext"]
    for number, (text, transcript) in enumerate(texts):
        path = f"synthetic/{number}.wav"
        voice = say(text + chance.choice(".,?"), arguments.folder / path, chance)
        lines.append(f"{path}\t{voice}\t{transcript}")

    (arguments.folder / "cut").mkdir(exist_ok=True)
    for take in csv.DictReader(arguments.commands.read_text().splitlines(), delimiter="\t"):
        if take["text"] in {"go", "no"} - set(arguments.withheld):
            path = f"cut/{len(lines)}.wav"
            cut_off_consonant(arguments.commands.parent / take["path"], arguments.folder / path)
            lines.append(f"{path}\t{take['speaker']}\toh")
    (arguments.folder / "speech.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
