#include "lens/import/jinja.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/names.h"

namespace dst::lens::dbt {
namespace {

using Arguments = std::map<std::string, Names>;  // A string is a list of one.

// The parameters of each call and method, in order. A method's are those of its call.
const std::map<std::string, Names>& signatures() {
  static const std::map<std::string, Names> all{{"Dimension", {"name", "entity_path"}},
                                                {"TimeDimension",
                                                 {"time_dimension_name", "time_granularity_name",
                                                  "entity_path", "descending", "date_part_name"}},
                                                {"Entity", {"entity_name", "entity_path"}},
                                                {"Metric", {"metric_name", "group_by"}},
                                                {"grain", {"time_granularity_name"}},
                                                {"date_part", {"date_part_name"}},
                                                {"descending", {"descending"}}};
  return all;
}

class CallReader {
 public:
  explicit CallReader(std::string_view text) : text_(text), rest_(text) {}

  Arguments read() {
    if (text_.find('(') == std::string_view::npos) return {{"name", {trim(text_)}}};
    do {
      read_call();
    } while (take('.'));
    if (!trim(rest_).empty()) fail();
    return std::move(arguments_);
  }

 private:
  [[noreturn]] void fail() const {
    throw Unfit{in_quotes(trim(text_)) +
                " is not a call of Dimension, TimeDimension, Entity or Metric"};
  }

  void skip_space() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  }

  bool take(char mark) {
    skip_space();
    const bool is_next = rest_.starts_with(mark);
    if (is_next) rest_.remove_prefix(1);
    return is_next;
  }

  std::string up_to(std::string_view marks) {
    const std::size_t end = rest_.find_first_of(marks);
    if (end == std::string_view::npos) fail();
    return trim(std::exchange(rest_, rest_.substr(end)).substr(0, end));
  }

  Names scalar() {
    for (const char* quote : {"'", "\""}) {
      if (!take(*quote)) continue;
      std::string text = up_to(quote);
      take(*quote);
      return {lower(text)};
    }
    const std::string word = lower(up_to(",)]"));
    if (word != "true" && word != "false" && word != "none") fail();
    return word == "true" ? Names{word} : Names();
  }

  Names value() {
    if (!take('[')) return scalar();
    Names items;
    for (; !take(']'); take(',')) {
      for (std::string& item : scalar()) items.push_back(std::move(item));
    }
    return items;
  }

  void read_call() {
    const auto signature = signatures().find(up_to("("));
    if (signature == signatures().end() || !take('(')) fail();
    const Names& parameters = signature->second;
    for (std::size_t position = 0; !take(')'); take(','), ++position) {
      if (position >= parameters.size()) fail();
      std::string parameter = parameters[position];
      const std::size_t mark = rest_.find_first_of("='\"[,)");
      if (mark != std::string_view::npos && rest_[mark] == '=') {
        parameter = up_to("=");
        take('=');
        if (!contains(parameters, parameter)) fail();
      }
      const bool is_name = parameter == parameters.front() && signature->first.front() < 'a';
      arguments_[is_name ? "name" : parameter] = value();
    }
  }

  std::string_view text_;
  std::string_view rest_;
  Arguments arguments_;
};

void add_steps(std::string_view name, Names& steps) {
  for (std::size_t end = 0; end != std::string_view::npos; name.remove_prefix(end + 2)) {
    end = name.find("__");
    steps.emplace_back(name.substr(0, end));
    if (end == std::string_view::npos) break;
  }
}

std::string part_name(const std::string& part) {
  static const std::map<std::string, std::string> parts{
      {"year", "year_number"}, {"quarter", "quarter_of_year"}, {"month", "month_of_year"},
      {"day", "day_of_month"}, {"dow", "day_of_week"},         {"doy", "day_of_year"}};
  if (!parts.contains(part)) throw Unfit{"a lens has no date part " + in_quotes(part)};
  return parts.at(part);
}

std::string without_comments(std::string_view text) {
  std::string plain;
  for (std::size_t open = 0; (open = text.find("{#")) != std::string_view::npos;) {
    const std::size_t close = text.find("#}", open + 2);
    if (close == std::string_view::npos) throw Unfit{"its filter has a {# that is not closed"};
    plain += text.substr(0, open);
    text.remove_prefix(close + 2);
  }
  return plain + std::string(text);
}

}  // namespace

Reference read_reference(std::string_view call, const Names& grains) {
  Arguments arguments = CallReader(call).read();
  const auto sole = [&](const char* parameter) {
    const Names& values = arguments[parameter];
    if (values.size() > 1) throw Unfit{in_quotes(trim(call)) + " gives several of " + parameter};
    return values.empty() ? "" : values.front();
  };
  Names steps = arguments["entity_path"];
  add_steps(lower(sole("name")), steps);
  std::string grain = sole("time_granularity_name");
  if (steps.size() > 1 && contains(grains, steps.back())) {
    if (grain.empty()) grain = steps.back();
    steps.pop_back();
  }
  if (!sole("date_part_name").empty()) {
    if (!grain.empty() && grain != "day" && grain != sole("date_part_name")) {
      throw Unfit{in_quotes(trim(call)) + " takes a part of a longer bucket"};
    }
    grain = part_name(sole("date_part_name"));
  }
  Names per;
  if (!sole("group_by").empty()) add_steps(sole("group_by"), per);
  for (const Names* names : {&steps, &per}) {
    if (!std::ranges::all_of(*names, is_plain_name))
      throw Unfit{in_quotes(trim(call)) + " has no plain name"};
  }
  const std::string name = steps == Names{"metric_time"} ? "time" : join(steps, ".");
  return {grain.empty() ? name : name + ":" + grain, join(per, "."), !sole("descending").empty()};
}

std::string with_slots(std::string_view written, const Names& grains) {
  const std::string plain = without_comments(written);
  std::string_view filter = plain;
  if (filter.find("{%") != std::string_view::npos)
    throw Unfit{"its filter has Jinja that is not a plain call"};
  std::string sql;
  for (std::size_t open = 0; (open = filter.find("{{")) != std::string_view::npos;) {
    check_interrupts();
    const std::size_t close = filter.find("}}", open);
    if (close == std::string_view::npos) throw Unfit{"its filter has a {{ that is not closed"};
    std::string_view call = filter.substr(open + 2, close - open - 2);
    // These only trim the white space around the call.
    if (call.starts_with('-')) call.remove_prefix(1);
    if (call.ends_with('-')) call.remove_suffix(1);

    if (call.find('(') == std::string_view::npos)
      throw Unfit{"its filter reads the variable " + in_quotes(trim(call))};
    const Reference read = read_reference(call, grains);
    sql += std::string(filter.substr(0, open)) + "{" + read.name +
           (read.per.empty() ? "" : " per " + read.per) + "}";
    filter.remove_prefix(close + 2);
  }
  if (sql.empty()) throw Unfit{"its filter names no dimension in {{ }}"};
  return sql + std::string(filter);
}

}  // namespace dst::lens::dbt
