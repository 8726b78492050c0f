#include "bakis/training/phones/triphones.hpp"

#include <set>

#include "bakis/recognizer/acoustics/scorer.hpp"
#include "bakis/recognizer/model/spelling.hpp"
#include "bakis/training/phones/tying.hpp"

namespace bakis {
namespace {

constexpr int kFirstPhoneEmission = kGarbageEmission + 1;

/// Phones that sound the same in every context: each tree is a single leaf. Each phone of each word
/// is a unit of its own, and `contexts` receives its triphone, so that alignments tell them apart.
Inventory monophones(const TrainingSet& set, const WordModelSizes& sizes,
                     std::vector<Triphone>& contexts) {
  std::set<std::string> names;
  for (const std::string& word : set.spoken_words()) {
    for (const Pronunciation& way : set.lexicon->find(word))
      names.insert(way.phones.begin(), way.phones.end());
  }
  Inventory inventory = Inventory::without_words(sizes.shortest_garbage);
  PhoneSet& phones = inventory.phones;
  phones.names.assign(names.begin(), names.end());
  phones.states = sizes.phone_states;
  for (int phone = 0; phone < count(names); ++phone) {
    phones.first_transitions.push_back(
        hmm::add_left_right(inventory.transitions, phones.states, 0, std::array{0.7, 0.3, 0.0})
            .first_transition);
    for (int state = 0; state < phones.states; ++state) {
      phones.nodes.push_back(
          {PhoneSet::Node::kLeaf, {}, kFirstPhoneEmission + count(phones.nodes)});
    }
  }
  contexts.resize(inventory.units.size());
  for (const std::string& text : set.spoken_words()) {
    VocabularyWord word{text, {}};
    for (const Pronunciation& way : set.lexicon->find(text)) {
      UnitSequence& sequence = word.pronunciations.emplace_back();
      for (const Triphone& triphone : in_context(phone_indices(way, phones))) {
        sequence.push_back(count(inventory.units));
        inventory.units.push_back({phones.emissions(triphone),
                                   phones.first_transitions[triphone.phone],
                                   phones.names[triphone.phone]});
        contexts.push_back(triphone);
      }
    }
    inventory.words.push_back(std::move(word));
  }
  return inventory;
}

/// `silence` receives the frames between words.
TriphoneSums sum_triphones(const WordModels& models, const std::vector<Triphone>& contexts,
                           int threads, FrameSums& silence) {
  std::vector<std::vector<JoinedWords::Origin>> origins(models.examples.size());
  models.align(threads, [&](int n, const JoinedWords& joined, const std::vector<int>& states) {
    for (const int state : states) origins[n].push_back(joined.origins[state]);
  });
  TriphoneSums sums;
  for (int n = 0; n < count(origins); ++n) {
    for (int t = 0; t < count(origins[n]); ++t) {
      const JoinedWords::Origin& origin = origins[n][t];
      FrameSums& frames =
          origin.word == kSilence
              ? silence
              : sums[{contexts[origin.unit], origin.state % models.inventory.phones.states}];
      frames.add(models.examples[n].frames.row(t));
    }
  }
  return sums;
}

}  // namespace

WordModels start_triphones(const TrainingSet& set, const FeatureOptions& features,
                           const WordModelSizes& sizes, bool held_out,
                           const TrainingOptions& options) {
  std::vector<Triphone> contexts;
  Inventory first = monophones(set, sizes, contexts);
  Examples examples = make_examples(set, first, features, sizes.copies, options);
  Gaussians gaussians(first.emissions(), features.columns());
  WordModels models{std::move(first), std::move(examples), std::move(gaussians)};
  models.reestimate(6, {true, held_out, options.threads});
  for (int round = 0; round < 2; ++round) {
    models.gaussians.grow(4, 200);
    models.reestimate(2, {false, held_out, options.threads});
  }

  options.log.progress("triphones", 0, 1);
  FrameSums silence;
  const TriphoneSums sums = sum_triphones(models, contexts, options.threads, silence);
  constexpr double kFramesPerLeaf = 1200;
  constexpr double kMostLeaves = 2000;
  const double leaves =
      std::min(set.seconds() * kFramesPerSecond * sizes.phone_states / kFramesPerLeaf, kMostLeaves);
  Inventory& inventory = models.inventory;
  std::vector<FrameSums> tied =
      tie_states(sums, static_cast<int>(leaves), 60.0 * (1 + sizes.copies), kFirstPhoneEmission,
                 inventory.phones);
  tied.insert(tied.begin(), kFirstPhoneEmission, silence);
  FrameSums all;
  for (const FrameSums& frames : tied) all += frames;
  hmm::Mixtures mixtures;
  for (const FrameSums& frames : tied)
    mixtures.push_back((frames.frames >= 10 ? frames : all).gaussian());

  inventory.units.resize(kGarbageUnit + 1);
  inventory.words.clear();
  spell_words(inventory, *set.lexicon, set.spoken_words());
  for (Example& example : models.examples) {
    example.graph =
        hmm::Graph(join_transcript(inventory, word_indices(*example.take, inventory)).topology);
  }
  models.gaussians = Gaussians(std::move(mixtures));
  models.reestimate(2, {false, held_out, options.threads});
  return models;
}

}  // namespace bakis
