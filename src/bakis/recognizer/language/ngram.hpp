#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/recognizer/language/word_graph.hpp"

namespace bakis {

inline constexpr int kHighestNgramOrder = 3;
inline constexpr std::string_view kSentenceStart = "<s>";
inline constexpr std::string_view kSentenceEnd = "</s>";

/// A back-off n-gram model. P(w | h) is listed, or else is backoff(h) P(w | h less its first word).
struct NgramModel {
  /// Indices into `words`, oldest first, with WordGraph::kNoWord in the places left over.
  using Key = std::array<int, kHighestNgramOrder>;

  struct Ngram {
    Key words{};
    float log_probability = 0;  ///< natural logs; either may be kImpossible
    float log_backoff = 0;
  };

  std::vector<std::string> words;          ///< normalized; <s>, </s> and <unk> among them
  std::vector<std::string> origins;        ///< for each word, "file:line" or empty
  std::vector<std::vector<Ngram>> ngrams;  ///< unigrams, bigrams, trigrams, as far as there are any
};

/// Reads the ARPA format. Both throw Error with file, line and cause.
NgramModel read_arpa(const std::filesystem::path& file);
NgramModel parse_arpa(std::string_view text, const std::string& name);

std::string format_arpa(const NgramModel& model);

/// A node for each history, with back-off as a wordless arc and </s> as the final weight. <s>,
/// </s> and <unk> are not among its words. As usual in decoders, a path may back off even where
/// the longer n-gram is listed.
WordGraph to_graph(const NgramModel& model);

/// An interpolated Kneser-Ney bigram of the transcripts that have words. Every word of theirs or
/// of `more_words` may follow every other. Throws Error if no transcript has a word.
NgramModel estimate_bigram(const std::vector<std::vector<std::string>>& transcripts,
                           std::span<const std::string> more_words = {});

}  // namespace bakis
