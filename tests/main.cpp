#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdio>
#include <string_view>

#include "fixtures.hpp"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;  // CTest's SKIP_RETURN_CODE
  if (argc > 1 && std::string_view(argv[1]) == "--test-suite=corpora" &&
      bakis::test::corpora().empty()) {
    std::puts("skipped: BAKIS_CORPORA is not set");
    return kSkipped;
  }
  return doctest::Context(argc, argv).run();
}
