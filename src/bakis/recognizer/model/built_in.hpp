#pragma once

#include <string_view>
#include <vector>

namespace bakis {

struct BuiltInModel {
  std::string_view name;
  std::string_view bytes;
};

/// The files in models/, which the build compiles in.
std::vector<BuiltInModel> built_in_models();

}  // namespace bakis
