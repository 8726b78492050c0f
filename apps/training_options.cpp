#include "training_options.hpp"

#include <algorithm>

#include "bakis/support/text.hpp"

namespace bakis::app {

void TrainingArguments::declare(Command& command) {
  command.heading("Training");
  command.choice(
      "--recipe", options_.recipe,
      {{"classic", Recipe::classic},
       {"gmm", Recipe::gmm},
       {"neural", Recipe::neural},
       {"few-takes", Recipe::few_takes}},
      "Codebooks, Gaussians, a network or borrowed layers; by default, what suits the data");
  command.option("--words", "LIST", words_,
                 "The vocabulary, with commas; other words are taught as speech to reject");
  command.option("--same", "A=B", aliases_,
                 "Learn the transcripts' word A as B, which sounds the same");
  command.option("--rate", "HZ", options_.sample_rate,
                 "The model's sample rate, 8000 or 16000; 8000 suits telephone audio");
  command.option("--noises", "SET", noises_, "Recordings of noise to mix in");
  command.option("--rooms", "SET", rooms_, "Room impulse responses to apply");
  command.option("--synthetic", "SET", synthetic_,
                 "Synthesized speech to learn from, but not to fit confidence on");
  command.choice("--features", options_.features,
                 {{"lpc", FeatureKind::lpc_cepstra}, {"mel", FeatureKind::mel_cepstra}},
                 "gmm: the kind of cepstra; mel by default");
  command.option("--codebook", "N", options_.codebook_size, "classic: entries in a codebook")
      .range(2, 4096);
  command.option("--mixtures", "N", options_.mixtures, "gmm: the most Gaussians in a state")
      .range(1, 256);
  command.option("--epochs", "N", options_.epochs, "neural: passes over the audio").range(1, 10000);
  command.option("--seed", "N", seed_, "Another seed gives another model");
}

TrainingOptions TrainingArguments::options() const {
  TrainingOptions options = options_;
  options.seed = seed_;
  std::string words = words_;
  std::ranges::replace(words, ',', ' ');
  options.words = spell_numerals(split_words(words));
  for (const std::string& alias : aliases_) {
    const std::size_t sign = alias.find('=');
    if (sign == 0 || sign >= alias.size() - 1)
      throw UsageError("--same takes two words, as in o=oh");
    options.aliases.emplace_back(alias.substr(0, sign), alias.substr(sign + 1));
  }
  options.noises = read_sets(noises_);
  options.rooms = read_sets(rooms_);
  options.synthetic = read_sets(synthetic_);
  return options;
}

Corpus read_sets(const std::vector<std::filesystem::path>& sets) {
  Corpus corpus;
  for (const std::filesystem::path& set : sets)
    std::ranges::move(read_corpus(set), std::back_inserter(corpus));
  return corpus;
}

}  // namespace bakis::app
