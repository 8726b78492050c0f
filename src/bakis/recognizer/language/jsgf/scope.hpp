#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "bakis/recognizer/language/jsgf/syntax.hpp"
#include "bakis/support/text.hpp"

namespace bakis::jsgf {

inline constexpr std::size_t kMostFileBytes = std::size_t{16} << 20U;

struct FoundRule {
  const File* file = nullptr;
  const Rule* rule = nullptr;
};

/// A grammar and those that it imports, each read once. Finds the rule that a name stands for.
class Scope {
 public:
  /// `path` names the main grammar in messages, and imports are looked for in its folder.
  Scope(std::string_view bytes, const std::filesystem::path& path);

  const File& main() const { return *main_; }

  /// The rule that `name` means on `line` of `user`. Throws Error if there is none, or two.
  FoundRule find(const File& user, std::string_view name, int line);

 private:
  const File& add(std::string_view bytes, const std::filesystem::path& path);
  const File& load(std::string_view grammar, const Place& use);
  FoundRule public_rule(std::string_view full_name, const Place& use);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, File> files_;
  std::map<std::string, const File*, std::less<>> grammars_;
  const File* main_;
};

}  // namespace bakis::jsgf
