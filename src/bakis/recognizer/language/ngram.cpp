#include "bakis/recognizer/language/ngram.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "bakis/recognizer/language/simplify.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {
namespace {

using NgramKey = NgramModel::Key;
constexpr int kUnused = WordGraph::kNoWord;
constexpr NgramKey kNoHistory = {kUnused, kUnused, kUnused};

int last_place(const NgramKey& key) {
  return static_cast<int>(std::find(key.begin(), key.end(), kUnused) - key.begin()) - 1;
}

NgramKey history_of(NgramKey key) {
  key[last_place(key)] = kUnused;
  return key;
}

NgramKey without_oldest(const NgramKey& key) { return {key[1], key[2], kUnused}; }

class NgramCompiler {
 public:
  explicit NgramCompiler(const NgramModel& model) : graph_{model.words, model.origins, {}, {}} {
    for (const auto& section : model.ngrams) {
      for (NgramModel::Ngram ngram : section) {
        if (&section == &model.ngrams.back()) ngram.log_backoff = 0;
        // Words that differed in case alone are one word now, and the likelier entry stands.
        NgramModel::Ngram& kept = ngrams_.try_emplace(ngram.words, ngram).first->second;
        if (ngram.log_probability > kept.log_probability) kept = ngram;
      }
    }
  }

  WordGraph run() && {
    const int start = graph_.add_node();
    const bool has_end = id_of(kSentenceEnd) != kUnused;
    for (const auto& [key, ngram] : ngrams_) add_history(history_of(key));
    link(start, kUnused, 0, {id_of(kSentenceStart), kUnused, kUnused});
    for (const auto& [history, node] : nodes_) {
      if (!has_end) graph_.final_log_weights[node] = 0;
      if (history != kNoHistory) link(node, kUnused, log_backoff(history), without_oldest(history));
    }
    for (const auto& [key, ngram] : ngrams_) {
      const int from = nodes_.at(history_of(key));
      const int word = key[last_place(key)];
      const std::string_view name = graph_.words[word];
      if (name == kSentenceEnd) {
        graph_.final_log_weights[from] = ngram.log_probability;
      } else if (name != kSentenceStart && name != "<unk>") {
        link(from, word, ngram.log_probability, key);
      }
    }
    remove_useless_nodes(graph_);
    remove_unused_words(graph_);
    return std::move(graph_);
  }

 private:
  int id_of(std::string_view word) const {
    const auto found = std::find(graph_.words.begin(), graph_.words.end(), word);
    return found == graph_.words.end() ? kUnused : static_cast<int>(found - graph_.words.begin());
  }

  float log_backoff(const NgramKey& history) const {
    const auto found = ngrams_.find(history);
    return found == ngrams_.end() ? 0 : found->second.log_backoff;
  }

  void add_history(const NgramKey& history) {
    if (!nodes_.try_emplace(history, graph_.nodes()).second) return;
    graph_.add_node();
    if (last_place(history) < 1 || ngrams_.contains(history)) return;
    // Pruning may drop a bigram and keep its trigrams, whose node still needs a way in.
    const float backed_off =
        log_backoff(history_of(history)) + ngrams_.at(without_oldest(history)).log_probability;
    ngrams_[history] = {history, backed_off, 0};
    add_history(history_of(history));
  }

  /// A history that no n-gram extends has no node: the arc pays its back-off at once.
  void link(int from, int word, float log_weight, NgramKey history) {
    for (; !nodes_.contains(history); history = without_oldest(history)) {
      log_weight += log_backoff(history);
    }
    if (log_weight > kImpossible) graph_.arcs.push_back({from, nodes_[history], word, log_weight});
  }

  std::map<NgramKey, NgramModel::Ngram> ngrams_;
  std::map<NgramKey, int> nodes_;
  WordGraph graph_;
};

/// Ney's estimate, n1 / (n1 + 2 n2), kept clear of 0 and 1 for very few transcripts.
double bigram_discount(const std::map<std::pair<int, int>, int>& counts) {
  double once = 0;
  double twice = 0;
  for (const auto& [pair, times] : counts) {
    once += times == 1 ? 1 : 0;
    twice += times == 2 ? 1 : 0;
  }
  return std::clamp(once / std::max(once + 2 * twice, 1.0), 0.1, 0.9);
}

}  // namespace

WordGraph to_graph(const NgramModel& model) { return NgramCompiler(model).run(); }

//   P(w | v) = max(c(v w) - D, 0) / c(v) + backoff(v) P(w)
//   backoff(v) = D (different words after v) / c(v)
//   P(w) is proportional to 1 + (different words before w)
NgramModel estimate_bigram(const std::vector<std::vector<std::string>>& transcripts,
                           std::span<const std::string> more_words) {
  std::map<std::string_view, int> ids = {{kSentenceStart, 0}, {kSentenceEnd, 0}};
  for (const std::string& word : more_words) ids[word];
  for (const auto& words : transcripts) {
    for (const std::string& word : words) ids[word];
  }
  NgramModel model{{}, std::vector<std::string>(ids.size()), {{}, {}}};
  for (auto& [word, id] : ids) {
    id = count(model.words);
    model.words.emplace_back(word);
  }

  const int start = ids[kSentenceStart];
  std::map<std::pair<int, int>, int> counts;
  for (const auto& words : transcripts) {
    int previous = start;
    for (const std::string& word : words) {
      const int id = ids[word];
      if (id != start) ++counts[{std::exchange(previous, id), id}];
    }
    if (previous != start) ++counts[{previous, ids[kSentenceEnd]}];
  }
  if (counts.empty()) throw Error("cannot estimate a bigram: no transcript has any words");

  struct Tally {
    double uses = 0;
    double followers = 0;
    double leaders = 0;
  };
  std::vector<Tally> tallies(ids.size());
  for (const auto& [pair, times] : counts) {
    tallies[pair.first].uses += times;
    ++tallies[pair.first].followers;
    ++tallies[pair.second].leaders;
  }
  const double discount = bigram_discount(counts);
  const auto unigram = [&](int w) {
    return w == start ? 0 : (1 + tallies[w].leaders) / (count(counts) + count(ids) - 1);
  };
  const auto backoff = [&](int v) {
    return tallies[v].uses > 0 ? discount * tallies[v].followers / tallies[v].uses : 1;
  };
  const auto log_of = [](double p) { return static_cast<float>(std::log(p)); };
  for (int w = 0; w < count(ids); ++w) {
    model.ngrams[0].push_back({{w, kUnused, kUnused}, log_of(unigram(w)), log_of(backoff(w))});
  }
  for (const auto& [pair, times] : counts) {
    const auto [v, w] = pair;
    const double probability = (times - discount) / tallies[v].uses + backoff(v) * unigram(w);
    model.ngrams[1].push_back({{v, w, kUnused}, log_of(probability), 0});
  }
  return model;
}

}  // namespace bakis
