#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bakis {

/// A user's text file as UTF-8 with "\n" line ends and no byte-order mark. Throws Error, with the
/// line, if it is not UTF-8.
std::string read_text(const std::filesystem::path& file);

/// The form in which words are stored and compared: lower case, accents composed.
std::string normalize_word(std::string_view word);

/// The normalized words of a text, split at white space.
std::vector<std::string> split_words(std::string_view text);

}  // namespace bakis
