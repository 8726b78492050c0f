#pragma once

// Corpora whose transcripts are in the names of their files or folders.

#include <filesystem>
#include <string_view>

#include "bakis/corpora/corpus.hpp"

namespace bakis {

/// Whether the extension, in either case, is one of an audio format.
bool is_audio_name(const std::filesystem::path& file);

/// The clips under `folder`: DIGIT_SPEAKER_TAKE.wav as in FSDD and AudioMNIST, or else
/// WORD/ANY.wav as in Speech Commands. Throws Error for a clip that does not fit the others.
Corpus read_clip_folder(const std::filesystem::path& folder);

/// The clips of a list with a WORD/ANY.wav on each line, such as Speech Commands'
/// testing_list.txt, from its text as read_text() gives it.
Corpus parse_clip_list(std::string_view text, const std::filesystem::path& list);

}  // namespace bakis
