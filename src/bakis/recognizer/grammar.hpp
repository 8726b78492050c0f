#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bakis {

struct WordGraph;

/// What may be spoken. Immutable, cheap to copy, and safe to share between threads. The functions
/// that make one throw Error with file, line and cause.
class Grammar {
 public:
  /// JSGF, or a list of phrases, one a line.
  static Grammar load(const std::filesystem::path& file);
  /// The same, from text; imports are looked for in the current folder.
  static Grammar parse(std::string_view text);

  bool accepts(std::span<const std::string> words) const;
  /// The tags on the way that `words` take through the grammar, in order.
  std::vector<std::string> tags(std::span<const std::string> words) const;
  const WordGraph& graph() const;

 private:
  struct Compiled;
  explicit Grammar(std::shared_ptr<const Compiled> compiled);
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace bakis
