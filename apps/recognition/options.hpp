#pragma once

#include <filesystem>
#include <string>

#include "bakis/recognizer/recognizer.hpp"
#include "cli/command.hpp"

namespace bakis::app {

/// The options that recognize, listen and eval share.
struct RecognitionArguments {
  std::string model = std::string(Model::kDefault);
  bool isolated = false;
  std::filesystem::path grammar;
  RecognizerOptions given;  ///< the rest, as typed

  /// Declare these after the command's own options, since they begin new headings.
  void declare(Command& command);

  /// Whether a result must be a whole phrase, so that any <unk> lies outside it.
  bool is_constrained() const { return isolated || given.length || !grammar.empty(); }

  /// Reads the grammar. Throws UsageError for options that do not go together.
  RecognizerOptions options() const;
  Recognizer recognizer() const;
};

}  // namespace bakis::app
