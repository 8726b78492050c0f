#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "bakis/hmm/model/model.hpp"

namespace bakis::hmm {

// Models as JSON that people read and write. docs/hmm.md describes the form.

inline constexpr std::size_t kMaxModelBytes = std::size_t{128} << 20U;

/// Both return a valid model, or throw Error with the file and the line or field.
Model read_model(const std::filesystem::path& file);
Model parse_model(std::string_view bytes, std::string_view name);

/// Numbers are written in full, so they are read back exactly. Throws Error on a malformed model.
std::string to_json(const Model& model);
void write_model(const Model& model, const std::filesystem::path& file);

}  // namespace bakis::hmm
