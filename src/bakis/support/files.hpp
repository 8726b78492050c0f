#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace bakis {

/// The bytes of a file or pipe. Throws Error if it cannot be read or holds over `max_bytes`.
std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Replaces the file whole or not at all, even on a crash or a full disk. Throws Error.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws the Error that write_file() would give for a bad path, and changes nothing.
void check_writable(const std::filesystem::path& file);

}  // namespace bakis
