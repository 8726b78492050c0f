#pragma once

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::kernels {

// Linear prediction, on many frames at once. Here a frame is a column, so that each vector lane
// runs the textbook recursion on a frame of its own. Columns come in multiples of kVectorFloats.

inline constexpr int kMaxLpcWindow = 1200;

/// phases[n % hop][n / hop] = x[n + 1] - x[n] for each n below `length`; hop is phases.rows.
void emphasize_into_phases(const float* x, int length, MatrixView<float> phases);

/// r[k] = sum over n of x[n] x[n - k], for each row k of `r`, where x is the windowed frame.
/// Sample n of frame t is phases[n % hop][t + n / hop].
void autocorrelate(MatrixView<const float> phases, std::span<const float> window,
                   MatrixView<float> r);

/// Levinson-Durbin: the a[1..p] that best predict x[n] as the sum of a[k] x[n - k], where p is
/// r.rows - 1. r[0] must be positive. a[0] receives the energy of the prediction error.
void levinson_durbin(MatrixView<const float> r, MatrixView<float> a);

/// The cepstrum c[1..] of the all-pole filter with predictor a[1..]. c[0] is left alone.
void predictor_to_cepstra(MatrixView<const float> a, MatrixView<float> c);

}  // namespace bakis::kernels
