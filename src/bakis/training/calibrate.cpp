#include "bakis/training/calibrate.hpp"

#include "bakis/recognizer/decision/background.hpp"
#include "bakis/recognizer/decision/confidence.hpp"
#include "bakis/support/kernels/chains.hpp"
#include "bakis/support/parallel.hpp"
#include "bakis/training/embedded.hpp"
#include "bakis/training/regression.hpp"
#include "bakis/training/surroundings.hpp"

namespace bakis {
namespace {

enum class Condition { clean, degraded, backwards, barred, noise };

/// One recognition of something whose words are known.
struct Trial {
  const Take* take;
  Condition condition;
  std::vector<Evidence> evidence = {};
  std::vector<bool> right = {};  ///< for each of the evidence
  int words = 0;                 ///< in the vocabulary, that were spoken
  int errors = 0;
  bool embedded =
      false;  ///< whether its words stand inside other speech, not just after or before it
};

/// Marks the words found that are in a longest common subsequence with those spoken.
void mark_right(Trial& trial, const std::vector<int>& spoken) {
  const int found = count(trial.evidence);
  const auto same = [&](int i, int j) { return trial.evidence[i].segment.label == spoken[j]; };
  Matrix<int> common(found + 1, count(spoken) + 1);
  for (int i = found - 1; i >= 0; --i) {
    for (int j = count(spoken) - 1; j >= 0; --j) {
      common[i][j] =
          same(i, j) ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
    }
  }
  trial.right.assign(found, false);
  for (int i = 0, j = 0; i < found && j < count(spoken);) {
    trial.right[i] = same(i, j);
    const bool next_found = same(i, j) || common[i + 1][j] >= common[i][j + 1];
    if (same(i, j) || !next_found) ++j;
    if (next_found) ++i;
  }
  trial.words = count(spoken);
  trial.errors =
      std::max(trial.words,
               static_cast<int>(std::ranges::count_if(trial.evidence, &Evidence::is_word))) -
      common[0][0];
}

/// Makes the scores what they would be if the model had never learned the word.
void bar_word(Matrix<float>& scores, const ModelData& model, int word, float garbage_cost) {
  constexpr float kHopeless = -1e4F;
  const Inventory& inventory = model.inventory;
  for (const int unit : inventory.words[word].pronunciations.front()) {
    if (!inventory.units[unit].phone.empty()) continue;  // other words share it
    for (int t = 0; t < scores.rows(); ++t) {
      for (const int id : inventory.units[unit].emissions) scores[t][id] = kHopeless;
    }
  }
  kernels::fill_with_best(scores, inventory.emissions(), kGarbageEmission, garbage_cost);
}

void run_trials(std::vector<Trial>& trials, const Model& model, std::optional<float> garbage_cost,
                const Surroundings& surroundings, const TrainingOptions& options) {
  const ModelData& data = model.data();
  const Network loop(any_words(data.inventory), data.inventory, data.search);
  std::vector<std::optional<Observer>> observers(thread_count(options.threads));
  parallel_for(count(trials), options.threads, [&](int n, int worker) {
    Trial& trial = trials[n];
    Random random(options.seed + 1, n);
    std::vector<float> samples = trial.take->samples;
    std::vector<int> spoken = word_indices(*trial.take, data.inventory);
    std::erase(spoken, kGarbage);
    SearchOptions search{data.search.beam + data.search.insertion_penalty,
                         garbage_cost.has_value()};
    if (trial.condition == Condition::degraded)
      surroundings.degrade(samples, data.recipe == "neural" ? 1 : 0.4, random);
    if (trial.condition == Condition::noise)
      samples = surroundings.noise_alone(2 * model.sample_rate(), random);
    if (trial.condition == Condition::backwards) std::ranges::reverse(samples);
    if (trial.condition == Condition::barred) search.banned_word = spoken.front();
    if (trial.condition > Condition::degraded) spoken.clear();

    Observer& observer = observers[worker]
                             ? *observers[worker]
                             : observers[worker].emplace(data.features, model.scorer());
    observer.reset();
    observer.push(samples, true);
    Observations heard = observer.observations();
    Matrix<float> scores(heard.scores);
    if (search.banned_word >= 0)
      bar_word(scores, data, search.banned_word, garbage_cost.value_or(0));
    heard.scores = scores;
    Search searcher(loop);
    Decoding path = searcher.run(heard.scores, search).value_or(Decoding());
    for (const Segment& faint : find_background(path, heard)) {
      std::erase_if(path.segments,
                    [&](const Segment& segment) { return segment.first == faint.first; });
    }
    trial.evidence = gather_evidence(path, heard, data.inventory, searcher, search.beam);
    mark_right(trial, spoken);
    const std::vector<int> all = word_indices(*trial.take, data.inventory);
    int switches = 0;
    for (int k = 1; k < count(all); ++k)
      switches += (all[k] == kGarbage) != (all[k - 1] == kGarbage) ? 1 : 0;
    trial.embedded = switches > 1;
  });
}

std::vector<Trial> plan_trials(const TrainingSet& set, bool generative) {
  const bool any_held_out = std::ranges::any_of(set.takes, &Take::held_out);
  const int rounds = generative ? 1 : 6;
  std::vector<Trial> trials;
  for (const Take& take : set.takes) {
    if (take.synthetic || (!take.held_out && any_held_out)) continue;
    if (any_held_out) trials.push_back({&take, Condition::clean});
    for (int round = 0; round < rounds; ++round) trials.push_back({&take, Condition::degraded});
    if (generative && count(take.words) == 1 && set.in_vocabulary(take.words[0]))
      trials.push_back({&take, Condition::barred});
    if (count(trials) % 3 == 0) trials.push_back({&take, Condition::backwards});
    if (count(trials) % 5 == 0) trials.push_back({&take, Condition::noise});
  }
  return trials;
}

/// Garbage should win only where a word fits far worse than right words do.
float choose_garbage_cost(const std::vector<Trial>& trials) {
  std::vector<float> shortfalls = {1};
  for (const Trial& trial : trials) {
    for (int n = 0; n < count(trial.evidence); ++n) {
      if (trial.right[n]) shortfalls.push_back(std::expm1(-trial.evidence[n].own[3]));
    }
  }
  std::ranges::sort(shortfalls);
  return 1.1F * shortfalls[shortfalls.size() * 97 / 100];
}

template <class Clues>
std::vector<Outcome> outcomes_of(const std::vector<Trial>& trials, double other_speech_weight,
                                 Clues clues) {
  std::vector<Outcome> outcomes;
  for (const Trial& trial : trials) {
    for (int n = 0; n < count(trial.evidence); ++n) {
      // Outside spotting, a word inside other speech is not meant for us, so is no model of a right
      // one.
      if (!trial.evidence[n].is_word() || (trial.embedded && trial.right[n])) continue;
      outcomes.push_back({clues(trial.evidence[n]), trial.right[n],
                          trial.take->words.empty() ? other_speech_weight : 1});
    }
  }
  return outcomes;
}

void fit_own_weights(const std::vector<Trial>& trials, int words, bool generative,
                     Calibration& calibration) {
  constexpr int kOwn = Calibration::kOwnClues;
  constexpr int kMostBiases = 50;  // more words have too few trials each
  const int biases = words <= kMostBiases ? words : 0;
  std::vector<float> prior = {-2, 0.5F, 0.5F, 1, 0.5F, 0.5F, -0.5F, 0, 1.5F};
  std::vector<double> stiffness = {0.1, 1, 1, 1, 1, 1, 1, 1, 10};
  prior.resize(kOwn + biases);
  // Some words fit codebooks and Gaussians better than others do. A network has evened that out,
  // and a bias would only learn how rare a word is in the held-out takes.
  stiffness.resize(kOwn + biases, generative ? 3 : 100);
  const auto clues = [&](const Evidence& word) {
    std::vector<float> values(word.own.begin(), word.own.end());
    values.resize(kOwn + biases);
    if (biases > 0) values[kOwn + word.segment.label] = 1;
    return values;
  };
  const std::vector<float> weights = fit_logistic(outcomes_of(trials, 1, clues), prior, stiffness);
  std::copy_n(weights.begin(), kOwn, calibration.own.begin());
  calibration.word_biases.resize(words);
  for (int word = 0; word < biases; ++word)
    calibration.word_biases[word].always = weights[kOwn + word];
}

/// A word that is a whole take far less often than most words are, as "oh" is among the digits, is
/// doubted by that much when it is heard alone.
void set_lone_biases(const TrainingSet& set, const Inventory& inventory, Calibration& calibration) {
  constexpr double kLeastShare = 0.005;
  std::vector<int> uses(inventory.words.size());
  std::vector<double> shares(inventory.words.size());
  for (const Take& take : set.takes) {
    for (const int word : word_indices(take, inventory)) {
      if (word == kGarbage || take.synthetic) continue;
      ++uses[word];
      shares[word] += count(take.words) == 1 ? 1 : 0;
    }
  }
  for (int word = 0; word < count(shares); ++word)
    shares[word] = std::max(shares[word] / std::max(uses[word], 1), kLeastShare);
  std::vector<double> sorted = shares;
  std::ranges::sort(sorted);
  for (int word = 0; word < count(shares); ++word) {
    calibration.word_biases[word].alone =
        static_cast<float>(std::min(std::log(shares[word] / sorted[sorted.size() / 2]), 0.0));
  }
}

/// Training sets hold too little other speech to show what it does to a word's chances, so it
/// counts for more, and those weights are held close to their priors.
void fit_context_weights(const std::vector<Trial>& trials, Calibration& calibration) {
  constexpr double kOtherSpeechWeight = 8;
  const std::vector<float> prior = {0, 1.2F, -9, -2, 2.5F, -10, -0.5F};
  const std::vector<double> stiffness = {1, 10, 300, 2, 100, 300, 300};
  const auto clues = [](const Evidence& word) {
    return std::vector(word.context.begin(), word.context.end());
  };
  std::ranges::copy(fit_logistic(outcomes_of(trials, kOtherSpeechWeight, clues), prior, stiffness),
                    calibration.context.begin());
}

/// The clean and degraded trials that hold nothing but the vocabulary.
std::vector<Trial> genuine_trials(std::vector<Trial> trials, const TrainingSet& set) {
  const auto ours = [&](const std::string& word) { return set.in_vocabulary(word); };
  std::erase_if(trials, [&](const Trial& trial) {
    return trial.condition > Condition::degraded || trial.take->words.empty() ||
           !std::ranges::all_of(trial.take->words, ours);
  });
  return trials;
}

}  // namespace

void Rejection::apply_to(ModelData& model) const {
  model.calibration = calibration;
  model.calibration.word_biases.resize(model.inventory.words.size());
  std::visit(
      [&](auto& acoustics) {
        if constexpr (requires { acoustics.garbage_cost; }) {
          acoustics.garbage_cost = garbage_cost;
        } else {
          acoustics.network.back().affine[1][kGarbageEmission] -= garbage_cost;
        }
      },
      model.acoustics);
}

Rejection calibrate(const ModelData& model, const TrainingSet& set,
                    const TrainingOptions& options) {
  options.log.progress("confidence", 0, 1);
  const bool generative = !std::holds_alternative<NeuralAcoustics>(model.acoustics);
  const Surroundings surroundings(set, 16, options.seed + 1);
  Rejection rejection;
  const auto current_model = [&] {
    ModelData data = model;
    rejection.apply_to(data);
    return Model(std::move(data));
  };

  std::vector<Trial> trials = plan_trials(set, generative);
  std::vector<Trial> genuine = genuine_trials(trials, set);
  run_trials(genuine, current_model(), std::nullopt, surroundings, options);
  for (const Trial& trial : genuine) {
    if (trial.condition != Condition::clean) continue;
    rejection.held_out_words += trial.words;
    rejection.held_out_errors += trial.errors;
  }
  // A network's garbage is handicapped so that close cases come out as words, which the threshold
  // can then decide. Its doubtful words are often right, so they get the benefit of the doubt.
  rejection.garbage_cost = generative ? choose_garbage_cost(genuine) : 1;
  rejection.calibration.threshold = generative ? 0.5F : 0.3F;

  const Model judged = current_model();
  run_trials(trials, judged, rejection.garbage_cost, surroundings, options);
  fit_own_weights(trials, count(model.inventory.words), generative, rejection.calibration);
  set_lone_biases(set, model.inventory, rejection.calibration);
  for (Trial& trial : trials) weigh(trial.evidence, rejection.calibration, judged.scorer().step());
  fit_context_weights(trials, rejection.calibration);
  return rejection;
}

}  // namespace bakis
