// The form is a flat run of values, each ended by ";". A list or an optional starts with its size.
#include "lens/compiled.h"

#include <array>
#include <charconv>
#include <type_traits>

#include "base/error.h"

namespace dst::lens {
namespace {

constexpr int hexadecimal = 16;

template <class Value, class Struct>
concept Is = std::is_same_v<std::remove_const_t<Value>, Struct>;

// Naming every field in a structured binding makes a forgotten one a compile error.
#define DST_PARTS(Struct, ...)                   \
  void parts(auto& io, Is<Struct> auto& value) { \
    auto& [__VA_ARGS__] = value;                 \
    io.each(__VA_ARGS__);                        \
  }

DST_PARTS(calendar::Period, from, until)
DST_PARTS(Expression::Piece, text, alias, clock)
DST_PARTS(Expression, pieces)
DST_PARTS(calendar::Span, count, unit)
DST_PARTS(calendar::Calendar, fiscal_year_starts, named_by_end, week_starts, bare_is_fiscal,
          declares_fiscal_year, tabled_quarters, tabled_years)
DST_PARTS(Related, entity, aggregate, per_row, filters)
DST_PARTS(MemberRef, entity, member)
DST_PARTS(MetricRef, entity, metric)
DST_PARTS(Validity, from, to)
DST_PARTS(Stride, count, grain)
DST_PARTS(Condition::Slot, path, grain, metric)
DST_PARTS(Condition, text, pieces, slots)
DST_PARTS(Snapshot, takes_first, time, per)
DST_PARTS(Match, base, converted)
DST_PARTS(Spine, grain, time)
DST_PARTS(CalendarTable::Column, name, start, is_label)
DST_PARTS(CalendarTable, entity, day, grains)
DST_PARTS(Member, name, aliases, description, sql, column, type, timezone, dimension, internal,
          not_null, indexed, value_aliases, is_enum, labels, collation, verbs, unit, order, related,
          unit_from, grain, shared)
DST_PARTS(Metric, name, label, aliases, description, selected, kind, aggregate, fraction, per_row,
          value_type, distinct_on, filters, operands, formula, span, to_date, time, level,
          level_per, unit, format, currency, better, clocked_formula, internal, conditions,
          discrete, integer_division, blank_when_empty, fill, default_grain, snapshot,
          any_in_window, weight_days, joins_spine, along_spine, stride, period_aggregate, same,
          is_rate)
DST_PARTS(Freshness, feed, column, max_hours, row_flag, hide_stale_rows)
DST_PARTS(Entity, name, aliases, description, grain, file, schema, table, role_of, role, members,
          metrics, key, key_unproven, display, time, valid, list, pinned, readable_columns,
          hidden_columns, retyped_columns, unsound_columns, population, population_filter,
          freshness, magnitude, known_as, partitioned_by, internal_metrics)
DST_PARTS(Join, left, right, on, right_is_one, left_is_one, population_cascades, blocked, verbs,
          file, right_unproven, left_unproven, left_columns, right_columns, left_equated,
          right_equated, inferred, name, at_row_time, allows_repeats)
DST_PARTS(Reference, entity, member, metric)
DST_PARTS(Mapping, text, label, target)
DST_PARTS(Term, name, aliases, summary, body, about, predicate, period, ambiguous, mappings,
          lost_mappings, audiences, file)
DST_PARTS(NotComputable, measure, aliases, route_to, reason)
DST_PARTS(NotFor, ask, sibling)
DST_PARTS(Gate, type, settings)
DST_PARTS(SampleQuery, question, sql)
DST_PARTS(ModelSettings, max_rows_to_compose, max_repairs, temperature, untyped_fallback,
          instructions, sample_queries)
DST_PARTS(Lens, name, display_name, description, owner, version, timezone, calendar, calendar_table,
          search_path, file, functions, entities, joins, terms, not_computable, not_for,
          serve_ungoverned_shapes, use_when, sources, gates, mark_stale, stale_after_days,
          auto_review, eval_gate, max_rows, model, reads_clock, spines)

#undef DST_PARTS

// Its periods were read with one caller's rights.
void parts(auto& io, Is<calendar::Tabled> auto& value) { io.each(value.declared); }

class Writer {
 public:
  std::string text;

  void each(const auto&... values) { (put(values), ...); }

 private:
  // ASCII survives any database encoding, and a dump restored into another.
  void put(const std::string& value) {
    constexpr std::string_view digits = "0123456789abcdef";
    for (const char c : value) {
      const auto byte = static_cast<unsigned char>(c);
      if (byte >= ' ' && byte <= '~' && c != ';' && c != '%') {
        text += c;
      } else {
        text += {'%', digits[byte / hexadecimal], digits[byte % hexadecimal]};
      }
    }
    text += ';';
  }

  void put(const calendar::Date& date) { put(date.time_since_epoch().count()); }

  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) put(value);
  }

