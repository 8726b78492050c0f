#pragma once

#include "cli/command.hpp"

namespace bakis::app {

// Each of these stands in the file of that name, and main.cpp calls it.

}  // namespace bakis::app
