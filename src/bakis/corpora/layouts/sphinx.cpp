#include "bakis/corpora/layouts/sphinx.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "bakis/corpora/entries.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFileIds = "fileids";
constexpr std::string_view kTranscription = "transcription";

bool has_suffix(const fs::path& file, std::string_view suffix) {
  const std::string name = file.filename();
  return name.substr(name.rfind('.') + 1) == suffix;
}

/// The file of the pair that has this suffix.
std::string sphinx_partner(const fs::path& listing, std::string_view suffix) {
  fs::path file = listing;
  return file.has_extension() ? file.replace_extension(suffix) : file.replace_filename(suffix);
}

fs::path sphinx_audio(const fs::path& folder, std::string_view id, const Place& place) {
  for (const fs::path& base : {folder / "../wav", folder, folder / "wav"}) {
    for (const std::string_view extension : {".wav", ".sph", ".flac", ".WAV", ".nist"}) {
      fs::path audio = locate_audio(base, fmt::format("{}{}", id, extension));
      if (is_present(audio)) return audio;
    }
    if (is_present(base / fmt::format("{}.raw", id))) {
      place.fail("the audio is .raw, which states no rate or byte order; convert it to .wav");
    }
  }
  return locate_audio(folder.filename() == "etc" ? folder / "../wav" : folder,
                      fmt::format("{}.wav", id));
}

/// Removes the "(id)" that ends a transcript, and returns the id.
std::string_view take_sphinx_id(std::string_view& line, const Place& place) {
  const std::size_t open = line.rfind('(');
  if (open == std::string_view::npos || !line.ends_with(')')) {
    place.fail("expected the file's id in round brackets at the end of the line");
  }
  const std::string_view id = trim(line.substr(open + 1, line.size() - open - 2));
  line = line.substr(0, open);
  return id;
}

std::string last_part(std::string_view id) {
  return normalize_word(id.substr(id.find_last_of("/\\") + 1));
}

}  // namespace

bool is_sphinx_listing(const fs::path& file) {
  return has_suffix(file, kFileIds) || has_suffix(file, kTranscription);
}

std::optional<fs::path> find_sphinx_listing(const fs::path& folder) {
  std::vector<fs::path> found;
  for (const fs::path& place : {folder, folder / "etc"}) {
    std::error_code ignored;
    if (!fs::is_directory(place, ignored)) continue;
    for (const fs::directory_entry& entry : list_folder(place)) {
      if (has_suffix(entry, kFileIds)) found.push_back(entry);
    }
  }
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return found[0];
  throw Error(fmt::format("{}: holds several sets; name one, such as {} or {}", folder.string(),
                          found[0].string(), found[1].string()));
}

Corpus read_sphinx(const fs::path& listing) {
  const std::string fileids = read_text(sphinx_partner(listing, kFileIds));
  return parse_sphinx(fileids, read_text(sphinx_partner(listing, kTranscription)), listing);
}

Corpus parse_sphinx(std::string_view fileids, std::string_view transcription,
                    const fs::path& listing) {
  const std::string ids_name = sphinx_partner(listing, kFileIds);
  const std::string transcripts_name = sphinx_partner(listing, kTranscription);
  LineReader ids(fileids, ids_name);
  LineReader transcripts(transcription, transcripts_name);
  Corpus corpus;
  while (const auto id = ids.next()) {
    auto line = transcripts.next();
    if (!line) ids.place().fail(fmt::format("{} is not in {}", in_quotes(*id), transcripts_name));
    const std::string_view named = take_sphinx_id(*line, transcripts.place());
    if (last_part(named) != last_part(*id)) {
      transcripts.place().fail(fmt::format("this is {} but {} is {}; keep both files in one order",
                                           in_quotes(named), ids.place().str(), in_quotes(*id)));
    }
    corpus.push_back({std::string(*id), sphinx_audio(listing.parent_path(), *id, ids.place()),
                      compose_accents(fs::path(*id).parent_path().filename().string()),
                      spoken_words(*line), transcripts.place().str()});
  }
  if (transcripts.next()) transcripts.place().fail("this transcript has no file in " + ids_name);
  return corpus;
}

}  // namespace bakis
