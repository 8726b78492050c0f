#pragma once

#include <span>
#include <string>

namespace bakis {

/// Whether the words are two or more digits, the last of them the Luhn check digit of the rest,
/// as on payment cards.
bool passes_luhn(std::span<const std::string> words);

}  // namespace bakis
