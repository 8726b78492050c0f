#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace bakis::app {

/// Finds the subcommand that `arguments` name, fills its options and runs it, or prints help.
/// Returns the exit status. Throws UsageError, and whatever the subcommand throws.
int run_command_line(const Command& root, std::vector<std::string> arguments);

}  // namespace bakis::app
