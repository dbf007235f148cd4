#include "sql/figures/buckets.h"

#include <algorithm>

#include "lens/grains.h"
#include "query/days.h"
#include "query/expressions.h"
#include "sql/figures/series.h"
#include "sql/rows/conditions.h"

namespace dst::sql {
namespace {

bool is_same_time(Context& context, const Origin& origin, const Field& a, const Field& b) {
  const Field one = bind_time(context, origin, a);
  const Field other = bind_time(context, origin, b);
  return one.entity == other.entity && one.member == other.member &&
         (one.via == other.via || path_to(context, origin, a) == path_to(context, origin, b));
}

class BucketWriter {
 public:
  BucketWriter(Context& context, const Origin& origin, const Query& query, const Measures& measures,
               std::size_t key)
      : context_(context),
        origin_(origin),
        query_(query),
        measures_(measures.all()),
        leaves_(leaf_measures(context.lens, query)),
        key_(key),
        field_(*query.keys[key].value.as<Field>()),
        grain_(std::exchange(field_.grain, Grain::none)),
        bound_(bind_time(context, origin, field_)),
        timed_(split_periods(context.lens, along_key(), query.where)),
        hull_(hull_of(timed_.periods)) {}

  std::optional<Result> write(const Result* found) {
    if (grain_ < Grain::minute) cannot_express("empty buckets are added for minutes and longer");
    Series series{.step = is_sub_day(grain_) ? grain_ : Grain::day,
                  .time = {*bound_.entity, *bound_.member},
                  .keys = keys_of_time(context_, origin_, query_, key_)};
    const auto is_the_time = [&](const Field& field) { return is_tested_time(field); };
    for (const Test& test : conjuncts(timed_.others)) {
      if (reads_only(test, is_the_time)) {
        series.tests.push_back(test);
      } else if (chooses_days(test)) {
        return std::nullopt;
      }
    }
    if (timed_.periods.size() > 1) series.tests.push_back(during_any({}, timed_.periods));
    const bool is_plain = series.tests.empty() && series.keys.size() == 1 &&
                          !lens::tabled_start(context_.lens, grain_);
    if (is_plain) series.step = grain_;
    series.bounds = context_.define("trend_span", bounds(is_plain ? found : nullptr));
    Result buckets = write_series(context_, query_, series);
    const ResultColumn step = buckets.take_figures().front();
    if (is_plain) buckets.columns.front().value = step.value;
    // Said even where it is plain, so that the planner expects no more rows of the join.
    buckets.select.distinct = true;
    return buckets;
  }

 private:
  // A measure whose clock is the key's time.
  [[nodiscard]] Measure along_key() const {
    Measure measure{.entity = origin_.entity, .moves = {Move{.time = field_}}};
    if (origin_.time) measure.time = origin_.time->member;
    if (!field_.entity && counts_valid_rows()) measure.level = Measure::Level::valid;
    return measure;
  }

  [[nodiscard]] bool counts_valid_rows() const {
    return std::ranges::count(leaves_, Measure::Level::valid, &Measure::level) > 0;
  }

  [[nodiscard]] bool is_tested_time(const Field& field) const {
    if (field.entity && !field_.entity && counts_valid_rows()) return false;
    return is_same_time(context_, origin_, field, field_);
  }

  [[nodiscard]] bool chooses_days(const Test& test) const {
    if (!field_.entity && counts_valid_rows()) return false;
    if (const auto* term = test.as<Term>()) {
      const lens::Expression& sql = *context_.lens.terms[term->index].predicate;
      const lens::Expression& time = context_.lens.member({*bound_.entity, *bound_.member}).sql;
      return entities_read(sql) == std::vector{*bound_.entity} &&
             columns_read(sql, *bound_.entity) == columns_read(time, *bound_.entity);
    }
    if (const auto* negation = test.as<Not>()) return chooses_days(*negation->test);
    return reads_only(test, [&](const Field& field) {
      return follows_from_time(context_, origin_, field_, field);
    });
  }

  [[nodiscard]] std::string span() const {
    std::vector<lens::MemberRef> times{{*bound_.entity, *bound_.member}};
    for (const Measure& measure : leaves_) {
      const std::optional<lens::MemberRef> own = own_time(context_.lens, measure);
      if (own && !field_.entity) add_once(times, *own);
    }
    const auto is_held_along_key = [&](const Measure& measure) {
      return is_held(measure) && is_clock(context_.lens, measure, field_);
    };
    return data_span(context_, times, std::ranges::any_of(leaves_, is_held_along_key));
  }

