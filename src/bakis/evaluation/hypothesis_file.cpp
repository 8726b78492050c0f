#include "bakis/evaluation/hypothesis_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <unordered_map>

#include "bakis/corpora/entries.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

namespace fs = std::filesystem;

bool ends_in_brackets(std::string_view line) {
  return line.ends_with(')') && line.find('(') != std::string_view::npos;
}

/// Goes by most lines, so that a bad one is reported against the format of the rest.
bool is_trn(std::string_view text) {
  int votes = 0;
  LineReader lines(text, "");
  while (const auto line = lines.next()) votes += ends_in_brackets(*line) ? 1 : -1;
  return votes >= 0;
}

std::vector<std::string> heard_words(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string& token : split_words(text)) {
    if (token == kUnknownWord || token == "[unk]") {  // as Vosk spells it
      words.emplace_back(kUnknownWord);
    } else {
      for (std::string& word : split_phrase(join_words(spoken_words(token))))
        words.push_back(std::move(word));
    }
  }
  return words;
}

HypothesisLine trn_line(std::string_view line, const Place& place) {
  if (!ends_in_brackets(line)) place.fail("expected the words and then a name in round brackets");
  const std::size_t open = line.rfind('(');
  std::string_view name = line.substr(open + 1, line.size() - open - 2);
  // PocketSphinx puts a score after the name.
  if (const std::size_t space = name.rfind(" -"); space != std::string_view::npos) {
    if (parse_number(name.substr(space + 1))) name = name.substr(0, space);
  }
  return {std::string(trim(name)), heard_words(line.substr(0, open)), place.line};
}

HypothesisLine tsv_line(std::string_view line, const Place& place) {
  const std::size_t tab = line.find('\t');
  const std::string_view words = tab == std::string_view::npos ? "" : trim(line.substr(tab));
  if (words.find('\t') != std::string_view::npos) {
    place.fail("expected two columns, a name and the words, but there are more");
  }
  std::string_view name = trim(line.substr(0, tab));
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  return {std::string(name), heard_words(words), place.line};
}

/// A name without what differs between systems: its slashes, accents and letter case.
std::string loose_form(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return normalize_word(fs::path(name).lexically_normal().string());
}

/// Finds the utterances that a name stands for.
class NameIndex {
 public:
  explicit NameIndex(const Corpus& corpus) : corpus_(corpus) {
    for (int i = 0; i < count(corpus); ++i) exact_[corpus[i].name].push_back(i);
  }

  std::span<const int> find(const std::string& name) {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    if (loose_.empty()) index_paths();
    // A line that lacks its tab ends in "a.wav one" or "a.wav,one", which is no extension.
    const std::string extension = fs::path(name).extension();
    const bool is_extension = extension.find_first_of(" ,;|") == std::string::npos;
    const std::string bare = name.substr(0, name.size() - (is_extension ? extension.size() : 0));
    for (const fs::path& form : {fs::path(name), fs::path(bare), here_ / bare}) {
      if (const auto found = loose_.find(loose_form(form)); found != loose_.end()) {
        return found->second;
      }
    }
    return {};
  }

 private:
  /// Enters each utterance under its name, and every tail of its path less the extension.
  void index_paths() {
    for (int i = 0; i < count(corpus_); ++i) {
      loose_[loose_form(corpus_[i].name)].push_back(i);
      const std::string path = loose_form((here_ / corpus_[i].audio).replace_extension());
      loose_[path].push_back(i);
      for (std::size_t slash = 0; slash != std::string::npos; slash = path.find('/', slash + 1)) {
        loose_[path.substr(slash + 1)].push_back(i);
      }
    }
  }

  const Corpus& corpus_;
  fs::path here_ = fs::current_path();
  std::unordered_map<std::string, std::vector<int>> exact_;
  std::unordered_map<std::string, std::vector<int>> loose_;
};

bool same_recording(const Utterance& a, const Utterance& b) {
  return a.audio.lexically_normal() == b.audio.lexically_normal() &&
         a.start_seconds == b.start_seconds;
}

}  // namespace

std::vector<HypothesisLine> parse_hypotheses(std::string_view text, std::string_view source) {
  const std::string clean = clean_text(text, source);
  const auto parse_line = is_trn(clean) ? trn_line : tsv_line;
  std::vector<HypothesisLine> parsed;
  LineReader lines(clean, source);
  while (const auto line = lines.next()) {
    if (line->starts_with(";;")) continue;  // NIST's comment
    parsed.push_back(parse_line(*line, lines.place()));
    if (parsed.back().name.empty()) lines.place().fail("the name is empty");
  }
  if (parsed.empty()) throw Error(fmt::format("{}: holds no hypotheses", source));
  return parsed;
}

MatchedHypotheses match_hypotheses(std::span<const HypothesisLine> lines, const Corpus& corpus,
                                   std::string_view source) {
  MatchedHypotheses matched;
  matched.hypotheses.resize(corpus.size());
  std::vector<int> line_of(corpus.size());
  NameIndex index(corpus);
  for (const HypothesisLine& line : lines) {
    const Place place{source, line.line};
    const std::span<const int> named = index.find(line.name);
    if (named.empty()) matched.lines_unmatched.push_back(line.line);
    for (const int i : named) {
      if (!same_recording(corpus[i], corpus[named[0]])) {
        place.fail(fmt::format("{} could be {} or {}; give more of its path", in_quotes(line.name),
                               corpus[named[0]].origin, corpus[i].origin));
      }
      if (line_of[i] != 0 && matched.hypotheses[i].words != line.words) {
        place.fail(fmt::format("{} has other words on line {}", in_quotes(line.name), line_of[i]));
      }
      line_of[i] = line.line;
      matched.hypotheses[i].words = line.words;
    }
  }
  if (!lines.empty() && !corpus.empty() && matched.lines_unmatched.size() == lines.size()) {
    Place{source, lines[0].line}.fail(fmt::format(
        "no line names a file of the sets: this one has {} where a name such as {} should stand, "
        "before a tab or last in round brackets",
        in_quotes(lines[0].name), in_quotes(corpus[0].name)));
  }
  for (int i = 0; i < count(corpus); ++i) {
    if (line_of[i] == 0) matched.utterances_unmatched.push_back(i);
  }
  return matched;
}

}  // namespace bakis
