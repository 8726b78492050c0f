#pragma once

#include <algorithm>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace bakis {

/// Floats in the widest vector. Kernels that work on whole vectors ask for multiples of it.
inline constexpr int kVectorFloats = 16;

constexpr int round_up(int count, int multiple = kVectorFloats) {
  return (count + multiple - 1) / multiple * multiple;
}

/// Aligns to cache lines, and leaves elements unset unless they are given a value.
template <class T>
struct BufferAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), kAlignment)); }
  void deallocate(T* block, std::size_t /*n*/) { ::operator delete(block, kAlignment); }
  void construct(T* /*element*/) {}
  bool operator==(const BufferAllocator&) const = default;
};

/// Working storage for numbers: resize(n) does not zero them.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

/// Rows that something else owns, `stride` elements apart.
template <class T>
struct MatrixView {
  T* data = nullptr;
  int rows = 0;
  int cols = 0;
  std::ptrdiff_t stride = 0;

  T* operator[](int r) const { return data + r * stride; }
  std::span<T> row(int r) const { return {(*this)[r], static_cast<std::size_t>(cols)}; }
  MatrixView slice(int first, int count) const { return {(*this)[first], count, cols, stride}; }
  MatrixView columns(int first, int count) const { return {data + first, rows, count, stride}; }
  operator MatrixView<const T>() const { return {data, rows, cols, stride}; }
};

/// A dense row-major matrix. In a sequence, a row is a frame.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(int rows, int cols, T value = T()) : rows_(rows), cols_(cols) {
    values_.resize(elements(rows));
    fill(value);
  }
  explicit Matrix(MatrixView<const T> source) : cols_(source.cols) { append(source); }

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  T* operator[](int r) { return values_.data() + elements(r); }
  const T* operator[](int r) const { return values_.data() + elements(r); }
  std::span<T> row(int r) { return view().row(r); }
  std::span<const T> row(int r) const { return view().row(r); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }

  MatrixView<T> view() { return {values_.data(), rows_, cols_, cols_}; }
  MatrixView<const T> view() const { return {values_.data(), rows_, cols_, cols_}; }
  operator MatrixView<T>() { return view(); }
  operator MatrixView<const T>() const { return view(); }

  void fill(T value) { std::fill(values_.begin(), values_.end(), value); }

  /// Takes a new shape in the same storage; the values are unspecified.
  void reshape(int rows, int cols) {
    rows_ = rows;
    cols_ = cols;
    values_.resize(elements(rows));
  }

  /// Adds rows of unspecified values and returns them.
  MatrixView<T> grow(int count) {
    reshape(rows_ + count, cols_);
    return view().slice(rows_ - count, count);
  }

  /// `source` must have as many columns, and must not be part of this matrix.
  void append(MatrixView<const T> source) {
    const MatrixView<T> added = grow(source.rows);
    for (int r = 0; r < source.rows; ++r) std::copy_n(source[r], cols_, added[r]);
  }

  void drop_front(int count) {
    if (count == 0) return;
    std::copy((*this)[count], (*this)[rows_], (*this)[0]);
    reshape(rows_ - count, cols_);
  }

  bool operator==(const Matrix&) const = default;

 private:
  std::size_t elements(int rows) const { return static_cast<std::size_t>(rows) * cols_; }

  int rows_ = 0;
  int cols_ = 0;
  Buffer<T> values_;
};

template <class T>
Matrix<std::remove_const_t<T>> transposed(MatrixView<T> source) {
  Matrix<std::remove_const_t<T>> result;
  result.reshape(source.cols, source.rows);
  for (int first = 0; first < source.rows; first += kVectorFloats) {  // a cache line at a time
    const int end = std::min(first + kVectorFloats, source.rows);
    for (int c = 0; c < source.cols; ++c) {
      for (int r = first; r < end; ++r) result[c][r] = source[r][c];
    }
  }
  return result;
}

/// The size of a container as an int, the type of every index in this library.
template <class Container>
constexpr int count(const Container& items) {
  return static_cast<int>(std::size(items));
}

}  // namespace bakis
