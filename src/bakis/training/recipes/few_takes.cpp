// The few-takes recipe: one Gaussian for each state of each word. A few takes cannot show what
// makes two sounds the same, so the features are borrowed from a network that has heard hundreds
// of voices and rooms. Cepstra beside them keep what its own vocabulary had no use for.

#include "bakis/training/recipes/few_takes.hpp"

#include <set>

#include "bakis/support/error.hpp"
#include "bakis/training/recipes/gaussians.hpp"
#include "bakis/training/recipes/learner.hpp"
#include "bakis/training/variations.hpp"

namespace bakis {
namespace {

constexpr int kBorrowedCepstra = 12;
constexpr int kFirstWordEmission = kGarbageEmission + 1;

/// A cosine transform and a slope over time are both linear, so one layer turns log mel bands into
/// cepstra and their deltas. They are scaled to vary about as much as hidden units do.
neural::QuantizedNetwork cepstral_layer(int bands) {
  constexpr int kReach = 3;
  const neural::LayerShape shape{.in_channels = bands,
                                 .channels = round_up(2 * kBorrowedCepstra),
                                 .taps = 2 * kReach + 1,
                                 .first_tap = -kReach,
                                 .linear = true};
  Random unused(0);
  neural::Layer layer(shape, unused);
  layer.normalized = false;
  Matrix<float>& weights = layer.parameters.weights;
  weights.fill(0);
  for (int band = 0; band < bands; ++band) {
    for (int m = 0; m < kBorrowedCepstra; ++m) {
      const auto cosine = static_cast<float>(std::min(2 + 2 * m, 8) *
                                             std::cos(std::numbers::pi * m * (band + 0.5) / bands));
      weights[kReach * bands + band][m] = cosine;
      for (int tap = 0; tap < shape.taps; ++tap) {
        weights[tap * bands + band][kBorrowedCepstra + m] =
            static_cast<float>(tap - kReach) / kReach * cosine;
      }
    }
  }
  return neural::quantize({layer});
}

Embedding borrow_embedding(const ModelData& lender) {
  constexpr int kSpecialisedLayers = 2;  // the last ones care only for the lender's words
  const auto& acoustics = std::get<NeuralAcoustics>(lender.acoustics);
  return {{{acoustics.network.begin(), acoustics.network.end() - kSpecialisedLayers},
           cepstral_layer(lender.features.mel_bands)},
          acoustics.input_gain};
}

/// Baum-Welch on the takes finds the words, and then on all `examples` what they may sound like.
/// Transitions stay as they were made: a few takes say too little about the pace of a word.
hmm::Mixtures learn_states(const Examples& examples, int takes, const Inventory& inventory,
                           int dimensions, const TrainingOptions& options) {
  constexpr int kFirstPasses = 4;
  constexpr int kPasses = 6;
  constexpr int kSilenceComponents = 12;
  Gaussians gaussians(inventory.emissions(), dimensions);
  gaussians.rule.variance_floor = 25;  // for hidden units that these takes never wake
  gaussians.rule.variance_prior_count = 1000;
  const Examples originals(examples.begin(), examples.begin() + takes);
  for (int pass = 0; pass < kPasses; ++pass) {
    if (pass == kFirstPasses) {
      gaussians.split(kSilenceEmission, kSilenceComponents);
      gaussians.rule.variance_prior_count = 200;
    }
    gaussians.update(expect(pass < kFirstPasses ? originals : examples, inventory, gaussians,
                            {pass == 0, true, options.threads})
                         .emissions);
    options.log.progress("Baum-Welch", pass + 1, kPasses);
  }
  return gaussians.mixtures();
}

/// Makes garbage one broad Gaussian over all the words' states. Widens each state too, by a share
/// of how far states lie apart, since the next take will differ in ways that these did not.
void allow_for_the_unheard(hmm::Mixtures& mixtures, double takes_per_word) {
  constexpr double kUnheardShare = 0.3;
  const std::span<hmm::Mixture> states = std::span(mixtures).subspan(kFirstWordEmission);
  hmm::Mixture& garbage = mixtures[kGarbageEmission];
  for (int d = 0; d < garbage.dimensions(); ++d) {
    double mean = 0;
    double between = 0;
    double within = 0;
    for (const hmm::Mixture& state : states) mean += state.means[0][d] / count(states);
    for (const hmm::Mixture& state : states) {
      between += std::pow(state.means[0][d] - mean, 2) / count(states);
      within += state.covariances[0][d] / count(states);
    }
    garbage.means[0][d] = mean;
    garbage.covariances[0][d] = between + within;
    for (hmm::Mixture& state : states)
      state.covariances[0][d] += kUnheardShare * between / takes_per_word;
  }
}

/// Hidden units repeat each other, so each counts for less than a cepstrum.
void discount_hidden_units(hmm::Mixtures& mixtures, int units) {
  for (hmm::Mixture& mixture : mixtures) {
    for (int m = 0; m < mixture.components(); ++m) {
      for (double& variance : mixture.covariances.row(m).first(units)) variance *= 2;
    }
  }
}

/// These weights were fitted once, by logistic regression on left-out takes, left-out words and
/// other speech, over many small vocabularies from six speakers' training sets. Fewer takes match
/// less closely, and fewer words have fewer close rivals. bench/own_words.py shows whether they
/// still suit the lender. The -9, for a word that touches other speech, is the other recipes'
/// prior.
Calibration usual_calibration(int words, double takes_per_word) {
  const auto bias =
      static_cast<float>(-22.16 + 0.95 / takes_per_word + 0.27 * std::log(std::min(words, 40)));
  return {.own = {bias, 0, 0.65F, 5.98F, 0, 1.35F, 0, 0, 1},
          .word_biases = std::vector<WordBias>(words),
          .context = {0, 1, -9, -1, 1.5F, -2, -1}};
}

}  // namespace

bool wants_few_takes(const Corpus& corpus, const TrainingOptions& options) {
  constexpr int kMostTakesPerWord = 20;
  constexpr int kMostSpokenWords = 1000;
  const bool for_another =
      !options.lexicon.empty() || options.features || options.mixtures || options.sample_rate;
  if (options.recipe == Recipe::few_takes && for_another)
    throw Error("the few-takes recipe has no lexicon, features, mixtures or rate to choose");
  if (options.recipe || for_another) return options.recipe == Recipe::few_takes;
  std::set<std::string_view> words;
  int spoken = 0;
  for (const Utterance& utterance : corpus) {
    words.insert(utterance.words.begin(), utterance.words.end());
    spoken += count(utterance.words);
  }
  return spoken <= std::min(kMostTakesPerWord * count(words), kMostSpokenWords);
}

ModelData learn_from_few_takes(const TrainingSet& set, const ModelData& lender,
                               const TrainingOptions& options) {
  constexpr double kFramesPerState = 2.5;
  constexpr float kGarbageCost = 35;
  const Inventory inventory = size_whole_words(set, kFramesPerState, kShortestGarbageFrames);
  Examples examples = make_examples(set, inventory, lender.features, 0, options);
  const int takes = count(examples);
  double takes_per_word = 0;
  for (const Example& example : examples)
    takes_per_word += 1.0 * count(example.take->words) / count(inventory.words);
  add_variations(examples, set, lender.features, options);
  add_strings(examples, takes, set, inventory, lender.features, options);
  add_noises(examples, set, inventory, lender.features, options);

  GaussianAcoustics acoustics{{}, kGarbageCost, borrow_embedding(lender)};
  parallel_for(count(examples), options.threads,
               [&](int n, int) { acoustics.embedding.apply(examples[n].frames); });
  const int hidden = acoustics.embedding.networks.front().back().shape.columns();
  acoustics.mixtures =
      learn_states(examples, takes, inventory, hidden + 2 * kBorrowedCepstra, options);
  allow_for_the_unheard(acoustics.mixtures, takes_per_word);
  discount_hidden_units(acoustics.mixtures, hidden);
  return {"few-takes",
          "",
          lender.features,
          std::move(acoustics),
          keep_vocabulary(inventory, set),
          {.beam = 900, .insertion_penalty = 120, .garbage_penalty = 120, .language_weight = 30},
          usual_calibration(count(set.vocabulary), takes_per_word)};
}

}  // namespace bakis
