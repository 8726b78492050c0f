"""Features, training and evaluation."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import (
    FeatureOptions,
    ModelSource,
    Path,
    RecognizerOptions,
    TrainingOptions,
    filled,
    to_model,
)
from ._recognition import Samples, read_audio, to_floats

if TYPE_CHECKING:
    from typing_extensions import Unpack

Sets = Path | Sequence[Path]


def _listed(sets: Sets) -> Sequence[Path]:
    return [sets] if isinstance(sets, str | PathLike) else sets


def features(
    audio: Path | Samples, sample_rate: int | None = None, **options: Unpack[FeatureOptions]
) -> NDArray[np.float32]:
    """A row every 10 ms, of mono samples at `sample_rate` or of a file resampled to it.

    A file is read at 8000 Hz by default.
    """
    settings = filled(_core.FeatureOptions(), {"sample_rate": sample_rate, **options})
    if isinstance(audio, str | PathLike):
        return _core.features(read_audio(audio, settings.sample_rate), settings)
    if sample_rate is None:
        raise ValueError("samples need a sample_rate")
    return _core.features(to_floats(audio, 1), settings)


def train(
    sets: Sets,
    *,
    noises: Sets = (),
    rooms: Sets = (),
    synthetic: Sets = (),
    **options: Unpack[TrainingOptions],
) -> _core.Model:
    """A model from manifests or corpus folders. Notes go to the logger "bakis", at level INFO."""
    settings = filled(_core.TrainingOptions(), options)
    note = logging.getLogger("bakis").info
    return _core.train(
        _listed(sets), _listed(noises), _listed(rooms), _listed(synthetic), settings, note
    )


def evaluate(
    sets: Sets, model: ModelSource = None, *, threads: int = 0, **options: Unpack[RecognizerOptions]
) -> dict[str, Any]:
    """What `bakis eval --format json` prints. Unreadable files are listed under "failures"."""
    settings = filled(_core.RecognizerOptions(), options)
    name = str(model) if isinstance(model, str | PathLike) else "model"
    figures: dict[str, Any] = json.loads(
        _core.evaluate(_listed(sets), name, to_model(model), settings, threads)
    )
    return figures
