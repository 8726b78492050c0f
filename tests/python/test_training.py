import json
import logging
from pathlib import Path

import numpy as np
import pytest

import bakis

pytestmark = pytest.mark.usefixtures("workspace")


def test_training_gives_the_model_that_the_command_gives(shell, caplog):
    shell("bakis train train.tsv --recipe classic --codebook 32 --seed 3 -o command.bakis")
    with caplog.at_level(logging.INFO, "bakis"):
        model = bakis.train("train.tsv", recipe="classic", codebook_size=32, seed=3)
    model.save("python.bakis")
    assert Path("python.bakis").read_bytes() == Path("command.bakis").read_bytes()
    assert len(model.words) == 10
    assert caplog.records


def test_a_bad_manifest_is_named():
    Path("bad.tsv").write_text("path\ttext\nmissing.wav\tone\n")
    with pytest.raises(bakis.Error, match=r"missing\.wav|bad\.tsv"):
        bakis.train(["bad.tsv"])


def test_evaluation_gives_the_figures_of_the_command(shell):
    expected = json.loads(shell("bakis eval dev.tsv test.tsv --length 1 --format json"))
    figures = bakis.evaluate(["dev.tsv", Path("test.tsv")], length=1)
    assert figures["pooled"] == expected["pooled"]
    assert figures["pooled"]["errors"] > 0


def test_features_of_a_file_are_those_of_its_samples():
    samples = bakis.read_audio("call.wav", 8000)
    frames = bakis.features("call.wav", kind="mel", delta_order=2)
    assert frames.shape == (pytest.approx(len(samples) / 80, abs=1), 39)
    assert np.array_equal(frames, bakis.features(samples, 8000, kind="mel", delta_order=2))


def test_a_higher_tone_peaks_in_a_higher_mel_band():
    tones = [np.sin(2 * np.pi * hertz * np.arange(8000) / 16000) for hertz in (300, 1000, 5000)]
    peaks = [bakis.features(tone, 16000, kind="log_mel")[25].argmax() for tone in tones]
    assert peaks[0] < peaks[1] < peaks[2]


def test_feature_settings_out_of_range_are_refused():
    with pytest.raises(bakis.Error):
        bakis.features("call.wav", lpc_order=0)
