#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bakis/hmm/hmm.hpp"
#include "cli/command.hpp"

namespace bakis::app {

/// What most of `bakis hmm` reads: a model, and files of sequences.
struct HmmArguments {
  std::filesystem::path model;
  std::vector<std::filesystem::path> files;
  hmm::Layout layout = hmm::Layout::unstated;
  bool json = false;

  void declare(Command& command);
};

struct HmmInputs {
  /// Throws Error if any file is bad.
  explicit HmmInputs(const HmmArguments& arguments);

  hmm::Model model;
  std::vector<hmm::Sequence> sequences;
  std::vector<std::string> places;  ///< "file:line" of each sequence.
};

/// A number in full for JSON, where minus infinity is null; or to ten digits for people.
std::string hmm_number(double value, bool json);

/// The names of states as a JSON list, or with spaces between.
std::string state_names(const hmm::Model& model, const std::vector<int>& states, bool json);

void add_hmm_questions(Command& parent);
void add_hmm_fit(Command& parent);
void add_hmm_sample(Command& parent);

}  // namespace bakis::app
