"""Random hmmlearn models, and the same models as Bakis files. bench/hmm.py uses them too."""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
from hmmlearn import hmm

logging.getLogger("hmmlearn").setLevel(logging.ERROR)  # it warns of too little data

SYMBOLS = 32
DIMENSIONS = 4
COMPONENTS = 3


def random_model(kind: str, states: int, seed: int, implementation: str = "log") -> Any:
    """`kind` is discrete, diag, full, or mixture-diag or mixture-full. fit() takes one step."""
    random = np.random.default_rng(seed)
    common = {"init_params": "", "n_iter": 1, "implementation": implementation}
    if kind == "discrete":
        model = hmm.CategoricalHMM(states, n_features=SYMBOLS, **common)
        model.emissionprob_ = random.dirichlet(np.ones(SYMBOLS), states)
    else:
        covariance = kind.removeprefix("mixture-")
        shape: tuple[int, ...] = (states,)
        if kind == covariance:
            model = hmm.GaussianHMM(states, covariance, covars_prior=0, **common)
        else:
            shape += (COMPONENTS,)
            model = hmm.GMMHMM(states, COMPONENTS, covariance_type=covariance, **common)
            model.weights_ = random.dirichlet(5 * np.ones(COMPONENTS), states)
        model.n_features = DIMENSIONS
        model.means_ = 2 * random.normal(size=(*shape, DIMENSIONS))
        roots = random.normal(size=(*shape, DIMENSIONS, DIMENSIONS)) / 2
        full = roots @ roots.swapaxes(-1, -2) + np.eye(DIMENSIONS) / 2
        model.covars_ = full if covariance == "full" else full.diagonal(0, -2, -1).copy()
    model.startprob_ = random.dirichlet(np.ones(states))
    model.transmat_ = random.dirichlet(np.ones(states), states)
    return model


def numbered(values: Any) -> dict[str, float]:
    return {str(k): float(value) for k, value in enumerate(values) if value > 0}


def emission(model: Any, state: int) -> Any:
    if isinstance(model, hmm.CategoricalHMM):
        return numbered(model.emissionprob_[state])
    field = "covariance" if model.covariance_type == "full" else "variance"
    mean, spread = model.means_[state], model.covars_[state]
    if isinstance(model, hmm.GaussianHMM):  # whose covars_ are always read back as full matrices
        spread = spread if field == "covariance" else spread.diagonal()
        return {"mean": mean.tolist(), field: spread.tolist()}
    return [
        {"weight": float(weight), "mean": mean[m].tolist(), field: spread[m].tolist()}
        for m, weight in enumerate(model.weights_[state])
    ]


def as_bakis(model: Any) -> dict[str, Any]:
    result: dict[str, Any] = {"start": numbered(model.startprob_)}
    if isinstance(model, hmm.CategoricalHMM):
        result["symbols"] = [str(k) for k in range(SYMBOLS)]
    result["states"] = {
        str(state): {"emit": emission(model, state), "next": numbered(row)}
        for state, row in enumerate(model.transmat_)
    }
    return result


def write_files(folder: Path, model: Any, frames: Any, lengths: list[int]) -> list[str]:
    """Returns the paths of the model and of the sequences."""
    (folder / "model.json").write_text(json.dumps(as_bakis(model)))
    parts = np.split(frames, np.cumsum(lengths)[:-1])
    lines = (" ".join(",".join(map(repr, frame)) for frame in part.tolist()) for part in parts)
    (folder / "sequences.txt").write_text("\n".join(lines))
    return [str(folder / "model.json"), str(folder / "sequences.txt")]
