#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace bakis::app {

// Colours that colour-blind readers can tell apart.
inline constexpr std::string_view kInk = "#1f2933";
inline constexpr std::string_view kFaintInk = "#66727f";
inline constexpr std::string_view kGridLine = "#e4e8ec";
inline constexpr std::string_view kBlue = "#2f6fb5";
inline constexpr std::string_view kOrange = "#e8912d";
inline constexpr std::string_view kGreen = "#2a9d8f";

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

struct TextStyle {
  std::string_view anchor = "middle";  ///< or "start" or "end"
  int size = 12;
  std::string_view colour = kFaintInk;
  bool bold = false;
  bool upright = false;  ///< reads from the bottom up
};

/// A drawing in pixels, with y downwards. It can stand alone or inside a page.
class Svg {
 public:
  Svg(double width, double height, std::string_view title);

  void rectangle(const Box& box, std::string_view colour);
  void line(std::span<const Point> points, std::string_view colour, double width = 1,
            bool dashed = false);
  void line(Point from, Point to, std::string_view colour, double width = 1, bool dashed = false);
  void dot(Point centre, std::string_view colour);
  /// Centred on `at.y`.
  void text(Point at, std::string_view words, const TextStyle& style = {});
  /// Stretches a PNG picture over the box.
  void image(const Box& box, std::string_view png);

  std::string finish() const { return markup_ + "</svg>\n"; }

 private:
  std::string markup_;
};

/// Maps values to pixels along one axis.
struct Scale {
  double low = 0;
  double high = 1;
  double low_pixel = 0;
  double high_pixel = 1;

  double operator()(double value) const {
    return low_pixel + (value - low) / (high - low) * (high_pixel - low_pixel);
  }
};

/// Round values that span the range from `low` to `high` in about `steps` steps.
std::vector<double> round_ticks(double low, double high, int steps);

}  // namespace bakis::app
