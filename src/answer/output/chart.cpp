#include "answer/output/chart.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace dst::answer {
namespace {

using Figure = query::Output::Role;
using Format = lens::Metric::Format;
using calendar::Grain;

constexpr std::size_t max_points = 400;
constexpr std::size_t max_bars = 60;
constexpr std::size_t max_lines = 10;

// Which columns are drawn, and how.
struct Picture {
  enum class Kind { line, bars, heat_map };

  Kind kind = Kind::bars;
  std::size_t axis = 0;
  std::optional<std::size_t> series;  // A second group.
  std::size_t figure = 0;
  std::optional<std::size_t> baseline;  // Drawn beside the figure.
  std::optional<std::size_t> stale;
};

std::size_t distinct_values(const Rows& result, std::size_t column) {
  std::set<Cell> values;
  for (const auto& row : result.rows) values.insert(row[column]);
  return values.size();
}

bool has_distinct_names(const Rows& result) {
  std::set<std::string> names;
  for (const Column& column : result.columns) names.insert(column.name);
  return names.size() == result.columns.size();
}

// Namesakes would be drawn as one mark.
bool has_one_row_a_mark(const Rows& result, const Picture& picture) {
  std::set<std::pair<Cell, Cell>> marks;
  for (const auto& row : result.rows) {
    marks.emplace(row[picture.axis], picture.series ? row[*picture.series] : Cell());
  }
  return marks.size() == result.rows.size();
}

bool is_readable(const Rows& result, const Picture& picture) {
  if (picture.kind == Picture::Kind::bars) return result.rows.size() <= max_bars;
  const std::size_t steps = distinct_values(result, picture.axis);
  const std::size_t series = picture.series ? distinct_values(result, *picture.series) : 1;
  const bool fits = picture.kind == Picture::Kind::line ? steps > 1 && series <= max_lines
                                                        : std::max(steps, series) <= max_bars;
  return fits && has_one_row_a_mark(result, picture);
}

std::optional<Picture> picture_of(const Rows& result, const std::vector<Style>& styles) {
  std::vector<std::size_t> groups = columns_with(styles, Style::Role::time);
  const bool trend = groups.size() == 1;
  for (const std::size_t label : columns_with(styles, Style::Role::label)) groups.push_back(label);
  const std::vector<std::size_t> figures = columns_with(styles, Style::Role::figure);
  if (groups.empty() || groups.size() > 2 || figures.empty()) return std::nullopt;

  Picture picture{.axis = groups[0], .figure = figures[0]};
  if (groups.size() == 2) picture.series = groups[1];
  for (const std::size_t mark : columns_with(styles, Style::Role::stale)) picture.stale = mark;
  if (trend || picture.series) picture.kind = trend ? Picture::Kind::line : Picture::Kind::heat_map;
  const Figure second = figures.size() > 1 ? styles[figures[1]].figure : Figure::measure;
  if (second == Figure::share || second == Figure::running_total) picture.figure = figures[1];
  if (second == Figure::baseline && picture.kind == Picture::Kind::bars) {
    picture.baseline = figures[1];
  }
  if (!is_numeric(result.columns[picture.figure].type)) return std::nullopt;
  return is_readable(result, picture) ? std::optional(picture) : std::nullopt;
}

// A browser reads a bare date as UTC already, but a bare time as its own.
Cell as_if_utc(const Cell& time) {
  const std::size_t clock = time ? time->find('T') : std::string::npos;
  if (clock == std::string::npos || time->ends_with("BC")) return time;
  return time->substr(0, time->find_first_of("+-", clock)) + 'Z';
}

class Drawing {
 public:
  Drawing(const Response& response, const Picture& picture)
      : result_(*response.result), styles_(response.styles), picture_(picture) {}

  void add_to(JsonObject& chart) const {
    JsonObject encoding;
    switch (picture_.kind) {
      case Picture::Kind::line:
        chart.raw("width", "600")
            .raw("mark", R"({"type": "line", "point": true, "tooltip": true})");
        encoding.raw("x", time(picture_.axis)).raw("y", figure("axis"));
        if (picture_.series) encoding.raw("color", label(*picture_.series));
        break;
      case Picture::Kind::heat_map:
        chart.raw("mark", R"({"type": "rect", "tooltip": true})");
        encoding.raw("y", label(picture_.axis))
            .raw("x", label(*picture_.series))
            .raw("color", figure("legend"));
        break;
      case Picture::Kind::bars:
        chart.raw("width", "400").raw("mark", R"({"type": "bar", "tooltip": true})");
        encoding.raw("y", label(picture_.axis));
        add_bars(chart, encoding);
        break;
    }
    if (picture_.stale) mark_stale(encoding);
    chart.raw("encoding", encoding.lines(2));
    chart.raw("data", JsonObject().raw("values", json_lines(values(), 2)).line());
  }

