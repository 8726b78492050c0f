#include "bakis/evaluation/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string_view>

#include "bakis/support/error.hpp"
#include "bakis/support/matrix.hpp"

namespace bakis {

std::vector<int> folds_by_speaker(const Corpus& corpus, int folds) {
  std::map<std::string_view, std::vector<int>> files_of_speaker;
  for (int i = 0; i < count(corpus); ++i) files_of_speaker[corpus[i].speaker].push_back(i);
  if (folds < 2) throw Error("cross-validation needs at least 2 folds");
  if (folds > count(files_of_speaker)) {
    throw Error(fmt::format("{0} folds need at least {0} speakers, and there are {1}", folds,
                            files_of_speaker.size()));
  }

  // The speakers with the most files come first, and each joins the smallest fold so far.
  std::vector<std::vector<int>> speakers;
  speakers.reserve(files_of_speaker.size());
  for (auto& [speaker, files] : files_of_speaker) speakers.push_back(std::move(files));
  std::stable_sort(speakers.begin(), speakers.end(),
                   [](const auto& a, const auto& b) { return a.size() > b.size(); });

  std::vector<int> sizes(folds);
  std::vector<int> fold_of_file(corpus.size());
  for (const std::vector<int>& files : speakers) {
    const auto smallest = std::min_element(sizes.begin(), sizes.end());
    *smallest += count(files);
    for (const int file : files) fold_of_file[file] = static_cast<int>(smallest - sizes.begin());
  }
  return fold_of_file;
}

}  // namespace bakis
