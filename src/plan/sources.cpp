#include "plan/sources.h"

#include <algorithm>

#include "plan/calendar.h"
#include "plan/conditions.h"
#include "plan/members.h"
#include "plan/subtotals.h"

namespace dst::plan {
namespace {

bool reads_own_time(const std::vector<Field>& groups, const std::vector<Filter>& filters) {
  std::vector<Field> fields = fields_read({.children = filters});
  fields.insert(fields.end(), groups.begin(), groups.end());
  return std::ranges::any_of(fields, [](const Field& field) { return !field.entity; });
}

bool crosses_to_many(Context& context, const Origin& origin, const std::vector<Filter>& filters) {
  return std::ranges::any_of(paths_read(context, origin, {.children = filters}),
                             [](const Path& path) { return distance(path).to_many; });
}

// A share's whole hides the same stale rows as its parts, though it reads less than they do.
std::vector<Path> restricted_parents(Context& context, const Origin& origin, const Plan& plan) {
  std::vector<Path> paths = paths_read(context, origin, {.children = plan.derived.part});
  for (const Field& group : plan.groups) paths.push_back(path_to(context, origin, group));
  const auto is_restricted = [&](EntityId entity) {
    return std::ranges::count(context.stale.hidden, entity) > 0;
  };
  for (Path& path : paths) {
    path.erase(std::ranges::find_if(path, &Step::to_many), path.end());
    while (!path.empty() && !is_restricted(path.back().to)) path.pop_back();
  }
  return paths;
}

Bucket lag_of(const Plan& plan, const Field& time) {
  return plan.derived.lag == Bucket::none ? time.bucket : plan.derived.lag;
}

void move_periods_back(Context& context, const Origin& origin, const Field& time, Bucket lag,
                       std::vector<Filter>& filters) {
  for (Filter& filter : filters) {
    if (filter.kind == Filter::Kind::period) {
      const Field field = bind_time(context, origin, filter.field);
      if (field.entity != time.entity || field.member != time.member) continue;
      filter.period = step_back(filter.period, time.bucket, lag);
    } else if (filter.kind != Filter::Kind::linked) {
      move_periods_back(context, origin, time, lag, filter.children);
    }
  }
}

bool can_share(const Source& source, const Source& other, const Aggregate& aggregate) {
  const Block& block = source.block;
  const Aggregate& first = *block.figures.front().aggregate;
  return source.kind == other.kind && block.origin.entity == other.block.origin.entity &&
         block.origin.time == other.block.origin.time && block.filters == other.block.filters &&
         first.level == aggregate.level && first.distinct_on == aggregate.distinct_on;
}

// Arrays are equal where both hold a NULL, and unlike IS NOT DISTINCT FROM they can be hashed.
std::string same_group(const ResultColumn& left, const ResultColumn& right) {
  if (left.never_null || right.never_null) return left.value.sql + " = " + right.value.sql;
  return "ARRAY[" + left.value.sql + "] = ARRAY[" + right.value.sql + "]";
}

// Takes the figure columns off the result.
std::vector<std::string> take_figures(Result& result) {
  std::vector<std::string> figures;
  for (const ResultColumn& column : result.columns) {
    if (!column.is_group()) figures.push_back(column.value.sql);
  }
  result.columns.resize(result.columns.size() - figures.size());
  return figures;
}

}  // namespace

Sources::Sources(Context& context, const Plan& plan, const std::vector<Aggregate>& aggregates,
                 const std::vector<Slice>& slices)
    : context_(context), plan_(plan) {
  for (const Slice& slice : slices) {
    places_.emplace_back();
    for (const Aggregate& aggregate : aggregates) places_.back().push_back(place(aggregate, slice));
  }
}

Sources::Place Sources::place(const Aggregate& aggregate, const Slice& slice) {
  Source wanted{slice.kind, {{aggregate.entity}, plan_.groups, plan_.filters}};
  Block& block = wanted.block;
  const bool is_dated = aggregate.level || reads_own_time(plan_.groups, plan_.filters) ||
                        reads_own_time({}, slice.filters);
  if (aggregate.time && is_dated) block.origin.time = Field{aggregate.entity, aggregate.time};
  if (plan_.derived.kind == Derived::Kind::share) {
    block.restricted = restricted_parents(context_, block.origin, plan_);
  }
  if (slice.kind == Slice::Kind::total) block.groups.clear();
  if (slice.kind == Slice::Kind::earlier) {
    const Field& group = plan_.groups[*time_group(context_.lens, plan_.groups)];
    const Field time = bind_time(context_, block.origin, group);
    move_periods_back(context_, block.origin, time, lag_of(plan_, time), block.filters);
  }
  // A slice shares the pass over the rows unless it changes which rows stand for a group.
  Block::Figure figure{&aggregate, slice.filters, aggregate.name + slice.suffix};
  if (aggregate.level || crosses_to_many(context_, block.origin, slice.filters)) {
    block.filters.insert(block.filters.end(), slice.filters.begin(), slice.filters.end());
    figure.only.clear();
  }
  auto source = std::ranges::find_if(
      sources_, [&](const Source& other) { return can_share(other, wanted, aggregate); });
  if (source == sources_.end()) source = sources_.insert(source, std::move(wanted));
  source->block.figures.push_back(std::move(figure));
  return {static_cast<std::size_t>(source - sources_.begin()), source->block.figures.size() - 1};
}

std::string Sources::match(const Result& combined, const Result& part, Slice::Kind kind) const {
  std::vector<std::string> conditions;
  for (std::size_t i = 0; i < part.columns.size(); ++i) {
    const ResultColumn& ours = combined.columns[i];
    if (!ours.is_key) continue;
    const Field& group = plan_.groups[ours.output.index];
    if (kind == Slice::Kind::earlier) {
      const Field& time = plan_.groups[*time_group(context_.lens, plan_.groups)];
      if (group == time) {
        conditions.push_back(part.columns[i].value.sql + " = (" + ours.value.sql + " - " +
                             interval_sql(time.bucket, lag_of(plan_, time)) + ")::date");
      }
      // The year beside a month moves with it.
      const bool is_same_time = group.entity == time.entity && group.member == time.member;
      if (is_same_time && is_calendar(group.bucket)) continue;
    }
    conditions.push_back(same_group(ours, part.columns[i]));
  }
  return all_of(conditions);
}

void Sources::attach(Result& combined, Result part, const std::string& name, Slice::Kind kind,
                     std::vector<std::string>& figures) {
  std::string source = part.nest(context_, name);
  std::string alias = source;
  if (std::ranges::count(queries_, source) > 0) {
    alias = unused_name("earlier", {queries_.begin(), queries_.end()});
    source += " AS " + alias;
  }
  queries_.push_back(alias);
  for (ResultColumn& column : part.columns) column.value.sql = alias + "." + column.value.sql;
  figures = take_figures(part);

  std::vector<std::string>& from = combined.select.from;
  if (from.empty()) {
    from.push_back(source);
    combined.columns = part.columns;
  } else if (part.columns.empty()) {
    from.push_back("CROSS JOIN " + source);
  } else if (kind == Slice::Kind::earlier) {
    from.push_back("LEFT JOIN " + source + " ON " + match(combined, part, kind));
  } else {
    from.push_back("FULL JOIN " + source + " ON " + match(combined, part, kind));
    for (std::size_t i = 0; i < part.columns.size(); ++i) {
      ResultColumn& column = combined.columns[i];
      column.value.sql = "coalesce(" + column.value.sql + ", " + part.columns[i].value.sql + ")";
      column.never_null &= part.columns[i].never_null;
    }
  }
}

void Sources::attach_stale_groups(Result& combined, const Source& source) {
  std::optional<Result> stale = write_stale_groups(context_, source.block);
  if (!stale) return;
  const std::string query = stale->nest(context_, "stale_groups");
  const std::string alias = unused_name("stale_lines", {queries_.begin(), queries_.end()});
  queries_.push_back(alias);
  for (ResultColumn& column : stale->columns) column.value.sql = alias + "." + column.value.sql;
  stale_marks_.push_back(take_figures(*stale).front() + " IS NOT NULL");
  combined.select.from.push_back("LEFT JOIN " + query + " AS " + alias + " ON " +
                                 match(combined, *stale, source.kind));
}

Result Sources::write(const Block& block) {
  // The shape guard must see both sides of a share in one aggregation.
  if (plan_.derived.kind != Derived::Kind::share) {
    if (auto result = write_from_subtotals(context_, block)) return std::move(*result);
  }
  return write_block(context_, block);
}

Result Sources::combine() {
  const bool adds_members = plan_.empty_groups && !plan_.groups.empty();
  figures_.resize(sources_.size());
  const bool marks_lines = !context_.stale.marked.empty() && !plan_.groups.empty();
  if (sources_.size() == 1 && !adds_members && !marks_lines) {
    Result only = write(sources_.front().block);
    figures_.front() = take_figures(only);
    return only;
  }
  Result combined;
  const auto attach_all = [&](bool of_groups) {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      const auto& [kind, block] = sources_[i];
      if ((kind == Slice::Kind::groups) != of_groups) continue;
      const char* suffix = kind == Slice::Kind::total ? "_total" : "_figures";
      attach(combined, write(block), context_.entity(block.origin.entity).name + suffix, kind,
             figures_[i]);
    }
  };
  attach_all(true);
  if (adds_members) {
    std::vector<std::string> none;
    attach(combined, write_members(context_, sources_.front().block), "members",
           Slice::Kind::groups, none);
  }
  attach_all(false);
  for (const Source& source : sources_) {
    if (marks_lines && source.kind != Slice::Kind::total) attach_stale_groups(combined, source);
  }
  return combined;
}

std::vector<std::string> Sources::figures(std::size_t slice) const {
  const auto peers = std::ranges::count(sources_, Slice::Kind::groups, &Source::kind);
  const bool has_gaps = !plan_.groups.empty() && (peers > 1 || plan_.empty_groups);
  std::vector<std::string> sql;
  for (const Place& place : places_[slice]) {
    const Source& source = sources_[place.source];
    const Aggregate& aggregate = *source.block.figures[place.figure].aggregate;
    const bool none_is_zero = aggregate.counts() || (plan_.empty_groups && aggregate.sums());
    const std::string& figure = figures_[place.source][place.figure];
    const bool fills = has_gaps && none_is_zero && source.kind == Slice::Kind::groups;
    const bool is_interval = aggregate.sums() && aggregate.value_type == Type::interval;
    sql.push_back(fills ? "coalesce(" + figure + (is_interval ? ", '0')" : ", 0)") : figure);
  }
  return sql;
}

}  // namespace dst::plan
