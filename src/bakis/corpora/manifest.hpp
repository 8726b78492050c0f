#pragma once

#include <filesystem>
#include <string_view>

#include "bakis/corpora/corpus.hpp"

namespace bakis {

/// A folder that holds a file of this name is a corpus.
inline constexpr std::string_view kManifestName = "manifest.tsv";

/// The utterances of a manifest, from its text as read_text() gives it. `manifest` names it in
/// messages, and paths are relative to its folder. Throws Error with file, line and cause.
Corpus parse_manifest(std::string_view text, const std::filesystem::path& manifest);

/// Adds a row with the utterance's `audio` (absolute, or relative to the current folder),
/// `speaker` and `words`, in the manifest's own columns, making the manifest if there is none.
/// After a crash the row is there whole or not at all, and processes may append at once.
void append_to_manifest(const std::filesystem::path& manifest, const Utterance& utterance);

}  // namespace bakis
