#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bakis/recognizer/alignment.hpp"

namespace bakis::app {

/// An SVG drawing on one time axis: the words, any phones, the mel spectrogram, and the path
/// through each word's states.
std::string alignment_plot(std::string_view title, std::span<const float> samples, int sample_rate,
                           std::span<const AlignedWord> words);

}  // namespace bakis::app
