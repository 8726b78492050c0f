#include "recognition/output.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <filesystem>

#include "bakis/support/text.hpp"
#include "cli/console.hpp"
#include "cli/fields.hpp"

namespace bakis::app {
namespace {

std::string written_alternative(const Alternative& alternative) {
  Result result;
  result.status = Status::recognized;
  for (const std::string& word : alternative.words) result.words.push_back({word});
  return result.written();
}

std::string json_words(const std::vector<std::string>& words) {
  return json_string(join_words(words));
}

std::string json_word(const Word& word) {
  return fmt::format(R"({{"word":{},"start":{:.3f},"end":{:.3f},"conf":{:.4f}}})",
                     json_string(word.text), word.start, word.end, word.confidence);
}

std::string json_alternative(const Alternative& alternative) {
  // JSON has no infinity, which is the score of a word that the audio is too short for.
  return fmt::format(
      R"({{"text":{},"written":{},"score":{}}})", json_words(alternative.words),
      json_string(written_alternative(alternative)),
      std::isfinite(alternative.log_score) ? fmt::format("{:.3f}", alternative.log_score) : "null");
}

template <class Item, class Writer>
std::string json_array(const std::vector<Item>& items, Writer write) {
  std::string array = "[";
  for (const Item& item : items) {
    if (array.size() > 1) array += ',';
    array += write(item);
  }
  return array + ']';
}

}  // namespace

std::string text_lines(const Result& result, std::string_view name, bool with_times) {
  std::string lines = name.empty() ? "" : printable(name) + ": ";
  if (result.status == Status::no_speech) return name.empty() ? "" : lines + "(no speech)\n";
  if (with_times) lines += fmt::format("[{:.2f}-{:.2f}] ", result.start, result.end);
  lines += printable(result.written());
  for (const std::string& tag : result.tags) lines += fmt::format(" {{{}}}", printable(tag));
  lines += '\n';
  for (const Alternative& alternative : result.alternatives) {
    lines += fmt::format("  {:10.2f}  {}\n", alternative.log_score,
                         printable(written_alternative(alternative)));
  }
  return lines;
}

std::string tsv_line(std::span<const Result> results, std::string_view name) {
  std::string words;
  for (const Result& result : results) {
    if (!words.empty() && !result.words.empty()) words += ' ';
    words += result.text();
  }
  return tsv_field(name) + '\t' + tsv_field(words) + '\n';
}

std::string json_line(const Result& result, std::string_view name) {
  constexpr std::array<std::string_view, 3> kStatuses = {"recognized", "rejected", "no_speech"};
  std::string line = name.empty() ? "{" : fmt::format(R"({{"file":{},)", json_string(name));
  line += fmt::format(
      R"("status":"{}","text":{},"written":{},"conf":{:.4f},"start":{:.3f},"end":{:.3f},"result":{})",
      kStatuses[static_cast<int>(result.status)], json_string(result.text()),
      json_string(result.written()), result.confidence, result.start, result.end,
      json_array(result.words, json_word));
  if (!result.reason.empty()) line += R"(,"reason":)" + json_string(result.reason);
  if (!result.best_guess.empty()) line += R"(,"best_guess":)" + json_words(result.best_guess);
  if (!result.tags.empty()) line += R"(,"tags":)" + json_array(result.tags, json_string);
  if (!result.alternatives.empty()) {
    line += R"(,"alternatives":)" + json_array(result.alternatives, json_alternative);
  }
  return line + "}\n";
}

std::string json_partial_line(const Result& partial) {
  return fmt::format("{{\"partial\":{}}}\n", json_string(partial.text()));
}

std::string ctm_lines(std::span<const Word> words, std::string_view name, int channel) {
  const std::string recording = ctm_field(std::filesystem::path(name).replace_extension().string());
  std::string lines;
  for (const Word& word : words) {
    lines += fmt::format("{} {} {:.3f} {:.3f} {} {:.4f}\n", recording, channel, word.start,
                         word.end - word.start, ctm_field(word.text), word.confidence);
  }
  return lines;
}

std::string rejection_note(const Result& result, std::string_view name) {
  return fmt::format("{}{}rejected: {}", name, name.empty() ? "" : ": ", result.reason);
}

}  // namespace bakis::app
