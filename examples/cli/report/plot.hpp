// Line and point plots as SVG, for a file of their own or inside an HTML page.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "axis.hpp"
#include "markup.hpp"

namespace cli::report {

struct point {
  double x = 0;  ///< a point that is not finite is left out
  double y = 0;
  std::string tip{};  ///< shown on hovering over a dot
};

enum class mark {
  line,
  dashes,
  dots,
  dotted_line,  ///< a line with a dot at each point
  area,         ///< filled down to y = 0
  guide,        ///< thin and grey, for reference
};

struct series {
  std::string name;  ///< a series with no name has no entry in the legend
  std::vector<point> points;
  mark style = mark::line;
  std::optional<std::size_t> colour{};  ///< a place in the palette; by default, its place in the plot
};

/// A labelled line right across the plot, such as a threshold.
struct rule {
  std::string name;
  double at = 0;
};

struct plot {
  std::string title;
  axis x;
  axis y;
  std::vector<series> data{};
  std::vector<rule> x_rules{};  ///< vertical
  std::vector<rule> y_rules{};  ///< horizontal
};

struct plot_layout {
  double width = 520;  ///< of each plot, without its legend
  double height = 360;
  std::size_t columns = 2;
};

/// Draws one plot with its top left corner at the origin.
class plot_painter {
 public:
  plot_painter(const plot& content, const plot_layout& layout)
      : plot_(content),
        right_(layout.width - 22),
        bottom_(layout.height - 46),
        x_(content.x, values(&point::x, content.x_rules), left, right_),
        y_(content.y, values(&point::y, content.y_rules), bottom_, top) {
    draw_axes();
    for (std::size_t index = 0; index < plot_.data.size(); ++index) draw(plot_.data[index], colour_of(index));
    draw_rules();
    draw_legend();
  }

  [[nodiscard]] const markup& picture() const { return picture_; }
  [[nodiscard]] double height() const { return height_; }

 private:
  static constexpr double left = 66;
  static constexpr double top = 38;
  static constexpr std::string_view ink = "#1f2933";
  static constexpr std::string_view faint_ink = "#616e7c";

  static bool is_finite(const point& each) { return std::isfinite(each.x) && std::isfinite(each.y); }

  [[nodiscard]] std::vector<double> values(double point::*coordinate, const std::vector<rule>& rules) const {
    std::vector<double> result;
    for (const series& each : plot_.data)
      for (const point& place : each.points)
        if (is_finite(place)) result.push_back(place.*coordinate);
    for (const rule& each : rules)
      if (std::isfinite(each.at)) result.push_back(each.at);
    return result;
  }

