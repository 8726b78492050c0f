#pragma once

#include <string>

#include "bakis/support/error.hpp"

namespace bakis::test {

/// The message of the Error that `action` throws, or "no error".
template <class Action>
std::string error_from(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace bakis::test
