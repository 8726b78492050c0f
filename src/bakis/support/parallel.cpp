#include "bakis/support/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace bakis {

int thread_count(int requested) {
  if (requested > 0) return requested;
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallel_for(int items, int threads, const std::function<void(int, int)>& job) {
  std::atomic<int> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  int failed_item = items;

  const auto work = [&](int worker) {
    for (int item = next++; item < items; item = next++) {
      try {
        job(item, worker);
      } catch (...) {
        next = items;
        const std::scoped_lock lock(failure_mutex);
        if (item < failed_item) {
          failed_item = item;
          failure = std::current_exception();
        }
      }
    }
  };
  {
    std::vector<std::jthread> others;
    const int workers = std::min(items, thread_count(threads));
    for (int worker = 1; worker < workers; ++worker) others.emplace_back(work, worker);
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace bakis
