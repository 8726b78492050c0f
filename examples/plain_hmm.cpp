// No audio here: learns two regimes from a series of numbers, and says when each held.

#include <bakis/hmm/hmm.hpp>
#include <iostream>

namespace hmm = bakis::hmm;

int main() {
  const std::vector data = {hmm::sequence({1.1, 0.9, 1.0, 5.2, 4.8, 5.1, 4.9, 1.2, 0.8})};
  hmm::Model model = hmm::with_gaussians(hmm::fully_connected(2), data);
  hmm::fit(model, data);
  for (const int state : hmm::decode(model, data[0]).states) {
    std::cout << model.mixtures[state].means[0][0] << ' ';
  }
  std::cout << '\n';
}
