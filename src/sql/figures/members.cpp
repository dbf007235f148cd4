#include "sql/figures/members.h"

#include <algorithm>
#include <set>
#include <utility>

#include "sql/figures/buckets.h"
#include "sql/rows/conditions.h"
#include "sql/rows/values.h"

namespace dst::sql {
namespace {

// Keys whose members come from one table and those that it joins many-to-one.
struct Family {
  Path path;  // To that table.
  std::vector<std::size_t> keys;
};

class MemberWriter {
 public:
  MemberWriter(Context& context, const Origin& origin, const Query& query)
      : context_(context), origin_(origin), query_(query) {}

  std::vector<Family> families(const std::vector<std::size_t>& keys) {
    std::vector<Family> found;
    found.reserve(keys.size());
    for (const std::size_t key : keys)
      found.push_back({path_to(context_, origin_, field(key)), {key}});
    std::ranges::stable_sort(found, {}, [](const Family& family) { return family.path.size(); });
    std::vector<Family> merged;
    for (const Family& family : found) {
      const auto head = std::ranges::find_if(
          merged, [&](const Family& other) { return passes_through(family.path, other.path); });
      if (head == merged.end()) {
        merged.push_back(family);
      } else {
        head->keys.push_back(family.keys.front());
      }
    }
    return merged;
  }

  // Tests of the members themselves hold; those of what is measured do not.
  Result write(const Family& family) {
    Scope scope(context_, family.path.empty() ? origin_.entity : family.path.back().to);
    const Origin origin{origin_.entity, origin_.time, &scope.root(), family.path.size()};
    Result result{.columns = key_columns(scope, origin, query_.keys, family.keys)};
    std::vector<Test> tests = restricting(family, query_.where);
    result.select = scope.select(where_conditions(scope, origin, tests));
    result.select.distinct = true;
    return result;
  }

 private:
  [[nodiscard]] const Field& field(std::size_t key) const {
    const auto* found = query_.keys[key].value.as<Field>();
    if (found == nullptr) cannot_express("a computed breakdown has no list of all its groups");
    return *found;
  }

  Field bound(const Field& field) { return bind_time(context_, origin_, field); }

  std::vector<Test> restricting(const Family& family, const std::vector<Test>& tests) {
    std::vector<Test> kept;
    for (const Test& test : tests) {
      if (const auto* all = test.as<All>()) {
        kept.push_back({All{restricting(family, all->tests)}});
      } else if (const auto* together = test.as<Together>()) {
        kept.push_back({Together{restricting(family, together->tests)}});
      } else if (restricts(family, test)) {
        kept.push_back(test);
      }
    }
    return kept;
  }

  bool restricts(const Family& family, const Test& test) {
    const auto is_beyond = [&](const Path& path) { return passes_through(path, family.path); };
    if (!std::ranges::all_of(paths_read(context_, origin_, {test}), is_beyond)) return false;
    // "The city with the fewest orders last week" includes cities that had none that week.
    const std::vector<Field> fields = fields_read(test);
    const auto is_date = [&](const Field& read) {
      return is_time(type_of(context_.lens, Field{read.entity, read.member}).type);
    };
    if (!reads_only(test, is_date)) return true;
    return std::ranges::any_of(family.keys, [&](std::size_t key) {
      const Field member = bound(field(key));
      return identifies_row(context_.lens, member) ||
             std::ranges::any_of(fields, [&](const Field& read) {
               return bound(read).entity == member.entity && bound(read).member == member.member;
             });
    });
  }

  Context& context_;
  const Origin& origin_;
  const Query& query_;
};

// The values of these keys that have rows.
Result found_values(const Result& found, const std::vector<std::size_t>& keys) {
  Result values{.select = {.distinct = true, .from = found.select.from}, .columns = found.columns};
  std::erase_if(values.columns, [&](const ResultColumn& column) {
    return !column.is_group() || std::ranges::count(keys, column.output.index) == 0;
  });
  return values;
}

// Where a test chooses among the days, the buckets of the rows that it lets through.
Result buckets_of_rows(Context& context, const Origin& rows, const Query& query,
                       const std::vector<std::size_t>& keys) {
  Field time = *query.keys[keys.front()].value.as<Field>();
  time.grain = Grain::none;
  std::vector<Test> tests = conjuncts(query.where);
  std::erase_if(tests, [&](const Test& test) {
    const auto* negation = test.as<Not>();
    return !(negation != nullptr ? *negation->test : test).as<Term>() &&
           !reads_only(test, [&](const Field& field) {
             return follows_from_time(context, rows, time, field);
           });
  });
  Scope scope(context, rows.entity);
  const Origin origin{rows.entity, rows.time, &scope.root()};
  Result result{.columns = key_columns(scope, origin, query.keys, keys)};
  result.select = scope.select(where_conditions(scope, origin, tests));
  result.select.distinct = true;
  result.keep_not_null(result.columns.front());
  return result;
}

Result every_combination(Context& context, std::vector<Result> parts) {
  Result all = parts.size() == 1 ? std::move(parts.front()) : Result{};
  std::set<std::string> aliases;
  for (std::size_t i = 0; i < parts.size() && parts.size() > 1; ++i) {
    std::string query = parts[i].nest(context, "members");
    // Two keys with the same values share one WITH query.
    const std::string alias = unused_name(query, aliases);
    aliases.insert(alias);
    if (alias != query) query += " AS " + alias;
    for (ResultColumn& column : parts[i].columns) column.value.sql.insert(0, alias + ".");
    all.select.from.push_back(i == 0 ? query : "CROSS JOIN " + query);
    all.columns.insert(all.columns.end(), parts[i].columns.begin(), parts[i].columns.end());
  }
  all.sort_groups();
  return all;
}

}  // namespace

std::optional<Result> write_members(Context& context, const Origin& origin, const Query& query,
                                    const Measures& measures, const Result& found) {
  std::vector<Result> parts;
  std::vector<std::size_t> others = keys_in_force(query, {});
  const std::optional<std::size_t> time = time_key(context.lens, query.keys);
  if (time && query.keys[*time].value.as<Field>()->grain != Grain::none &&
      !is_detail(context, origin, query.keys, *time)) {
    const std::vector<std::size_t> keys = keys_of_time(context, origin, query, *time);
    std::optional<Result> buckets = write_buckets(context, origin, query, measures, *time, &found);
    parts.push_back(buckets ? std::move(*buckets) : buckets_of_rows(context, origin, query, keys));
    std::erase_if(others, [&](std::size_t key) { return std::ranges::count(keys, key) > 0; });
  }
  if (query.fill == Fill::members) {
    MemberWriter writer(context, origin, query);
    for (const Family& family : writer.families(others)) parts.push_back(writer.write(family));
  } else if (!parts.empty() && !others.empty()) {
    parts.push_back(found_values(found, others));
  }
  if (parts.empty()) return std::nullopt;
  return every_combination(context, std::move(parts));
}

}  // namespace dst::sql
