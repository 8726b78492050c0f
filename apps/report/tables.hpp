#pragma once

// An evaluation's figures as the tables and sentences that the terminal and the page share.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bakis/evaluation/evaluation.hpp"
#include "report/table.hpp"

namespace bakis::app {

/// "1.25%", or "-" for no rate.
std::string percent(std::optional<double> rate);
/// "0.5-2.3%", or "-".
std::string interval_text(const std::optional<Estimate>& estimate);

/// Each set, and all of them pooled if there are several.
std::vector<Summary> set_summaries(const Evaluation& evaluation);
/// The plain audio, then each level of noise.
std::vector<Summary> noise_summaries(const Evaluation& evaluation);
std::vector<Summary> compared_summaries(const Evaluation& evaluation, const Comparison& comparison);
/// The most errors first.
std::vector<std::pair<std::string, ErrorCounts>> ranked_speakers(const Breakdown& breakdown);

/// Columns that no row has a figure for are left out.
Table summary_table(const std::string& heading, const std::vector<Summary>& summaries);
Table speaker_table(const Breakdown& breakdown);
Table length_table(const Breakdown& breakdown);
Table reliability_table(const ConfidenceScores& scores);
Table threshold_table(const ConfidenceScores& scores);

/// A row for each word said and a column for each word heard, unless there are too many to read.
std::optional<Table> confusion_matrix(const Breakdown& breakdown);
Table commonest_confusions(const Breakdown& breakdown);

std::vector<std::string> comparison_sentences(const Evaluation& evaluation,
                                              const Comparison& comparison);
std::string confidence_sentence(const ConfidenceScores& scores);
std::string speed_sentence(const Speed& speed);
/// "2 errors", "false accept" and the like.
std::string verdict(const ScoredFile& file);

}  // namespace bakis::app
