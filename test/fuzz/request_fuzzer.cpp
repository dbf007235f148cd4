// Any bytes, as a request to dst_query: an Error that names the cause, a non-answer whose options
// are requests, or a Query. One that passes the checker comes back from its JSON, goes down the
// road as far as the database, and has an answer in words for made-up rows.
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "answer/delivery.h"
#include "answer/fake_world.h"
#include "answer/output/chart.h"
#include "answer/output/json.h"
#include "answer/output/terminal.h"
#include "answer/pipeline.h"
#include "base/error.h"
#include "base/json.h"
#include "query/check.h"
#include "query/forms/json.h"
#include "query/forms/request.h"
#include "query/types.h"
#include "require.h"
#include "sql/statement.h"
#include "support/shop.h"

namespace {

using namespace dst;
using test::require;

// The kinds of metric that the shop lacks.
constexpr const char* more_metrics = R"yaml(
  - {name: revenue_last_week, type: cumulative, of: revenue, window: 7 days}
  - {name: revenue_so_far, type: cumulative, of: revenue, to_date: month}
  - {name: revenue_ever, type: cumulative, of: revenue, along: spine, period_agg: last}
  - {name: revenue_before, type: offset, of: revenue, by: 1 month}
  - {name: revenue_at_start, type: offset, of: revenue, along: spine, to_start_of: year}
  - {name: rise, type: derived, expr: "{revenue} / {revenue_before} - 1", format: percent}
  - {name: usual_quantity, agg: median, expr: order_line.quantity}
  - {name: lines, agg: count, join_to_timespine: true, fill_nulls_with: 0, default_grain: week}
  - {name: regular_lines, agg: count, filters: "{units_sold per product_id} > 2 AND {order.channel} = 'web'"}
  - {name: reorders, type: conversion, base: order_count, of: shipped_orders, same: [customer_id], window: 30 days}
)yaml";

answer::LensPointer richer_shop() {
  lens::Files files = test::shop_files();
  files["semantic/entities/order_line.yaml"] += more_metrics;
  files["semantic/entities/shop_day.yaml"] =
      "{name: shop_day, source: {table: public.shop_days}, default_time_field: day,"
      " fields: [{name: day}], dimensions: [{name: season}]}";
  std::string& lens = files["lenses/shop/lens.yaml"];
  lens.insert(lens.find("    - tag\n"), "    - shop_day\n");
  lens +=
      "calendar: {fiscal_year_starts: february, spines: {day: shop_day.day},"
      " table: {entity: shop_day, day: day, labels: {season: season}}}\n";
  return std::make_shared<const lens::Lens>(
      test::load_lens(files, {"shop_days(day date key, season text)"}));
}

// Made once, since a lens takes far longer to load than a request to serve.
struct Server {
  Server() {
    world.lens = richer_shop();
    world.failure = NonAnswer{Status::error, "query_failed", "There is no database."};
    services.resolver_for = [resolver = std::make_shared<const read::Resolver>(world.lens)](
                                const answer::LensPointer&) { return resolver; };
  }

  answer::FakeWorld world;
  answer::Services services = world.services();
  calendar::Date today = std::chrono::floor<std::chrono::days>(services.now);
};

Cell made_up(Type type, std::size_t draw) {
  using Cells = std::array<Cell, 5>;
  const auto pick = [&](const Cells& cells) { return cells[draw % cells.size()]; };
  if (type == Type::integer) return pick({"1", "4", "12", "3", {}});
  if (is_numeric(type)) return pick({"1234.5", "0", "-0.004", "1e30", {}});
  if (type == Type::boolean) return pick({"true", "false", "true", "false", {}});
  if (!is_time(type)) return pick({"web", "Côte d'Ivoire", "", "7", {}});
  Cell day = pick({"2024-01-01", "2024-02-01", "2024-04-01", "9999-12-01", {}});
  if (!day || type == Type::date) return day;
  return *day + (type == Type::timestamp ? "T00:00:00" : "T00:00:00+00:00");
}

Rows made_up_rows(const lens::Lens& lens, const query::Query& asked,
                  const sql::Statement& statement, std::size_t draw) {
  Rows rows{.truncated = draw % 7 == 0};
  for (const query::Output& output : statement.columns) {
    const bool is_key = output.role == query::Output::Role::group;
    const query::Value& value =
        is_key ? asked.keys.at(output.index).value : asked.figures.at(output.index);
    const Type type = query::type_of(lens, value).type;
    rows.columns.push_back({output.name, query::tool_type(type), type});
  }
  rows.rows.resize(asked.keys.empty() ? 1 : draw % 6);
  for (std::size_t line = 0; line < rows.rows.size(); ++line) {
    for (const Column& column : rows.columns) {
      rows.rows[line].push_back(made_up(column.type, draw + line + rows.rows[line].size()));
    }
  }
  return rows;
}

void check_response(const answer::Response& response) {
  require(!response.answer.empty());
  require(parse_json(answer::to_json(response)).is_object());
}

void check_wording(const Server& server, const answer::Request& request, const query::Query& asked,
                   const std::string& reading) {
  const lens::Lens& lens = *server.world.lens;
  const Outcome<sql::Statement> written = sql::write_sql(lens, asked, {.today = server.today});
  const auto* statement = std::get_if<sql::Statement>(&written);
  require(statement != nullptr);
  answer::Served served{.candidate = {answer::Source::query, statement->sql, asked, reading},
                        .statement = *statement,
                        .inspection = std::make_shared<guard::Inspection>(),
                        .result = made_up_rows(lens, asked, *statement, request.question.size())};
  served.styles = answer::styles_of(lens, asked, *statement, served.result.columns);
  const answer::Response response =
      answer::deliver(std::move(served), lens, request, server.services, server.today);
  require(!response.reading.empty());
  check_response(response);
  answer::chart_of(response);
  answer::to_terminal(response, answer::Glyphs::unicode, server.services.now);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Server server;
  const answer::Request request{
      .question = {reinterpret_cast<const char*>(data), size}, .lens = "shop", .is_json = true};
  answer::Response response;
  server.world.ran.clear();
  try {
    response = answer::respond(request, server.services);
  } catch (const Error& error) {
    require(error.code == sqlstate::invalid_parameter || error.code == sqlstate::limit_exceeded);
    return 0;
  }
  check_response(response);
  for (const Option& option : response.options) {
    require(option.question.empty() || parse_json(option.question).is_object());
  }
  if (response.trace.sql.empty()) return 0;

  const lens::Lens& lens = *server.world.lens;
  const auto read = query::read_request(lens, *query::parse_request(request.question),
                                        {{server.today, server.services.values}});
  const auto& asked = std::get<query::Query>(read.result);
  const auto back = query::from_json(lens, print_ordered_json(to_json(lens, asked)));
  require(std::get<query::Query>(back) == asked);
  check_wording(server, request, asked, response.reading);
  return 0;
}
