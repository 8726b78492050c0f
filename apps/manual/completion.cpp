#include "manual/completion.hpp"

#include "bakis/recognizer/model.hpp"
#include "bakis/support/text.hpp"

namespace bakis::app {
namespace {

/// The arms of two `case` statements.
struct CompletionCases {
  std::string commands;  ///< by command: its subcommands and options
  std::string values;    ///< by command and option: the words that may follow
};

void add_completions(const Command& command, const std::string& path, CompletionCases& cases) {
  std::vector<std::string> subcommands;
  std::vector<std::string> options = {"--help"};
  for (const Command& sub : command.subcommands) {
    subcommands.push_back(sub.name);
    add_completions(sub, path + ' ' + sub.name, cases);
  }
  for (const Option& option : command.options) {
    if (option.is_positional()) continue;
    const bool is_model = option.value_name == "NAME|FILE";
    const std::string words = join_words(is_model ? Model::built_in_names() : option.choices);
    for (const std::string& name : split_at_commas(option.names)) {
      options.push_back(name);
      if (words.empty()) continue;
      cases.values += fmt::format("    '{} {}') words='{}' ;;\n", path, name, words);
    }
  }
  cases.commands += fmt::format("      '{}') path=$next words='{}' options='{}' ;;\n", path,
                                join_words(subcommands), join_words(options));
}

}  // namespace

std::string bash_completion(const Command& root) {
  CompletionCases cases;
  add_completions(root, root.name, cases);
  return fmt::format(R"(_bakis() {{
  local word next path='' words='' options='' current=$2 previous=$3
  for word in bakis "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    next=${{path:+$path }}$word
    case $next in
{}    esac
  done
  # Bash splits --option=value into three words.
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case "$path $previous" in
{}  esac
  [[ $current == -* ]] && words=$options
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _bakis bakis
)",
                     cases.commands, cases.values);
}

}  // namespace bakis::app
