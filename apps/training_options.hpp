#pragma once

#include <filesystem>
#include <vector>

#include "bakis/training/train.hpp"
#include "cli/command.hpp"

namespace bakis::app {

/// The options of every command that trains.
class TrainingArguments {
 public:
  void declare(Command& command);
  /// Reads the files that the options name.
  TrainingOptions options() const;

 private:
  TrainingOptions options_;
  int seed_ = 1;
  std::string words_;
  std::vector<std::string> aliases_;
  std::vector<std::filesystem::path> noises_;
  std::vector<std::filesystem::path> rooms_;
  std::vector<std::filesystem::path> synthetic_;
};

/// The sets, one after another.
Corpus read_sets(const std::vector<std::filesystem::path>& sets);

}  // namespace bakis::app
