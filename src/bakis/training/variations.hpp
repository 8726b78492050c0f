#pragma once

#include "bakis/frontend/feature_options.hpp"
#include "bakis/training/embedded.hpp"

namespace bakis {

/// Appends copies of each example that sound like the same speaker on another day: with pauses
/// around them, a little noise and echo, and another place before the microphone. Small sets get
/// more copies than large ones. Of N examples, the n-th has its copies at n + N, n + 2N and so on.
void add_variations(Examples& examples, const TrainingSet& set, const FeatureOptions& features,
                    const TrainingOptions& options);

/// Appends strings spliced from the loud parts of the first `originals` examples, which show how a
/// word begins and ends when another follows at once.
void add_strings(Examples& examples, int originals, const TrainingSet& set,
                 const Inventory& inventory, const FeatureOptions& features,
                 const TrainingOptions& options);

/// Appends examples with no words, for silence to learn from: digital silence, and noises.
void add_noises(Examples& examples, const TrainingSet& set, const Inventory& inventory,
                const FeatureOptions& features, const TrainingOptions& options);

}  // namespace bakis
