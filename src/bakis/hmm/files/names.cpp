#include "bakis/hmm/files/names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "bakis/support/error.hpp"
#include "bakis/support/text.hpp"

namespace bakis::hmm {
namespace {

constexpr int kAmbiguousName = -1;

}  // namespace

void Names::add(std::string_view name) {
  constexpr std::size_t kMaxBytes = 1000;
  const bool has_control =
      std::any_of(name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; });
  std::string_view rest = name;
  if (name.empty() || name.size() > kMaxBytes || name[0] == '#' || has_control ||
      take_field(rest) != name || name.find_first_of(",;\"") != std::string_view::npos) {
    throw Error(
        fmt::format("{} cannot name a {}: use one word of up to {} bytes, with no comma, "
                    "semicolon, quote or leading #",
                    in_quotes(name), kind_, kMaxBytes));
  }
  const int index = size();
  if (!exact_.emplace(compose_accents(name), index).second) {
    throw Error(fmt::format("the {} {} is named twice", kind_, in_quotes(name)));
  }
  const auto folded = folded_.emplace(normalize_word(name), index);
  if (!folded.second) folded.first->second = kAmbiguousName;
}

int Names::find(std::string_view name) const {
  auto found = exact_.find(std::string(name));
  if (found == exact_.end()) found = exact_.find(compose_accents(name));
  if (found != exact_.end()) return found->second;
  found = folded_.find(normalize_word(name));
  if (found != folded_.end() && found->second != kAmbiguousName) return found->second;
  throw Error(fmt::format("the model has no {} {}", kind_, in_quotes(name)));
}

}  // namespace bakis::hmm
