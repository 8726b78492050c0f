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

  /// Reads the grammar. Throws UsageError for options that do not go together.
  RecognizerOptions options() const;
  Recognizer recognizer() const;
};

}  // namespace bakis::app
