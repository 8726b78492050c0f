// For the comparison with an outside implementation: print_features AUDIO RATE bands|cepstra
// Each line is a frame's energy and then its features.

#include <fmt/core.h>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/frontend/features.hpp"

int main(int argc, char** argv) try {
  using namespace bakis;
  if (argc != 4) return 2;
  const FeatureOptions options{.kind = std::string_view(argv[3]) == "bands"
                                           ? FeatureKind::log_mel
                                           : FeatureKind::mel_cepstra,
                               .sample_rate = std::stoi(argv[2]),
                               .mel_bands = 24,
                               .delta_order = 0,
                               .floor_db = 120};
  const Features features = compute_features(read_audio(argv[1], options.sample_rate), options);
  for (int t = 0; t < features.frames.rows(); ++t) {
    fmt::print("{}", features.loudness[t].energy);
    for (const float value : features.frames.row(t)) fmt::print(" {}", value);
    fmt::print("\n");
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
