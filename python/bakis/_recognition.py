"""Recognition of files, arrays and streams."""

from __future__ import annotations

from os import PathLike
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import AlignedWord, Grammar, Result
from ._options import ModelSource, Path, RecognizerOptions, filled, to_grammar, to_model

if TYPE_CHECKING:
    from typing_extensions import Unpack

Samples = NDArray[np.floating[Any]] | NDArray[np.signedinteger[Any]]


def to_floats(samples: Samples, channels: int) -> NDArray[np.float32]:
    """Interleaved samples whose full scale is 1."""
    if not isinstance(samples, np.ndarray):
        raise TypeError(f"samples must be a NumPy array, not {type(samples).__name__}")
    if samples.ndim == 0 or samples.shape[1:] not in {(), (channels,)}:
        raise ValueError(f"samples of shape {samples.shape} are not (frames, {channels})")
    if samples.dtype.kind == "f":
        return np.ascontiguousarray(samples, np.float32).ravel()
    if samples.dtype.kind == "i" and samples.itemsize in {2, 4}:
        full_scale = np.float32(2 ** (8 * samples.itemsize - 1))
        return np.divide(samples, full_scale, dtype=np.float32).ravel()
    raise TypeError(f"samples must be floats, int16 or int32, not {samples.dtype}")


class Recognizer:
    """Turns one stream at a time into results, the same however it is cut into chunks.

    `sample_rate` and `channels` describe the samples that it is given; a file has its own.
    `channel` picks one, from 0. Give each thread its own recognizer: calls on one take turns.
    """

    def __init__(
        self,
        model: ModelSource = None,
        *,
        sample_rate: int | None = None,
        channels: int = 1,
        channel: int | None = None,
        **options: Unpack[RecognizerOptions],
    ) -> None:
        self._core = _core.Recognizer(to_model(model), filled(_core.RecognizerOptions(), options))
        self._sample_rate = sample_rate
        self._channels = channels
        self._channel = channel
        self._lock = Lock()
        self._restart()

    def push(self, samples: Samples | bytes | bytearray | memoryview) -> list[Result]:
        """The utterances that ended in these samples. Bytes are 16-bit little-endian PCM."""
        with self._lock:
            return self._push(samples)

    def finish(self) -> list[Result]:
        """Ends the stream and returns what is left. The next push() begins a new one."""
        with self._lock:
            self._half_sample = b""
            return self._core.finish()

    def partial(self) -> Result:
        """The best words so far of the utterance under way, without confidences."""
        with self._lock:
            return self._core.partial()

    def set_grammar(self, grammar: Grammar | Path | None) -> None:
        """Applies from the utterance under way on. With None, any string may be spoken."""
        with self._lock:
            self._core.set_grammar(None if grammar is None else to_grammar(grammar))

    def recognize(self, audio: Path | Samples) -> list[Result]:
        """A whole file or array, in place of any stream under way."""
        with self._lock:
            try:
                if isinstance(audio, str | PathLike):
                    return self._core.recognize(audio, self._channel)
                if not isinstance(audio, np.ndarray):
                    raise TypeError(f"audio must be a path or an array, not {type(audio).__name__}")
                self._restart()
                return self._push(audio) + self._core.finish()
            finally:
                self._restart()

    def _restart(self) -> None:
        self._half_sample = b""
        if self._sample_rate is not None:
            self._core.start(self._sample_rate, self._channels, self._channel)

    def _push(self, samples: Samples | bytes | bytearray | memoryview) -> list[Result]:
        if self._sample_rate is None:
            raise ValueError("samples need a sample_rate")
        if isinstance(samples, bytes | bytearray | memoryview):
            data = self._half_sample + samples
            samples = np.frombuffer(data, "<i2", len(data) // 2)
            self._half_sample = data[samples.nbytes :]
        return self._core.push(to_floats(samples, self._channels))


def recognize(
    audio: Path | Samples,
    model: ModelSource = None,
    *,
    sample_rate: int | None = None,
    channel: int | None = None,
    **options: Unpack[RecognizerOptions],
) -> list[Result]:
    """A result for each utterance in a file, or in an array of (frames,) or (frames, channels).

    Audio without speech gives one result whose status is "no_speech".
    """
    channels = audio.shape[1] if isinstance(audio, np.ndarray) and audio.ndim == 2 else 1
    recognizer = Recognizer(
        model, sample_rate=sample_rate, channels=channels, channel=channel, **options
    )
    return recognizer.recognize(audio)


def align(file: Path, text: str, model: ModelSource = None) -> list[AlignedWord]:
    """When each word of `text` was spoken."""
    return _core.align(to_model(model), file, text)


def read_audio(file: Path, sample_rate: int) -> NDArray[np.float32]:
    """A whole file as mono at `sample_rate`."""
    return _core.read_audio(file, sample_rate)
