"""Checks mel features against kaldi-native-fbank. Usage: THIS PATH_TO_PRINT_FEATURES"""

import importlib.util
import subprocess
import sys
import wave

if importlib.util.find_spec("kaldi_native_fbank") is None:
    print("skipped: kaldi-native-fbank is not installed")
    sys.exit(77)

import kaldi_native_fbank as knf
import numpy as np

RECORDINGS = [
    "/usr/share/asterisk/sounds/en_US_f_Allison/digits/7.wav",
    "/usr/share/pocketsphinx/test/data/cards/001.wav",
]
BANDS, CEPSTRA = 24, 12


def ours(file, rate, kind):
    output = subprocess.check_output([sys.argv[1], file, str(rate), kind], text=True)
    table = np.loadtxt(output.splitlines())
    return table[:, :1], table[:, 1:]


def theirs(computer, options, samples, rate):
    frame, mel = options.frame_opts, options.mel_opts
    frame.samp_freq, frame.window_type = rate, "hamming"
    frame.dither, frame.preemph_coeff, frame.remove_dc_offset = 0, 0, False
    mel.num_bins, mel.low_freq, mel.high_freq = BANDS, 60, 0.95 * rate / 2
    # Bakis takes the first difference of the whole signal, and centres frame t on the t-th 10 ms.
    padded = np.concatenate([np.zeros(rate * 15 // 2000), np.diff(samples, prepend=samples[0])])
    online = computer(options)
    online.accept_waveform(rate, padded.tolist())
    return np.array([online.get_frame(t) for t in range(online.num_frames_ready)])


for file in RECORDINGS:
    with wave.open(file) as audio:
        rate = audio.getframerate()
        samples = np.frombuffer(audio.readframes(audio.getnframes()), "<i2").astype(float)

    options = knf.FbankOptions()
    options.use_log_fbank = False
    bands = theirs(knf.OnlineFbank, options, samples, rate) / 32768**2
    frames = len(bands)
    assert frames > 50
    energy, compressed = ours(file, rate, "bands")
    shares = np.expm1(compressed) / np.expm1(compressed).sum(axis=1, keepdims=True)
    np.testing.assert_allclose((energy * shares)[:frames], bands, rtol=2e-3)

    options = knf.MfccOptions()
    options.num_ceps, options.cepstral_lifter = CEPSTRA + 1, 1.5 * CEPSTRA
    cepstra = theirs(knf.OnlineMfcc, options, samples, rate)[:, 1:] / np.sqrt(2 * BANDS)
    # Bakis drowns what lies 120 dB under the speech, which shows in the faintest frames.
    loud = bands.min(axis=1) > 1e-9 * bands.max()
    assert loud.sum() > 30
    found = ours(file, rate, "cepstra")[1][:frames, :CEPSTRA]
    np.testing.assert_allclose(found[loud], cepstra[loud], atol=2e-3)
