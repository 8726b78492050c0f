#pragma once

#include "bakis/recognizer/acoustics/observer.hpp"
#include "bakis/recognizer/search/search.hpp"

namespace bakis {

/// The words and garbage on a path that are not the speaker's: sounds that hardly rise above the
/// noise, and sounds far fainter than a later word. Features are measured against the loudest sound
/// so far, so a rustle or a distant voice passes for speech until the speaker begins.
std::vector<Segment> find_background(const Decoding& path, const Observations& heard);

}  // namespace bakis
