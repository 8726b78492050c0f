#include <exception>
#include <new>

#include "cli/console.hpp"
#include "cli/parser.hpp"
#include "subcommands.hpp"

namespace bakis::app {
namespace {

int run_bakis(std::vector<std::string> arguments) {
  Command bakis("bakis", "Offline speech recognizer for digit strings and small vocabularies");
  bakis.example("bakis listen", "Say some digits into the microphone");
  bakis.example("bakis recognize call.wav", "Print the digits in a recording");
  bakis.example("bakis recognize --help", "See a command's options");

  add_recognize(bakis);
  add_listen(bakis);
  add_devices(bakis);
  add_train(bakis);
  add_enroll(bakis);
  add_adapt(bakis);
  add_eval(bakis);
  add_align(bakis);
  add_info(bakis);
  add_hmm(bakis);
  add_generate(bakis);
  return run_command_line(bakis, std::move(arguments));
}

}  // namespace
}  // namespace bakis::app

int main(int argc, char** argv) {
  using namespace bakis::app;
  prepare_standard_streams();
  try {
    const int status = run_bakis({argv + 1, argv + argc});
    flush_output();
    return status;
  } catch (const UsageError& error) {
    print_error(error.what());
    return kWrongUsage;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return kFailure;
}
