#include "answer/output/typed_rows.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"

namespace dst::answer {
namespace {

constexpr std::size_t max_name_bytes = 63;

std::string options_of(const Response& response) {
  std::vector<std::string> labels;
  for (const Option& option : response.options) labels.push_back(in_quotes(option.label));
  if (labels.empty()) return "";
  return " The options are " + join_list(labels, "and") + '.';
}

std::string way_to_pick(const Response& response) {
  if (response.options.empty() || response.options.front().question.empty()) {
    return "Say in the question which is meant.";
  }
  const Option& first = response.options.front();
  if (!first.lens.empty()) return "Name the lens, as in lens => '" + first.lens + "'.";
  return "Say in the question which is meant, as in: " + first.question;
}

std::string with_copy_number(const std::string& name, int copy) {
  const std::string suffix = '_' + std::to_string(copy);
  return (name.size() + suffix.size() > max_name_bytes ? "column" : name) + suffix;
}

// A declared scale would silently round the figures of a later definition.
std::string type_of(const Column& column) {
  return column.type == Type::number && column.sql_type.starts_with("numeric(") ? "numeric"
                                                                                : column.sql_type;
}

}  // namespace

bool is_whole_answer(const Response& response) {
  return response.result && !response.result->truncated;
}

void require_whole_answer(const Response& response) {
  if (is_whole_answer(response)) return;
  const std::string reason = " (" + response.reason + ')';
  switch (response.status) {
    case Status::clarification:
      throw Error("YD001", "question needs a clarification" + reason, way_to_pick(response),
                  response.answer + options_of(response));
    case Status::refused:
      throw Error("YD002", "question was refused" + reason,
                  "Ask for what the lens governs, or have its owner extend it.", response.answer);
    case Status::declined:
      throw Error("YD003", "question was declined" + reason,
                  "Reword the question. \"What can I ask?\" lists what a lens has.",
                  response.answer);
    case Status::data_blind:
      throw Error("YD004", "data is not fit to answer from",
                  "Ask again once the data has been refreshed.", response.answer);
    case Status::error:
      throw Error("YD005", "question could not be answered" + reason,
                  response.reason == "timeout" ? "Narrow the question, or raise dst.timeout."
                                               : "Ask again, or tell the owner of the lens.",
                  response.answer);
    case Status::answered:
      break;
  }
  throw Error("YD006", "answer was cut off",
              "Narrow the question, or raise dst.max_rows or the view's max_rows.",
              "It has more than " + std::to_string(response.result.value().rows.size()) + " rows.");
}

std::string column_definitions(const std::vector<Column>& columns) {
  std::set<std::string> taken;
  std::vector<std::string> definitions;
  for (const Column& column : columns) {
    std::string name = column.name;
    for (int copy = 2; !taken.insert(name).second; ++copy)
      name = with_copy_number(column.name, copy);
    definitions.push_back(quote_identifier(name) + ' ' + type_of(column));
  }
  return join(definitions, ", ");
}

void fit_added_columns(const std::vector<Column>& declared, Response& response) {
  const bool declares_stale = !declared.empty() && declared.back().name == "stale";
  const auto is_asked = [](const Style& style) {
    return !style.is_added && style.role != Style::Role::stale;
  };
  if (std::cmp_not_equal(declared.size() - (declares_stale ? 1 : 0),
                         std::ranges::count_if(response.styles, is_asked)))
    return;
  Rows& result = response.result.value();
  for (std::ptrdiff_t column = std::ssize(response.styles) - 1; column >= 0; --column) {
    if (!response.styles[column].is_added) continue;
    response.styles.erase(response.styles.begin() + column);
    result.columns.erase(result.columns.begin() + column);
    for (std::vector<Cell>& row : result.rows) row.erase(row.begin() + column);
  }
}

void fit_stale_column(const std::vector<Column>& declared, Response& response) {
  Rows& result = response.result.value();
  const bool is_marked = !columns_with(response.styles, Style::Role::stale).empty();
  if (is_marked && declared.size() + 1 == result.columns.size()) {
    result.columns.pop_back();
    for (std::vector<Cell>& row : result.rows) row.pop_back();
  } else if (!is_marked && declared.size() == result.columns.size() + 1 &&
             declared.back().name == "stale" && declared.back().type == Type::boolean) {
    const bool in_doubt = std::ranges::any_of(response.findings.checks, [](const Check& check) {
      return check.name == "freshness" && !check.passed;
    });
    result.columns.push_back(declared.back());
    for (std::vector<Cell>& row : result.rows) row.push_back(in_doubt ? Cell() : "false");
  }
}

void require_same_columns(const std::vector<Column>& declared,
                          const std::vector<Column>& answered) {
  bool same = declared.size() == answered.size();
  for (std::size_t i = 0; same && i < declared.size(); ++i) {
    const std::string& name = declared[i].name;
    same = name == answered[i].name || std::ranges::count(answered, name, &Column::name) == 0;
  }
  if (same) return;
  throw Error("42804", "column definitions do not match the answer",
              "Use those, or create the view again.",
              "The answer's columns are (" + column_definitions(answered) + ").");
}

}  // namespace dst::answer
