#pragma once

#include <map>
#include <string>

#include "bakis/evaluation/evaluation.hpp"

namespace bakis::app {

/// SVG drawings by name: those of "sets", "folds", "comparison", "noise", "speakers", "lengths",
/// "calibration" and "rejection" that the evaluation has figures for.
using Plots = std::map<std::string, std::string>;

Plots draw_plots(const Evaluation& evaluation);

}  // namespace bakis::app
