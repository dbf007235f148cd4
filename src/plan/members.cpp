#include "plan/members.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "plan/calendar.h"
#include "plan/conditions.h"

namespace dst::plan {
namespace {

// Groups whose members come from one table and those that it joins many-to-one.
struct Family {
  Path path;  // To that table.
  std::vector<std::size_t> groups;
  bool is_calendar = false;
};

bool same_member(const Field& a, const Field& b) {
  return a.entity == b.entity && a.member == b.member;
}

class MemberWriter {
 public:
  MemberWriter(Context& context, const Block& block)
      : context_(context), block_(block), filters_(flatten(block.filters)) {}

  std::vector<Family> families() {
    std::vector<Family> found;
    for (std::size_t i = 0; i < block_.groups.size(); ++i) {
      found.push_back(
          {path_to(context_, block_.origin, block_.groups[i]), {i}, is_plain_calendar(i)});
    }
    std::ranges::stable_sort(found, {}, [](const Family& family) { return family.path.size(); });
    std::vector<Family> merged;
    for (const Family& family : found) {
      const auto head = std::ranges::find_if(merged, [&](const Family& other) {
        return !family.is_calendar && !other.is_calendar && passes_through(family.path, other.path);
      });
      if (head == merged.end()) {
        merged.push_back(family);
      } else {
        head->groups.push_back(family.groups.front());
      }
    }
    return merged;
  }

  Result write(const Family& family) {
    Scope scope(context_, family.path.empty() ? block_.origin.entity : family.path.back().to);
    const Origin origin{block_.origin.entity, block_.origin.time, &scope.root(),
                        family.path.size()};
    if (family.is_calendar) return write_calendar(scope, origin, family.groups.front());

    Result result;
    for (const std::size_t group : family.groups) {
      for (ResultColumn& column : field_columns(scope, origin, block_.groups[group])) {
        column.output.index = group;
        result.columns.push_back(std::move(column));
      }
    }
    std::vector<Filter> filters = filters_;
    std::erase_if(filters, [&](const Filter& filter) { return !restricts(family, filter); });
    result.select = scope.select(where_conditions(scope, origin, filters));
    result.select.distinct = true;
    return result;
  }

 private:
  Field bound(const Field& field) { return bind_time(context_, block_.origin, field); }

  bool reads(const Filter& filter, const Field& member) {
    return std::ranges::any_of(
        fields_read(filter), [&](const Field& field) { return same_member(bound(field), member); });
  }

  // A bucket of a time that nothing but periods restrict.
  bool is_plain_calendar(std::size_t group) {
    const Field time = bound(block_.groups[group]);
    const auto is_odd = [&](const Filter& filter) {
      return filter.kind != Filter::Kind::period && reads(filter, time);
    };
    const auto buckets = std::ranges::count_if(
        block_.groups, [&](const Field& other) { return same_member(bound(other), time); });
    return is_calendar(time.bucket) && buckets == 1 && std::ranges::none_of(filters_, is_odd) &&
           !is_detail(context_, block_.origin, block_.groups, group);
  }

  bool restricts(const Family& family, const Filter& filter) {
    const auto is_beyond = [&](const Path& path) { return passes_through(path, family.path); };
    if (!std::ranges::all_of(paths_read(context_, block_.origin, filter), is_beyond)) return false;
    // "The city with the fewest orders last week" includes cities that had none that week.
    const std::vector<Field> fields = fields_read(filter);
    const auto is_date = [&](const Field& field) {
      return is_time(field_type(context_.lens, {field.entity, field.member}));
    };
    if (fields.empty() || !std::ranges::all_of(fields, is_date)) return true;
    return std::ranges::any_of(family.groups, [&](std::size_t group) {
      const Field member = bound(block_.groups[group]);
      return identifies_row(context_, member) || reads(filter, member);
    });
  }

  Result write_calendar(Scope& scope, const Origin& origin, std::size_t group) {
    Field field = block_.groups[group];
    ResultColumn column = field_columns(scope, origin, field).front();
    const Bucket bucket = std::exchange(field.bucket, Bucket::none);
    const Value time = field_value(scope, origin, field);

    calendar::Period period;
    for (const Filter& filter : filters_) {
      if (reads(filter, bound(field))) period = overlap(period, filter.period);
    }
    const auto end = [&](const char* aggregate, const char* clip,
                         std::optional<calendar::Date> day) {
      Value value = time;
      value.sql = aggregate + ("(" + time.sql + ")");
      value = bucket_value(context_.lens, value, Bucket::day);
      if (day) value.sql = clip + ("(" + value.sql + ", DATE '" + calendar::iso_date(*day) + "')");
      return value;
    };
    if (period.until) *period.until -= std::chrono::days(1);
    const Value first = bucket_value(context_.lens, end("min", "greatest", period.from), bucket);
    const Value last = end("max", "least", period.until);

    Select span = scope.select();
    span.items = {named(first.sql + "::timestamp", "first_day"),
                  named(last.sql + "::timestamp", "last_day")};
    span.having = {"max(" + time.sql + ") IS NOT NULL"};
    column.value.sql =
        "generate_series(first_day, last_day, " + interval_sql(bucket, bucket) + ")::date";
    column.output.index = group;
    column.never_null = true;
    return {.select = {.from = {context_.define("span", span)}}, .columns = {column}};
  }

  Context& context_;
  const Block& block_;
  std::vector<Filter> filters_;
};

}  // namespace

Result write_members(Context& context, const Block& block) {
  MemberWriter writer(context, block);
  const std::vector<Family> families = writer.families();
  Result all;
  for (const Family& family : families) {
    Result members = writer.write(family);
    if (families.size() > 1) {
      const std::string query = members.nest_qualified(context, "members");
      all.select.from.push_back(all.select.from.empty() ? query : "CROSS JOIN " + query);
    } else {
      all.select = members.select;
    }
    all.columns.insert(all.columns.end(), members.columns.begin(), members.columns.end());
  }
  std::ranges::stable_sort(all.columns, {},
                           [](const ResultColumn& column) { return column.output.index; });
  return all;
}

}  // namespace dst::plan
