#pragma once

#include <string>

#include "cli/command.hpp"

namespace bakis::app {

/// What --help prints. `path` is the command as typed: "bakis hmm train".
std::string help_text(const Command& command, const std::string& path);

// Its parts, which the man page shares.

std::string usage_line(const Command& command, const std::string& path);
/// "-o, --output FILE"
std::string option_term(const Option& option);
/// The option's help, with its default.
std::string option_meaning(const Option& option);

}  // namespace bakis::app
