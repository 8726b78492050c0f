#pragma once

#include "bakis/corpora/corpus.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "bakis/recognizer/recognizer.hpp"
#include "recognition/output.hpp"

namespace bakis::app {

struct BatchOptions {
  ReadOptions reading;
  ResultFormat format = ResultFormat::text;
  bool with_names = false;  ///< in text; the other formats always have them
  bool with_times = false;  ///< likewise
  int threads = 0;
};

/// Prints the results of each input, in order. An input that fails gets a line on stderr, and the
/// others are still done. Returns whether none failed. Throws Error if stdout cannot be written.
bool recognize_batch(const Corpus& inputs, Recognizer recognizer, const BatchOptions& options);

}  // namespace bakis::app
