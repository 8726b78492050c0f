// The ARPA text form of NgramModel.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <unordered_map>
#include <utility>

#include "bakis/recognizer/language/ngram.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/files.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis {
namespace {

constexpr int kMostNgrams = 5'000'000;
constexpr double kArpaNever = -99;  // the format's log10 of zero

class ArpaParser {
 public:
  ArpaParser(std::string_view text, std::string_view name) : lines_(text, name) {}

  NgramModel run() && {
    skip_preamble();
    const std::vector<int> counts = read_counts();
    for (int order = 1; order <= count(counts); ++order) read_section(order, counts[order - 1]);
    expect("\\end\\");
    const auto is_word = [&](const NgramModel::Ngram& unigram) {
      return !model_.words[unigram.words[0]].starts_with('<') &&
             unigram.log_probability > kImpossible;
    };
    if (std::none_of(model_.ngrams[0].begin(), model_.ngrams[0].end(), is_word)) {
      fail("the language model has no words");
    }
    return std::move(model_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { lines_.place().fail(cause); }

  void advance() {
    const auto line = lines_.next();
    if (!line) fail("the file ends before '\\end\\'; it may have been cut short");
    line_ = *line;
  }

  void expect(std::string_view mark) const {
    if (normalize_word(line_) == mark) return;
    fail(fmt::format("expected '{}', found {}", mark, in_quotes(line_)));
  }

  void skip_preamble() {
    while (const auto line = lines_.next()) {
      if (normalize_word(*line) == "\\data\\") return;
    }
    throw Error(fmt::format("{}: not an ARPA language model: no line says '\\data\\'",
                            lines_.place().file));
  }

  std::vector<int> read_counts() {
    std::vector<int> counts;
    double total = 0;
    for (advance(); counts.empty() || !line_.starts_with('\\'); advance()) {
      std::string declaration = join_words(split_words(line_));
      std::erase(declaration, ' ');
      const std::string start = fmt::format("ngram{}=", counts.size() + 1);
      const auto number = declaration.starts_with(start)
                              ? parse_number(declaration.substr(start.size()))
                              : std::nullopt;
      if (!number || *number < 0 || *number != std::floor(*number)) {
        fail(fmt::format("expected 'ngram {}=COUNT', found {}", counts.size() + 1,
                         in_quotes(line_)));
      }
      if (counts.size() == kHighestNgramOrder) fail("orders above trigrams are not supported");
      total += *number;
      if (total > kMostNgrams) fail(fmt::format("past the limit of {} n-grams", kMostNgrams));
      counts.push_back(static_cast<int>(*number));
    }
    return counts;
  }

  void read_section(int order, int declared) {
    std::vector<NgramModel::Ngram>& section = model_.ngrams.emplace_back();
    const std::string heading = fmt::format("\\{}-grams:", order);
    if (declared == 0 && normalize_word(line_) != heading) return;
    expect(heading);
    for (advance(); !line_.starts_with('\\'); advance()) {
      if (count(section) == declared) {
        fail(fmt::format("more {}-grams than the {} that the header declares", order, declared));
      }
      section.push_back(read_ngram(order));
    }
    if (count(section) < declared) {
      fail(fmt::format("{} {}-grams, but the header declares {}", section.size(), order, declared));
    }
  }

  float natural_log(std::string_view field, double highest, std::string_view meaning) const {
    const auto value = normalize_word(field) == "-inf" ? kArpaNever : parse_number(field);
    if (!value || *value > highest) {
      fail(fmt::format("{} is not the log10 of {}", in_quotes(field), meaning));
    }
    return *value <= kArpaNever ? kImpossible : static_cast<float>(*value * std::numbers::ln10);
  }

  NgramModel::Ngram read_ngram(int order) {
    constexpr double kRounding = 1e-4;  // some tools write a certain word's log just above 0
    std::string_view rest = line_;
    NgramModel::Ngram ngram;
    ngram.log_probability = natural_log(take_field(rest), kRounding, "a probability");
    ngram.words.fill(WordGraph::kNoWord);
    for (int i = 0; i < order; ++i) {
      const std::string word = normalize_word(take_field(rest));
      if (word.empty()) fail(fmt::format("too few words for a {}-gram", order));
      if (order == 1 && ids_.try_emplace(word, count(model_.words)).second) {
        model_.words.push_back(word);
        model_.origins.push_back(lines_.place().str());
      }
      const auto id = ids_.find(word);
      if (id == ids_.end()) fail(in_quotes(word) + " is not among the 1-grams");
      ngram.words[i] = id->second;
    }
    if (!rest.empty()) ngram.log_backoff = natural_log(trim(rest), 100, "a back-off weight");
    return ngram;
  }

  LineReader lines_;
  std::string_view line_;
  std::unordered_map<std::string, int> ids_;
  NgramModel model_;
};

double arpa_log(float natural_log) {
  return std::max(natural_log / std::numbers::ln10, kArpaNever);
}

}  // namespace

NgramModel read_arpa(const std::filesystem::path& file) {
  if (file.extension() == ".gz" || file.extension() == ".bin") {
    throw Error(file.string() + ": not ARPA text; unpack it with gunzip or sphinx_lm_convert");
  }
  return parse_arpa(read_file(file, kMaxTextBytes), file);
}

NgramModel parse_arpa(std::string_view text, const std::string& name) {
  return ArpaParser(clean_text(text, name), name).run();
}

std::string format_arpa(const NgramModel& model) {
  std::string text = "\\data\\\n";
  const int orders = count(model.ngrams);
  for (int order = 1; order <= orders; ++order) {
    text += fmt::format("ngram {}={}\n", order, model.ngrams[order - 1].size());
  }
  for (int order = 1; order <= orders; ++order) {
    text += fmt::format("\n\\{}-grams:\n", order);
    for (const NgramModel::Ngram& ngram : model.ngrams[order - 1]) {
      text += fmt::format("{:.6f}", arpa_log(ngram.log_probability));
      for (int i = 0; i < order; ++i)
        text.append(i == 0 ? "\t" : " ") += model.words[ngram.words[i]];
      if (order < orders) text += fmt::format("\t{:.6f}", arpa_log(ngram.log_backoff));
      text += '\n';
    }
  }
  return text + "\n\\end\\\n";
}

}  // namespace bakis
