#pragma once

#include <fmt/core.h>

#include "bakis/training/train.hpp"
#include "speech.hpp"

namespace bakis::test {

/// A corpus of one speaker's words, in which altered copies stand for further takes.
struct Takes {
  TempFolder folder;
  Corpus corpus;
  std::vector<std::string> notes;

  /// Take `number` of some prompts: untrimmed, with a speed and a hiss of its own.
  static Samples take(std::string_view script, int number) {
    Random random(number);
    const Samples padded =
        splice(fmt::format("_{} {} _{}", 200 + random.below(300), script, 200 + random.below(300)));
    return with_hiss(resample(padded, 93 + random.below(15), 100), random.uniform(5e-4, 4e-3),
                     number);
  }

  void add(const Samples& samples, std::string_view text) {
    const std::string name = fmt::format("{}.wav", corpus.size());
    write_wav(folder / name, samples, kRate);
    corpus.push_back({name, folder / name, "allison", split_words(text),
                      fmt::format("set.tsv:{}", corpus.size() + 2)});
  }

  void add_digits(std::string_view digits, int takes) {
    for (const char digit : digits) {
      for (int n = 0; n < takes; ++n) add(take({&digit, 1}, count(corpus)), {&digit, 1});
    }
  }

  Model train(TrainingOptions options) {
    options.log.note = [this](std::string_view note) { notes.emplace_back(note); };
    return bakis::train(corpus, options);
  }
};

}  // namespace bakis::test
