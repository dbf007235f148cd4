#include "sql/figures/sources.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "query/days.h"
#include "query/expressions.h"
#include "sql/figures/formulas.h"
#include "sql/figures/members.h"
#include "sql/figures/weights.h"
#include "sql/rows/conditions.h"
#include "sql/rows/stale_lines.h"

namespace dst::sql {
namespace {

// Whether a sum over some rows is never NULL.
bool sums_values(const lens::Lens& lens, const Measure& measure) {
  return measure.sql != nullptr && is_never_null(lens, *measure.sql, measure.entity);
}

bool counts_rows(const Measure& measure) {
  return measure.function == Function::count && measure.sql == nullptr && !measure.value &&
         measure.summary == nullptr && measure.conversion == nullptr;
}

// A test that every figure has can go in WHERE, where an index may serve it.
void hoist_shared_tests(Block& block) {
  for (const Test& test : std::vector(block.figures.front().only)) {
    const auto has_it = [&](const Block::Figure& figure) {
      return std::ranges::count(figure.only, test) > 0;
    };
    if (!std::ranges::all_of(block.figures, has_it)) continue;
    block.tests.push_back(test);
    for (Block::Figure& figure : block.figures) std::erase(figure.only, test);
  }
}

// Figures of periods that touch read one range, and each then tests only where it starts or ends.
void join_periods(Block& block) {
  std::vector<During*> durings;
  std::vector<calendar::Period> periods;
  for (Block::Figure& figure : block.figures) {
    During* during =
        figure.only.size() == 1 ? std::get_if<During>(&figure.only.front().node) : nullptr;
    if (during == nullptr || figure.measure->filters != block.first().filters ||
        !during->period.from || during->period.until <= during->period.from ||
        (!durings.empty() && during->time != durings.front()->time)) {
      return;
    }
    durings.push_back(during);
    periods.push_back(during->period);
  }
  std::ranges::sort(periods, {}, &calendar::Period::from);
  calendar::Period whole = periods.front();
  for (const calendar::Period& period : periods) {
    if (period.from > whole.until) return;
    whole.until = std::max(whole.until, period.until);
  }
  block.tests.push_back({During{durings.front()->time, whole}});
  block.takes_every_row = true;
  for (During* during : durings) {
    if (during->period.from == whole.from) during->period.from.reset();
    if (during->period.until == whole.until) during->period.until.reset();
  }
}

std::string source_name(const Context& context, const Query& query, const Source& source) {
  const char* suffix = source.breakdown                         ? "_summary"
                       : source.keys.size() < query.keys.size() ? "_total"
                                                                : "_figures";
  return context.entity(source.block.origin.entity).name + suffix;
}

void qualify(Result& part, const std::string& alias) {
  for (ResultColumn& column : part.columns) column.value.sql.insert(0, alias + ".");
}

// That a group is in no NULL bucket, which has no days to look back from. Empty if none can be.
std::string has_days_sql(const std::vector<std::size_t>& time_keys, const Result& keys) {
  std::vector<std::string> conditions;
  for (const std::size_t key : time_keys) {
    for (const ResultColumn& time : keys.columns) {
      if (time.is_key_of(key) && !time.never_null)
        conditions.push_back(time.value.sql + " IS NOT NULL");
    }
  }
  return join(conditions, " AND ");
}

}  // namespace

Sources::Sources(Context& context, const Query& query, const Measures& measures, For use)
    : context_(context),
      query_(query),
      measures_(measures),
      has_gaps_(use != For::groups),
      tells_presence_(use == For::rows_with_any || asks_presence(query, measures)) {
  const std::vector<Measure>& all = measures.all();
  const bool any_adds_rows =
      std::ranges::any_of(all, [&](const Measure& one) { return adds_rows(one); });
  for (const Measure& measure : all) {
    Place& placed = places_.emplace_back();
    if (use == For::groups) placed.sums = summed_measure(measure);
    if (placed.sums) continue;
    const bool adds = any_adds_rows ? adds_rows(measure) : !measure.kept;
    placed.slot = place(measure, adds);
    if (sources_[placed.slot.source].spine || !needs_row_count(measure)) continue;
    Measure& count = row_counts_.emplace_back(measure);
    count.name += "_rows";
    count.function = Function::count;
    count.sql = nullptr;
    count.value.reset();
    placed.rows = place(count, adds);
  }
  const bool sums_groups =
      std::ranges::any_of(places_, [](const Place& one) { return one.sums.has_value(); });
  for (Source& source : sources_) {
    hoist_shared_tests(source.block);
    join_periods(source.block);
    source.block.needs_null_groups = sums_groups;
    source.block.is_looked_up = use != For::groups;
  }
  if (!context.stale.hidden.empty()) restrict_wholes();
  figures_.resize(sources_.size());
}

bool Sources::needs_row_count(const Measure& measure) const {
  if (measure.conversion != nullptr || counts_rows(measure)) return false;
  const bool fills_sum_of_nulls = query_.fill != Fill::none && measure.function == Function::sum &&
                                  !has_move(measure, Move::Kind::earlier) &&
                                  !sums_values(context_.lens, measure);
  if (fills_sum_of_nulls || measure.summary != nullptr) return fills_sum_of_nulls;
  // A count of values is 0 in a group that only another figure of its pass has rows in.
  const bool may_share =
      !measure.filters.empty() || !measure.conditions.empty() || !measure.tests.empty();
  const bool blanks_zero = query_.keys.empty() ? measure.function == Function::count : may_share;
  return tells_presence_ || (measure.blank_when_empty && measure.counts() && blanks_zero);
}

Sources::Slot Sources::place(const Measure& measure, bool adds_rows) {
  Source wanted = source_of(context_, query_, measure, adds_rows);
  // Of a row that a join repeats, one figure's filter may take only some copies.
  auto source = std::ranges::find_if(sources_, [&](const Source& other) {
    return context_.repeated.empty() && can_share(other, wanted);
  });
  if (source == sources_.end()) {
    source = sources_.insert(source, std::move(wanted));
  } else {
    source->block.figures.push_back(wanted.block.figures.front());
  }
  return {static_cast<std::size_t>(source - sources_.begin()), source->block.figures.size() - 1};
}

bool Sources::adds_rows(const Measure& measure) const {
  if (measure.kept) return false;
  return !measure.spine_moves.empty() ||
         (!has_move(measure, Move::Kind::earlier) && !has_move(measure, Move::Kind::running)) ||
         time_keys_of(context_.lens, query_, measure).empty();
}

// A total or a running total is a window over the groups, where those add up.
std::optional<std::size_t> Sources::summed_measure(const Measure& measure) const {
  const bool runs = measure.moves.size() == 1 && has_move(measure, Move::Kind::running);
  if (!measure.is_additive() || !measure.spine_moves.empty() || !context_.repeated.empty() ||
      (runs ? measure.kept.has_value() : !measure.kept || !measure.moves.empty())) {
    return std::nullopt;
  }
  Measure part = measure;
  part.kept.reset();
  part.moves.clear();
  const auto found = std::ranges::find(measures_.all(), part);
  std::vector<std::size_t> summed = time_keys_of(context_.lens, query_, measure);
  const auto is_part = [&](std::size_t key) {
    return is_date_part(query_.keys[key].value.as<Field>()->grain);
  };
  if (found == measures_.all().end() ||
      (runs && (summed.empty() || std::ranges::any_of(summed, is_part)))) {
    return std::nullopt;
  }
  if (!runs) {
    summed = keys_in_force(query_, {});
    std::erase_if(summed,
                  [&](std::size_t key) { return std::ranges::count(*measure.kept, key) > 0; });
  }
  Origin origin{measure.entity};
  if (measure.time) origin.time = Field{measure.entity, measure.time};
  for (const std::size_t key : summed) {
    for (const Field& field : fields_read(query_.keys[key].value)) {
      if (distance(path_to(context_, origin, field)).to_many) return std::nullopt;
    }
  }
  return found - measures_.all().begin();
}

// A whole hides the same stale rows as its parts, though it reads less than they do.
void Sources::restrict_wholes() {
  for (Source& source : sources_) {
    Block& block = source.block;
    std::vector<Path> paths;
    for (const Source& other : sources_) {
      const Measure& measure = other.block.first();
      if (source.breakdown || measure.entity != block.origin.entity) continue;
      std::ranges::copy(paths_read(context_, other.block.origin, measure.tests),
                        std::back_inserter(paths));
      for (const std::size_t key : other.keys) {
        for (const Field& field : fields_read(query_.keys[key].value)) {
          paths.push_back(path_to(context_, other.block.origin, field));
        }
      }
    }
    for (Path& path : paths) {
      path.erase(std::ranges::find_if(path, &Step::to_many), path.end());
      while (!path.empty() && std::ranges::count(context_.stale.hidden, path.back().to) == 0)
        path.pop_back();
      if (!path.empty()) add_once(block.restricted, path);
    }
  }
}

std::string Sources::match(const Result& ours, const Result& part, const Source* source) const {
  std::vector<std::string> conditions;
  auto own = ours.columns.begin();
  for (const ResultColumn& theirs : part.columns) {
    if (!theirs.is_group()) continue;
    while (own->output.index != theirs.output.index) ++own;
    const ResultColumn& key = *own++;
    if (!key.is_key) continue;
    if (source != nullptr && source->lag && source->lag->key == key.output.index) {
      conditions.push_back(theirs.value.sql + " = (" + key.value.sql + " - " +
                           interval_sql(source->lag->span) + ")::date");
    } else {
      conditions.push_back(same_group(key, theirs));
    }
  }
  return all_of(conditions);
}

// With no source, the part is all the members. Gives its figures.
std::vector<ResultColumn> Sources::attach(Result& combined, Result part, const std::string& name,
                                          const Source* source) {
  std::string query = part.nest(context_, name);
  std::string alias = query;
  if (std::ranges::count(queries_, query) > 0) {
    alias = unused_name(source != nullptr && source->lag ? "earlier" : "again",
                        {queries_.begin(), queries_.end()});
    query += " AS " + alias;
  }
  queries_.push_back(alias);
  qualify(part, alias);
  std::vector<ResultColumn> figures = part.take_figures();

  std::vector<std::string>& from = combined.select.from;
  if (from.empty()) {
    from.push_back(query);
    combined.columns = part.columns;
  } else if (part.columns.empty()) {
    from.push_back("CROSS JOIN " + query);
  } else if (source != nullptr && !source->adds_rows) {
    from.push_back("LEFT JOIN " + query + " ON " + match(combined, part, source));
  } else {
    from.push_back("FULL JOIN " + query + " ON " + match(combined, part, source));
    for (std::size_t i = 0; i < part.columns.size(); ++i) {
      ResultColumn& column = combined.columns[i];
      column.value.sql = "coalesce(" + column.value.sql + ", " + part.columns[i].value.sql + ")";
      column.never_null &= part.columns[i].never_null;
    }
  }
  return figures;
}

void Sources::attach_stale_groups(Result& combined, const Source& source) {
  const std::vector<ResultColumn>& figures = figures_[&source - sources_.data()];
  if (figures.back().output.role == Output::Role::stale) {
    return stale_marks_.push_back(figures.back().value.sql + " IS TRUE");
  }
  std::optional<Result> stale =
      source.breakdown ? std::nullopt : write_stale_groups(context_, source.block);
  if (!stale) return;
  const std::string query = stale->nest(context_, "stale_groups");
  const std::string alias = unused_name("stale_lines", {queries_.begin(), queries_.end()});
  queries_.push_back(alias);
  qualify(*stale, alias);
  stale_marks_.push_back(stale->take_figures().front().value.sql + " IS NOT NULL");
  combined.select.from.push_back("LEFT JOIN " + query + " AS " + alias + " ON " +
                                 match(combined, *stale, &source));
}

// What a count or a sum of no rows is.
std::string Sources::zero_sql(const Measure& measure, const Result& keys) const {
  std::string zero = measure.value_type == Type::interval && !measure.counts() ? "'0'" : "0";
  if (measure.moves.empty() && !is_held(measure)) return zero;
  const std::string has_days = has_days_sql(time_keys_of(context_.lens, query_, measure), keys);
  if (has_days.empty()) return zero;
  return "CASE WHEN " + has_days + " THEN " + (zero == "0" ? zero : "INTERVAL '0'") + " END";
}

std::string Sources::window_sql(std::size_t index, const Result& keys) const {
  const Measure& measure = measures_.all()[index];
  const std::size_t part = places_[index].sums.value();
  const std::vector<std::size_t> along =
      measure.kept ? std::vector<std::size_t>() : time_keys_of(context_.lens, query_, measure);
  std::vector<std::size_t> within = keys_in_force(query_, measure);
  std::erase_if(within, [&](std::size_t key) { return std::ranges::count(along, key) > 0; });
  const auto summed = [&](const std::string& figure) {
    return "sum(" + figure + ") OVER (" + keys.window(within, along) + ")";
  };
  std::string sum = summed(measure_sql(part, keys)) + (measure.counts() ? "::bigint" : "");
  // The zeros of empty groups must not make a 0 of rows that hold no value.
  if (const std::optional<Slot> rows = places_[part].rows;
      rows && query_.fill != Fill::none && !measure.counts()) {
    sum = "CASE WHEN " + summed(slot_sql(*rows)) + " > 0 THEN " +
          summed(slot_sql(places_[part].slot)) + " ELSE " + zero_sql(measures_.all()[part], keys) +
          " END";
  }
  const std::string has_days = has_days_sql(along, keys);
  return has_days.empty() ? "(" + sum + ")" : "(CASE WHEN " + has_days + " THEN " + sum + " END)";
}

std::string Sources::measure_sql(std::size_t index, const Result& keys) const {
  const Measure& measure = measures_.all()[index];
  const Place& placed = places_[index];
  if (placed.sums) return window_sql(index, keys);
  std::string figure = slot_sql(placed.slot);
  if (sources_[placed.slot.source].spine) return figure;
  const bool is_snapshot = measure.level == Measure::Level::snapshot || measure.snapshot != nullptr;
  if (has_move(measure, Move::Kind::earlier) || (is_snapshot && query_.fill == Fill::buckets)) {
    return measure.counts() ? "nullif(" + figure + ", 0)" : figure;
  }
  std::string zero = zero_sql(measure, keys);
  const bool fills_sum = measure.function == Function::sum && query_.fill != Fill::none;
  if (placed.rows && fills_sum)
    return "(CASE WHEN " + slot_sql(*placed.rows) + " > 0 THEN " + figure + " ELSE " + zero +
           " END)";
  const bool is_zero =
      measure.counts() ? has_gaps_ && !sources_[placed.slot.source].keys.empty() : fills_sum;
  return is_zero ? "coalesce(" + figure + ", " + zero + ")" : figure;
}

// NULL where the measure has no rows, or else its `fill`.
std::string Sources::blank_sql(std::size_t index, const Result& keys) const {
  const Measure& measure = measures_.all()[index];
  const Place& placed = places_[index];
  if (placed.sums) return measure_sql(index, keys);
  const bool is_on_spine = sources_[placed.slot.source].spine.has_value();
  std::string figure = slot_sql(placed.slot);
  if (counts_rows(measure) && !is_on_spine) {
    figure = "nullif(" + figure + ", 0)";
  } else if (placed.rows && measure.counts() &&
             (measure.function == Function::count || !query_.keys.empty())) {
    figure = "(CASE WHEN " + slot_sql(*placed.rows) + " > 0 THEN " + figure + " END)";
  }
  // A cumulative metric is filled day by day. An earlier period may lie before the data.
  const bool is_filled = is_on_spine
                             ? measure.spine_moves.empty() ||
                                   measure.spine_moves.back()->kind == lens::Metric::Kind::offset
                             : !has_move(measure, Move::Kind::earlier);
  return is_filled && !measure.fill.empty() ? "coalesce(" + figure + ", " + measure.fill + ")"
                                            : figure;
}

std::string Sources::presence_sql(std::size_t index) const {
  const Measure& measure = measures_.all()[index];
  const Place& placed = places_[index];
  if (placed.sums || sources_[placed.slot.source].keys.empty()) return "true";
  if (sources_[placed.slot.source].spine) return slot_sql({placed.slot.source, 1}) + " IS NOT NULL";
  if (measure.joins_spine && query_.fill == Fill::buckets) return "true";
  if (!placed.rows && !counts_rows(measure)) return slot_sql(placed.slot) + " IS NOT NULL";
  return slot_sql(placed.rows.value_or(placed.slot)) + " > 0";
}

void Sources::add_measures(Result& result) const {
  std::vector<ResultColumn> columns;
  for (std::size_t i = 0; i < places_.size(); ++i) {
    const Measure& measure = measures_.all()[i];
    const bool may_be_null = !measure.moves.empty() || places_[i].sums ||
                             measure.level != Measure::Level::none || measure.blank_when_empty ||
                             !measure.spine_moves.empty();
    const auto add = [&](std::string sql, MeasureForm form) -> ResultColumn& {
      if (measure.weight_days != 0 && form != MeasureForm::presence) {
        sql = "(" + sql + " * " + weight_sql(context_, query_, measure, result) + ")";
      }
      const std::size_t index = column_index(measures_, i, form);
      return columns.emplace_back(
          ResultColumn{{sql}, {measure.name, Output::Role::measure, index}});
    };
    add(measure_sql(i, result), MeasureForm::plain).never_null = measure.counts() && !may_be_null;
    if (measure.blank_when_empty) add(blank_sql(i, result), MeasureForm::blank);
    if (tells_presence_) add(presence_sql(i), MeasureForm::presence);
    result.windowed |= places_[i].sums.has_value();
  }
  std::ranges::stable_sort(columns, {}, [](const ResultColumn& one) { return one.output.index; });
  result.columns.insert(result.columns.end(), columns.begin(), columns.end());
}

Result Sources::combine() {
  if (std::ranges::none_of(sources_, &Source::adds_rows)) {
    cannot_express("it has no figure that is worked out for each of its groups");
  }
  const bool fills = query_.fill != Fill::none && !query_.keys.empty();
  const bool marks_lines = !context_.stale.marked.empty() && !query_.keys.empty();
  Result combined;
  if (sources_.size() == 1 && !fills && !marks_lines) {
    combined = write_source(context_, sources_.front());
    figures_.front() = combined.take_figures();
    add_measures(combined);
    return combined;
  }
  has_gaps_ = sources_.size() > 1 || fills;
  const auto attach_all = [&](bool add_rows) {
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      const Source& source = sources_[i];
      if (source.adds_rows != add_rows) continue;
      Result part = write_source(context_, source);
      // The planner expects a bucket for each time. Only with an order to keep does it still share
      // out that many groups among workers.
      if (query_.fill == Fill::buckets &&
          context_.entity(source.block.origin.entity).magnitude > 0) {
        part.select.order_by = part.select.group_by;
      }
      figures_[i] =
          attach(combined, std::move(part), source_name(context_, query_, source), &source);
    }
  };
  attach_all(true);
  if (fills) {
    const Origin& origin = std::ranges::find_if(sources_, &Source::adds_rows)->block.origin;
    if (auto members = write_members(context_, origin, query_, measures_, combined)) {
      attach(combined, std::move(*members), query_.fill == Fill::buckets ? "buckets" : "members",
             nullptr);
    }
  }
  attach_all(false);
  for (const Source& source : sources_) {
    if (marks_lines && source.keys.size() == query_.keys.size())
      attach_stale_groups(combined, source);
  }
  add_measures(combined);
  if (!stale_marks_.empty()) {
    combined.columns.push_back(stale_column("(" + join(stale_marks_, " OR ") + ")"));
  }
  return combined;
}

void Sources::look_up(Scope& scope, Result& row) {
  // A NULL key finds no figure, which spares the join the NULL group.
  for (ResultColumn& key : row.columns) key.never_null = true;
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Source& source = sources_[i];
    Result part = write_source(context_, source);
    const std::string name = source_name(context_, query_, source);
    const std::string query = part.nest(context_, name);
    if (!source.keys.empty()) {
      qualify(part, scope.attach("LEFT JOIN", query, name, [&](const std::string& alias) {
        Result theirs = part;
        qualify(theirs, alias);
        return match(row, theirs, &source);
      }));
    }
    figures_[i] = part.take_figures();
    for (ResultColumn& figure : figures_[i]) {
      if (source.keys.empty())
        figure.value.sql = "(SELECT " + figure.value.sql + " FROM " + query + ")";
    }
  }
  add_measures(row);
}

}  // namespace dst::sql
