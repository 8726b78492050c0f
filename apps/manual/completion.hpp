#pragma once

#include <string>

#include "cli/command.hpp"

namespace bakis::app {

/// A bash script that completes the commands, options and choices under `root`, and file names.
std::string bash_completion(const Command& root);

}  // namespace bakis::app
