#include "report/text_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "plot/markup.hpp"
#include "report/tables.hpp"

namespace bakis::app {
namespace {

std::string as_lines(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) text += printable(sentence) + '\n';
  return text.empty() ? "" : '\n' + text;
}

/// Three lines, in as many blocks as it takes: the transcript, the result, and marks of errors.
std::string alignment_text(std::span<const WordPair> alignment) {
  constexpr int kWidth = kTextColumns - 10;  // leaves room for one more word
  std::string text;
  for (auto pair = alignment.begin(); pair != alignment.end();) {
    std::array<std::string, 3> lines = {"  said ", "  heard", "       "};
    for (; pair != alignment.end() && lines[2].size() < kWidth; ++pair) {
      const std::string said = printable(pair->reference);
      const std::string heard = printable(pair->hypothesis);
      const int width = std::max(text_width(said), text_width(heard));
      lines[0] += ' ' + (said.empty() ? std::string(width, '*') : padded(said, width));
      lines[1] += ' ' + (heard.empty() ? std::string(width, '*') : padded(heard, width));
      lines[2] += ' ' + padded({" SDI"[static_cast<int>(pair->edit)]}, width);
    }
    for (const std::string& line : lines) {
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

}  // namespace

std::string summary_text(const Evaluation& evaluation) {
  std::string text = as_text(summary_table("set", set_summaries(evaluation)));
  if (!evaluation.folds.empty()) text += '\n' + as_text(summary_table("fold", evaluation.folds));
  if (!evaluation.in_noise.empty()) {
    text += '\n' +
            as_text(summary_table(evaluation.noise_source + " noise", noise_summaries(evaluation)));
  }
  if (const auto& comparison = evaluation.comparison) {
    text += '\n' + as_text(summary_table("system", compared_summaries(evaluation, *comparison)));
    text += as_lines(comparison_sentences(evaluation, *comparison));
  }
  std::vector<std::string> sentences = evaluation.notes;
  if (evaluation.confidence) sentences.push_back(confidence_sentence(*evaluation.confidence));
  if (evaluation.speed) sentences.push_back(speed_sentence(*evaluation.speed));
  return text + as_lines(sentences);
}

std::string details_text(const Evaluation& evaluation) {
  const Breakdown& breakdown = evaluation.breakdown;
  std::vector<Table> tables = {
      speaker_table(breakdown), length_table(breakdown),
      confusion_matrix(breakdown).value_or(commonest_confusions(breakdown))};
  if (evaluation.confidence) {
    tables.push_back(reliability_table(*evaluation.confidence));
    tables.push_back(threshold_table(*evaluation.confidence));
  }
  std::string text;
  for (const Table& table : tables) {
    if (!table.rows.empty()) text += as_text(table) + '\n';
  }
  return text;
}

std::string wrong_strings_text(const Evaluation& evaluation) {
  std::string text;
  for (const ScoredFile& file : evaluation.files) {
    if (!file.wrong()) continue;
    text += fmt::format("{}: {}\n{}\n", printable(file.utterance->name), verdict(file),
                        alignment_text(file.alignment));
  }
  return text;
}

}  // namespace bakis::app
