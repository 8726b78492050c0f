#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <span>

#include "bakis/support/matrix.hpp"

namespace bakis::python {

namespace nb = nanobind;
using namespace nb::literals;

/// Lets other Python threads run during a call.
using Unlocked = nb::call_guard<nb::gil_scoped_release>;

template <class T, int Dimensions>
using Array = nb::ndarray<nb::numpy, T, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;
using Samples = Array<const float, 1>;

inline std::span<const float> as_span(const Samples& samples) {
  return {samples.data(), samples.size()};
}

/// Moves `values` into a Python object, which an array of them can then hold as its owner.
template <class Values>
std::pair<Values*, nb::capsule> hand_to_python(Values values) {
  auto* kept = new Values(std::move(values));
  return {kept,
          nb::capsule(kept, [](void* block) noexcept { delete static_cast<Values*>(block); })};
}

template <class T>
Array<T, 1> to_array(std::vector<T> values) {
  const auto [kept, owner] = hand_to_python(std::move(values));
  return {kept->data(), {kept->size()}, owner};
}

template <class T>
Array<T, 2> to_array(Matrix<T> values) {
  const auto [kept, owner] = hand_to_python(std::move(values));
  const std::size_t rows = kept->rows();
  const std::size_t cols = kept->cols();
  return {kept->values().data(), {rows, cols}, owner};
}

/// The result of `work`, done without the GIL.
template <class Work>
auto unlocked(const Work& work) {
  const nb::gil_scoped_release release;
  return work();
}

/// Called now and then from long work without the GIL, so that Ctrl-C ends it.
inline void check_signals() {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void bind_results(nb::module_& module);
void bind_recognition(nb::module_& module);
void bind_training(nb::module_& module);
void bind_hmm(nb::module_& module);

}  // namespace bakis::python
