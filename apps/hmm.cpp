#include "hmm/inputs.hpp"
#include "subcommands.hpp"

namespace bakis::app {

void add_hmm(Command& bakis) {
  Command& command = bakis.subcommand("hmm", "Work with hidden Markov models of any data");
  command.details =
      "A model is a JSON file, and a sequence is a line of symbols or numbers. docs/hmm.md "
      "describes both, and docs/examples has some to try.";
  command.example("bakis hmm decode weather.json week.txt", "Find the likeliest hidden states");
  command.example("bakis hmm fit guess.json draws.txt -o fitted.json", "Learn from sequences");
  add_hmm_questions(command);
  add_hmm_fit(command);
  add_hmm_sample(command);
}

}  // namespace bakis::app
