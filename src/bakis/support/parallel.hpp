#pragma once

#include <functional>

namespace bakis {

/// `requested`, or the number of cores this process may use when that is 0.
int thread_count(int requested);

/// Calls job(item, worker) for each item in [0, items), handing items out in order. `worker` is
/// below thread_count(threads) and is never shared by two running jobs, so it can index scratch
/// space. If jobs throw, the rest are dropped and the lowest item's exception is rethrown.
void parallel_for(int items, int threads, const std::function<void(int item, int worker)>& job);

}  // namespace bakis
