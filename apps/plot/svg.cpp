#include "plot/svg.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "plot/markup.hpp"

namespace bakis::app {
namespace {

std::string box_attributes(const Box& box) {
  return fmt::format(R"(x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}")", box.left, box.top,
                     box.right - box.left, box.bottom - box.top);
}

}  // namespace

Svg::Svg(double width, double height, std::string_view title)
    : markup_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
          R"(width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img" )"
          R"(font-family="Helvetica, Arial, sans-serif"><title>{2}</title>)",
          width, height, escaped(title))) {
  rectangle({0, 0, width, height}, "#fff");
  text({16, 22}, title, {.anchor = "start", .size = 15, .colour = kInk, .bold = true});
}

void Svg::rectangle(const Box& box, std::string_view colour) {
  markup_ += fmt::format("<rect {} fill=\"{}\"/>\n", box_attributes(box), colour);
}

void Svg::line(std::span<const Point> points, std::string_view colour, double width, bool dashed) {
  markup_ += "<polyline points=\"";
  for (const Point& point : points) markup_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  markup_ += fmt::format(R"(" fill="none" stroke="{}" stroke-width="{}" stroke-linejoin="round")",
                         colour, width);
  markup_ += dashed ? " stroke-dasharray=\"4 4\"/>\n" : "/>\n";
}

void Svg::line(Point from, Point to, std::string_view colour, double width, bool dashed) {
  line(std::array{from, to}, colour, width, dashed);
}

void Svg::dot(Point centre, std::string_view colour) {
  markup_ +=
      fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"{}\" stroke=\"#fff\"/>\n",
                  centre.x, centre.y, colour);
}

void Svg::text(Point at, std::string_view words, const TextStyle& style) {
  markup_ += fmt::format(
      R"(<text x="{:.1f}" y="{:.1f}" dy=".35em" text-anchor="{}" font-size="{}" fill="{}")", at.x,
      at.y, style.anchor, style.size, style.colour);
  if (style.bold) markup_ += " font-weight=\"bold\"";
  if (style.upright) markup_ += fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", at.x, at.y);
  markup_ += fmt::format(">{}</text>\n", escaped(words));
}

void Svg::image(const Box& box, std::string_view png) {
  markup_ += fmt::format("<image {} preserveAspectRatio=\"none\" xlink:href=\"{}\"/>\n",
                         box_attributes(box), data_url("image/png", png));
}

std::vector<double> round_ticks(double low, double high, int steps) {
  constexpr double kRounding = 1e-9;
  if (high <= low) high = low + 1;
  const double rough = (high - low) / steps;
  const double unit = std::pow(10, std::floor(std::log10(rough)));
  const double digit = rough / unit - kRounding;
  const double step = unit * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
  std::vector<double> ticks;
  const auto first = std::llround(std::floor(low / step + kRounding));
  const auto last = std::llround(std::ceil(high / step - kRounding));
  for (auto n = first; n <= last; ++n) ticks.push_back(static_cast<double>(n) * step);
  return ticks;
}

}  // namespace bakis::app
