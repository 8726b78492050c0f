#include "bakis/corpora/layouts/clips.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "bakis/corpora/entries.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

/// Collects paths relative to `root`. Folders such as _background_noise_ and __MACOSX hold no
/// words.
void collect_clips(const fs::path& root, const fs::path& inner, int depth,
                   std::vector<fs::path>& clips) {
  constexpr int kDeepest = 2;  // data/01/0_01_0.wav
  for (const fs::directory_entry& entry : list_folder(root / inner)) {
    const fs::path name = entry.path().filename();
    std::error_code ignored;
    if (!entry.is_directory(ignored)) {
      if (is_audio_name(name)) clips.push_back(inner / name);
    } else if (depth < kDeepest && !name.native().starts_with('_')) {
      collect_clips(root, inner / name, depth + 1, clips);
    }
  }
}

/// The speaker of a clip named DIGIT_SPEAKER_TAKE.
std::optional<std::string> digit_clip_speaker(const fs::path& clip) {
  const std::string stem = clip.stem();
  const std::size_t last = stem.find_last_not_of("0123456789");
  const bool fits = last != std::string::npos && last > 2 && last + 1 < stem.size() &&
                    stem[last] == '_' && stem[1] == '_' && stem[0] >= '0' && stem[0] <= '9';
  return fits ? std::optional(stem.substr(2, last - 2)) : std::nullopt;
}

Utterance digit_clip(const fs::path& clip, const fs::path& audio) {
  const auto speaker = digit_clip_speaker(clip);
  if (!speaker) throw Error(audio.string() + ": not named DIGIT_SPEAKER_TAKE as the others are");
  const std::string word(digit_word(clip.filename().native()[0] - '0'));
  return {clip, audio, compose_accents(*speaker), {word}, audio};
}

Utterance word_clip(const fs::path& clip, const fs::path& audio, const std::string& origin) {
  if (std::distance(clip.begin(), clip.end()) != 2) {
    throw Error(origin +
                ": cannot tell its words; expected WORD/CLIP.wav, DIGIT_SPEAKER_TAKE.wav or a "
                "manifest.tsv");
  }
  const std::string name = clip.filename();
  const std::size_t mark = name.find("_nohash_");
  return {clip, audio, name.substr(0, mark == std::string::npos ? 0 : mark),
          split_phrase(clip.begin()->native()), origin};
}

}  // namespace

bool is_audio_name(const fs::path& file) {
  // Formats that cannot be decoded are here too, so that they are reported and not passed over.
  constexpr std::array<std::string_view, 17> kExtensions = {
      ".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3", ".aif",  ".aiff", ".au",
      ".sph", ".caf",  ".w64", ".m4a", ".aac",  ".wma", ".webm", ".amr"};
  const std::string extension = normalize_word(file.extension().native());
  return std::find(kExtensions.begin(), kExtensions.end(), extension) != kExtensions.end();
}

Corpus read_clip_folder(const fs::path& folder) {
  std::vector<fs::path> clips;
  collect_clips(folder, {}, 0, clips);
  if (clips.empty()) {
    throw Error(folder.string() + ": holds no manifest.tsv, wav.scp, fileids or audio files");
  }
  const auto numbered = std::count_if(clips.begin(), clips.end(), digit_clip_speaker);
  const bool named_by_digit = 2 * numbered > std::ssize(clips);
  Corpus corpus;
  for (const fs::path& clip : clips) {
    const fs::path audio = folder / clip;
    corpus.push_back(named_by_digit ? digit_clip(clip, audio) : word_clip(clip, audio, audio));
  }
  return corpus;
}

Corpus parse_clip_list(std::string_view text, const fs::path& list) {
  Corpus corpus;
  LineReader lines(text, list.native());
  while (const auto line = lines.next()) {
    corpus.push_back(word_clip(fs::path(*line).lexically_normal(),
                               locate_audio(list.parent_path(), *line), lines.place().str()));
  }
  return corpus;
}

}  // namespace bakis
