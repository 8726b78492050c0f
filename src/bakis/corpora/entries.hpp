#pragma once

// What the entries of manifests and of public layouts have in common.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/corpora/corpus.hpp"
#include "bakis/support/text.hpp"

namespace bakis {

/// Whether there is such a file or folder; false if that cannot be told.
bool is_present(const std::filesystem::path& path);

/// The files and folders in `folder`, sorted, less the hidden ones. Throws Error.
std::vector<std::filesystem::directory_entry> list_folder(const std::filesystem::path& folder);

/// The words of a Sphinx or Kaldi transcript, less marks of silence and noise, such as <s>,
/// ++BREATH++, [cough] and !SIL, and the numbers of pronunciations.
std::vector<std::string> spoken_words(std::string_view transcript);

/// The file that `path`, in a list kept in `folder`, stands for. A list written on another system
/// may differ from the file's name in its slashes or in the Unicode form of its accents.
std::filesystem::path locate_audio(const std::filesystem::path& folder, std::string_view path);

/// Sets the stretch from times in seconds; an empty one means that end of the recording.
void set_stretch(Utterance& utterance, std::string_view start, std::string_view end,
                 const Place& place);

}  // namespace bakis
