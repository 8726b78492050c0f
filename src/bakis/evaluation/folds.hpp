#pragma once

#include <vector>

#include "bakis/corpora/corpus.hpp"

namespace bakis {

/// For each utterance, its fold from 0. A speaker is in one fold alone, the folds have about as
/// many files each, and the order of the corpus does not matter. Throws Error unless there are at
/// least two folds and a speaker for each.
std::vector<int> folds_by_speaker(const Corpus& corpus, int folds);

}  // namespace bakis
