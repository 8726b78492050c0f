#include "bakis/frontend/fft.hpp"

#include <fftw3.h>

#include <map>
#include <memory>
#include <mutex>

namespace bakis {
namespace {

fftwf_complex* as_complex(float* values) { return reinterpret_cast<fftwf_complex*>(values); }

/// FFTW's planner is slow and not thread-safe, while a plan may run on many threads at once, so
/// each plan is made once. Unlike measured plans, estimated ones give the same bits in every run.
fftwf_plan shared_plan(int size, bool forward, float* samples, float* spectrum) {
  using Plan = std::unique_ptr<fftwf_plan_s, decltype([](fftwf_plan p) { fftwf_destroy_plan(p); })>;
  static std::mutex mutex;
  static std::map<std::pair<int, bool>, Plan> plans;
  const std::scoped_lock lock(mutex);
  Plan& plan = plans[{size, forward}];
  if (!plan) {
    plan.reset(forward ? fftwf_plan_dft_r2c_1d(size, samples, as_complex(spectrum), FFTW_ESTIMATE)
                       : fftwf_plan_dft_c2r_1d(size, as_complex(spectrum), samples, FFTW_ESTIMATE));
  }
  return plan.get();
}

}  // namespace

RealFft::RealFft(int size) : samples_(size, 0), spectrum_(size + 2, 0) {}

void RealFft::forward() {
  if (forward_ == nullptr) forward_ = shared_plan(size(), true, samples_.data(), spectrum_.data());
  fftwf_execute_dft_r2c(forward_, samples_.data(), as_complex(spectrum_.data()));
}

void RealFft::inverse() {
  if (inverse_ == nullptr) inverse_ = shared_plan(size(), false, samples_.data(), spectrum_.data());
  fftwf_execute_dft_c2r(inverse_, as_complex(spectrum_.data()), samples_.data());
}

}  // namespace bakis
