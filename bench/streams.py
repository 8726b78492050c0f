#!/usr/bin/env python3
"""Measures live and long streams: latency, processor load, memory, word times and accuracy.

Other options, such as --model, go to bakis.
Needs numpy, sox, pulseaudio with its ALSA plugin, and asterisk-core-sounds-en-wav.
"""

import argparse
import csv
import json
import os
import resource
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
RATE = 8000
DIGITS = Path("/usr/share/asterisk/sounds/en_US_f_Allison/digits")
DEV_SETS = ["strings", "children", "isolated", "accented", "noisy"]
RAW = ["-", "--raw", "--rate", str(RATE), "--format", "json"]
random = np.random.default_rng(1)


def read(file: Path) -> Samples:
    command = ["sox", "-V1", str(file), "-r", str(RATE), "-t", "f64", "-"]
    return np.frombuffer(subprocess.check_output(command), np.float64)


def pcm(samples: Samples) -> bytes:
    return np.clip(np.round(samples * 32768), -32768, 32767).astype("<i2").tobytes()


def words_in(lines: bytes) -> list[dict[str, Any]]:
    return [word for line in lines.splitlines() for word in json.loads(line)["result"]]


def spliced_pins(count: int) -> tuple[Samples, list[float]]:
    """Strings of four recorded digits over hiss, and the time at which each ends: its last 10 ms
    within 30 dB of its loudest."""
    stream, ends = np.zeros(RATE), []
    for _ in range(count):
        pin = np.concatenate(
            [read(DIGITS / f"{digit}.wav") for digit in random.integers(10, size=4)]
        )
        power = np.convolve(pin**2, np.ones(RATE // 100), "same")
        ends.append((len(stream) + np.flatnonzero(power > power.max() / 1000)[-1]) / RATE)
        stream = np.concatenate([stream, pin, np.zeros(3 * RATE // 2)])
    return stream + random.normal(0, 1e-3, len(stream)), ends


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def sound_server() -> Iterator[dict[str, str]]:
    """Runs a private PulseAudio server, and gives the environment that leads to it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "alsa.conf").write_text("pcm.!default { type pulse }")
        env = {"PATH": os.environ["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder}
        env |= {"PULSE_SERVER": f"unix:{folder}/socket", "ALSA_CONFIG_PATH": f"{folder}/alsa.conf"}
        command = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm=yes",
        ]
        command += ["-L", f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"]
        command += ["-L", f"module-null-sink format=s16le rate={RATE} channels=1 norewinds=1"]
        with running(command, env=env, stderr=subprocess.DEVNULL):
            time.sleep(1)
            yield env


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def measure_listening(bakis: list[str]) -> None:
    """A second recorder on the same input notes when the first sample reaches the microphone."""
    stream, ends = spliced_pins(8)
    raw = ["--raw", "--format=s16le", f"--rate={RATE}", "--channels=1"]

    def note_first_sound(recording: IO[bytes], times: list[float]) -> None:
        while not any(recording.read(80)):
            pass
        times.append(time.monotonic())

    def note_lines(lines: IO[bytes], times: list[float]) -> None:
        times.extend(time.monotonic() for _ in lines)

    for name, options in [("complete grammar", ["--length", "4"]), ("open string", [])]:
        first_sound: list[float] = []
        results: list[float] = []
        with sound_server() as env:
            piped = {"env": env, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            with running([bakis[0], "listen", *bakis[1:], *options], **piped) as listener:
                threading.Thread(target=note_lines, args=(listener.stdout, results)).start()
                with running(["parec", *raw, "--latency-msec=5"], **piped) as witness:
                    time.sleep(1)
                    with running(["pacat", *raw], env=env, stdin=subprocess.PIPE) as player:
                        feeder = threading.Thread(target=player.communicate, args=(pcm(stream),))
                        feeder.start()
                        assert witness.stdout
                        note_first_sound(witness.stdout, first_sound)
                        witness.terminate()
                        before = cpu_seconds(listener.pid)
                        feeder.join()
                load = (cpu_seconds(listener.pid) - before) / (time.monotonic() - first_sound[0])
        if len(results) != len(ends):
            raise SystemExit(f"{name}: {len(results)} results for {len(ends)} utterances")
        delays = 1000 * (np.array(results) - first_sound[0] - ends)
        print(
            f"{name}: result after {np.median(delays):.0f} ms (median), "
            f"{delays.max():.0f} ms (worst); {load:.2%} of a core"
        )


def pipe_repeats(bakis: list[str], minute: bytes, repeats: int) -> tuple[int, list[dict[str, Any]]]:
    """The peak memory in kB, and the words."""
    with tempfile.TemporaryFile() as output:
        command = [bakis[0], "recognize", *bakis[1:], *RAW]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output) as process:
            assert process.stdin
            for _ in range(repeats):
                process.stdin.write(minute)
            status = Path(f"/proc/{process.pid}/status").read_text()
        output.seek(0)
        return int(status.split("VmHWM:")[1].split()[0]), words_in(output.read())


def measure_long_streams(bakis: list[str], hours: float) -> None:
    speech = spliced_pins(12)[0]
    kinds = {"speech": speech, "silence": speech * 0, "noise": random.normal(0, 0.05, len(speech))}
    period = len(speech) / RATE
    repeats = round(hours * 3600 / period)
    for kind, samples in kinds.items():
        short_peak, first = pipe_repeats(bakis, pcm(samples), 1)
        long_peak, words = pipe_repeats(bakis, pcm(samples), repeats)
        line = f"{kind}: {short_peak} kB for {period:.0f} s, {long_peak} kB for {hours:g} h"
        line += f"; {len(words)} words"
        if kind == "speech":
            # Each word is set against the nearest one of the first pass.
            expected = np.array([word["start"] for word in first])
            offsets = np.array([word["start"] for word in words])[:, None] % period - expected
            nearest = np.abs(offsets).argmin(axis=1)
            errors = 1000 * offsets[np.arange(len(words)), nearest]
            scatter = errors - (np.bincount(nearest, errors) / np.bincount(nearest))[nearest]
            tenth = len(errors) // 10
            drift = np.mean(errors[-tenth:].clip(-50, 50)) - np.mean(errors[:tenth].clip(-50, 50))
            line += f" of {repeats * len(first)}; {np.mean(np.abs(errors) <= 20):.1%} start"
            line += f" within 20 ms of the first pass, {np.mean(np.abs(scatter) <= 20):.1%} of"
            line += f" the word's mean; drift {drift:+.1f} ms"
        print(line)


def measure_formats(bakis: list[str]) -> None:
    """Processor time for the same speech in batches of files, from opening to result."""
    speech = pcm(spliced_pins(12)[0])
    for rate, channels, seconds in [
        (8000, 1, 1),
        (8000, 1, 40),
        (16000, 1, 40),
        (48000, 2, 40),
        (44100, 2, 40),
    ]:
        with tempfile.TemporaryDirectory() as folder:
            sox = f"sox -V1 -t s16 -r {RATE} - -r {rate} -c {channels} a.wav trim 1 {seconds}"
            subprocess.run(sox.split(), input=speech, cwd=folder, check=True)
            files = ["a.wav"] * (8000 // seconds)
            command = [
                bakis[0],
                "recognize",
                *bakis[1:],
                "--threads",
                "1",
                "--format",
                "tsv",
                *files,
            ]
            before = resource.getrusage(resource.RUSAGE_CHILDREN)
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
        used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        print(f"{rate} Hz x {channels}, files of {seconds} s: {used / 8000 * 1e6:.0f} us a second")


def background(samples: Samples) -> Samples:
    """A second of noise with the spectrum and level of the quietest tenth of the recording."""
    size = 256
    frames = np.lib.stride_tricks.sliding_window_view(samples, size)[:: size // 2]
    frames = frames - frames.mean(axis=1, keepdims=True)
    quiet = frames[np.argsort(frames.var(axis=1))[: max(1, len(frames) // 10)]]
    shape = np.sqrt(np.mean(np.abs(np.fft.rfft(quiet * np.hanning(size))) ** 2, axis=0))
    white = np.fft.rfft(random.normal(size=RATE))
    noise = np.fft.irfft(white * np.interp(np.fft.rfftfreq(RATE), np.fft.rfftfreq(size), shape))
    return np.asarray(noise * quiet.std() / (noise.std() + 1e-12) + samples.mean())


def word_errors(truth: str, heard: list[str]) -> int:
    """Edit distance, with "oh" as "zero" and a rejected word as a deletion."""
    heard = [word.replace("oh", "zero") for word in heard if word != "<unk>"]
    row = list(range(len(heard) + 1))
    for i, word in enumerate(truth.replace("oh", "zero").split(), 1):
        above, row = row, [i]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def measure_joined(bakis: list[str], corpora: Path) -> None:
    recognize = [bakis[0], "recognize", *bakis[1:]]
    totals = np.zeros(4, int)
    for name in DEV_SETS:
        manifest = corpora / f"{name}-dev.tsv"
        rows = list(csv.DictReader(manifest.read_text().splitlines(), delimiter="\t"))
        tsv = subprocess.check_output(
            [*recognize, "--corpus", str(manifest), "--format", "tsv"], text=True
        )
        alone = [line.split("\t")[1].split() for line in tsv.splitlines()]

        clips = [read(corpora / row["path"]) for row in rows]
        padded = [np.concatenate([background(clip), clip, background(clip)]) for clip in clips]
        ends = np.cumsum([len(clip) for clip in padded]) / RATE
        joined: list[list[str]] = [[] for _ in rows]
        for word in words_in(
            subprocess.check_output([*recognize, *RAW], input=pcm(np.concatenate(padded)))
        ):
            joined[np.searchsorted(ends[:-1], (word["start"] + word["end"]) / 2)].append(
                word["word"]
            )
        first = [
            [
                word["word"]
                for word in words_in(subprocess.check_output([*recognize, *RAW], input=pcm(clip)))
            ]
            for clip in padded
        ]

        counts = [sum(len(row["text"].split()) for row in rows)]
        counts += [
            sum(word_errors(row["text"], heard) for row, heard in zip(rows, results, strict=True))
            for results in (alone, joined, first)
        ]
        totals += counts
        print(
            "{}: {} words; errors: {} one by one, {} joined, {} each first in a stream".format(
                name, *counts
            )
        )
    print(
        "pooled: {:.1%} one by one, {:.1%} joined, {:.1%} each first in a stream".format(
            *(totals[1:] / totals[0])
        )
    )


def main() -> None:
    parts = ["listening", "long", "formats", "joined"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bakis", default=str(Path(__file__).parent.parent / "build/bakis"))
    parser.add_argument("--corpora", type=Path, default=os.environ.get("BAKIS_CORPORA"))
    parser.add_argument("--hours", type=float, default=10)
    parser.add_argument("--only", choices=parts)
    arguments, options = parser.parse_known_args()
    chosen = [arguments.only] if arguments.only else parts
    if "joined" in chosen and not arguments.corpora:
        parser.error("give --corpora, or set BAKIS_CORPORA")

    bakis = [os.path.abspath(arguments.bakis), *options]
    if "listening" in chosen:
        measure_listening(bakis)
    if "long" in chosen:
        measure_long_streams(bakis, arguments.hours)
    if "formats" in chosen:
        measure_formats(bakis)
    if "joined" in chosen:
        measure_joined(bakis, arguments.corpora)


if __name__ == "__main__":
    main()
