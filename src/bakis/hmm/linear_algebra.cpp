#include "bakis/hmm/linear_algebra.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <Eigen/LU>

namespace bakis::hmm {
namespace {

Eigen::MatrixXd to_eigen(MatrixView<const double> source) {
  Eigen::MatrixXd result(source.rows, source.cols);
  for (int r = 0; r < source.rows; ++r) {
    for (int c = 0; c < source.cols; ++c) result(r, c) = source[r][c];
  }
  return result;
}

}  // namespace

std::optional<Matrix<double>> cholesky(MatrixView<const double> symmetric) {
  const Eigen::LLT<Eigen::MatrixXd> factors(to_eigen(symmetric));
  if (factors.info() != Eigen::Success) return std::nullopt;
  Matrix<double> lower(symmetric.rows, symmetric.cols);
  for (int r = 0; r < lower.rows(); ++r) {
    for (int c = 0; c <= r; ++c) lower[r][c] = factors.matrixLLT()(r, c);
  }
  return lower;
}

void floor_eigenvalues(MatrixView<double> symmetric, double floor) {
  constexpr double kWorstCondition = 1e14;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(to_eigen(symmetric));
  floor = std::max(floor, solver.eigenvalues().maxCoeff() / kWorstCondition);
  for (int k = 0; k < symmetric.rows && solver.eigenvalues()[k] < floor; ++k) {
    const auto direction = solver.eigenvectors().col(k);
    for (int r = 0; r < symmetric.rows; ++r) {
      for (int c = 0; c < symmetric.cols; ++c) {
        symmetric[r][c] += (floor - solver.eigenvalues()[k]) * (direction[r] * direction[c]);
      }
    }
  }
}

std::optional<std::vector<double>> solve(MatrixView<const double> square,
                                         std::span<const double> right) {
  const Eigen::FullPivLU<Eigen::MatrixXd> factors(to_eigen(square));
  if (!factors.isInvertible()) return std::nullopt;
  const Eigen::VectorXd x =
      factors.solve(Eigen::Map<const Eigen::VectorXd>(right.data(), count(right)));
  return std::vector<double>(x.begin(), x.end());
}

}  // namespace bakis::hmm
