#pragma once

#include <string>

#include "bakis/evaluation/evaluation.hpp"

namespace bakis::app {

/// The error rates, any comparison or noise table, the speed and the notes.
std::string summary_text(const Evaluation& evaluation);
/// Errors by speaker, length and word, and the tables of confidence.
std::string details_text(const Evaluation& evaluation);
/// Each wrong string, aligned under its transcript.
std::string wrong_strings_text(const Evaluation& evaluation);

}  // namespace bakis::app
