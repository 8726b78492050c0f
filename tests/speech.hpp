#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/recognizer.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/random.hpp"
#include "bakis/support/text.hpp"
#include "fixtures.hpp"

// Real speech from Debian's packages, and ways to splice and spoil it.

namespace bakis::test {

using Samples = std::vector<float>;

inline constexpr int kRate = 8000;

/// One of Asterisk's prompts, such as "7", "oh" or "goodbye", less the silence at its ends.
inline Samples prompt(const std::string& name) {
  const std::filesystem::path digits = spoken_digit(0).parent_path();
  const std::filesystem::path file = digits / (name + ".wav");
  const Samples samples = read_audio(exists(file) ? file : digits / ".." / (name + ".wav"), kRate);
  const auto audible = [](float sample) { return std::abs(sample) > 0.005F; };
  return {std::ranges::find_if(samples, audible),
          std::find_if(samples.rbegin(), samples.rend(), audible).base()};
}

/// Prompts joined end to end. "_300" stands for 300 ms of digital silence.
inline Samples splice(std::string_view script) {
  Samples samples;
  for (const std::string& name : split_words(script)) {
    const Samples part =
        name[0] == '_' ? Samples(std::stoi(name.substr(1)) * kRate / 1000) : prompt(name);
    samples.insert(samples.end(), part.begin(), part.end());
  }
  return samples;
}

inline Samples with_hiss(Samples samples, double amplitude = 1e-3, std::uint64_t seed = 1) {
  Random random(seed);
  for (float& sample : samples) sample += static_cast<float>(random.uniform(-amplitude, amplitude));
  return samples;
}

/// Prompts with short pauses around them, over faint hiss.
inline Samples say(std::string_view script) {
  std::string spaced = "_400";
  for (const std::string& name : split_words(script)) spaced += " " + name + " _80";
  return with_hiss(splice(spaced + " _400"));
}

inline Samples scaled(Samples samples, float gain, float offset = 0) {
  for (float& sample : samples) sample = gain * sample + offset;
  return samples;
}

/// A man says 29340 without a pause.
inline Samples connected_digits() {
  AudioReader reader("/usr/share/pocketsphinx/test/data/tidigits/dhd.2934z.raw",
                     {.raw = RawAudio()});
  Samples samples;
  for (auto block = reader.read(); !block.empty(); block = reader.read())
    samples.insert(samples.end(), block.begin(), block.end());
  return resample(samples, reader.format().sample_rate, kRate);
}

/// The results as people see them, with a bar between utterances.
inline std::string written(const std::vector<Result>& results) {
  std::string text;
  for (const Result& result : results) text += (text.empty() ? "" : " | ") + result.written();
  return text;
}

inline std::string hear(const Model& model, const Samples& samples,
                        const RecognizerOptions& options = {}) {
  return written(Recognizer(model, options).recognize(samples, {kRate}));
}

}  // namespace bakis::test
