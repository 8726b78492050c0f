#pragma once

#include <string>

#include "cli/command.hpp"

namespace bakis::app {

/// The help of every command under `root`, as one page of man(7) source.
std::string man_page(const Command& root);

}  // namespace bakis::app
