"""Hidden Markov models for any data, with hmmlearn's verbs.

`X` has a row a frame. Several sequences are laid end to end, with their `lengths`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._options import Path

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["GMMHMM", "HMM", "CategoricalHMM", "GaussianHMM", "load"]

Floats = NDArray[np.float64]
Lengths = Sequence[int] | NDArray[np.integer[Any]] | None


def _table(values: ArrayLike) -> Floats:
    table = np.ascontiguousarray(values, np.float64)
    if table.ndim > 2:
        raise ValueError(f"expected rows of numbers, not the shape {table.shape}")
    return table if table.ndim == 2 else table[:, np.newaxis]


def _sequences(X: ArrayLike, lengths: Lengths) -> list[Floats]:
    frames = _table(X)
    if lengths is None:
        return [frames]
    if np.sum(lengths) != len(frames) or np.min(lengths) < 1:
        raise ValueError(f"lengths must be positive and add up to the {len(frames)} rows of X")
    return np.split(frames, np.cumsum(lengths)[:-1])


def _shape(startprob: ArrayLike, transmat: ArrayLike) -> _core.Hmm:
    return _core.Hmm.from_matrix(np.asarray(startprob, np.float64).tolist(), _table(transmat))


def _frozen(values: ArrayLike) -> Floats:
    """A copy of parameters. Writing to it could not change the model, so that is refused."""
    array = np.array(values, np.float64)
    array.flags.writeable = False
    return array


class HMM:
    """What every kind of model can do. Threads may share one that is not being fitted.

    Fitting stops after `n_iter` passes, or once a pass gains less than `tol` a frame.
    """

    def __init__(
        self,
        n_components: int = 1,
        *,
        left_right: bool = False,
        n_iter: int = 100,
        tol: float = 1e-6,
        random_state: int = 0,
        threads: int = 1,
    ) -> None:
        self.n_components = n_components
        self.left_right = left_right
        self.n_iter = n_iter
        self.tol = tol
        self.random_state = random_state
        self.threads = threads
        self.history_: list[float] = []
        self.converged_ = False
        self._n_mix = 1
        self._parameters: _core.Hmm | None = None

    def fit(self, X: ArrayLike, lengths: Lengths = None) -> Self:
        """Baum-Welch, from the present parameters if there are any."""
        data = _sequences(X, lengths)
        start = self._parameters or self._initial(data)
        self._parameters, self.history_, self.converged_ = start.fitted(
            data, self.n_iter, self.tol, self._n_mix, self.threads
        )
        return self

    def score(self, X: ArrayLike, lengths: Lengths = None) -> float:
        """log P(X | model), or -inf."""
        return self._model.score(_sequences(X, lengths))

    def decode(self, X: ArrayLike, lengths: Lengths = None) -> tuple[float, NDArray[np.int32]]:
        """The log probability and the states of the Viterbi path."""
        paths = self._model.decode(_sequences(X, lengths))
        return sum(score for score, _ in paths), np.concatenate([states for _, states in paths])

    def predict(self, X: ArrayLike, lengths: Lengths = None) -> NDArray[np.int32]:
        """The states of the Viterbi path."""
        return self.decode(X, lengths)[1]

    def predict_proba(self, X: ArrayLike, lengths: Lengths = None) -> Floats:
        """The posterior of each state at each frame."""
        return np.concatenate(self._model.posteriors(_sequences(X, lengths)))

    def sample(
        self, n_samples: int = 1, random_state: int | None = None
    ) -> tuple[NDArray[Any], NDArray[np.int32]]:
        """Frames and the states that emitted them; the same ones for the same seed."""
        seed = self.random_state if random_state is None else random_state
        frames, states = self._model.sample(n_samples, seed)
        return frames.astype(int) if self._model.is_discrete else frames, states

    def save(self, file: Path) -> None:
        """Writes the JSON that load() and `bakis hmm` read."""
        self._model.save(file)

    @property
    def startprob_(self) -> Floats:
        return _frozen(self._model.start)

    @property
    def transmat_(self) -> Floats:
        return _frozen(self._model.transitions())

    @property
    def _model(self) -> _core.Hmm:
        if self._parameters is None:
            raise ValueError("the model has no parameters yet: call fit() or use from_parameters()")
        return self._parameters

    def _initial(self, data: list[Floats]) -> _core.Hmm:
        """The shape alone, to which each kind of model adds its emissions."""
        if self.left_right:
            return _core.Hmm.left_right(self.n_components, 2)
        return _core.Hmm.fully_connected(self.n_components)

    @classmethod
    def _holding(cls, parameters: _core.Hmm) -> Self:
        model = cls(len(parameters.start))
        model._parameters = parameters
        return model


class CategoricalHMM(HMM):
    """Emits symbols, from 0 to `n_features` - 1; by default, to the highest that fit() sees."""

    def __init__(
        self, n_components: int = 1, *, n_features: int | None = None, **options: Any
    ) -> None:
        super().__init__(n_components, **options)
        self.n_features = n_features

    @classmethod
    def from_parameters(
        cls, startprob: ArrayLike, transmat: ArrayLike, emissionprob: ArrayLike
    ) -> Self:
        return cls._holding(_shape(startprob, transmat).with_table(_table(emissionprob)))

    @property
    def emissionprob_(self) -> Floats:
        return _frozen(self._model.table())

    def _initial(self, data: list[Floats]) -> _core.Hmm:
        symbols = self.n_features or int(max(frames.max() for frames in data)) + 1
        return super()._initial(data).with_symbols([symbols], self.random_state)


class _ContinuousHMM(HMM):
    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: Literal["diag", "full"] = "diag",
        **options: Any,
    ) -> None:
        if covariance_type not in {"diag", "full"}:
            raise ValueError(f"covariance_type must be 'diag' or 'full', not {covariance_type!r}")
        super().__init__(n_components, **options)
        self.covariance_type = covariance_type

    def _initial(self, data: list[Floats]) -> _core.Hmm:
        full = self.covariance_type == "full"
        return super()._initial(data).with_gaussians(data, full, self.random_state)

    def _means(self) -> Floats:
        return _frozen([mixture.means for mixture in self._model.mixtures])

    def _covariances(self) -> Floats:
        means = self._means()
        flat = _frozen([mixture.covariances for mixture in self._model.mixtures])
        return flat.reshape(*means.shape, -1) if self.covariance_type == "full" else flat

    @classmethod
    def _holding(cls, parameters: _core.Hmm) -> Self:
        model = super()._holding(parameters)
        model.covariance_type = "full" if parameters.mixtures[0].full else "diag"
        return model

    @classmethod
    def _from_mixtures(cls, shape: _core.Hmm, *by_state: ArrayLike) -> Self:
        weights, means, covars = (np.asarray(values, np.float64) for values in by_state)
        mixtures = [
            _core.Mixture(w.tolist(), _table(m), _table(c.reshape(len(w), -1)))
            for w, m, c in zip(weights, means, covars, strict=True)
        ]
        return cls._holding(shape.with_mixtures(mixtures))


class GaussianHMM(_ContinuousHMM):
    """One Gaussian a state. A state's `covars_` is a vector for "diag" and a matrix for "full"."""

    @classmethod
    def from_parameters(
        cls, startprob: ArrayLike, transmat: ArrayLike, means: ArrayLike, covars: ArrayLike
    ) -> Self:
        centres = _table(means)[:, np.newaxis]
        weights = np.ones((len(centres), 1))
        return cls._from_mixtures(_shape(startprob, transmat), weights, centres, covars)

    @property
    def means_(self) -> Floats:
        return self._means()[:, 0]

    @property
    def covars_(self) -> Floats:
        return self._covariances()[:, 0]


