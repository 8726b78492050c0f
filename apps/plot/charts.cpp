#include "plot/charts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "bakis/support/matrix.hpp"
#include "plot/markup.hpp"

namespace bakis::app {
namespace {

constexpr double kChartWidth = 520;
constexpr double kChartTop = 70;  // under the title and legend
constexpr double kLetterWidth = 6.4;

void widen(Range& range, double value) {
  range = {std::min(range.low, value), std::max(range.high, value)};
}

void draw_legend(Svg& svg, const std::vector<Series>& entries) {
  constexpr double kY = 46;
  double x = 16;
  for (const Series& entry : entries) {
    if (entry.name.empty()) continue;
    svg.line({x, kY}, {x + 14, kY}, entry.colour, entry.is_guide ? 1 : 8, entry.is_guide);
    svg.text({x + 20, kY}, entry.name, {.anchor = "start"});
    x += 36 + kLetterWidth * text_width(entry.name);
  }
}

/// Draws the grid lines, numbers and title of the axis along the bottom of `area`, or its left.
Scale draw_axis(Svg& svg, const Axis& axis, const Box& area, bool along_bottom) {
  const std::vector<double> ticks = round_ticks(axis.range.low, axis.range.high, 6);
  const Scale scale{ticks.front(), ticks.back(), along_bottom ? area.left : area.bottom,
                    along_bottom ? area.right : area.top};
  for (const double tick : ticks) {
    if (axis.whole_numbers && std::abs(tick - std::round(tick)) > 1e-6) continue;
    const std::string number = fmt::format("{:g}{}", tick, axis.unit);
    const double at = scale(tick);
    if (along_bottom) {
      svg.line({at, area.top}, {at, area.bottom}, kGridLine);
      svg.text({at, area.bottom + 15}, number);
    } else {
      svg.line({area.left, at}, {area.right, at}, kGridLine);
      svg.text({area.left - 9, at}, number, {.anchor = "end"});
    }
  }
  const Point middle = along_bottom ? Point{(area.left + area.right) / 2, area.bottom + 37}
                                    : Point{20, (area.top + area.bottom) / 2};
  svg.text(middle, axis.title, {.colour = kInk, .upright = !along_bottom});
  return scale;
}

/// A line with a short stroke across each end.
void draw_whisker(Svg& svg, Point from, Point to, std::string_view colour) {
  const Point half = from.y == to.y ? Point{0, 4} : Point{4, 0};
  svg.line(from, to, colour);
  for (const Point end : {from, to}) {
    svg.line({end.x - half.x, end.y - half.y}, {end.x + half.x, end.y + half.y}, colour);
  }
}

void draw_series(Svg& svg, const Series& series, const Scale& x, const Scale& y) {
  std::vector<Point> points;
  points.reserve(series.marks.size());
  for (const Mark& mark : series.marks) points.push_back({x(mark.at.x), y(mark.at.y)});
  svg.line(points, series.colour, series.is_guide ? 1 : 2, series.is_guide);
  if (series.is_guide) return;

  std::optional<Point> labelled;
  for (int i = 0; i < count(points); ++i) {
    const Mark& mark = series.marks[i];
    const Point at = points[i];
    if (mark.interval) {
      draw_whisker(svg, {at.x, y(mark.interval->low)}, {at.x, y(mark.interval->high)},
                   series.colour);
    }
    svg.dot(at, series.colour);
    if (labelled && std::abs(at.x - labelled->x) < 34 && std::abs(at.y - labelled->y) < 16)
      continue;
    if (mark.label.empty()) continue;
    svg.text({at.x + 6, at.y + (series.labels_below ? 11 : -10)}, mark.label,
             {.anchor = "start", .size = 11});
    labelled = at;
  }
}

/// The end of a long name, which tells paths apart.
std::string shortened(std::string_view name) {
  constexpr std::size_t kLongest = 26;
  if (name.size() <= kLongest) return std::string(name);
  name.remove_prefix(name.size() - kLongest + 1);
  while (!name.empty() && (name.front() & 0xC0) == 0x80) name.remove_prefix(1);  // mid-character
  return "…" + std::string(name);
}

}  // namespace

std::string line_chart(std::string_view title, Axis x, Axis y, const std::vector<Series>& series) {
  for (const Series& each : series) {
    for (const Mark& mark : each.marks) {
      widen(x.range, mark.at.x);
      widen(y.range, mark.interval ? mark.interval->high : mark.at.y);
    }
  }
  const Box area{74, kChartTop, kChartWidth - 44, 320};
  Svg svg(kChartWidth, area.bottom + 56, title);
  draw_legend(svg, series);
  const Scale x_scale = draw_axis(svg, x, area, true);
  const Scale y_scale = draw_axis(svg, y, area, false);
  for (const Series& each : series) draw_series(svg, each, x_scale, y_scale);
  return svg.finish();
}

std::string bar_chart(std::string_view title, const std::vector<Series>& parts,
                      const std::vector<Bar>& bars) {
  constexpr double kPitch = 24;
  constexpr double kHalfThickness = 8;
  const auto total = [](const Bar& bar) { return std::reduce(bar.parts.begin(), bar.parts.end()); };
  const auto reach = [&](const Bar& bar) {
    return std::max(bar.interval ? bar.interval->high : 0, total(bar));
  };
  Axis axis{"", "%"};
  int longest_name = 0;
  for (const Bar& bar : bars) {
    widen(axis.range, reach(bar));
    longest_name = std::max(longest_name, text_width(shortened(bar.name)));
  }
  const Box area{28 + kLetterWidth * longest_name, kChartTop - 4, kChartWidth - 60,
                 kChartTop + kPitch * count(bars)};
  Svg svg(kChartWidth, area.bottom + 32, title);
  draw_legend(svg, parts);
  const Scale x = draw_axis(svg, axis, area, true);

  double y = area.top + 2 + kPitch / 2;
  for (const Bar& bar : bars) {
    svg.text({area.left - 9, y}, shortened(bar.name), {.anchor = "end", .colour = kInk});
    double start = 0;
    for (int part = 0; part < count(parts); start += bar.parts[part++]) {
      svg.rectangle({x(start), y - kHalfThickness, x(start + bar.parts[part]), y + kHalfThickness},
                    parts[part].colour);
    }
    if (bar.interval)
      draw_whisker(svg, {x(bar.interval->low), y}, {x(bar.interval->high), y}, kInk);
    svg.text({kChartWidth - 10, y}, fmt::format("{:.1f}%", total(bar)),
             {.anchor = "end", .colour = kInk});
    y += kPitch;
  }
  return svg.finish();
}

}  // namespace bakis::app
