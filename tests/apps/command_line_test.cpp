#include <doctest/doctest.h>

#include <algorithm>

#include "bakis/support/parallel.hpp"
#include "cli/help.hpp"
#include "cli/ordered_output.hpp"
#include "cli/parser.hpp"
#include "fixtures.hpp"

namespace bakis::app {
namespace {

struct SampleCommand {
  Command root{"tool", "A tool"};
  Command& leaf = root.subcommand("group", "A group").subcommand("leaf", "A leaf");
  std::vector<std::filesystem::path> files;
  std::vector<double> ratios = {20};
  std::optional<double> cost;
  int size = 3;
  bool json = false;
  bool loud = true;

  SampleCommand() {
    leaf.positional("FILE", files, "Inputs").required();
    leaf.option("--ratios", "DB", ratios, "Ratios");
    leaf.option("--cost", "C", cost, "Cost");
    leaf.option("-s,--size", "N", size, "Size").range(1, 9);
    leaf.choice("--format", json, {{"text", false}, {"json", true}}, "Format");
    leaf.flag("--quiet", loud, "Quiet", false);
    leaf.run = [] { return 7; };
  }

  int run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"group", "leaf"});
    return run_command_line(root, std::move(arguments));
  }
};

TEST_CASE_FIXTURE(SampleCommand, "options fill their targets") {
  CHECK(run({"--ratios", "-5,0.5", "a,b", "--ratios=10", "-", "--cost", "-2", "-s", "08", "--quiet",
             "--format", "json", "--", "--odd"}) == 7);
  CHECK(files == std::vector<std::filesystem::path>{"a,b", "-", "--odd"});
  CHECK(ratios == std::vector{-5.0, 0.5, 10.0});
  CHECK(cost == -2);
  CHECK(size == 8);
  CHECK(json);
  CHECK_FALSE(loud);
}

TEST_CASE_FIXTURE(SampleCommand, "a wrong value is a usage error that names the option") {
  const auto refuses = [&](const std::vector<std::string>& arguments, const char* message) {
    CHECK_THROWS_WITH_AS(run(arguments), doctest::Contains(message), UsageError);
  };
  refuses({"a", "-s", "10"}, "--size: must be from 1 to 9, not 10");
  refuses({"a", "-s", "2.5"}, "--size: '2.5' is not a whole number");
  refuses({"a", "--cost", "1,5"}, "--cost: '1,5' is not a number");
  refuses({"a", "--cost", "nan"}, "--cost: 'nan' is not a number");
  refuses({"a", "--format", "xml"}, "--format: 'xml' is not one of text, json");
  refuses({"a", "--colour"}, "--colour");
  refuses({}, "FILE is required");
}

TEST_CASE_FIXTURE(SampleCommand, "help shows usage and defaults") {
  const std::string help = help_text(leaf, "tool group leaf");
  CHECK(help.find("Usage: tool group leaf FILE... [OPTIONS]\n") != std::string::npos);
  CHECK(help.find("  -s, --size N            Size (default: 3)\n") != std::string::npos);
}

TEST_CASE("output comes in the items' order, and the earliest item's at once") {
  OrderedOutput output;
  std::vector<int> written;
  output.write(1, [&] { written.push_back(1); });
  output.write(0, [&] { written.push_back(0); });
  CHECK(written == std::vector{0});

  parallel_for(500, 4, [&](int item, int /*worker*/) {
    for (int part = 0; part < 2; ++part) output.write(item, [&, item] { written.push_back(item); });
    output.finish(item);
  });
  CHECK(written.size() == 1002);
  CHECK(std::is_sorted(written.begin(), written.end()));
}

TEST_CASE("wrong usage exits 2, and help goes to stdout") {
  CHECK(test::run("bakis").status == 2);
  const test::Outcome unknown = test::run("bakis $'two\\nlines'");
  CHECK(unknown.status == 2);
  CHECK(unknown.err == "bakis: 'two\\nlines' is not a command (see 'bakis --help')\n");
  CHECK(test::run("bakis help devices").out.find("Examples:") != std::string::npos);
}

TEST_CASE("a failed write is an error, and a closed stdout is not reported") {
  const test::Outcome full = test::run("bakis --help >/dev/full");
  CHECK(full.status == 1);
  CHECK(full.err == "bakis: cannot write to standard output: No space left on device\n");
  const test::Outcome closed = test::run("bakis --help >&-");
  CHECK(closed.status == 141);
  CHECK(closed.err.empty());
}

}  // namespace
}  // namespace bakis::app
