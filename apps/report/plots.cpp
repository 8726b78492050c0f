#include "report/plots.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakis/support/matrix.hpp"
#include "plot/charts.hpp"
#include "report/tables.hpp"

namespace bakis::app {
namespace {

// Each plot is empty when there is nothing to draw.

constexpr int kMaxPlottedSpeakers = 12;

double in_percent(const Share& share) { return 100 * share.rate().value_or(0); }
Range in_percent(const Estimate& estimate) { return {100 * estimate.low, 100 * estimate.high}; }

Bar error_bar(const std::string& name, const ErrorCounts& counts) {
  return {name,
          {in_percent(Share{counts.substitutions, counts.words}),
           in_percent(Share{counts.deletions, counts.words}),
           in_percent(Share{counts.insertions, counts.words})}};
}

std::string error_bar_chart(std::string_view title, const std::vector<Bar>& bars) {
  if (bars.empty()) return "";
  return bar_chart(
      title, {{"substitutions", kBlue}, {"deletions", kOrange}, {"insertions", kGreen}}, bars);
}

std::string summary_plot(const std::vector<Summary>& summaries) {
  std::vector<Bar> bars;
  for (const Summary& summary : summaries) {
    if (!summary.word_error_rate) continue;
    bars.push_back(error_bar(summary.name, summary.counts));
    bars.back().interval = in_percent(*summary.word_error_rate);
  }
  return error_bar_chart("Word error rate, with 95% intervals", bars);
}

std::string speaker_plot(const Breakdown& breakdown) {
  std::vector<Bar> bars;
  for (const auto& [speaker, counts] : ranked_speakers(breakdown)) {
    if (counts.words == 0 || count(bars) == kMaxPlottedSpeakers) continue;
    bars.push_back(error_bar(fmt::format("{} ({})", speaker, counts.words), counts));
  }
  return error_bar_chart("WER of the speakers with the most errors (words said)", bars);
}

std::string length_plot(const Breakdown& breakdown) {
  Series words{"word errors", kBlue};
  Series strings{"wrong strings", kOrange};
  for (const auto& [length, counts] : breakdown.by_length) {
    if (length == 0) continue;
    const auto x = static_cast<double>(length);
    words.marks.push_back({{x, in_percent(Share{counts.errors(), counts.words})}});
    strings.marks.push_back({{x, in_percent(Share{counts.wrong_strings, counts.strings})}});
  }
  if (words.marks.size() < 2) return "";
  return line_chart("Errors by string length",
                    {.title = "words in the transcript", .whole_numbers = true},
                    {"error rate", "%"}, {strings, words});
}

std::string noise_plot(const Evaluation& evaluation) {
  Series noisy{fmt::format("with {} noise (95% intervals)", evaluation.noise_source), kBlue};
  for (const NoiseLevel& level : evaluation.in_noise) {
    if (const auto& estimate = level.summary.word_error_rate) {
      noisy.marks.push_back({{level.snr_db, 100 * estimate->rate}, in_percent(*estimate)});
    }
  }
  if (noisy.marks.empty() || !evaluation.pooled.word_error_rate) return "";
  std::sort(noisy.marks.begin(), noisy.marks.end(),
            [](const Mark& a, const Mark& b) { return a.at.x < b.at.x; });
  const double margin = noisy.marks.size() == 1 ? 5 : 0;
  const Range ratios{noisy.marks.front().at.x - margin, noisy.marks.back().at.x + margin};
  const double plain = 100 * evaluation.pooled.word_error_rate->rate;
  const Series guide{
      "as recorded", kFaintInk, {{{ratios.low, plain}}, {{ratios.high, plain}}}, true};
  return line_chart("Word errors in noise", {"signal-to-noise ratio, dB", "", ratios},
                    {"word error rate", "%"}, {noisy, guide});
}

std::string calibration_plot(const ConfidenceScores& scores) {
  Series measured{.name = "measured (number of words)", .colour = kBlue, .labels_below = true};
  for (const ReliabilityBin& bin : scores.reliability) {
    if (bin.right.total == 0) continue;
    measured.marks.push_back({.at = {bin.mean_confidence(), in_percent(bin.right)},
                              .label = std::to_string(bin.right.total)});
  }
  if (measured.marks.empty()) return "";
  const Series ideal{"perfect calibration", kFaintInk, {{{0, 0}}, {{1, 100}}}, true};
  return line_chart("How often a word is right, by its confidence", {"mean confidence"},
                    {"words right", "%"}, {ideal, measured});
}

/// One kind of mistake against the other or, if the sets can show only one, against the threshold.
std::string rejection_plot(const ConfidenceScores& scores) {
  const bool has_accepts = scores.curve[0].false_accepts.total > 0;
  const bool has_rejects = scores.curve[0].false_rejects.total > 0;
  if (!has_accepts && !has_rejects) return "";
  const bool has_both = has_accepts && has_rejects;
  Series curve{has_both ? "each dot is a threshold" : "", kBlue};
  for (const OperatingPoint& point : scores.curve) {
    const double accepts = in_percent(point.false_accepts);
    const double rejects = in_percent(point.false_rejects);
    curve.marks.push_back(
        has_both ? Mark{.at = {accepts, rejects}, .label = fmt::format("{:g}", point.threshold)}
                 : Mark{{point.threshold, has_accepts ? accepts : rejects}});
  }
  const Axis accepts{"other sounds accepted", "%"};
  const Axis rejects{"right strings rejected", "%"};
  if (has_both) return line_chart("False rejects against false accepts", accepts, rejects, {curve});
  return line_chart(has_accepts ? "False accepts by threshold" : "False rejects by threshold",
                    {"threshold"}, has_accepts ? accepts : rejects, {curve});
}

}  // namespace

Plots draw_plots(const Evaluation& evaluation) {
  Plots plots = {{"sets", summary_plot(set_summaries(evaluation))},
                 {"folds", summary_plot(evaluation.folds)},
                 {"noise", noise_plot(evaluation)},
                 {"speakers", speaker_plot(evaluation.breakdown)},
                 {"lengths", length_plot(evaluation.breakdown)}};
  if (evaluation.comparison) {
    plots["comparison"] = summary_plot(compared_summaries(evaluation, *evaluation.comparison));
  }
  if (evaluation.confidence) {
    plots["calibration"] = calibration_plot(*evaluation.confidence);
    plots["rejection"] = rejection_plot(*evaluation.confidence);
  }
  std::erase_if(plots, [](const auto& plot) { return plot.second.empty(); });
  return plots;
}

}  // namespace bakis::app
