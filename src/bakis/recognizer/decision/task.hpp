#pragma once

#include <optional>

#include "bakis/recognizer/recognizer.hpp"
#include "bakis/recognizer/search/network.hpp"

namespace bakis {

/// A model and options, checked and compiled. Immutable, and shared by a recognizer's clones.
struct Task {
  /// A word graph with the network made from it.
  struct Language {
    WordGraph graph;
    Network network;
  };

  /// Throws Error for options that are out of range or do not go together.
  Task(const Model& chosen_model, const RecognizerOptions& chosen_options);

  const Inventory& inventory() const { return model.data().inventory; }
  /// What is always searched, and tells speech from silence.
  const Language& open() const { return language_model ? *language_model : loop; }
  double seconds_per_row() const { return 1.0 * model.scorer().step() / kFramesPerSecond; }

  Model model;
  RecognizerOptions options;
  SearchSettings settings;
  double threshold;
  Language loop;  ///< any string of the model's words
  std::optional<Language> language_model;
  std::optional<Language> constraint;  ///< the grammar or the length

 private:
  Task(const Model& chosen_model, const RecognizerOptions& chosen_options,
       std::optional<WordGraph> graph);
};

}  // namespace bakis
