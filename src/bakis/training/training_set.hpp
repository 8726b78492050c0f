#pragma once

#include <span>
#include <string>
#include <vector>

#include "bakis/recognizer/language/lexicon.hpp"
#include "bakis/training/train.hpp"

namespace bakis {

/// A recording in memory.
struct Take {
  std::string name;  ///< for messages
  std::string speaker;
  std::string source;              ///< its folder, which stands for its kind of recording
  std::vector<std::string> words;  ///< none for speech that is to be rejected
  std::vector<float> samples;
  /// How much each word should count, about 1 on average: see load_training_set().
  std::vector<double> weights = {};
  bool synthetic = false;
  bool held_out = false;  ///< kept from the first round of learning, to calibrate confidence on
};

/// What a recipe learns from. Nothing in it depends on the order of the corpus.
struct TrainingSet {
  int sample_rate = 0;
  std::vector<Take> takes;
  std::vector<std::string> vocabulary;  ///< sorted
  std::optional<Lexicon> lexicon;       ///< has every spoken word
  std::vector<std::vector<float>> noises;
  std::vector<std::vector<float>> rooms;

  bool in_vocabulary(const std::string& word) const;
  /// Of the real takes.
  int speakers() const;
  double seconds() const;
  /// Every word of the transcripts, sorted.
  std::vector<std::string> spoken_words() const;
};

/// The words to learn from an utterance: numerals spelled, and aliases applied.
std::vector<std::string> transcript(const Utterance& utterance, const TrainingOptions& options);

/// A word that is common in one kind of recording weighs less there, or a model would learn to tell
/// words by the microphone; so do one speaker's many repeats.
///
/// Reads the audio and chooses the takes to hold out. Silent takes are named and skipped. Throws
/// Error for audio that cannot be read, or a word with no take.
TrainingSet load_training_set(const Corpus& corpus, int sample_rate,
                              const TrainingOptions& options);

/// For each 10 ms, whether it is loud enough beside the rest to be speech. A rough guide for the
/// first pass of training.
std::vector<bool> find_loud_frames(std::span<const float> samples, int sample_rate);

}  // namespace bakis
