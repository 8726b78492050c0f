#pragma once

#include <stdexcept>

namespace bakis {

/// Bad input or a failed operation. The message is one line for the user: the file (and line)
/// when there is one, then the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace bakis
