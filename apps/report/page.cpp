#include "report/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bakis/frontend/audio_file.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"
#include "bakis/support/text.hpp"
#include "plot/markup.hpp"
#include "report/page_style.hpp"
#include "report/plots.hpp"
#include "report/tables.hpp"

namespace bakis::app {
namespace {

// These keep a page under about 20 MB, and a usual one under 2.
constexpr int kMaxTakes = 20;
constexpr int kMaxClipSeconds = 20;
constexpr int kClipRate = 16000;

std::string section(std::string_view heading, std::string_view body) {
  return fmt::format("<section><h2>{}</h2>\n{}</section>\n", heading, body);
}

std::string paragraphs(const std::vector<std::string>& sentences, std::string_view kind = "note") {
  std::string html;
  for (const std::string& sentence : sentences) {
    html += fmt::format("<p class={}>{}</p>\n", kind, escaped(sentence));
  }
  return html;
}

/// A plot with its table folded away under it, or the table alone where there is no plot.
std::string panel(const std::string& plot, const Table& table) {
  if (plot.empty()) return "<div>" + as_html(table) + "</div>";
  return fmt::format("<div>{}<details><summary>Table</summary>{}</details></div>", plot,
                     as_html(table));
}

std::string side_by_side(std::string_view left, std::string_view right) {
  return fmt::format("<div class=columns>{}{}</div>\n", left, right);
}

std::string headline_figures(const Evaluation& evaluation) {
  std::string html = "<div class=figures>";
  const auto add = [&](std::string_view name, std::string_view value, std::string_view detail) {
    html +=
        fmt::format("<div class=figure>{}<b>{}</b><small>{}</small></div>", name, value, detail);
  };
  const auto add_rate = [&](std::string_view name, const std::optional<Estimate>& estimate) {
    if (estimate) add(name, percent(estimate->rate), "95% interval " + interval_text(estimate));
  };
  const auto add_share = [&](std::string_view name, const Share& share, std::string_view of) {
    if (share.total == 0) return;
    add(name, percent(share.rate()), fmt::format("{} of {} {}", share.count, share.total, of));
  };
  add_rate("Word error rate", evaluation.pooled.word_error_rate);
  add_rate("String error rate", evaluation.pooled.string_error_rate);
  add_share("False accepts", evaluation.pooled.false_accepts, "other sounds");
  add_share("False rejects", evaluation.pooled.false_rejects, "right guesses");
  if (evaluation.speed) {
    add("Speed", fmt::format("{:.0f}×", evaluation.speed->times_real_time()),
        "real time, one core");
  }
  return html + "</div>\n";
}

/// Shades right words blue and errors orange, each against the largest count of its kind.
std::string heat_map(const Table& matrix) {
  std::array<double, 2> largest = {1, 1};  // of errors, and of right words
  const auto is_right = [&](const Table::Row& row, int c) { return row[0] == matrix.header[c]; };
  for (const Table::Row& row : matrix.rows) {
    for (int c = 1; c < count(row); ++c) {
      double& most = largest[is_right(row, c) ? 1 : 0];
      most = std::max(most, parse_number(row[c]).value_or(0));
    }
  }
  std::string html = "<div class=scroll><table class=matrix><tr>";
  for (const std::string& word : matrix.header) html += "<th>" + escaped(word) + "</th>";
  for (const Table::Row& row : matrix.rows) {
    html += "</tr>\n<tr><th>" + escaped(row[0]) + "</th>";
    for (int c = 1; c < count(row); ++c) {
      const bool right = is_right(row, c);
      const auto times = parse_number(row[c]);
      html += times ? fmt::format("<td style=\"background:rgba({},{:.2f})\">{}</td>",
                                  right ? "47,111,181" : "232,145,45",
                                  (right ? 0.4 : 0.9) * std::sqrt(*times / largest[right ? 1 : 0]),
                                  row[c])
                    : "<td style=\"background:#f7f8fa\"></td>";
    }
  }
  return html + "</tr></table></div>\n";
}

std::string player(const Utterance& utterance) {
  try {
    std::vector<float> samples = read_audio(utterance, kClipRate);
    samples.resize(std::min(count(samples), kMaxClipSeconds * kClipRate));
    return fmt::format("<audio controls src=\"{}\"></audio>",
                       data_url("audio/wav", encode_wav(samples, kClipRate)));
  } catch (const Error&) {  // a file of hypotheses can be scored without the audio
    return "<small>The audio could not be read.</small>";
  }
}

std::string take_html(const ScoredFile& file) {
  constexpr std::array<std::string_view, 4> kEditNames = {"correct", "substitution", "deletion",
                                                          "insertion"};
  std::string html = fmt::format(
      "<div class=take><div><small>{} · speaker {} · {}</small><br>"
      "<span class=\"pair key\"><span>said</span><span>heard</span></span>",
      escaped(file.utterance->name), escaped(file.utterance->speaker), verdict(file));
  const auto shown = [](const std::string& word) { return word.empty() ? "–" : escaped(word); };
  for (const WordPair& pair : file.alignment) {
    html += fmt::format(
        "<span class=\"pair {0}\" title={0}><span>{1}</span><span>{2}</span></span>",
        kEditNames[static_cast<int>(pair.edit)], shown(pair.reference), shown(pair.hypothesis));
  }
  return html + "</div>" + player(*file.utterance) + "</div>\n";
}

std::string worst_takes(const Evaluation& evaluation) {
  // A wrong word that is passed on does more harm than one that is rejected.
  const auto harm = [](const ScoredFile* file) {
    const ErrorCounts counts = count_errors(file->alignment);
    return std::pair(counts.errors() - counts.rejected_words, counts.errors());
  };
  std::vector<const ScoredFile*> wrong;
  for (const ScoredFile& file : evaluation.files) {
    if (file.wrong()) wrong.push_back(&file);
  }
  if (wrong.empty()) return "";
  std::stable_sort(wrong.begin(), wrong.end(), [&](auto a, auto b) { return harm(a) > harm(b); });
  const int shown = std::min(count(wrong), kMaxTakes);
  std::string html = paragraphs({fmt::format(
      "{} of {}, by the errors that were not rejections. At most {} seconds of each can be played.",
      shown, wrong.size(), kMaxClipSeconds)});
  for (int i = 0; i < shown; ++i) html += take_html(*wrong[i]);
  return section("Worst utterances", html);
}

std::string result_sections(const Evaluation& evaluation) {
  Plots plots = draw_plots(evaluation);
  std::string html = section(
      "Results by set",
      as_html(summary_table("set", set_summaries(evaluation))) +
          side_by_side(plots["sets"],
                       "<div>" +
                           paragraphs({"WER is substitutions, deletions and insertions over the "
                                       "words said; SER is the share of strings with any error. "
                                       "Intervals come from resampling speakers."}) +
                           paragraphs(evaluation.notes) + "</div>"));
  if (!evaluation.folds.empty()) {
    html += section("Folds", as_html(summary_table("fold", evaluation.folds)) + plots["folds"]);
  }
  if (const auto& comparison = evaluation.comparison) {
    const auto sentences = paragraphs(comparison_sentences(evaluation, *comparison), "finding");
    html += section("Comparison",
                    as_html(summary_table("system", compared_summaries(evaluation, *comparison))) +
                        side_by_side(plots["comparison"], "<div>" + sentences + "</div>"));
  }
  if (!evaluation.in_noise.empty()) {
    const Table table =
        summary_table(evaluation.noise_source + " noise", noise_summaries(evaluation));
    html += section(
        "Added noise",
        as_html(table) +
            side_by_side(
                plots["noise"],
                paragraphs(
                    {"Each file is recognized again at each ratio, with the same "
                     "stretch of noise. The ratio is of mean powers over the whole file."})));
  }
  if (const Breakdown& breakdown = evaluation.breakdown; !breakdown.confusions.empty()) {
    html += section("Speakers and lengths",
                    side_by_side(panel(plots["speakers"], speaker_table(breakdown)),
                                 panel(plots["lengths"], length_table(breakdown))));
    const std::optional<Table> matrix = confusion_matrix(breakdown);
    const Table commonest = commonest_confusions(breakdown);
    html += section("Confusions",
                    fmt::format("<div class=confusions>{}{}</div>", matrix ? heat_map(*matrix) : "",
                                commonest.rows.empty() ? "" : as_html(commonest)));
  }
  if (const auto& scores = evaluation.confidence) {
    html += section("Confidence and rejection",
                    paragraphs({confidence_sentence(*scores)}, "finding") +
                        side_by_side(panel(plots["calibration"], reliability_table(*scores)),
                                     panel(plots["rejection"], threshold_table(*scores))));
  }
  return html;
}

}  // namespace

std::string report_page(const Evaluation& evaluation) {
  const Summary& pooled = evaluation.pooled;
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang=en><head><meta charset=utf-8>
<meta name=viewport content="width=device-width, initial-scale=1">
<meta http-equiv=Content-Security-Policy
      content="default-src 'none'; style-src 'unsafe-inline'; media-src data:">
<title>Evaluation of {0}</title><style>{1}</style></head>
<body><main><h1>Evaluation of {0}</h1>
<small>Files: {2} · words scored: {3} · speakers scored: {4} · Bakis {5}</small>
{6}{7}{8}</main></body></html>
)",
      escaped(evaluation.system), kPageStyle, pooled.files, pooled.counts.words,
      evaluation.breakdown.by_speaker.size(), BAKIS_VERSION, headline_figures(evaluation),
      result_sections(evaluation), worst_takes(evaluation));
}

}  // namespace bakis::app
