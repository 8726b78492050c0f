"""Runs what README.md and docs/ show. docs/contributing.md gives the rules."""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[2]
PAGES = sorted([*SOURCE.glob("README.md"), *SOURCE.glob("docs/*.md"), *SOURCE.glob("models/*.md")])
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    """The language, the marks after it, and the text of each fenced block."""
    text = re.sub(r"^<!-- setup: (.*) -->$", r"```sh\n\1\n```", page.read_text(), flags=re.M)
    return re.findall(r"^```(\w*) *(.*)\n((?:.*\n)*?)```$", text, re.M)


def check_transcript(text, shell):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
        output = shell(command, stderr=subprocess.STDOUT)
        assert doctest.OutputChecker().check_output(expected, output, LOOSELY), (command, output)


def check_python_session(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "block", None, 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


def check_excerpt(text):
    """The examples are built and run, so what is copied from one works."""
    examples = ["".join(file.read_text().split()) for file in SOURCE.glob("examples/*.*")]
    for part in re.split(r"\n\s*\n", text):
        assert any("".join(part.split()) in example for example in examples), part


@EACH_PAGE
def test_blocks_run_as_shown(page, shell, workspace):
    names = {}
    for language, marks, text in blocks(page):
        if marks.startswith("file="):
            Path(marks.removeprefix("file=")).write_text(text)
        elif marks:
            assert marks == "untested"
        elif language == "sh":
            shell(text)
        elif language == "console":
            check_transcript(text, shell)
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            check_python_session(text, names)
        elif language == "cpp":
            check_excerpt(text)


@EACH_PAGE
def test_commands_that_cannot_run_here_have_real_options(page, shell):
    for language, marks, text in blocks(page):
        if language in {"sh", "console"} and marks == "untested":
            lines = text.replace("\\\n", " ")
            for command, rest in re.findall(
                r"(?<![\w.-])bakis ((?:hmm )?[a-z]+) ([^|#\n]*)", lines
            ):
                known = re.findall(r"--[\w-]+", shell(f"bakis {command} --help"))
                assert set(re.findall(r"--[\w-]+", rest)) <= {*known, "--help"}, command


@EACH_PAGE
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
        assert (page.parent / target).exists(), target
