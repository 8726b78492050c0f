#pragma once

#include <string>

#include "cli/command.hpp"

namespace bakis::app {

/// What --help prints. `path` is the command as typed: "bakis hmm train".
std::string help_text(const Command& command, const std::string& path);

}  // namespace bakis::app
