#pragma once

#include <span>
#include <string_view>

#include "bakis/support/random.hpp"

namespace bakis::hmm {

/// A count this small is no evidence: what it would estimate keeps its old value.
inline constexpr double kNegligibleCount = 1e-100;

/// Replaces a distribution by the likeliest one for `counts` among those with no entry under
/// `floor`. Entries that are zero stay zero, and with no counts nothing changes.
void reestimate(std::span<double> probabilities, std::span<const double> counts, double floor = 0);

/// Throws Error, naming `what`, unless these are probabilities that sum to one.
void check_distribution(std::span<const double> probabilities, std::string_view what);

/// Divides the weights by their sum, which must be above zero.
void normalize(std::span<double> weights);

/// An index drawn in proportion to its weight. At least one must be above zero.
int draw(std::span<const double> weights, Random& random);

/// total += part, element by element.
void add_to(std::span<double> total, std::span<const double> part);

}  // namespace bakis::hmm
