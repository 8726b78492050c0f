"""Turns keyword arguments into the library's option structs."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import cache
from os import PathLike
from typing import Any, Literal, TypedDict, TypeVar

from . import _core

Path = str | PathLike[str]
ModelSource = _core.Model | Path | None
Struct = TypeVar("Struct")


class RecognizerOptions(TypedDict, total=False):
    """The keywords of recognize(), Recognizer and evaluate()."""

    length: int | tuple[int, int] | None
    grammar: _core.Grammar | Path | None
    language_model: Path | None
    language_weight: float | None
    lexicon: Path | None
    check: Literal["none", "luhn"]
    reject: bool
    threshold: float | None
    spot: bool
    alternatives: int
    forward_scores: bool
    segment: bool | None
    waits: tuple[float, float, float]
    beam: float | None
    insertion_penalty: float | None


class TrainingOptions(TypedDict, total=False):
    """The keywords of train()."""

    recipe: Literal["classic", "gmm", "neural", "few_takes"] | None
    words: Sequence[str]
    aliases: Mapping[str, str]
    lexicon: Path | None
    sample_rate: int | None
    features: Literal["lpc", "mel"] | None
    codebook_size: int
    mixtures: int | None
    epochs: int | None
    threshold: float | None
    threads: int
    seed: int


class FeatureOptions(TypedDict, total=False):
    """The keywords of features()."""

    kind: Literal["lpc", "mel", "log_mel"]
    window_ms: int
    lpc_order: int
    mel_bands: int
    cepstra: int
    delta_order: int


_default_model = cache(_core.Model.load)


def to_model(source: ModelSource) -> _core.Model:
    if source is None:
        return _default_model()
    return source if isinstance(source, _core.Model) else _core.Model.load(source)


def to_grammar(source: _core.Grammar | Path) -> _core.Grammar:
    return source if isinstance(source, _core.Grammar) else _core.Grammar.load(source)


def _member_of(choices: type[Enum]) -> Callable[[str], Enum]:
    def member(name: str) -> Enum:
        if name not in choices.__members__:
            raise ValueError(f"{name!r} is not one of {', '.join(choices.__members__)}")
        return choices[name]

    return member


_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "aliases": lambda aliases: list(aliases.items()),
    "check": _member_of(_core.Check),
    "features": _member_of(_core.FeatureKind),
    "grammar": to_grammar,
    "kind": _member_of(_core.FeatureKind),
    "length": lambda n: _core.Length(*n) if isinstance(n, tuple | list) else _core.Length(n, n),
    "recipe": _member_of(_core.Recipe),
    "waits": lambda waits: _core.Waits(*waits),
}


def filled(struct: Struct, options: Mapping[str, object]) -> Struct:
    """`struct` with the options set. None leaves the library's default."""
    for name, value in options.items():
        if not hasattr(struct, name):
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is not None:
            try:
                setattr(struct, name, _CONVERSIONS[name](value) if name in _CONVERSIONS else value)
            except TypeError:
                raise TypeError(f"{name} cannot be {value!r}") from None
    return struct
