#include "answer/output/terminal.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "text/format.h"

namespace dst::answer {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t line_width = 78;
constexpr std::size_t max_cell_width = 48;
constexpr std::size_t bar_width = 24;

struct Pen {
  const char* rule;
  const char* separator;
  std::array<const char*, 8> bar_ends;  // One to eight eighths of a column.
  std::array<const char*, 8> levels;
};

constexpr Pen unicode_pen{
    "─", " · ", {"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"}, {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}};
constexpr Pen ascii_pen{
    "-", " | ", {".", ".", ".", "#", "#", "#", "#", "#"}, {"_", ".", ":", "-", "=", "+", "*", "#"}};

std::string repeat(std::string_view piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += piece;
  return text;
}

bool moves_the_cursor(UChar32 code) {
  const auto category = static_cast<UCharCategory>(u_charType(code));
  return category == U_CONTROL_CHAR || category == U_LINE_SEPARATOR ||
         category == U_PARAGRAPH_SEPARATOR || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0;
}

std::string escape(UChar32 code) {
  if (code == '\n') return "\\n";
  if (code == '\t') return "\\t";
  std::string text = "\\u";
  for (const int shift : {12, 8, 4, 0}) text += "0123456789abcdef"[(code >> shift) & 0xf];
  return text;
}

std::string inert(std::string_view text) {
  std::string shown;
  const auto size = static_cast<std::int32_t>(text.size());
  for (std::int32_t end = 0; end < size;) {
    const std::int32_t begin = end;
    UChar32 code = 0;
    U8_NEXT_OR_FFFD(text, end, size, code);
    shown += moves_the_cursor(code) ? escape(code) : text.substr(begin, end - begin);
  }
  return shown;
}

Lines wrap(std::string_view sentence) {
  Lines lines(1);
  std::size_t width = 0;
  for (const std::string& word : split(inert(sentence), ' ')) {
    const std::size_t more = text::display_width(word);
    if (width > 0 && width + 1 + more > line_width) {
      lines.emplace_back();
      width = 0;
    }
    lines.back() += (width > 0 ? " " : "") + word;
    width += (width > 0 ? 1 : 0) + more;
  }
  return lines;
}

// So that the decimal points of a column line up, where rounding hides no small figure.
bool takes_two_decimals(const Rows& result, std::size_t column, const Style& style) {
  if (style.role != Style::Role::figure || style.format != lens::Metric::Format::number) {
    return false;
  }
  bool fractions = false;
  for (const auto& row : result.rows) {
    const double size = std::abs(magnitude(row[column]).value_or(0));
    if (size > 0 && size < 0.1) return false;
    fractions = fractions || size != std::floor(size);
  }
  return fractions;
}

std::string heading_of(const Column& column, const Style& style) {
  return text::truncate(inert(style.heading.empty() ? column.name : style.heading), max_cell_width);
}

// The heading, a rule, and one line a row, all of one width.
Lines column_lines(const Rows& result, std::size_t column, const Style& style, const Pen& pen) {
  const bool numeric = is_numeric(result.columns[column].type);
  const bool fixed = numeric && takes_two_decimals(result, column, style);
  Lines lines{heading_of(result.columns[column], style), ""};
  for (const auto& row : result.rows) {
    check_interrupts();
    const Cell& cell = row[column];
    std::string shown = fixed && cell ? text::format_fixed(*cell, 2) : display(cell, style);
    lines.push_back(numeric ? shown : text::truncate(inert(shown), max_cell_width));
  }
  std::size_t width = 0;
  for (const std::string& line : lines) width = std::max(width, text::display_width(line));
  const bool flush_right = numeric && style.grain == calendar::Grain::none;
  for (std::string& line : lines) {
    line.insert(flush_right ? 0 : line.size(), width - text::display_width(line), ' ');
  }
  lines[1] = repeat(pen.rule, width);
  return lines;
}

using Series = std::vector<std::optional<double>>;

std::pair<double, double> range_of(const Series& series) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const auto& value : series) {
    if (!value) continue;
    low = std::min(low, *value);
    high = std::max(high, *value);
  }
  return {low, high};
}

// A negative figure's bar grows to the left of the others' start.
Lines bars(const Series& series, const Pen& pen) {
  const auto [low, high] = range_of(series);
  const double span = std::max(high, 0.0) - std::min(low, 0.0);
  const auto eighths = [span](double value) {
    return static_cast<std::size_t>(std::max(1.0, std::round(value / span * bar_width * 8)));
  };
  const auto columns = [&](double value) { return (eighths(value) + 7) / 8; };
  Lines lines(series.size());
  if (span == 0 || !std::isfinite(span)) return lines;
  const std::size_t start = low < 0 ? columns(-low) : 0;
  for (std::size_t i = 0; i < series.size(); ++i) {
    const double value = series[i].value_or(0);
    if (value < 0) {
      lines[i] = repeat(" ", start - columns(-value)) + repeat(pen.bar_ends[7], columns(-value));
    } else if (value > 0) {
      lines[i] = repeat(" ", start) + repeat(pen.bar_ends[7], columns(value) - 1) +
                 pen.bar_ends.at((eighths(value) - 1) % 8);
    }
  }
  return lines;
}

