#pragma once

#include <span>

namespace bakis::hmm {

/// A count this small is no evidence: what it would estimate keeps its old value.
inline constexpr double kNegligibleCount = 1e-100;

/// Replaces a distribution by the likeliest one for `counts` among those with no entry under
/// `floor`. Entries that are zero stay zero, and with no counts nothing changes.
void reestimate(std::span<double> probabilities, std::span<const double> counts, double floor = 0);

/// total += part, element by element.
void add_to(std::span<double> total, std::span<const double> part);

}  // namespace bakis::hmm