  // Whether the buckets with rows run as far as the data does.
  [[nodiscard]] bool reads_every_row() const {
    const auto is_of_all = [&](const Measure& measure) {
      return measure.entity == bound_.entity && measure.filters.empty() && measure.tests.empty() &&
             measure.moves.empty() && !measure.kept && measure.summary == nullptr;
    };
    const auto is_alike = [&](const Measure& measure) {
      return measure.entity == bound_.entity && measure.time == measures_.front().time &&
             !is_held(measure);
    };
    return query_.where.empty() && query_.keys.size() == 1 &&
           std::ranges::any_of(measures_, is_of_all) && std::ranges::all_of(leaves_, is_alike);
  }

  [[nodiscard]] std::string end_sql(bool is_last, const std::string& bucket) const {
    const std::string name = is_last ? "last_time" : "first_time";
    const std::string reached = (is_last ? "max(" : "min(") + bucket + ")";
    if (!bucket.empty() && reads_every_row()) return reached + "::timestamp";
    const std::optional<calendar::Date> edge = is_last ? hull_.until : hull_.from;
    if (!edge) return "(SELECT " + name + " FROM " + span() + ")";
    const calendar::Date day = *edge - std::chrono::days(is_last ? 1 : 0);
    const std::string limit =
        "TIMESTAMP '" + calendar::iso_date(day) + (is_last ? " 23:59:59.999999'" : "'");
    std::string read = std::string("(SELECT ") + (is_last ? "least(" : "greatest(") + name + ", " +
                       limit + ") FROM " + span() + ")";
    if (bucket.empty() || is_sub_day(grain_)) return read;
    return "(CASE WHEN " + reached + " = " +
           date_sql(*context_.lens.calendar.around(grain_, day).from) + " THEN " + limit +
           " ELSE " + read + " END)";
  }

  [[nodiscard]] Select bounds(const Result* found) const {
    Select select;
    std::string bucket;
    if (found != nullptr &&
        (reads_every_row() || (hull_ != calendar::Period{} && is_days(grain_)))) {
      bucket = std::ranges::find_if(found->columns, [&](const ResultColumn& column) {
                 return column.is_key_of(key_);
               })->value.sql;
      select = {.from = found->select.from, .where = {"isfinite(" + bucket + ")"}};
    }
    select.items = {named(end_sql(false, bucket), "first_time"),
                    named(end_sql(true, bucket), "last_time")};
    select.limit = once;
    return select;
  }

  Context& context_;
  const Origin& origin_;
  const Query& query_;
  const std::vector<Measure>& measures_;
  std::vector<Measure> leaves_;  // With those inside each summary.
  std::size_t key_;
  Field field_;  // With no grain.
  Grain grain_;
  Field bound_;
  Timed timed_;
  calendar::Period hull_;
};

}  // namespace

std::vector<std::size_t> keys_of_time(Context& context, const Origin& origin, const Query& query,
                                      std::size_t key) {
  std::vector<std::size_t> keys;
  for (std::size_t i = 0; i < query.keys.size(); ++i) {
    const auto* field = query.keys[i].value.as<Field>();
    if (field != nullptr &&
        is_same_time(context, origin, *field, *query.keys[key].value.as<Field>())) {
      keys.push_back(i);
    }
  }
  return keys;
}

std::optional<Result> write_buckets(Context& context, const Origin& origin, const Query& query,
                                    const Measures& measures, std::size_t key,
                                    const Result* found) {
  const Grain step = query.keys[key].value.as<Field>()->grain;
  for (const std::size_t other : keys_of_time(context, origin, query, key)) {
    const Grain grain = query.keys[other].value.as<Field>()->grain;
    const bool is_instant =
        grain == Grain::none &&
        type_of(context.lens, bind_time(context, origin, *query.keys[other].value.as<Field>()))
                .type != Type::date;
    if (is_instant || (grain == Grain::hour_of_day && !is_sub_day(step))) return std::nullopt;
  }
  return BucketWriter(context, origin, query, measures, key).write(found);
}

}  // namespace dst::sql
