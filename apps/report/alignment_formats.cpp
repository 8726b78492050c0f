#include "report/alignment_formats.hpp"

#include <fmt/core.h>

#include <cmath>

#include "bakis/support/matrix.hpp"
#include "cli/console.hpp"
#include "cli/fields.hpp"
#include "recognition/output.hpp"
#include "report/table.hpp"

namespace bakis::app {
namespace {

/// Leaves the object open for more fields.
std::string open_json_interval(std::string_view key, const Interval& interval) {
  return fmt::format(R"({{"{}":{},"start":{:.3f},"end":{:.3f})", key, json_string(interval.label),
                     interval.start, interval.end);
}

std::string json_intervals(std::string_view key, const std::vector<Interval>& intervals) {
  std::string items;
  for (const Interval& interval : intervals) {
    items += (items.empty() ? "" : ",") + open_json_interval(key, interval) + '}';
  }
  return intervals.empty() ? "" : fmt::format(R"(,"{}s":[{}])", key, items);
}

std::string praat_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// Praat wants a tier to cover the recording exactly, with no gap and no empty interval.
std::vector<Interval> with_gaps_filled(const std::vector<Interval>& intervals, double seconds) {
  std::vector<Interval> filled;
  const auto reach = [&](double end, const std::string& label) {
    const double start = filled.empty() ? 0 : filled.back().end;
    end = std::min(std::round(end * 1e6) / 1e6, seconds);
    if (end - start > 1e-6) filled.push_back({label, start, end});
  };
  for (const Interval& interval : intervals) {
    reach(interval.start, "");
    reach(interval.end, interval.label);
  }
  reach(seconds, "");
  if (!filled.empty()) filled.back().end = seconds;
  return filled;
}

}  // namespace

std::vector<Interval> tier_of(const AlignedRecording& recording, Tier tier) {
  std::vector<Interval> intervals;
  for (const AlignedWord& word : recording.words) {
    if (tier == Tier::words) {
      intervals.push_back({word.label, word.start, word.end});
    } else if (tier == Tier::phones) {
      intervals.insert(intervals.end(), word.phones.begin(), word.phones.end());
    } else {
      for (const Interval& state : word.states) {
        intervals.push_back({word.label + '.' + state.label, state.start, state.end});
      }
    }
  }
  return intervals;
}

std::string alignment_table(const AlignedRecording& recording, Tier tier) {
  Table table{{tier == Tier::words    ? "word"
               : tier == Tier::phones ? "phone"
                                      : "state",
               "start", "end"}};
  for (const Interval& each : tier_of(recording, tier)) {
    table.rows.push_back(
        {each.label, fmt::format("{:.2f}", each.start), fmt::format("{:.2f}", each.end)});
  }
  return as_text(table);
}

std::string alignment_ctm(const AlignedRecording& recording, Tier tier) {
  std::string lines;
  for (const Interval& each : tier_of(recording, tier)) {
    const Word word{each.label, each.start, each.end};
    const std::string line = ctm_lines({&word, 1}, recording.name);
    lines += line.substr(0, line.rfind(' ')) + '\n';  // an alignment has no confidence
  }
  return lines;
}

std::string audacity_labels(const AlignedRecording& recording, Tier tier) {
  std::string lines;
  for (const Interval& each : tier_of(recording, tier)) {
    lines += fmt::format("{:.6f}\t{:.6f}\t{}\n", each.start, each.end, printable(each.label));
  }
  return lines;
}

std::string alignment_json(const AlignedRecording& recording) {
  std::string text;
  std::string words;
  for (const AlignedWord& word : recording.words) {
    text += (text.empty() ? "" : " ") + word.label;
    words += (words.empty() ? "" : ",") + open_json_interval("word", word) +
             json_intervals("phone", word.phones) + json_intervals("state", word.states) + '}';
  }
  return fmt::format(R"({{"file":{},"duration":{:.3f},"text":{},"result":[{}]}})",
                     json_string(recording.name), recording.seconds, json_string(text), words) +
         '\n';
}

std::string text_grid(const AlignedRecording& recording) {
  std::string items;
  int tiers = 0;
  for (const auto& [name, tier] :
       {std::pair("words", Tier::words), std::pair("phones", Tier::phones),
        std::pair("states", Tier::states)}) {
    const std::vector<Interval> labelled = tier_of(recording, tier);
    if (labelled.empty()) continue;
    const std::vector<Interval> intervals = with_gaps_filled(labelled, recording.seconds);
    items += fmt::format(R"(    item [{}]:
        class = "IntervalTier"
        name = "{}"
        xmin = 0
        xmax = {}
        intervals: size = {}
)",
                         ++tiers, name, recording.seconds, intervals.size());
    for (int i = 0; i < count(intervals); ++i) {
      items += fmt::format(R"(        intervals [{}]:
            xmin = {}
            xmax = {}
            text = {}
)",
                           i + 1, intervals[i].start, intervals[i].end,
                           praat_string(intervals[i].label));
    }
  }
  return fmt::format(R"(File type = "ooTextFile"
Object class = "TextGrid"

xmin = 0
xmax = {}
tiers? <exists>
size = {}
item []:
{})",
                     recording.seconds, tiers, items);
}

}  // namespace bakis::app
