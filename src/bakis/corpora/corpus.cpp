#include "bakis/corpora/corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bakis/corpora/entries.hpp"
#include "bakis/corpora/layouts/clips.hpp"
#include "bakis/corpora/layouts/kaldi.hpp"
#include "bakis/corpora/layouts/sphinx.hpp"
#include "bakis/corpora/manifest.hpp"
#include "bakis/corpora/recording_cache.hpp"
#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

bool is_stretch(const Utterance& utterance) {
  return utterance.start_seconds > 0 || utterance.end_seconds;
}

Corpus read_listing(const std::filesystem::path& file) {
  const std::string name = file.filename();
  if (name == "wav.scp") return read_kaldi(file.parent_path());
  if (is_sphinx_listing(file)) return read_sphinx(file);
  if (name.ends_with("_list.txt")) return parse_clip_list(read_text(file), file);
  if (is_audio_name(file)) {
    throw Error(file.string() + ": this is audio; give a manifest or folder that has its words");
  }
  return parse_manifest(read_text(file), file);
}

Corpus read_entries(const std::filesystem::path& set) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(set, ignored)) return read_listing(set);
  for (const auto& listing : {set / kManifestName, set / "manifest.csv", set / "wav.scp"}) {
    if (is_present(listing)) return read_listing(listing);
  }
  const auto listing = find_sphinx_listing(set);
  return listing ? read_sphinx(*listing) : read_clip_folder(set);
}

std::vector<float> cut_stretch(const std::vector<float>& recording, const Utterance& utterance,
                               int sample_rate) {
  constexpr double kMostOvershootSeconds = 0.5;  // as Kaldi's extract-segments allows
  const double duration = static_cast<double>(recording.size()) / sample_rate;
  const double end = utterance.end_seconds.value_or(duration);
  if (utterance.start_seconds >= std::min(end, duration) ||
      end > duration + kMostOvershootSeconds) {
    throw Error(fmt::format("{}: {} lies past the end of the recording, which lasts {:.2f} s",
                            utterance.audio.string(), utterance.origin, duration));
  }
  const auto at = [&](double seconds) {
    return recording.begin() + std::llround(std::clamp(seconds, 0.0, duration) * sample_rate);
  };
  return {at(utterance.start_seconds), at(end)};
}

}  // namespace

Corpus read_corpus(const std::filesystem::path& set) {
  Corpus corpus = read_entries(set);
  if (corpus.empty()) throw Error(set.string() + ": lists no recordings");
  const auto cache = std::make_shared<RecordingCache>();
  for (Utterance& utterance : corpus) {
    if (is_stretch(utterance)) utterance.cache = cache;
  }
  return corpus;
}

std::vector<float> read_audio(const Utterance& utterance, int sample_rate) {
  if (!is_stretch(utterance)) return read_audio(utterance.audio, sample_rate);
  RecordingCache own;
  RecordingCache& cache = utterance.cache ? *utterance.cache : own;
  return cut_stretch(*cache.read(utterance.audio, sample_rate), utterance, sample_rate);
}

}  // namespace bakis
