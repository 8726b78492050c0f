#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <vector>

namespace bakis::app {

/// Lets threads work on numbered items while the output comes in the items' order. The earliest
/// unfinished item writes at once, so a long one streams; later ones are held until their turn.
class OrderedOutput {
 public:
  /// Runs `writing` now or in the item's turn, never at the same time as another.
  void write(int item, std::function<void()> writing);
  /// Says that the item will write no more. Every item from 0 on must be finished.
  void finish(int item);

 private:
  struct Held {
    std::vector<std::function<void()>> writings;
    bool finished = false;
  };

  std::mutex mutex_;
  int current_ = 0;
  std::map<int, Held> held_;
};

}  // namespace bakis::app
