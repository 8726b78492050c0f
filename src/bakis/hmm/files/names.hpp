#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace bakis::hmm {

/// Numbers the names of states or symbols in the order they are added. Either Unicode form of an
/// accent finds a name, and so does another case unless two names differ in case alone.
class Names {
 public:
  /// `kind` is "state" or "symbol", for messages.
  explicit Names(std::string_view kind) : kind_(kind) {}

  /// Throws Error if the name is taken or could not stand in a file of sequences.
  void add(std::string_view name);
  /// Throws Error if there is no such name.
  int find(std::string_view name) const;
  int size() const { return static_cast<int>(exact_.size()); }

 private:
  std::string kind_;
  std::unordered_map<std::string, int> exact_;
  std::unordered_map<std::string, int> folded_;
};

}  // namespace bakis::hmm
