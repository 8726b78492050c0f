#pragma once

#include <span>

#include "bakis/recognizer/language/lexicon.hpp"
#include "bakis/recognizer/model.hpp"
#include "bakis/recognizer/model/inventory.hpp"

namespace bakis {

/// The indices of a pronunciation's phones. Throws Error, with its origin, for one the set lacks.
std::vector<int> phone_indices(const Pronunciation& pronunciation, const PhoneSet& phones);

/// Builds from phones those of `words` that the lexicon has and the inventory lacks. The indices of
/// words change, as they stay sorted. Throws Error for a phone that the inventory lacks.
void spell_words(Inventory& inventory, const Lexicon& lexicon, std::span<const std::string> words);

/// The same for a whole model. Throws Error if it models whole words, or past 20,000 of them.
Model with_words(const Model& model, const Lexicon& lexicon, std::span<const std::string> words);

}  // namespace bakis
