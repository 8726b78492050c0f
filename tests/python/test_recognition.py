import json
import threading
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import bakis

pytestmark = pytest.mark.usefixtures("workspace")


@pytest.fixture
def pcm(workspace):
    with wave.open("call.wav") as file:
        return file.readframes(file.getnframes())


def test_a_file_gives_what_the_command_gives(shell):
    (result,) = bakis.recognize(Path("call.wav"))
    expected = json.loads(shell("bakis recognize call.wav --format json"))
    assert (result.status, str(result), result.text) == ("recognized", "4071", expected["text"])
    for word, other in zip(result.words, expected["result"], strict=True):
        assert (word.start, word.end, word.confidence) == pytest.approx(
            (other["start"], other["end"], other["conf"]), abs=0.001
        )


def test_every_kind_of_array_gives_the_same(pcm):
    shorts = np.frombuffer(pcm, "<i2")
    for samples in [
        shorts,
        shorts.astype(">i2"),
        shorts.astype(np.int32) << 16,
        shorts / 32768,
        np.repeat(shorts / np.float32(32768), 2)[::2],
        shorts[:, np.newaxis],
    ]:
        assert bakis.recognize(samples, sample_rate=8000) == bakis.recognize("call.wav")


def test_a_channel_can_be_chosen(pcm):
    shorts = np.frombuffer(pcm, "<i2")
    stereo = np.array([np.zeros_like(shorts), shorts]).T
    assert bakis.recognize(stereo, sample_rate=8000, channel=0)[0].status == "no_speech"
    assert bakis.recognize(stereo, sample_rate=8000, channel=1)[0].written == "4071"


@pytest.mark.parametrize("size", [1, 333, 1 << 20])
def test_bytes_may_be_cut_anywhere(pcm, size):
    recognizer = bakis.Recognizer(sample_rate=8000)
    for _stream in range(2):
        chunks = (pcm[at : at + size] for at in range(0, len(pcm), size))
        results = [result for chunk in chunks for result in recognizer.push(chunk)]
        assert results + recognizer.finish() == bakis.recognize("call.wav")


def test_a_file_at_another_rate_leaves_the_stream_format_alone(pcm, shell):
    shell("sox call.wav -r 44100 wide.wav")
    recognizer = bakis.Recognizer(sample_rate=8000)
    assert recognizer.recognize("wide.wav")[0].written == "4071"
    assert recognizer.push(pcm) + recognizer.finish() == bakis.recognize("call.wav")


def test_options_reach_the_recognizer():
    assert bakis.recognize("call.wav", length=7)[0].status == "rejected"
    assert bakis.recognize("call.wav", length=(3, 5))[0].written == "4071"
    assert len(bakis.recognize("call.wav", alternatives=3)[0].alternatives) > 1
    assert bakis.recognize("call.wav", "digits-classic") != bakis.recognize("call.wav")


def test_grammars_give_tags_and_can_change(pcm):
    grammar = bakis.Grammar.parse("#JSGF V1.0; grammar g; public <a> = 4071 {ann} | 2580 {bo};")
    assert grammar.accepts("2580")
    assert not grammar.accepts("two five")
    recognizer = bakis.Recognizer(sample_rate=8000)
    recognizer.set_grammar(grammar)
    assert (recognizer.push(pcm) + recognizer.finish())[0].tags == ["ann"]


def test_alignment_agrees_with_recognition():
    heard = bakis.recognize("call.wav")[0].words
    for aligned, word in zip(bakis.align("call.wav", "4071"), heard, strict=True):
        assert aligned.label == word.text
        assert aligned.start < (word.start + word.end) / 2 < aligned.end


@pytest.mark.parametrize(
    ("audio", "options", "error", "message"),
    [
        ("missing.wav", {}, bakis.Error, "missing.wav"),
        ("train.tsv", {}, bakis.Error, "train.tsv"),
        ("call.wav", {"model": "call.wav"}, bakis.Error, "call.wav"),
        ("call.wav", {"grammar": "missing.gram"}, bakis.Error, "missing.gram"),
        ("call.wav", {"threshold": 2}, bakis.Error, "threshold"),
        ("call.wav", {"lenght": 4}, TypeError, "lenght"),
        ("call.wav", {"length": "four"}, TypeError, "length"),
        ("call.wav", {"check": "crc"}, ValueError, "luhn"),
        (b"RIFF", {}, TypeError, "bytes"),
        (np.zeros(800), {}, ValueError, "sample_rate"),
        (np.zeros(800), {"sample_rate": 0}, bakis.Error, "rate"),
        (np.zeros((2, 800)), {"sample_rate": 8000}, bakis.Error, "channels"),
        (np.zeros(800, np.int64), {"sample_rate": 8000}, TypeError, "int64"),
        (np.full(800, np.nan), {"sample_rate": 8000}, bakis.Error, "."),
    ],
)
def test_bad_input_raises_with_the_cause(audio, options, error, message):
    with pytest.raises(error, match=message):
        bakis.recognize(audio, **options)


def test_threads_may_share_a_recognizer():
    files = ["call.wav", "card.wav", "pins/1.wav"] * 8
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(bakis.Recognizer().recognize, files))
    assert results == [bakis.recognize(file) for file in files]


def test_other_threads_run_during_recognition(shell):
    """The reader waits on a pipe that only another Python thread fills."""
    shell("mkfifo pipe")
    audio = Path("card.wav").read_bytes()  # more than a pipe holds
    writer = threading.Thread(target=Path("pipe").write_bytes, args=[audio])
    writer.start()
    assert bakis.recognize("pipe") == bakis.recognize("card.wav")
    writer.join()
