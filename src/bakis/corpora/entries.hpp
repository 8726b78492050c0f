#pragma once

// What the entries of manifests and of public layouts have in common.

#include <filesystem>
#include <string_view>

#include "bakis/corpora/corpus.hpp"
#include "bakis/support/text.hpp"

namespace bakis {

/// The file that `path`, in a list kept in `folder`, stands for. A list written on another system
/// may differ from the file's name in its slashes or in the Unicode form of its accents.
std::filesystem::path locate_audio(const std::filesystem::path& folder, std::string_view path);

/// Sets the stretch from times in seconds; an empty one means that end of the recording.
void set_stretch(Utterance& utterance, std::string_view start, std::string_view end,
                 const Place& place);

}  // namespace bakis
