"""What the Python tests share. CTest runs them, with BAKIS_BUILD naming the build folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1]
SPEECH = Path("/usr/share/asterisk/sounds/en_US_f_Allison/digits")


@pytest.fixture(scope="session")
def build():
    return Path(os.environ["BAKIS_BUILD"])


@pytest.fixture(scope="session")
def shell(build):
    """Runs bash, in which `bakis` is the program just built, and returns what it printed."""

    def run(script, stderr=subprocess.PIPE):
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script],
            env={**os.environ, "PATH": f"{build}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            timeout=600,
        )
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr or ''}"
        return done.stdout

    return run


def splice(file, digits, *effects):
    """Joins real recordings of single digits into one file at 8 kHz."""
    file.parent.mkdir(exist_ok=True)
    clips = [SPEECH / f"{digit}.wav" for digit in digits]
    subprocess.run(["sox", "-R", "-V1", *clips, file, *effects], check=True)


def write_set(folder, name, speeds):
    """A manifest in which each speed of the one voice stands for a speaker."""
    rows = []
    for speed in speeds:
        for digits in [*"0123456789", "407", "9152", "863"]:
            rows.append(f"takes/{speed}-{digits}.wav\t{speed}\t{digits}\n")
            splice(folder / f"takes/{speed}-{digits}.wav", digits, "speed", speed)
    (folder / name).write_text("path\tspeaker\ttext\n" + "".join(rows))


@pytest.fixture(scope="session")
def sample_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    splice(folder / "call.wav", "4071")
    splice(folder / "stereo.wav", "4071", "channels", "2")
    splice(folder / "card.wav", "4111111111111111")
    splice(folder / "pins/1.wav", "2580")
    splice(folder / "pins/2.wav", "0073")
    write_set(folder, "train.tsv", ["0.92", "0.96", "1.0", "1.04", "1.08"])
    write_set(folder, "dev.tsv", ["0.98", "1.02"])
    write_set(folder, "test.tsv", ["0.94"])
    shutil.copytree(SOURCE / "docs/examples", folder, dirs_exist_ok=True)
    return folder


@pytest.fixture
def workspace(sample_files, tmp_path, monkeypatch):
    """Changes to a fresh copy of the sample files."""
    monkeypatch.chdir(shutil.copytree(sample_files, tmp_path / "work"))
