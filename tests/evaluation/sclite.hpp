#pragma once

#include <string>
#include <vector>

namespace bakis::test {

using Words = std::vector<std::string>;

/// For each pair of strings, the edits of NIST sclite's alignment as the letters C, S, D and I.
std::vector<std::string> sclite_edits(const std::vector<Words>& references,
                                      const std::vector<Words>& hypotheses);

}  // namespace bakis::test