  /// Okabe and Ito's colours, which readers with colour blindness can tell apart.
  [[nodiscard]] std::string_view colour_of(std::size_t index) const {
    constexpr std::array palette{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#323f4b"};
    const series& each = plot_.data[index];
    return each.style == mark::guide ? "#9aa5b1" : palette.at(each.colour.value_or(index) % palette.size());
  }

  void write(double x, double y, std::string_view anchor, std::string_view colour, std::string_view text) {
    picture_ += element("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}, {"fill", colour}}, text);
  }

  void stroke(const std::string& path, std::string_view colour, double width, bool dashed = false) {
    picture_ += element("path", {{"d", path},
                                 {"fill", "none"},
                                 {"stroke", colour},
                                 {"stroke-width", width},
                                 {"stroke-linejoin", "round"},
                                 {"stroke-dasharray", dashed ? "5 4" : "none"}});
  }

  void dot(double x, double y, std::string_view colour, const std::string& tip = {}) {
    picture_ += element(
        "circle",
        {{"cx", x}, {"cy", y}, {"r", 3.5}, {"fill", colour}, {"stroke", "white"}, {"stroke-width", 0.7}},
        tip.empty() ? markup() : element("title", tip));
  }

  [[nodiscard]] std::string vertical(double x) const {
    return sayso::message('M', x_.pixel(x), ' ', top, 'V', bottom_);
  }
  [[nodiscard]] std::string horizontal(double y) const {
    return sayso::message('M', left, ' ', y_.pixel(y), 'H', right_);
  }

  void draw_axes() {
    constexpr std::string_view grid = "#e9ecf0";
    for (const double tick : x_.ticks()) {
      stroke(vertical(tick), grid, 1);
      write(x_.pixel(tick), bottom_ + 16, "middle", faint_ink, x_.label(tick));
    }
    for (const double tick : y_.ticks()) {
      stroke(horizontal(tick), grid, 1);
      write(left - 7, y_.pixel(tick) + 4, "end", faint_ink, y_.label(tick));
    }
    stroke(sayso::message('M', left, ' ', top, 'V', bottom_, 'H', right_), "#9aa5b1", 1);
    write((left + right_) / 2, bottom_ + 36, "middle", ink, plot_.x.title);
    picture_ += element("text",
                        {{"transform", sayso::message("translate(16 ", (top + bottom_) / 2, ") rotate(-90)")},
                         {"text-anchor", "middle"},
                         {"fill", ink}},
                        plot_.y.title);
    picture_ += element(
        "text", {{"x", left}, {"y", top - 14}, {"font-size", 14}, {"font-weight", 600}, {"fill", ink}},
        plot_.title);
  }

  void draw_path(const std::string& path, mark style, std::string_view colour) {
    if (style == mark::area)
      picture_ += element("path", {{"d", path}, {"fill", colour}, {"fill-opacity", 0.2}});
    if (style != mark::dots)
      stroke(path, colour, style == mark::guide || style == mark::area ? 1.1 : 2, style == mark::dashes);
  }

  void draw(const series& each, std::string_view colour) {
    std::vector<point> points;
    for (const point& place : each.points)
      if (is_finite(place)) points.push_back({x_.pixel(place.x), y_.pixel(place.y), place.tip});
    if (points.empty()) return;
    if (each.style == mark::area) {
      points.insert(points.begin(), {points.front().x, y_.pixel(0)});
      points.push_back({points.back().x, y_.pixel(0)});
    }
    std::string path;
    for (const point& place : points) path += sayso::message(path.empty() ? 'M' : 'L', place.x, ' ', place.y);
    draw_path(path, each.style, colour);
    if (each.style == mark::dots || each.style == mark::dotted_line)
      for (const point& place : points) dot(place.x, place.y, colour, place.tip);
  }

  void draw_rules() {
    double row = top;
    for (const auto& [name, at] : plot_.x_rules) {
      if (!x_.contains(at)) continue;
      const bool on_the_left = x_.pixel(at) > (left + 2 * right_) / 3;
      stroke(vertical(at), ink, 1, true);
      write(x_.pixel(at) + (on_the_left ? -5 : 5), row += 14, on_the_left ? "end" : "start", ink, name);
    }
    for (const auto& [name, at] : plot_.y_rules) {
      if (!y_.contains(at)) continue;
      stroke(horizontal(at), ink, 1, true);
      write(right_ - 4, y_.pixel(at) - 5, "end", ink, name);
    }
  }

  void draw_legend() {
    constexpr std::size_t longest_name = 60;
    height_ = bottom_ + 48;
    double x = right_;
    for (std::size_t index = 0; index < plot_.data.size(); ++index) {
      const series& each = plot_.data[index];
      if (each.name.empty()) continue;
      const std::string name =
          each.name.size() > longest_name ? each.name.substr(0, longest_name) + "…" : each.name;
      const double width = 40 + 6.8 * static_cast<double>(name.size());
      if (x + width > right_) {
        x = left;
        height_ += 19;
      }
      const double y = height_ - 9;
      draw_path(each.style == mark::area ? sayso::message('M', x, ' ', y - 5, "h20v10h-20z")
                                         : sayso::message('M', x, ' ', y, "h20"),
                each.style, colour_of(index));
      if (each.style == mark::dots || each.style == mark::dotted_line) dot(x + 10, y, colour_of(index));
      write(x + 26, y + 4, "start", ink, name);
      x += width;
    }
  }

  const plot& plot_;
  double right_;
  double bottom_;
  placed_axis x_;
  placed_axis y_;
  double height_ = 0;
  markup picture_;
};

/// The plots in a grid. `svg(...).source()` is a whole SVG file.
inline markup svg(const std::vector<plot>& plots, const plot_layout& layout = {}) {
  markup content = element("rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "white"}});
  double row_top = 0;
  double height = 0;
  for (std::size_t index = 0; index < plots.size(); ++index) {
    const auto column = static_cast<double>(index % layout.columns);
    if (column == 0) row_top = height;
    const plot_painter painter(plots[index], layout);
    content +=
        element("g", {{"transform", sayso::message("translate(", column * layout.width, ' ', row_top, ')')}},
                painter.picture());
    height = std::max(height, row_top + painter.height() + 10);
  }
  const double width = layout.width * static_cast<double>(std::min(layout.columns, plots.size()));
  return element("svg",
                 {{"xmlns", "http://www.w3.org/2000/svg"},
                  {"width", width},
                  {"height", height},
                  {"viewBox", sayso::message("0 0 ", width, ' ', height)},
                  {"font-family", "system-ui, sans-serif"},
                  {"font-size", 12}},
                 content);
}

}  // namespace cli::report
