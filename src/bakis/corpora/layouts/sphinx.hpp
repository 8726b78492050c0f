#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "bakis/corpora/corpus.hpp"

namespace bakis {

/// Whether the file's name ends in "fileids" or "transcription".
bool is_sphinx_listing(const std::filesystem::path& file);

/// The fileids file in `folder` or its etc/, if there is one. Throws Error if there are several.
std::optional<std::filesystem::path> find_sphinx_listing(const std::filesystem::path& folder);

/// The corpus of a fileids file and the transcription beside it; `listing` is either of them.
Corpus read_sphinx(const std::filesystem::path& listing);

/// The same, from their texts as read_text() gives them. Throws Error with file, line and cause.
Corpus parse_sphinx(std::string_view fileids, std::string_view transcription,
                    const std::filesystem::path& listing);

}  // namespace bakis
