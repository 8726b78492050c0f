#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace bakis::jsgf {

/// Stands for the 0 of a numeral, which may be spoken in two ways.
inline constexpr std::string_view kNumeralZero = "0";

inline constexpr int kDeepestNesting = 100;   // of brackets and operators within one rule
inline constexpr int kMostItems = 2'000'000;  // words, references and operators, once expanded

/// The right-hand side of a rule, or a part of one.
struct Expansion {
  enum Kind {
    kWords,         ///< `text` holds normalized words, with spaces between
    kReference,     ///< `text` names a rule
    kSequence,      ///< all of `parts`; none is <NULL>
    kAlternatives,  ///< one of `parts`; none is <VOID>
    kOptional,      ///< parts[0] or nothing
    kRepeat,        ///< parts[0], once or more
    kTagged         ///< parts[0], then the tag `text`
  };

  Kind kind = kSequence;
  int line = 0;
  std::string text = {};
  std::vector<Expansion> parts = {};
  float log_weight = 0;  ///< as one of several alternatives
};

struct Rule {
  bool is_public = false;
  int line = 0;
  Expansion body;
};

struct Import {
  std::string name;  ///< "package.grammar.rule" or "package.grammar.*"
  int line = 0;
};

/// One grammar file.
struct File {
  std::string path;  ///< for messages
  std::string name;  ///< as declared
  std::vector<Import> imports;
  std::map<std::string, Rule, std::less<>> rules;
};

/// Parses clean text: JSGF, or else a list of phrases, which becomes one public rule. Reads no
/// other file. Throws Error with `path`, line and cause.
File parse(std::string_view text, const std::string& path);

}  // namespace bakis::jsgf
