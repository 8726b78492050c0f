#include "bakis/recognizer/model/spelling.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "bakis/recognizer/model/model_data.hpp"
#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis {

std::vector<int> phone_indices(const Pronunciation& pronunciation, const PhoneSet& phones) {
  std::vector<int> indices;
  for (const std::string& name : pronunciation.phones) {
    const auto found = std::ranges::lower_bound(phones.names, name);
    if (found == phones.names.end() || *found != name) {
      throw Error(fmt::format(
          "{}: the model has no phone {}, as none of the words it was trained on has it",
          pronunciation.origin, in_quotes(name)));
    }
    indices.push_back(static_cast<int>(found - phones.names.begin()));
  }
  return indices;
}

void spell_words(Inventory& inventory, const Lexicon& lexicon, std::span<const std::string> words) {
  // Triphones with the same states are one unit, so the words that begin with it can share it.
  std::map<std::vector<int>, int> units;
  for (int n = 0; n < count(inventory.units); ++n) units[inventory.units[n].emissions] = n;
  const PhoneSet& phones = inventory.phones;
  std::vector<VocabularyWord> added;
  for (const std::string& text : std::set(words.begin(), words.end())) {
    if (inventory.find(text) != kGarbage) continue;
    VocabularyWord word{text, {}};
    for (const Pronunciation& pronunciation : lexicon.find(text)) {
      UnitSequence& sequence = word.pronunciations.emplace_back();
      for (const Triphone& triphone : in_context(phone_indices(pronunciation, phones))) {
        const auto [unit, is_new] =
            units.try_emplace(phones.emissions(triphone), count(inventory.units));
        if (is_new)
          inventory.units.push_back({unit->first, phones.first_transitions[triphone.phone],
                                     phones.names[triphone.phone]});
        sequence.push_back(unit->second);
      }
    }
    if (!word.pronunciations.empty()) added.push_back(std::move(word));
  }
  std::ranges::move(added, std::back_inserter(inventory.words));
  std::ranges::sort(inventory.words, {}, &VocabularyWord::text);
}

Model with_words(const Model& model, const Lexicon& lexicon, std::span<const std::string> words) {
  constexpr int kMostWords = 20000;
  const ModelData& old = model.data();
  if (old.inventory.phones.names.empty()) {
    throw Error(
        lexicon.name() +
        ": a lexicon needs a model that was trained with one; this model knows only whole words");
  }
  if (count(words) > kMostWords) {
    throw Error(fmt::format("{}: over {} words; choose some with a grammar or a language model",
                            lexicon.name(), kMostWords));
  }
  ModelData data = old;
  spell_words(data.inventory, lexicon, words);
  data.calibration.word_biases.clear();
  for (const VocabularyWord& word : data.inventory.words) {
    const int before = old.inventory.find(word.text);
    data.calibration.word_biases.push_back(
        before == kGarbage ? WordBias() : old.calibration.word_biases[before]);
  }
  return Model(std::move(data));
}

}  // namespace bakis
