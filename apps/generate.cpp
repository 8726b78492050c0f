#include "cli/console.hpp"
#include "manual/completion.hpp"
#include "manual/man_page.hpp"
#include "subcommands.hpp"

namespace bakis::app {

void add_generate(Command& bakis) {
  Command& command = bakis.subcommand("generate", "Print the man page or the bash completion");
  command.example("bakis generate man | man -l -", "Read the manual without installing it");
  command.example("source <(bakis generate bash)", "Complete commands in this shell");
  command.subcommand("man", "Print the man page").run = [&bakis] {
    print(man_page(bakis));
    return kSuccess;
  };
  command.subcommand("bash", "Print the bash completion script").run = [&bakis] {
    print(bash_completion(bakis));
    return kSuccess;
  };
}

}  // namespace bakis::app
