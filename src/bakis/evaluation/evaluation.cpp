#include "bakis/evaluation/evaluation.hpp"

#include <nlohmann/json.hpp>

namespace bakis {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(std::optional<double> rate) { return rate ? Json(*rate) : Json(); }
Json json_of(GroupBy unit) { return unit == GroupBy::speaker ? "speaker" : "file"; }

Json json_of(const Share& share) {
  return {{"count", share.count}, {"total", share.total}, {"rate", json_of(share.rate())}};
}

Json interval_of(const std::optional<Estimate>& estimate) {
  return estimate ? Json::array({estimate->low, estimate->high}) : Json();
}

/// `fields`, followed by the counts.
Json with_counts(Json fields, const ErrorCounts& counts) {
  fields.update({{"words", counts.words},
                 {"errors", counts.errors()},
                 {"substitutions", counts.substitutions},
                 {"deletions", counts.deletions},
                 {"insertions", counts.insertions},
                 {"rejected_words", counts.rejected_words},
                 {"strings", counts.strings},
                 {"wrong_strings", counts.wrong_strings},
                 {"wer", json_of(Share{counts.errors(), counts.words}.rate())},
                 {"ser", json_of(Share{counts.wrong_strings, counts.strings}.rate())}});
  return fields;
}

Json json_of(const Summary& summary) {
  Json json = with_counts({{"name", summary.name}, {"files", summary.files}}, summary.counts);
  json.update({{"wer_interval", interval_of(summary.word_error_rate)},
               {"ser_interval", interval_of(summary.string_error_rate)},
               {"resampled", json_of(summary.resampled)},
               {"false_accepts", json_of(summary.false_accepts)},
               {"false_rejects", json_of(summary.false_rejects)}});
  return json;
}

Json json_of(const NoiseLevel& level) {
  Json json = json_of(level.summary);
  json["snr_db"] = level.snr_db;
  json.erase("false_rejects");  // best guesses are not kept under noise
  return json;
}

Json json_of(const Comparison& comparison) {
  const PairedTest& test = comparison.test;
  return {{"rival", json_of(comparison.rival)},
          {"wer_difference", test.difference ? Json(test.difference->rate) : Json()},
          {"wer_difference_interval", interval_of(test.difference)},
          {"paired_by", json_of(test.unit)},
          {"wer_p_value", test.word_p_value},
          {"only_system_wrong", test.only_first_wrong},
          {"only_rival_wrong", test.only_second_wrong},
          {"ser_p_value", test.string_p_value}};
}

Json json_of(const Speed& speed) {
  return {{"audio_seconds", speed.audio_seconds},
          {"cpu_seconds", speed.cpu_seconds},
          {"times_real_time", speed.times_real_time()}};
}

Json json_of(const ConfidenceScores& scores) {
  constexpr double kBins = ConfidenceScores::kBins;
  Json bins = Json::array();
  for (const ReliabilityBin& bin : scores.reliability) {
    const auto index = static_cast<double>(bins.size());
    bins.push_back({{"from", index / kBins},
                    {"to", (index + 1) / kBins},
                    {"mean_confidence", bin.right.total > 0 ? Json(bin.mean_confidence()) : Json()},
                    {"right", json_of(bin.right)}});
  }
  Json curve = Json::array();
  for (const OperatingPoint& point : scores.curve) {
    curve.push_back({{"threshold", point.threshold},
                     {"false_accepts", json_of(point.false_accepts)},
                     {"false_rejects", json_of(point.false_rejects)}});
  }
  return {{"confident_from", kConfident},
          {"right_among_confident", json_of(scores.right_among_confident)},
          {"confident_among_right", json_of(scores.confident_among_right)},
          {"reliability", bins},
          {"curve", curve}};
}

Json word_or_null(const std::string& word) { return word.empty() ? Json() : Json(word); }

void add_breakdown(const Breakdown& breakdown, Json& json) {
  for (const char* key : {"speakers", "lengths", "confusions"}) json[key] = Json::array();
  for (const auto& [speaker, counts] : breakdown.by_speaker) {
    json["speakers"].push_back(with_counts({{"speaker", speaker}}, counts));
  }
  for (const auto& [length, counts] : breakdown.by_length) {
    json["lengths"].push_back(with_counts({{"length", length}}, counts));
  }
  for (const auto& [words, times] : breakdown.confusions) {
    json["confusions"].push_back({{"said", word_or_null(words.first)},
                                  {"heard", word_or_null(words.second)},
                                  {"count", times}});
  }
}

Json wrong_files(const Evaluation& evaluation) {
  Json files = Json::array();
  for (const ScoredFile& file : evaluation.files) {
    if (!file.wrong()) continue;
    Json alignment = Json::array();
    for (const WordPair& pair : file.alignment) {
      alignment.push_back(
          Json::array({word_or_null(pair.reference), word_or_null(pair.hypothesis)}));
    }
    files.push_back({{"set", evaluation.sets[file.set].name},
                     {"name", file.utterance->name},
                     {"speaker", file.utterance->speaker},
                     {"errors", file.counts.errors()},
                     {"false_accept", file.false_accept},
                     {"false_reject", file.false_reject()},
                     {"alignment", alignment}});
  }
  return files;
}

}  // namespace

std::string to_json(const Evaluation& evaluation) {
  Json json = {{"system", evaluation.system}, {"pooled", json_of(evaluation.pooled)}};
  for (const Summary& set : evaluation.sets) json["sets"].push_back(json_of(set));
  for (const Summary& fold : evaluation.folds) json["folds"].push_back(json_of(fold));
  for (const NoiseLevel& level : evaluation.in_noise) json["noise"].push_back(json_of(level));
  if (evaluation.comparison) json["comparison"] = json_of(*evaluation.comparison);
  if (evaluation.speed) json["speed"] = json_of(*evaluation.speed);
  if (evaluation.confidence) json["confidence"] = json_of(*evaluation.confidence);
  add_breakdown(evaluation.breakdown, json);
  json["wrong"] = wrong_files(evaluation);
  json["notes"] = evaluation.notes;
  json["failures"] = evaluation.failures;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);  // paths may not be UTF-8
}

}  // namespace bakis
