#include "bakis/recognizer/decision/background.hpp"

namespace bakis {

std::vector<Segment> find_background(const Decoding& path, const Observations& heard) {
  constexpr float kFaintShare = 0.01F;  // 20 dB; words of one phrase differ by less
  constexpr float kSteadySnr = 2.5F;    // 4 dB
  constexpr int kSteadyFrames = 30;  // a tightly trimmed word can be as flat, but not for as long
  std::vector<Segment> background;
  float loudest_later = 0;
  for (auto segment = path.segments.rbegin(); segment != path.segments.rend(); ++segment) {
    if (segment->label == kSilence) continue;
    // The last rows may hold the onset of the next word.
    const int rows = segment->last - segment->first;
    const Loudness peak = heard.peak(segment->first, segment->last - rows / 5);
    // A word that opens the stream at full strength sets the noise floor itself, but then it fades.
    const Loudness late = heard.peak(segment->last - rows / 3, segment->last);
    const bool steady = heard.scores.rows * heard.step >= kSteadyFrames &&
                        late.energy * kSteadySnr >= peak.energy &&
                        heard.peak(segment->first, segment->last).snr < kSteadySnr;
    if (steady || peak.energy < kFaintShare * loudest_later) background.push_back(*segment);
    if (segment->label >= 0) loudest_later = std::max(loudest_later, peak.energy);
  }
  return background;
}

}  // namespace bakis
