import hmmlearn.hmm
import numpy as np
import pytest

import bakis
from bakis import hmm

CHAIN = {"startprob": [0.6, 0.4], "transmat": [[0.9, 0.1], [0.2, 0.8]]}
FULL = [[[1, 0.5], [0.5, 2]], [[1, -0.3], [-0.3, 0.5]]]
KINDS = [
    ("CategoricalHMM", {}, {"emissionprob": [[0.7, 0.2, 0.1], [0.1, 0.1, 0.8]]}),
    ("GaussianHMM", {}, {"means": [[0, 0], [5, 3]], "covars": [[1, 2], [0.5, 1]]}),
    ("GaussianHMM", {"covariance_type": "full"}, {"means": [[0, 0], [5, 3]], "covars": FULL}),
    (
        "GMMHMM",
        {"n_mix": 2},
        {
            "weights": [[0.3, 0.7], [0.5, 0.5]],
            "means": [[[0], [3]], [[20], [24]]],
            "covars": [[[1], [0.5]], [[1], [1]]],
        },
    ),
]
EACH_KIND = pytest.mark.parametrize(("kind", "options", "emissions"), KINDS)


@EACH_KIND
def test_verbs_agree_with_hmmlearn(kind, options, emissions):
    ours = getattr(hmm, kind).from_parameters(**CHAIN, **emissions)
    theirs = getattr(hmmlearn.hmm, kind)(2, **options)
    for name, values in (CHAIN | emissions).items():
        setattr(theirs, f"{name}_", np.array(values, float))
        assert np.array_equal(getattr(ours, f"{name}_"), values)
    data = ours.sample(300)[0], [200, 1, 99]
    assert ours.score(*data) == pytest.approx(theirs.score(*data))
    assert ours.decode(*data)[0] == pytest.approx(theirs.decode(*data)[0])
    assert np.array_equal(ours.predict(*data), theirs.predict(*data))
    assert np.allclose(ours.predict_proba(*data), theirs.predict_proba(*data))


@EACH_KIND
def test_fitting_explains_a_sample_as_well_as_its_source(kind, options, emissions):
    source = getattr(hmm, kind).from_parameters(**CHAIN, **emissions)
    frames, _ = source.sample(3000, random_state=1)
    fitted = getattr(hmm, kind)(2, n_iter=500, **options).fit(frames)
    assert fitted.converged_
    assert fitted.score(frames) >= source.score(frames)
    assert sorted(fitted.transmat_.diagonal()) == pytest.approx([0.8, 0.9], abs=0.05)


@EACH_KIND
def test_a_saved_model_comes_back(kind, options, emissions, tmp_path):
    model = getattr(hmm, kind).from_parameters(**CHAIN, **emissions)
    model.save(tmp_path / "model.json")
    loaded = hmm.load(tmp_path / "model.json")
    assert type(loaded) is type(model)
    assert np.array_equal(loaded.sample(50)[0], model.sample(50)[0])


def test_a_left_right_model_never_goes_back():
    model = hmm.GaussianHMM(3, left_right=True).fit(np.repeat([0.0, 4, 9], 10) + np.sin(range(30)))
    assert not np.tril(model.transmat_, -1).any()


def test_bad_input_raises():
    model = hmm.CategoricalHMM.from_parameters([1], [[1]], [[1, 0]])
    assert model.score([0, 1]) == -np.inf
    for call, error in [
        (lambda: model.decode([0, 1]), bakis.Error),
        (lambda: model.score([0, 7]), bakis.Error),
        (lambda: model.score([0, 0], [3]), ValueError),
        (lambda: model.transmat_.fill(0), ValueError),
        (lambda: hmm.GaussianHMM(2).score([1.0]), ValueError),
        (lambda: hmm.GaussianHMM(2).fit([1.0, np.nan]), bakis.Error),
        (lambda: hmm.GaussianHMM(0).fit([1.0, 2.0]), bakis.Error),
        (lambda: hmm.CategoricalHMM.from_parameters([1], [[0.5]], [[1]]), bakis.Error),
        (lambda: hmm.CategoricalHMM.from_parameters(**CHAIN, emissionprob=[[1]]), bakis.Error),
    ]:
        with pytest.raises(error):
            call()
