#include "bakis/corpora/layouts/kaldi.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "bakis/corpora/entries.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

/// Lines of an id and a value.
class KaldiTable {
 public:
  struct Row {
    std::string_view value;
    Place place;
  };

  KaldiTable(std::string_view text, const fs::path& file) : name_(file) {
    LineReader lines(text, name_);
    while (auto line = lines.next()) {
      const std::string id = compose_accents(take_field(*line));
      const auto [row, added] = rows_.try_emplace(id, Row{trim_front(*line), lines.place()});
      if (!added) {
        lines.place().fail(
            fmt::format("{} is already on line {}", in_quotes(id), row->second.place.line));
      }
    }
  }
  KaldiTable(const KaldiTable&) = delete;  // places point at the name
  KaldiTable& operator=(const KaldiTable&) = delete;

  const std::map<std::string, Row>& rows() const { return rows_; }

  const Row& at(const std::string& id, const Place& use) const {
    const auto found = rows_.find(id);
    if (found == rows_.end()) use.fail(fmt::format("{} is not in {}", in_quotes(id), name_));
    return found->second;
  }

 private:
  std::string name_;
  std::map<std::string, Row> rows_;
};

void check_recording(const KaldiTable::Row& row) {
  if (row.value.empty()) row.place.fail("expected an id, then the path of an audio file");
  if (row.value.ends_with('|') || row.value.starts_with('|')) {
    row.place.fail("this is a command, which is never run; save its audio and list that file");
  }
}

/// Kaldi's paths are relative to where its recipe runs: the current folder, or the one that holds
/// data/NAME.
fs::path kaldi_audio(const fs::path& folder, std::string_view path) {
  for (const fs::path& base : {folder, fs::path(), folder / "../..", folder / ".."}) {
    fs::path audio = locate_audio(base, path);
    if (is_present(audio)) return audio;
  }
  return locate_audio({}, path);
}

/// Sets the stretch and returns the id of the recording.
std::string apply_segment(const KaldiTable::Row& row, Utterance& utterance) {
  std::string_view rest = row.value;
  const std::string_view recording = take_field(rest);
  const std::string_view start = take_field(rest);
  const std::string_view end = take_field(rest);
  if (end.empty() || !rest.empty()) row.place.fail("expected: utterance recording start end");
  set_stretch(utterance, start, parse_number(end) == -1.0 ? "" : end, row.place);
  return compose_accents(recording);
}

}  // namespace

Corpus parse_kaldi(const KaldiTables& tables, const fs::path& folder) {
  const auto or_empty = [](const std::optional<std::string>& text) {
    return text ? std::string_view(*text) : std::string_view();
  };
  const KaldiTable recordings(tables.wav_scp, folder / "wav.scp");
  const KaldiTable transcripts(tables.text, folder / "text");
  const KaldiTable speakers(or_empty(tables.utt2spk), folder / "utt2spk");
  const KaldiTable segments(or_empty(tables.segments), folder / "segments");
  for (const auto& [id, row] : recordings.rows()) check_recording(row);
  for (const auto& [id, row] : (tables.segments ? segments : recordings).rows()) {
    transcripts.at(id, row.place);
  }

  Corpus corpus;
  for (const auto& [id, row] : transcripts.rows()) {
    Utterance& utterance = corpus.emplace_back();
    utterance.name = id;
    utterance.words = spoken_words(row.value);
    utterance.origin = row.place.str();
    if (tables.utt2spk) utterance.speaker = compose_accents(speakers.at(id, row.place).value);
    const KaldiTable::Row& source = tables.segments ? segments.at(id, row.place) : row;
    const std::string recording = tables.segments ? apply_segment(source, utterance) : id;
    utterance.audio = kaldi_audio(folder, recordings.at(recording, source.place).value);
  }
  if (tables.segments) {
    // Ids sort by speaker; side by side, the stretches of a recording decode it once.
    std::stable_sort(corpus.begin(), corpus.end(), [](const Utterance& a, const Utterance& b) {
      return a.audio.native() < b.audio.native();
    });
  }
  return corpus;
}

Corpus read_kaldi(const fs::path& folder) {
  const auto if_present = [&](const char* name) -> std::optional<std::string> {
    if (!is_present(folder / name)) return std::nullopt;
    return read_text(folder / name);
  };
  return parse_kaldi({read_text(folder / "wav.scp"), read_text(folder / "text"),
                      if_present("utt2spk"), if_present("segments")},
                     folder);
}

}  // namespace bakis
