#include "answer/output/json.h"

#include <array>
#include <charconv>

#include "answer/output/chart.h"
#include "answer/output/json_text.h"
#include "answer/output/typed_rows.h"
#include "base/error.h"
#include "calendar/instant.h"
#include "route/new_words.h"

namespace dst::answer {
namespace {

const char* boolean(bool value) { return value ? "true" : "false"; }

std::string milliseconds(double value) {
  std::array<char, 32> digits{};
  const auto written =
      std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, 3);
  return {digits.begin(), written.ptr};
}

std::vector<std::string> checks_of(const Response& response) {
  std::vector<std::string> items;
  for (const Check& check : response.findings.checks) {
    items.push_back(JsonObject()
                        .text("name", check.name)
                        .text("status", check.passed ? "pass" : "fail")
                        .text("reason", check.reason)
                        .line());
  }
  return items;
}

std::vector<std::string> citations_of(const Response& response) {
  std::vector<std::string> items;
  for (const Citation& citation : response.findings.citations) {
    items.push_back(JsonObject().text("type", citation.type).text("ref", citation.ref).line());
  }
  return items;
}

std::string clarification_of(const Response& response) {
  std::vector<std::string> labels;
  std::vector<std::string> requests;
  for (const Option& option : response.options) {
    labels.push_back(json_string(option.label));
    if (response.options_are_json) requests.push_back(option.question);
  }
  JsonObject json;
  json.text("kind", response.reason)
      .text_if_any("term", response.term)
      .text("question", response.answer)
      .raw("options", json_lines(response.options_are_json ? requests : labels, 2));
  if (response.options_are_json) json.raw("labels", json_lines(labels, 2));
  return json.lines(1);
}

std::string rows_of(const Rows& result) {
  std::vector<std::string> lines;
  lines.reserve(result.rows.size());
  std::vector<std::string> cells(result.columns.size());
  for (const std::vector<Cell>& row : result.rows) {
    check_interrupts();
    for (std::size_t i = 0; i < row.size(); ++i) {
      cells[i] = json_cell(row[i], result.columns[i]);
    }
    lines.push_back(json_array(cells));
  }
  return json_lines(lines, 1);
}

void add_result(JsonObject& json, const Rows& result, bool explained) {
  std::vector<std::string> names;
  std::vector<std::string> types;
  for (const Column& column : result.columns) {
    names.push_back(column.name);
    types.push_back(column.sql_type);
  }
  json.raw("columns", json_strings(names)).raw("column_types", json_strings(types));
  if (explained) {
    json.text("column_definitions", column_definitions(result.columns));
    return;
  }
  // How many rows a cut-off result has is not known.
  json.raw("rows", rows_of(result))
      .raw("row_count", result.truncated ? "null" : std::to_string(result.rows.size()))
      .raw("truncated", boolean(result.truncated));
}

void add_provenance(JsonObject& json, const Response& response) {
  if (response.confidence) json.text("confidence", guard::name(*response.confidence));
  if (response.source) json.text("source", name(*response.source));
  if (response.composition) json.text("composition", name(*response.composition));
  json.text_if_any("lens", response.lens);
}

}  // namespace

std::string to_json(const Response& response) {
  JsonObject json;
  json.text("status", name(response.status))
      .text("answer", response.answer)
      .text("reading", response.reading);
  if (response.status == Status::clarification) {
    json.raw("clarification", clarification_of(response));
  } else {
    json.text_if_any("reason", response.reason);
  }
  if (response.result) add_result(json, *response.result, response.explained);
  json.text_if_any("sql", response.sql);
  if (!response.plan_json.empty()) json.raw("plan", response.plan_json);
  add_provenance(json, response);
  const Findings& findings = response.findings;
  json.raw("assumptions", json_strings(findings.assumptions));
  if (!findings.checks.empty()) json.raw("checks", json_lines(checks_of(response), 1));
  if (!findings.citations.empty()) json.raw("citations", json_lines(citations_of(response), 1));
  if (response.data_as_of) json.text("data_as_of", calendar::to_iso(*response.data_as_of));
  json.text_if_any("trace_id", response.trace_id);
  if (const auto chart = chart_of(response)) json.raw("chart", chart->lines(1));
  return json.lines(0);
}

std::string trace_json(const Request& request, const Response& response, const Occasion& occasion) {
  const Trace& trace = response.trace;
  JsonObject timings;
  for (const Timing& timing : trace.timings) {
    timings.raw(timing.stage, milliseconds(timing.milliseconds));
  }
  JsonObject json;
  json.text("id", occasion.id)
      .text("asked_at", occasion.asked_at)
      .text("caller", occasion.caller)
      .text("question", request.question)
      .text_if_any("follows", request.follows)
      .text_if_any("as_of", request.as_of ? calendar::to_iso(*request.as_of) : "")
      .text("reading", response.reading)
      .text("status", name(response.status))
      .text_if_any("reason", response.reason)
      .text_if_any("term", response.term);
  add_provenance(json, response);
  if (response.result && !response.result->truncated) {
    json.raw("row_count", std::to_string(response.result->rows.size() + response.result->more));
  }
  if (!trace.missing_words.empty()) json.raw("missing_words", json_strings(trace.missing_words));
  if (!trace.picked.empty()) json.raw("picked", route::picks_json(trace.picked));
  return json.raw("checks", json_array(checks_of(response)))
      .raw("citations", json_array(citations_of(response)))
      .text_if_any("sql", trace.sql)
      .text_if_any("nearest_lens", trace.nearest_lens)
      .text_if_any("route_method", trace.route_method)
      .raw("due_for_review", boolean(trace.due_for_review))
      .raw("probes", std::to_string(trace.probes))
      .raw("model_calls", std::to_string(trace.model_calls))
      .raw("input_tokens", std::to_string(trace.input_tokens))
      .raw("output_tokens", std::to_string(trace.output_tokens))
      .raw("timings", timings.line())
      .raw("total_ms", milliseconds(occasion.total_ms))
      .line();
}

}  // namespace dst::answer