 private:
  void add_bars(JsonObject& chart, JsonObject& encoding) const {
    if (!picture_.baseline) {
      encoding.raw("x", figure("axis"));
      return;
    }
    const std::string both = json_strings({field(picture_.figure), field(*picture_.baseline)});
    const char* by_period = R"({"field": "key", "type": "nominal", "sort": null, "title": null})";
    chart.raw("transform", json_array({JsonObject().raw("fold", both).line()}));
    encoding.raw("x", quantity("value", "axis").raw("title", "null").line())
        .raw("yOffset", by_period)
        .raw("color", by_period);
  }

  // By a condition, since a field on this channel would split a line in two.
  void mark_stale(JsonObject& encoding) const {
    JsonObject is_stale;
    is_stale.text("field", field(*picture_.stale)).raw("equal", "true");
    JsonObject faded;
    faded.raw("test", is_stale.line()).raw("value", "0.3");
    encoding.raw("fillOpacity",
                 JsonObject().raw("condition", faded.line()).raw("value", "1").line());
  }

  // Vega-Lite reads dots, brackets and quotes in a field's name as a path.
  [[nodiscard]] std::string field(std::size_t column) const {
    std::string name = result_.columns[column].name;
    std::ranges::replace_if(
        name, [](char c) { return std::string_view(".[]\\'\"").find(c) != std::string::npos; },
        '_');
    return name;
  }

  [[nodiscard]] std::string label(std::size_t column) const {
    return JsonObject()
        .text("field", field(column))
        .text("type", "nominal")
        .raw("sort", "null")
        .raw("title", "null")
        .line();
  }

  // Times are given as UTC and shown as UTC, so the viewer's zone moves none. The tooltip goes by
  // the scale alone, and the buckets by the unit alone.
  [[nodiscard]] std::string time(std::size_t column) const {
    const Grain bucket = styles_[column].grain;
    const char* unit = result_.columns[column].type != Type::date
                           ? "utcyearmonthdatehoursminutesseconds"
                       : bucket == Grain::year    ? "utcyear"
                       : bucket == Grain::quarter ? "utcyearquarter"
                       : bucket == Grain::month   ? "utcyearmonth"
                                                  : "utcyearmonthdate";
    return JsonObject()
        .text("field", field(column))
        .text("type", "temporal")
        .text("timeUnit", unit)
        .raw("scale", R"({"type": "utc"})")
        .text("title", field(column))
        .line();
  }

  [[nodiscard]] JsonObject quantity(const std::string& name, const char* guide) const {
    JsonObject channel;
    channel.text("field", name).text("type", "quantitative");
    if (styles_[picture_.figure].format == Format::percent) {
      channel.raw(guide, R"({"format": ".1~%"})");
    }
    return channel;
  }

  [[nodiscard]] std::string figure(const char* guide) const {
    const std::string name = field(picture_.figure);
    const std::string& currency = styles_[picture_.figure].currency;
    return quantity(name, guide)
        .text_if_any("title", currency.empty() ? "" : name + " (" + currency + ')')
        .line();
  }

  [[nodiscard]] std::vector<std::string> values() const {
    std::vector<std::string> points;
    std::map<std::string, int> namesakes;
    for (const auto& row : result_.rows) {
      JsonObject point;
      if (picture_.kind == Picture::Kind::line) {
        point.raw(field(picture_.axis), json_cell(as_if_utc(row[picture_.axis]), Type::text));
      } else {
        std::string name = display(row[picture_.axis], styles_[picture_.axis]);
        const int copy = picture_.series ? 1 : ++namesakes[name];
        if (copy > 1) name += " (" + std::to_string(copy) + ')';
        point.text(field(picture_.axis), name);
      }
      if (const auto series = picture_.series) {
        point.text(field(*series), display(row[*series], styles_[*series]));
      }
      for (const auto column : {std::optional(picture_.figure), picture_.baseline}) {
        if (column) point.raw(field(*column), magnitude(row[*column]) ? *row[*column] : "null");
      }
      if (const auto stale = picture_.stale) point.raw(field(*stale), row[*stale].value_or("null"));
      points.push_back(point.line());
    }
    return points;
  }

  const Rows& result_;
  const std::vector<Style>& styles_;
  const Picture& picture_;
};

}  // namespace

std::optional<JsonObject> chart_of(const Response& response) {
  if (!response.result) return std::nullopt;
  const Rows& result = *response.result;
  if (result.truncated || result.rows.size() < 2 || result.rows.size() > max_points ||
      !has_distinct_names(result)) {
    return std::nullopt;
  }
  const std::optional<Picture> picture = picture_of(result, response.styles);
  if (!picture) return std::nullopt;

  JsonObject chart;
  chart.text("$schema", "https://vega.github.io/schema/vega-lite/v5.json")
      .text("title", response.headline);
  Drawing(response, *picture).add_to(chart);
  return chart;
}

}  // namespace dst::answer
