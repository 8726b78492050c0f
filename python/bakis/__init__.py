"""Offline speech recognition for digit strings and small vocabularies.

>>> for result in bakis.recognize("call.wav"):
...     print(result.written, result.confidence)
"""

from . import hmm
from ._core import AlignedWord, Alternative, Error, Grammar, Interval, Model, Result, Word, version
from ._options import RecognizerOptions
from ._recognition import Recognizer, align, read_audio, recognize
from ._training import evaluate, features, train

__version__ = version
__all__ = [
    "AlignedWord",
    "Alternative",
    "Error",
    "Grammar",
    "Interval",
    "Model",
    "Recognizer",
    "RecognizerOptions",
    "Result",
    "Word",
    "align",
    "evaluate",
    "features",
    "hmm",
    "read_audio",
    "recognize",
    "train",
]