// A long series shows the mean of each run of neighbours. NULL is a gap.
std::string sparkline(const Series& series, const Pen& pen) {
  constexpr std::size_t max_marks = 60;
  const std::size_t run = (series.size() + max_marks - 1) / max_marks;
  Series marks;
  for (std::size_t first = 0; first < series.size(); first += run) {
    double sum = 0;
    double count = 0;
    for (std::size_t i = first; i < std::min(first + run, series.size()); ++i) {
      sum += series[i].value_or(0);
      count += series[i] ? 1 : 0;
    }
    marks.push_back(count > 0 ? std::optional(sum / count) : std::nullopt);
  }
  const auto [low, high] = range_of(marks);
  std::string line;
  for (const auto& mark : marks) {
    const double height = mark ? (*mark - low) / (high - low) : 0;
    const auto level = static_cast<std::size_t>(std::isfinite(height) ? std::round(height * 7) : 3);
    line += mark ? pen.levels.at(level) : " ";
  }
  return line;
}

bool runs_forward(const Rows& result, std::size_t time) {
  return std::ranges::is_sorted(result.rows, {},
                                [time](const auto& row) { return row[time].value_or("~"); });
}

Lines table(const Rows& result, const std::vector<Style>& styles, const Pen& pen) {
  Lines lines(result.rows.size() + 2);
  for (std::size_t column = 0; column < styles.size(); ++column) {
    const Lines cells = column_lines(result, column, styles[column], pen);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += cells[i] + "  ";
  }
  const auto figures = columns_with(styles, Style::Role::figure);
  if (figures.empty() || figures.size() == styles.size() || result.rows.size() < 2) return lines;

  const bool running =
      figures.size() > 1 && styles[figures[1]].figure == query::Output::Role::running_total;
  const std::size_t drawn = figures[running ? 1 : 0];
  Series series;
  for (const auto& row : result.rows) series.push_back(magnitude(row[drawn]));
  const auto times = columns_with(styles, Style::Role::time);
  if (times.size() == 1 && figures.size() + 1 == styles.size() && runs_forward(result, times[0])) {
    lines.emplace_back();
    lines.push_back(heading_of(result.columns[drawn], styles[drawn]) + "  " +
                    sparkline(series, pen));
    return lines;
  }
  const Lines drawing = bars(series, pen);
  for (std::size_t i = 0; i < drawing.size(); ++i) lines[i + 2] += drawing[i];
  return lines;
}

Lines numbered(const std::vector<Option>& options) {
  Lines lines;
  for (const Option& option : options) {
    const std::string number = std::to_string(lines.size() + 1);
    lines.push_back((number.size() < 2 ? "  " : " ") + number + ". " + inert(option.label));
  }
  lines.insert(lines.end(), {"", "Reply by number or in words: SELECT dst_then('1');"});
  return lines;
}

// Those that the sentence has not said already.
Lines assumptions(const Response& response) {
  Lines lines;
  for (const std::string& assumption : response.findings.assumptions) {
    if (response.answer.find(assumption) != std::string::npos) continue;
    const Lines wrapped = wrap("Assumed: " + assumption);
    lines.insert(lines.end(), wrapped.begin(), wrapped.end());
  }
  return lines;
}

std::string age(std::chrono::seconds elapsed) {
  using namespace std::chrono_literals;
  if (elapsed < 1h) return std::to_string(std::max(elapsed, 0s) / 1min) + " min";
  if (elapsed < 48h) return std::to_string(elapsed / 1h) + 'h';
  return std::to_string(elapsed / 24h) + " days";
}

std::string footer(const Response& response, const Pen& pen, std::chrono::sys_seconds now) {
  std::string verdict(response.confidence ? guard::name(*response.confidence)
                                          : name(response.status));
  std::vector<std::string> causes;
  if (!response.reason.empty()) causes.push_back(response.reason);
  for (const Check& check : response.findings.checks) {
    if (!check.passed && response.confidence) causes.push_back("failed " + check.name);
  }
  if (response.source == Source::certified && response.confidence) causes.emplace_back("certified");
  if (!causes.empty()) verdict += " (" + join(causes, ", ") + ')';

  std::vector<std::string> parts{verdict};
  if (!response.lens.empty()) parts.push_back(inert(response.lens));
  if (response.data_as_of) parts.push_back("data " + age(now - *response.data_as_of) + " old");
  if (!response.trace_id.empty()) parts.push_back("trace " + response.trace_id);
  return join(parts, pen.separator);
}

// One figure or one definition is all in the sentence.
bool needs_table(const Response& response) {
  if (!response.result || response.result->rows.empty()) return false;
  if (response.result->rows.size() > 1 || response.composition != Composition::code) return true;
  return response.styles.size() > 1 && !response.sql.empty();
}

}  // namespace

std::string to_terminal(const Response& response, Glyphs glyphs, std::chrono::sys_seconds now) {
  const Pen& pen = glyphs == Glyphs::unicode ? unicode_pen : ascii_pen;
  std::vector<Lines> blocks{wrap(response.answer)};
  if (needs_table(response)) blocks.push_back(table(*response.result, response.styles, pen));
  if (Lines assumed = assumptions(response); !assumed.empty()) blocks.push_back(std::move(assumed));
  if (!response.options.empty()) blocks.push_back(numbered(response.options));

  std::string text;
  for (const Lines& block : blocks) {
    for (const std::string& line : block) {
      text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    text += '\n';
  }
  return text + footer(response, pen, now);
}

}  // namespace dst::answer
