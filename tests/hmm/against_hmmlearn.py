"""Checks `bakis hmm` against hmmlearn to 1e-8. Usage: against_hmmlearn.py PATH_TO_BAKIS"""

import importlib.util
import itertools
import json
import subprocess
import sys
import tempfile
from pathlib import Path

if importlib.util.find_spec("hmmlearn") is None:
    print("skipped: hmmlearn is not installed")
    sys.exit(77)

import numpy as np
from hmmlearn_models import as_bakis, random_model, write_files

LENGTHS = [700, 1, 299]


def bakis(*arguments):
    command = [sys.argv[1], "hmm", *arguments, "--format", "json"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def difference(ours, theirs):
    """The largest between two trees of numbers; an entry that is left out is zero."""
    if isinstance(theirs, dict):
        return max(difference(ours.get(key, 0), theirs.get(key, 0)) for key in {*ours, *theirs})
    if isinstance(theirs, list):
        return max(difference(a, b) for a, b in zip(ours, theirs, strict=True))
    assert ours == theirs or np.isfinite(ours - theirs)
    return 0 if ours == theirs else abs(ours - theirs)


def compare(folder, kind, states, ring):
    model = random_model(kind, states, seed=states)
    if ring:  # mostly zeros, which takes the sparse recursions
        model.transmat_ = 0.6 * np.eye(states) + 0.4 * np.roll(np.eye(states), 1, axis=1)
    frames, _ = model.sample(sum(LENGTHS), random_state=1)
    parts = np.split(frames, np.cumsum(LENGTHS)[:-1])
    files = write_files(folder, model, frames, LENGTHS)

    paths = [model.decode(part) for part in parts]
    decoded = bakis("decode", *files)
    assert [row["states"] for row in decoded] == [list(map(str, path)) for _, path in paths]
    ours = {
        "viterbi": [row["log_probability"] for row in decoded],
        "score": [row["log_likelihood"] for row in bakis("score", *files)],
        "gamma": [row["rows"] for row in bakis("posteriors", *files)],
    }
    theirs = {
        "viterbi": [score for score, _ in paths],
        "score": [model.score(part) for part in parts],
        "gamma": [model.predict_proba(part).tolist() for part in parts],
    }

    fitted = folder / "fitted.json"
    bakis("fit", *files, "-o", str(fitted), "--passes", "1", "--floor", "0")
    old_means = getattr(model, "means_", np.zeros(0)).copy()
    model.fit(frames, LENGTHS)
    if kind.startswith("mixture"):
        # GMMHMM takes covariances about the old means. The likeliest are about the new ones.
        shift = model.means_ - old_means
        model.covars_ -= shift**2 if "diag" in kind else shift[..., None] * shift[..., None, :]
    return difference(ours | json.loads(fitted.read_text()), theirs | as_bakis(model))


def main():
    kinds = ["discrete", "diag", "full", "mixture-diag", "mixture-full"]
    cases = [*itertools.product(kinds, [(3, False), (8, False), (5, True)])]
    cases += [("discrete", (37, False)), ("discrete", (40, True))]
    with tempfile.TemporaryDirectory() as folder:
        for kind, (states, ring) in cases:
            largest = compare(Path(folder), kind, states, ring)
            print(f"{kind}, {states} states{' in a ring' * ring}: {largest:.1e}")
            assert largest < 1e-8


if __name__ == "__main__":
    main()
