#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::fuzz {

/// Each target defines this. It may throw Error; anything else is a finding.
void try_input(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// For formats of several files: removes the text up to the next form feed, and returns it clean.
inline std::string take_file(std::string_view& bytes) {
  const std::string_view file = bytes.substr(0, bytes.find('\f'));
  bytes.remove_prefix(file.size() + (file.size() < bytes.size() ? 1 : 0));
  return clean_text(file, "input");
}

}  // namespace bakis::fuzz

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    bakis::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const bakis::Error& error) {
    bakis::fuzz::require(*error.what() != '\0');
  }
  return 0;
}
