#pragma once

#include <string>
#include <string_view>

#include "bakis/recognizer/model/model_data.hpp"

namespace bakis {

inline constexpr int kModelFormatVersion = 1;
inline constexpr std::size_t kMaxModelBytes = std::size_t{256} << 20U;

/// The bytes of a model file, as docs/model-format.md describes them.
std::string encode_model(const ModelData& data);

/// What a model file ends with, given all that comes before.
std::string model_checksum(std::string_view bytes);

/// Throws Error if the bytes are no whole model file. Whether the contents make sense is for
/// Model's constructor to check.
ModelData decode_model(std::string_view bytes);

}  // namespace bakis
