#include "bakis/recognizer/decision/judge.hpp"

#include <set>

#include "bakis/recognizer/language/graphs.hpp"
#include "bakis/recognizer/search/alternatives.hpp"

namespace bakis {
namespace {

/// Steady noise stays under this signal-to-noise ratio (5 dB), and no word is forced on it.
constexpr float kAudibleSnr = 3;
/// How many of the best strings may be tried for one with a valid check digit.
constexpr int kCheckedAlternatives = 12;
/// The log odds that a speaker keeps to the grammar at any one word.
constexpr double kGrammarLogOdds = 2.5;
/// Of a word that needs no second look (90%).
constexpr double kSureLogOdds = 2.2;

bool is_unknown(const Word& word) { return word.text == kUnknownWord; }

int overlap(const Segment& a, const Segment& b) {
  return std::min(a.last, b.last) - std::max(a.first, b.first);
}

/// Turns words under the threshold into <unk>, and joins runs of it.
void mask_doubtful(std::vector<Word>& words, double threshold) {
  std::vector<Word> kept;
  for (Word& word : words) {
    if (word.confidence < threshold) word = {std::string(kUnknownWord), word.start, word.end, 0};
    if (is_unknown(word) && !kept.empty() && is_unknown(kept.back())) {
      kept.back().end = word.end;
    } else {
      kept.push_back(std::move(word));
    }
  }
  words = std::move(kept);
}

/// Why a phrase that must be whole is not, or nothing.
std::string flaw_in_phrase(const std::vector<Word>& words, double threshold) {
  const auto first = std::ranges::find_if_not(words, is_unknown);
  const auto last = std::find_if_not(words.rbegin(), words.rend(), is_unknown).base();
  for (auto word = first; word < last; ++word) {
    if (is_unknown(*word)) return "unknown speech inside the phrase";
    if (word->confidence < threshold) return "low confidence";
  }
  return "";
}

}  // namespace

void reject(Result& result, std::string reason) {
  if (result.best_guess.empty()) {
    for (const Word& word : result.words) {
      if (!is_unknown(word)) result.best_guess.push_back(word.text);
    }
  }
  result.status = Status::rejected;
  result.reason = std::move(reason);
  result.words = {{std::string(kUnknownWord), result.start, result.end, 0}};
  result.tags.clear();
}

std::vector<Evidence> Judge::examine(const Decoding& path, const Observations& heard) {
  std::vector<Evidence> evidence =
      gather_evidence(path, heard, task_->inventory(), search_, task_->settings.beam);
  weigh(evidence, task_->model.data().calibration, heard.step);
  return evidence;
}

Word Judge::describe(const Evidence& evidence, double log_odds) const {
  const Segment& segment = evidence.segment;
  return {
      evidence.is_word() ? task_->inventory().words[segment.label].text : std::string(kUnknownWord),
      segment.first * task_->seconds_per_row(), segment.last * task_->seconds_per_row(),
      evidence.is_word() ? logistic(log_odds) : 0};
}

bool Judge::allowed(const std::vector<std::string>& words) const {
  return (task_->options.check == Check::none || passes_luhn(words)) &&
         (!task_->constraint || accepts(task_->constraint->graph, words));
}

/// The best path that the constraint and the check allow. Lists alternatives on the way.
std::optional<Decoding> Judge::choose(const Observations& heard, const Decoding& open,
                                      Search* constrained, Result& result) const {
  const RecognizerOptions& options = task_->options;
  const Inventory& inventory = task_->inventory();
  const SearchOptions search{task_->settings.beam, options.reject};
  if (options.forward_scores) {
    for (const auto& [score, word] : rank_by_likelihood(inventory, heard.scores)) {
      result.alternatives.push_back({{inventory.words[word].text}, score});
    }
    if (result.alternatives.empty()) return std::nullopt;
    const Network best(word_sequence(result.alternatives.front().words), inventory,
                       task_->settings);
    return Search(best).run(heard.scores, search);
  }

  std::optional<Decoding> path = open;
  if (constrained != nullptr) {
    constrained->catch_up(heard.scores);
    path = constrained->best_final();
    if (!path) path = constrained->run(heard.scores, {4 * search.beam, search.garbage});
  }
  const bool checking = options.check != Check::none;
  if (path && checking && !passes_luhn(path->words(inventory))) path.reset();
  if (options.alternatives == 0 && (path || !checking)) return path;

  int tried = 0;
  const WordGraph& graph = (task_->constraint ? *task_->constraint : task_->open()).graph;
  for_each_alternative(
      graph, inventory, task_->settings, heard.scores, search.garbage, [&](const Decoding& next) {
        std::vector<std::string> words = next.words(inventory);
        if (checking && !path && tried < kCheckedAlternatives && passes_luhn(words)) path = next;
        if (tried++ < options.alternatives)
          result.alternatives.push_back({std::move(words), next.score});
        return tried < options.alternatives || (checking && !path && tried < kCheckedAlternatives);
      });
  // A later search can find a better path that an earlier one pruned.
  std::ranges::stable_sort(result.alternatives, std::greater(), &Alternative::log_score);
  return path;
}

/// A word is likelier than it sounds when the constraint rules out the word it is confused with.
void Judge::credit_constraint(std::vector<Evidence>& evidence,
                              const std::vector<std::string>& words) const {
  int position = 0;
  for (Evidence& word : evidence) {
    if (!word.is_word()) continue;
    if (word.rival.size() == 1 && word.log_odds < 2 * kGrammarLogOdds) {
      std::vector<std::string> changed = words;
      changed[position] = word.rival.front();
      // The credit fades as the rival stops being the reason for doubt.
      const double rivalry = logistic(2 - 2 * word.own[1]);
      if (!allowed(changed)) word.log_odds += rivalry * kGrammarLogOdds;
    }
    ++position;
  }
}

/// Whether `path` keeps to the constraint by force: it drops or changes a word that the
/// unconstrained search is sure of, or adds a doubtful one.
bool Judge::contradicts(const Decoding& open, const Decoding& path, const Observations& heard) {
  if (open.words(task_->inventory()) == path.words(task_->inventory())) return false;
  std::set<int> matched;  // the first rows of segments of `path`
  for (const Evidence& word : examine(open, heard)) {
    if (!word.is_word()) continue;
    const Segment found = std::ranges::max(
        path.segments, {}, [&](const Segment& s) { return overlap(s, word.segment); });
    const bool dropped = !matched.insert(found.first).second || found.label < 0;
    const double needed = dropped ? 0 : kGrammarLogOdds;
    if ((dropped || found.label != word.segment.label) && word.log_odds > needed) return true;
  }
  return std::ranges::any_of(examine(path, heard), [&](const Evidence& word) {
    return word.is_word() && !matched.contains(word.segment.first) &&
           word.log_odds < kGrammarLogOdds;
  });
}

Certainty Judge::certainty(const Observations& heard, const Decoding& open, const Decoding& path) {
  const std::vector<std::string> words = path.words(task_->inventory());
  const std::vector<std::string> free = open.words(task_->inventory());
  if (free.size() < words.size()) return Certainty::may_lack_a_word;
  Certainty certainty = free == words && allowed(words) ? Certainty::sure : Certainty::doubtful;
  for (const Evidence& word : examine(path, heard)) {
    if (!word.is_word()) continue;
    if (logistic(word.log_odds) < std::max(task_->threshold, 0.5))
      return Certainty::may_lack_a_word;
    if (word.log_odds < kSureLogOdds) certainty = Certainty::doubtful;
  }
  return certainty;
}

/// The words that would have come out without rejection.
std::vector<std::string> Judge::best_guess(const Observations& heard, const Decoding* path,
                                           Search* constrained) const {
  if (path != nullptr && !path->has(kGarbage)) return path->words(task_->inventory());
  const SearchOptions options{task_->settings.beam, false};
  const std::optional<Decoding> forced =
      constrained != nullptr ? constrained->run(heard.scores, options)
                             : Search(task_->open().network).run(heard.scores, options);
  return forced ? forced->words(task_->inventory()) : std::vector<std::string>();
}

std::vector<Result> Judge::spot(const Observations& heard, const Decoding& open) {
  std::vector<Result> results;
  for (const Evidence& evidence : examine(open, heard)) {
    const Word word = describe(evidence, evidence.own_log_odds);
    if (!evidence.is_word() || word.confidence < task_->threshold) continue;
    Result& result = results.emplace_back();
    result.status = Status::recognized;
    result.words = {word};
    result.confidence = word.confidence;
    result.start = word.start;
    result.end = word.end;
  }
  return results;
}

std::vector<Result> Judge::judge(const Observations& heard, const Decoding& open,
                                 Search* constrained) {
  const RecognizerOptions& options = task_->options;
  if (options.spot) return spot(heard, open);
  const bool forced = constrained != nullptr && !options.reject &&
                      heard.peak(0, heard.scores.rows).snr > kAudibleSnr;
  if (!open.has_speech() && !forced) return {};

  Result result;
  result.status = Status::recognized;
  const std::optional<Decoding> path = choose(heard, open, constrained, result);
  std::vector<Evidence> evidence = examine(path && path->has_speech() ? *path : open, heard);
  const std::vector<std::string> words =
      path ? path->words(task_->inventory()) : std::vector<std::string>();
  const bool strict = constrained != nullptr || options.check != Check::none;
  if (strict && !words.empty()) credit_constraint(evidence, words);

  result.confidence = words.empty() ? 0 : 1;
  for (const Evidence& item : evidence) {
    result.words.push_back(describe(item, item.log_odds));
    if (item.is_word()) result.confidence *= result.words.back().confidence;
  }
  if (evidence.empty()) return {};
  result.start = result.words.front().start;
  result.end = result.words.back().end;

  std::string flaw;
  if (words.empty()) {
    flaw = !strict                        ? "not in the vocabulary"
           : options.check == Check::none ? "not in the grammar"
                                          : "no valid check digit";
  } else if (options.reject && strict) {
    flaw = contradicts(open, *path, heard) ? "not in the grammar"
                                           : flaw_in_phrase(result.words, task_->threshold);
  }
  if (options.reject) mask_doubtful(result.words, task_->threshold);
  if (flaw.empty() && std::ranges::all_of(result.words, is_unknown)) flaw = "low confidence";

  if (!flaw.empty() || std::ranges::any_of(result.words, is_unknown)) {
    result.best_guess = best_guess(heard, path ? &*path : nullptr, constrained);
  }
  if (options.grammar && flaw.empty()) result.tags = options.grammar->tags(words);
  if (!flaw.empty()) reject(result, flaw);
  return {std::move(result)};
}

}  // namespace bakis
