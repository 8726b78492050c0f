#include "report/tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"

namespace bakis::app {
namespace {

constexpr int kMaxMatrixWords = 24;
constexpr int kMaxListedConfusions = 12;

std::string number(int value) { return std::to_string(value); }

std::string share_text(const Share& share) {
  return share.total == 0 ? kBlank : fmt::format("{}/{}", share.count, share.total);
}

Table::Row counts_header(const std::string& heading) {
  return {heading, "words", "sub", "del", "ins", "errors", "WER", "strings", "SER"};
}

Table::Row counts_row(const std::string& name, const ErrorCounts& counts) {
  const Share strings{counts.wrong_strings, counts.strings};
  return {name,
          number(counts.words),
          number(counts.substitutions),
          number(counts.deletions),
          number(counts.insertions),
          number(counts.errors()),
          percent(Share{counts.errors(), counts.words}.rate()),
          share_text(strings),
          percent(strings.rate())};
}

/// `row` from counts_row() or counts_header(), with an interval after each rate.
Table::Row with_intervals(Table::Row row, std::string of_words, std::string of_strings) {
  row.insert(row.end() - 2, std::move(of_words));
  row.push_back(std::move(of_strings));
  return row;
}

Table without_blank_columns(Table table) {
  for (int column = count(table.header) - 1; column > 0; --column) {
    const auto blank = [&](const Table::Row& row) { return row[column] == kBlank; };
    if (!std::all_of(table.rows.begin(), table.rows.end(), blank)) continue;
    table.header.erase(table.header.begin() + column);
    for (Table::Row& row : table.rows) row.erase(row.begin() + column);
  }
  return table;
}

/// Digits by value, then other words, then <unk>, then no word.
std::vector<std::string> in_reading_order(std::vector<std::string> words) {
  const auto key = [](const std::string& word) {
    const int rank = word.empty() ? 12 : word == kUnknownWord ? 11 : digit_value(word).value_or(10);
    return std::pair<int, std::string_view>(rank, word);
  };
  std::sort(words.begin(), words.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  words.erase(std::unique(words.begin(), words.end()), words.end());
  return words;
}

std::string word_or_none(const std::string& word) { return word.empty() ? "(none)" : word; }

std::string p_value_text(double p) {
  return p < 1e-4 ? "p < 0.0001" : fmt::format("p = {:.2g}", p);
}

}  // namespace

std::string percent(std::optional<double> rate) {
  return rate ? fmt::format("{:.2f}%", 100 * *rate) : kBlank;
}

std::string interval_text(const std::optional<Estimate>& estimate) {
  return estimate ? fmt::format("{:.1f}-{:.1f}%", 100 * estimate->low, 100 * estimate->high)
                  : kBlank;
}

std::vector<Summary> set_summaries(const Evaluation& evaluation) {
  std::vector<Summary> summaries = evaluation.sets;
  if (summaries.size() > 1) summaries.push_back(evaluation.pooled);
  return summaries;
}

std::vector<Summary> noise_summaries(const Evaluation& evaluation) {
  std::vector<Summary> summaries = {evaluation.pooled};
  summaries[0].name = "none";
  summaries[0].false_rejects = {};
  for (const NoiseLevel& level : evaluation.in_noise) summaries.push_back(level.summary);
  return summaries;
}

std::vector<Summary> compared_summaries(const Evaluation& evaluation,
                                        const Comparison& comparison) {
  std::vector<Summary> summaries = {evaluation.pooled, comparison.rival};
  summaries[0].name = evaluation.system;
  return summaries;
}

std::vector<std::pair<std::string, ErrorCounts>> ranked_speakers(const Breakdown& breakdown) {
  std::vector<std::pair<std::string, ErrorCounts>> speakers(breakdown.by_speaker.begin(),
                                                            breakdown.by_speaker.end());
  std::stable_sort(speakers.begin(), speakers.end(), [](const auto& a, const auto& b) {
    return a.second.errors() > b.second.errors();
  });
  return speakers;
}

Table summary_table(const std::string& heading, const std::vector<Summary>& summaries) {
  Table table{with_intervals(counts_header(heading), "95% CI", "95% CI")};
  table.header.insert(table.header.end(), {"false accepts", "false rejects"});
  for (const Summary& summary : summaries) {
    Table::Row row = with_intervals(counts_row(summary.name, summary.counts),
                                    interval_text(summary.word_error_rate),
                                    interval_text(summary.string_error_rate));
    if (summary.counts.strings == 0) std::fill(row.begin() + 1, row.end(), kBlank);
    row.insert(row.end(), {share_text(summary.false_accepts), share_text(summary.false_rejects)});
    table.rows.push_back(std::move(row));
  }
  return without_blank_columns(std::move(table));
}

Table speaker_table(const Breakdown& breakdown) {
  Table table{counts_header("speaker")};
  for (const auto& [speaker, counts] : ranked_speakers(breakdown)) {
    table.rows.push_back(counts_row(speaker, counts));
  }
  return table;
}

Table length_table(const Breakdown& breakdown) {
  Table table{counts_header("length")};
  for (const auto& [length, counts] : breakdown.by_length) {
    table.rows.push_back(counts_row(number(length), counts));
  }
  return table;
}

Table reliability_table(const ConfidenceScores& scores) {
  constexpr double kWidth = 1.0 / ConfidenceScores::kBins;
  Table table{{"confidence", "words", "mean", "right"}};
  for (int i = 0; i < ConfidenceScores::kBins; ++i) {
    const ReliabilityBin& bin = scores.reliability[i];
    if (bin.right.total == 0) continue;
    table.rows.push_back({fmt::format("{:.1f}-{:.1f}", i * kWidth, (i + 1) * kWidth),
                          number(bin.right.total), percent(bin.mean_confidence()),
                          percent(bin.right.rate())});
  }
  return table;
}

Table threshold_table(const ConfidenceScores& scores) {
  Table table{{"threshold", "false accepts", "rate", "false rejects", "rate"}};
  for (const OperatingPoint& point : scores.curve) {
    table.rows.push_back({fmt::format("{:g}", point.threshold), share_text(point.false_accepts),
                          percent(point.false_accepts.rate()), share_text(point.false_rejects),
                          percent(point.false_rejects.rate())});
  }
  return without_blank_columns(std::move(table));
}

std::optional<Table> confusion_matrix(const Breakdown& breakdown) {
  std::vector<std::string> said;
  std::vector<std::string> heard;
  for (const auto& [words, times] : breakdown.confusions) {
    said.push_back(words.first);
    heard.push_back(words.second);
    if (!words.first.empty()) heard.push_back(words.first);
  }
  heard = in_reading_order(std::move(heard));
  if (count(heard) > kMaxMatrixWords) return std::nullopt;

  Table table{{"said / heard"}};
  for (const std::string& word : heard) table.header.push_back(word_or_none(word));
  for (const std::string& row_word : in_reading_order(std::move(said))) {
    Table::Row& row = table.rows.emplace_back(1, word_or_none(row_word));
    for (const std::string& word : heard) {
      const auto cell = breakdown.confusions.find({row_word, word});
      row.push_back(cell == breakdown.confusions.end() ? "." : number(cell->second));
    }
  }
  return table;
}

Table commonest_confusions(const Breakdown& breakdown) {
  std::multimap<int, Table::Row, std::greater<>> rows;
  for (const auto& [words, times] : breakdown.confusions) {
    if (words.first == words.second) continue;
    rows.insert({times, {word_or_none(words.first), word_or_none(words.second), number(times)}});
  }
  Table table{.header = {"said", "heard", "times"}, .text_columns = 2};
  for (const auto& [times, row] : rows) {
    if (count(table.rows) < kMaxListedConfusions) table.rows.push_back(row);
  }
  return table;
}

std::vector<std::string> comparison_sentences(const Evaluation& evaluation,
                                              const Comparison& comparison) {
  const PairedTest& test = comparison.test;
  if (!test.difference) return {};
  const Estimate& gap = *test.difference;
  const std::string& better = gap.rate < 0 ? evaluation.system : comparison.rival.name;
  return {
      test.word_p_value < 0.05
          ? fmt::format("{} makes significantly fewer word errors.", better)
          : "The difference in word errors is not significant at the 5% level.",
      fmt::format("WER, first less second: {:+.2f} points (95% interval {:+.2f} to {:+.2f}); {} "
                  "by a permutation test over {} {}.",
                  100 * gap.rate, 100 * gap.low, 100 * gap.high, p_value_text(test.word_p_value),
                  test.groups, test.unit == GroupBy::speaker ? "speakers" : "files"),
      fmt::format("Strings that only the first gets wrong: {}; only the second: {}; {} by "
                  "McNemar's test.",
                  test.only_first_wrong, test.only_second_wrong,
                  p_value_text(test.string_p_value))};
}

std::string confidence_sentence(const ConfidenceScores& scores) {
  if (scores.right_among_confident.total == 0) {
    return fmt::format("No word has a confidence of {} or more.", kConfident);
  }
  return fmt::format(
      "Of words with confidence {} or more, {} are right; {} of right words reach it.", kConfident,
      percent(scores.right_among_confident.rate()),
      percent(scores.confident_among_right.rate().value_or(0)));
}

std::string speed_sentence(const Speed& speed) {
  return fmt::format(
      "{:.1f} s of audio took {:.1f} ms of CPU to recognize: {:.0f} times real time.",
      speed.audio_seconds, 1000 * speed.cpu_seconds, speed.times_real_time());
}

std::string verdict(const ScoredFile& file) {
  if (file.false_accept) return "false accept";
  const int errors = file.counts.errors();
  return fmt::format("{} error{}{}", errors, errors == 1 ? "" : "s",
                     file.false_reject() ? ", false reject" : "");
}

}  // namespace bakis::app
