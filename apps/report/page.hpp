#pragma once

#include <string>

#include "bakis/evaluation/evaluation.hpp"

namespace bakis::app {

/// One HTML page that loads nothing and runs no script: the tables, the plots, and the worst
/// utterances with their audio.
std::string report_page(const Evaluation& evaluation);

}  // namespace bakis::app
