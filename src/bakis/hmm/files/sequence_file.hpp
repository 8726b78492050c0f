#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "bakis/hmm/model/model.hpp"

namespace bakis::hmm {

/// How a text file holds sequences.
enum class Layout {
  unstated,  ///< As `lines`, but a file with one frame on every line is refused as ambiguous.
  lines,     ///< A sequence a line, with spaces between frames and commas within one.
  column,    ///< A frame a line, and the whole file one sequence.
  blocks,    ///< A frame a line, with blank lines between sequences.
};

struct SequenceFile {
  std::vector<Sequence> sequences;
  std::vector<int> lines;  ///< On which each begins.
};

/// Both give at least one sequence that fits the valid `model`, or throw Error with the file and
/// line.
SequenceFile read_sequences(const std::filesystem::path& file, const Model& model,
                            Layout layout = Layout::unstated);
SequenceFile parse_sequences(std::string_view bytes, std::string_view name, const Model& model,
                             Layout layout = Layout::unstated);

/// One frame as it is written in such a file.
std::string frame_text(const Model& model, std::span<const double> frame);

}  // namespace bakis::hmm