  void put(const std::map<std::string, std::string>& pairs) {
    put(pairs.size());
    for (const auto& [key, value] : pairs) each(key, value);
  }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
      put(static_cast<int>(value));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      std::array<char, 32> digits{};
      text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
      text += ';';
    } else {
      parts(*this, value);
    }
  }
};

struct Damaged {};

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  void each(auto&... values) { (get(values), ...); }

 private:
  std::string_view next() {
    const std::size_t end = rest_.find(';');
    if (end == std::string_view::npos) throw Damaged();
    const std::string_view value = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return value;
  }

  static void parse(std::string_view digits, auto& value, auto... base) {
    const char* end = digits.data() + digits.size();
    const std::from_chars_result read = std::from_chars(digits.data(), end, value, base...);
    if (read.ec != std::errc() || read.ptr != end) throw Damaged();
  }

  std::size_t count() {
    std::size_t size = 0;
    get(size);
    if (size > rest_.size()) throw Damaged();
    return size;
  }

  void get(std::string& value) {
    std::string_view escaped = next();
    value.clear();
    for (std::size_t at = 0; (at = escaped.find('%')) != std::string_view::npos;) {
      if (at + 3 > escaped.size()) throw Damaged();
      unsigned char byte = 0;
      parse(escaped.substr(at + 1, 2), byte, hexadecimal);
      value.append(escaped, 0, at).push_back(static_cast<char>(byte));
      escaped.remove_prefix(at + 3);
    }
    value += escaped;
  }

  void get(calendar::Date& date) {
    std::chrono::days::rep days = 0;
    get(days);
    date = calendar::Date(std::chrono::days(days));
  }

  template <class Value>
  void get(std::optional<Value>& value) {
    if (count() > 0) get(value.emplace());
  }

  template <class Value>
  void get(std::vector<Value>& values) {
    values.resize(count());
    for (Value& value : values) {
      if constexpr (std::is_same_v<Value, Entity> || std::is_same_v<Value, Join>)
        check_interrupts();
      get(value);
    }
  }

  void get(std::map<std::string, std::string>& pairs) {
    for (std::size_t left = count(); left > 0; --left) {
      std::string key;
      get(key);
      get(pairs[key]);
    }
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_enum_v<Value> || std::is_same_v<Value, bool>) {
      int number = 0;
      get(number);
      value = static_cast<Value>(number);
    } else if constexpr (std::is_arithmetic_v<Value>) {
      parse(next(), value);
    } else {
      parts(*this, value);
    }
  }

  std::string_view rest_;
};

// All that decides whether a join's "one" side has duplicates, with no index into the lens.
std::string signature(const Lens& lens, const Join& join) {
  Writer writer;
  const auto put_sql = [&](const Expression& sql) {
    for (const Expression::Piece& piece : sql.pieces) {
      writer.each(piece.text, piece.alias ? lens.entities[*piece.alias].name : "");
    }
  };
  for (const EntityId id : {join.left, join.right}) {
    const Entity& entity = lens.entities[id];
    writer.each(entity.name, entity.schema, entity.table);
    if (entity.population_filter) put_sql(*entity.population_filter);
  }
  put_sql(join.on);
  writer.each(join.left_unproven, join.right_unproven, join.at_row_time, join.allows_repeats);
  return writer.text;
}

}  // namespace

std::string to_compiled(const Lens& lens) {
  Writer writer{std::string(compiled_form)};
  writer.each(lens);
  return writer.text;
}

std::optional<Lens> from_compiled(std::string_view text) {
  if (!text.starts_with(compiled_form)) return std::nullopt;
  try {
    Reader reader(text.substr(compiled_form.size()));
    Lens lens;
    reader.each(lens);
    if (reader.at_end()) return lens;
    return std::nullopt;
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

// Its form starts with six values that the files hold too. Further on, an entity's table follows
// the name of its file, and blocks are known by their words.
std::optional<StoredContext> context_in_0_1_0(std::string_view text) {
  try {
    Reader reader(text);
    StoredContext context;
    std::string value;
    reader.each(value);  // The form's name.
    for (int known = 0; known < 6; ++known) reader.each(value);
    reader.each(context.search_path, value, context.functions);
    std::vector<std::string> rest;
    while (!reader.at_end()) reader.each(rest.emplace_back());
    for (std::size_t i = 0; i < rest.size(); ++i) {
      if (rest[i].starts_with("some rows of ")) context.blocks.push_back(rest[i]);
      if (i + 2 < rest.size() && rest[i].find("semantic/entities/") != std::string::npos) {
        context.tables.push_back(rest[i + 1] + "." + rest[i + 2]);
      }
    }
    return context;
  } catch (const Damaged&) {
    return std::nullopt;
  }
}

void copy_blocked_joins(const Lens& from, Lens& to) {
  std::map<std::string, std::string> reasons;
  for (const Join& join : from.joins) reasons[signature(from, join)] = join.blocked;
  for (Join& join : to.joins) {
    const auto found = reasons.find(signature(to, join));
    if (found != reasons.end()) join.blocked = found->second;
  }
}

}  // namespace dst::lens
