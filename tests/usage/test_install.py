"""What `cmake --install` gives: the command, its manual, the headers and the CMake package."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("workspace")


@pytest.fixture(scope="module")
def prefix(build, shell, tmp_path_factory):
    """Moved after installing, so nothing in it can depend on where it was."""
    folder = tmp_path_factory.mktemp("install")
    shell(f"cmake --install '{build}' --prefix {folder}/first")
    return (folder / "first").rename(folder / "moved")


def test_command_recognizes(prefix, shell):
    assert shell(f"{prefix}/bin/bakis recognize call.wav") == "4071\n"


def test_examples_build_against_the_package_and_run(prefix, shell):
    shell(f"cmake -G Ninja -S {prefix}/share/doc/bakis/examples -B b -DCMAKE_PREFIX_PATH={prefix}")
    shell("cmake --build b")
    assert shell("b/recognize_file call.wav") == "4071\n"
    assert shell("sox -R call.wav -r 16000 -t f32 - | b/recognize_stream") == "4071\n"
    assert shell("b/plain_hmm") == "1 1 1 5 5 5 5 1 1 \n"
    assert "missing.wav" in shell("! b/recognize_file missing.wav 2>&1")


def test_headers_need_only_each_other_and_the_standard_library(prefix):
    headers = list(prefix.glob("include/bakis/**/*.hpp"))
    assert prefix / "include/bakis/hmm/hmm.hpp" in headers
    for header in headers:
        for name in re.findall(r'#include [<"](.*)[>"]', header.read_text()):
            assert re.fullmatch(r"[a-z_]+", name) or prefix / "include" / name in headers, header


def test_man_page_is_sound_and_has_every_command_and_option(prefix, shell):
    page = shell(f"groff -man -ww -Tascii -P-cbou {prefix}/share/man/man1/bakis.1 2>warnings")
    assert Path("warnings").read_text() == ""
    commands = re.findall(r"^  ([a-z]+)  ", shell("bakis --help"), re.MULTILINE)
    assert {"recognize", "train"} <= set(commands)
    for command in commands:
        section = page.split(f"\n   bakis {command}\n")[1]
        for option in re.findall(r"--[\w-]+", shell(f"bakis {command} --help")):
            assert option in section


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bakis rec", "recognize"),
        ("bakis recognize --gram", "--grammar"),
        ("bakis recognize call.wav --format t", "text tsv"),
        ("bakis recognize --format = j", "json"),
        ("bakis listen --model digits-c", "digits-classic"),
        ("bakis generate ''", "man bash"),
        ("bakis recognize tra", ""),  # bash then offers files
    ],
)
def test_completion(prefix, shell, typed, offered):
    script = f"""
        set +e
        source {prefix}/share/bash-completion/completions/bakis
        COMP_WORDS=({typed})
        COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _bakis bakis "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
        echo "${{COMPREPLY[*]}}"
    """
    assert shell(script).strip() == offered