class GMMHMM(_ContinuousHMM):
    """A mixture of `n_mix` Gaussians a state, which fit() grows by splitting."""

    def __init__(self, n_components: int = 1, *, n_mix: int = 1, **options: Any) -> None:
        super().__init__(n_components, **options)
        self._n_mix = n_mix

    @classmethod
    def from_parameters(
        cls,
        startprob: ArrayLike,
        transmat: ArrayLike,
        weights: ArrayLike,
        means: ArrayLike,
        covars: ArrayLike,
    ) -> Self:
        return cls._from_mixtures(_shape(startprob, transmat), weights, means, covars)

    @property
    def weights_(self) -> Floats:
        return _frozen([mixture.weights for mixture in self._model.mixtures])

    @property
    def means_(self) -> Floats:
        return self._means()

    @property
    def covars_(self) -> Floats:
        return self._covariances()


def load(file: Path) -> CategoricalHMM | GaussianHMM | GMMHMM:
    """A model from the JSON that save() and `bakis hmm` write."""
    parameters = _core.Hmm.load(file)
    if parameters.is_discrete:
        return CategoricalHMM._holding(parameters)
    if all(len(mixture.weights) == 1 for mixture in parameters.mixtures):
        return GaussianHMM._holding(parameters)
    return GMMHMM._holding(parameters)
