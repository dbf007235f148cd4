#include "pg/edge/spi.h"

#include <array>
#include <charconv>
#include <stdexcept>
#include <unordered_map>

#include "base/error.h"
#include "pg/edge/boundary.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/edge/extension.h"
#include "pg/edge/settings.h"

extern "C" {
#include <executor/spi.h>
#include <parser/analyze.h>
#include <parser/parser.h>
#include <utils/plancache.h>
}

namespace dst::pg {
namespace {

enum class Mode { owner, owner_latest, caller };

SPIPlanPtr prepare(const char* sql) {
  Oid* types = nullptr;
  int count = 0;
  RawStmt* statement = linitial_node(RawStmt, raw_parser(sql, RAW_PARSE_DEFAULT));
  parse_analyze_varparams(statement, sql, &types, &count, nullptr);
  for (int i = 0; i < count; ++i) {
    if (types[i] == InvalidOid || types[i] == UNKNOWNOID) types[i] = TEXTOID;
  }
  SPIPlanPtr plan = SPI_prepare(sql, count, types);
  if (plan == nullptr || SPI_keepplan(plan) != 0) elog(ERROR, "could not prepare \"%s\"", sql);
  return plan;
}

// A plan made for an empty table reads all of it, and within one transaction, such as a large
// apply, no ANALYZE comes to replace it. So each statement is planned again now and then.
constexpr std::size_t uses_per_plan = 256;

void expire(SPIPlanPtr plan) {
  auto* source = static_cast<CachedPlanSource*>(linitial(SPI_plan_get_plan_sources(plan)));
  if (source->gplan != nullptr) source->gplan->is_valid = false;
}

SPIPlanPtr saved_plan(const char* sql) {
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  struct Saved {
    SPIPlanPtr plan = nullptr;
    std::size_t uses = 0;
  };
  static std::unordered_map<std::string, Saved, Hash, std::equal_to<>> plans;
  auto found = plans.find(std::string_view(sql));
  if (found == plans.end()) {
    found = plans.emplace(sql, Saved{server([&] { return prepare(sql); })}).first;
  }
  Saved& saved = found->second;
  if (++saved.uses % uses_per_plan == 0) expire(saved.plan);
  return saved.plan;
}

void execute(SPIPlanPtr plan, const Params& params, Mode mode) {
  if (params.size() != static_cast<std::size_t>(SPI_getargcount(plan))) {
    throw std::logic_error("a statement was given the wrong number of parameters");
  }
  std::vector<Datum> values;
  std::string nulls;
  for (const Param& param : params) {
    const Oid type = SPI_getargtypeid(plan, static_cast<int>(values.size()));
    values.push_back(param.text ? to_datum(*param.text, type) : 0);
    nulls += param.text ? ' ' : 'n';
  }
  server([&] {
    const bool latest = mode == Mode::owner_latest;
    if (latest) {
      CommandCounterIncrement();
      PushActiveSnapshot(GetLatestSnapshot());
    }
    const int status = SPI_execute_plan(plan, values.data(), nulls.c_str(), latest, 0);
    if (status < 0) elog(ERROR, "could not run a statement: %s", SPI_result_code_string(status));
    if (latest) PopActiveSnapshot();
  });
}

Rows copy_rows(const SPITupleTable* table) {
  Rows result;
  if (table == nullptr) return result;
  result.columns = columns_of(table->tupdesc);
  result.rows.resize(table->numvals, std::vector<Cell>(result.columns.size()));
  for (int column = 0; column < table->tupdesc->natts && table->numvals > 0; ++column) {
    Printer print(TupleDescAttr(table->tupdesc, column)->atttypid);
    for (std::size_t row = 0; row < table->numvals; ++row) {
      check_interrupts();
      bool is_null = false;
      const Datum value = heap_getattr(table->vals[row], column + 1, table->tupdesc, &is_null);
      if (!is_null) result.rows[row][column] = print(value);
    }
  }
  return result;
}

Rows run_connected(const char* sql, const Params& params, Mode mode) {
  Oid caller = InvalidOid;
  int context = 0;
  int settings_level = 0;
  server([&] {
    SPI_connect();
    GetUserIdAndSecContext(&caller, &context);
    if (mode != Mode::caller) {
      SetUserIdAndSecContext(extension_owner(), context | SECURITY_LOCAL_USERID_CHANGE);
    }
    settings_level = NewGUCNestLevel();
    pin_setting("search_path", "pg_catalog, pg_temp");
    pin_setting("standard_conforming_strings", "on");
    pin_setting("array_nulls", "on");
  });
  const auto disconnect = [&] {
    AtEOXact_GUC(true, settings_level);
    SetUserIdAndSecContext(caller, context);
    SPI_finish();
  };
  try {
    execute(saved_plan(sql), params, mode);
    Rows rows = copy_rows(SPI_tuptable);
    server(disconnect);
    return rows;
  } catch (const std::exception&) {
    // Unlike a ServerError, this may be caught with no rollback to restore the caller's rights.
    server(disconnect);
    throw;
  }
}

}  // namespace

Param::Param(double value) {
  std::array<char, 32> digits{};
  text.emplace(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

void Param::append_element(const Cell& element) {
  if (text->size() > 1) *text += ',';
  if (!element) {
    *text += "NULL";
    return;
  }
  *text += '"';
  for (const char c : *element) {
    if (c == '"' || c == '\\') *text += '\\';
    *text += c;
  }
  *text += '"';
}

Rows bookkeep(const char* sql, const Params& params) {
  return run_connected(sql, params, Mode::owner);
}

Rows bookkeep_latest(const char* sql, const Params& params) {
  return run_connected(sql, params, Mode::owner_latest);
}

Rows query_as_caller(const char* sql, const Params& params) {
  return run_connected(sql, params, Mode::caller);
}

std::vector<std::string> first_column(const Rows& rows) {
  std::vector<std::string> values;
  values.reserve(rows.rows.size());
  for (const std::vector<Cell>& row : rows.rows) values.push_back(*row[0]);
  return values;
}

std::string caller_name() {
  return from_server(server([] { return GetUserNameFromId(GetUserId(), false); }));
}

}  // namespace dst::pg
