#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plot/svg.hpp"

namespace bakis::app {

struct Range {
  double low = 0;
  double high = 0;
};

struct Axis {
  std::string title;
  std::string unit = {};  ///< follows each tick's number
  Range range = {};       ///< is widened to hold the data
  bool whole_numbers = false;
};

struct Mark {
  Point at;
  std::optional<Range> interval = std::nullopt;  ///< of y
  std::string label = {};                        ///< left out where it would cover another
};

struct Series {
  std::string name;  ///< empty for one that needs no legend
  std::string_view colour;
  std::vector<Mark> marks = {};
  bool is_guide = false;      ///< dashed, and without dots
  bool labels_below = false;  ///< keeps them clear of a rising line
};

/// An SVG drawing of each series as dots joined by a line.
std::string line_chart(std::string_view title, Axis x, Axis y, const std::vector<Series>& series);

struct Bar {
  std::string name;
  std::vector<double> parts;  ///< in percent, laid end to end
  std::optional<Range> interval = std::nullopt;
};

/// An SVG drawing of level bars. `parts` gives each part's name and colour.
std::string bar_chart(std::string_view title, const std::vector<Series>& parts,
                      const std::vector<Bar>& bars);

}  // namespace bakis::app
