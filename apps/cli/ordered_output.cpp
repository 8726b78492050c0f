#include "cli/ordered_output.hpp"

namespace bakis::app {

void OrderedOutput::write(int item, std::function<void()> writing) {
  const std::scoped_lock lock(mutex_);
  item == current_ ? writing() : held_[item].writings.push_back(std::move(writing));
}

void OrderedOutput::finish(int item) {
  const std::scoped_lock lock(mutex_);
  if (item != current_) {
    held_[item].finished = true;
    return;
  }
  while (const auto next = held_.extract(++current_)) {
    for (const auto& writing : next.mapped().writings) writing();
    if (!next.mapped().finished) break;
  }
}

}  // namespace bakis::app
