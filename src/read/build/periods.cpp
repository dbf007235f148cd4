// Periods and stretches of time, before they are said of anything.
#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "language/en/traits.h"
#include "lens/grains.h"
#include "query/stop.h"
#include "read/build/words.h"
#include "read/meaning/dates.h"
#include "read/meaning/links.h"
#include "read/meaning/period_shifts.h"

namespace dst::read {
namespace {

constexpr std::size_t longest_wait = 1000;  // In any unit, so that no year comes before the first.

void period(Build& build, const Said& said) {
  const auto is_no_period = [&](const Span& span) {
    return span.category == Category::period && span.covers(*said.span) &&
           span.period.readings.empty();
  };
  const Lattice& lattice = build.context.lattice;
  if (const auto bad = std::ranges::find_if(lattice, is_no_period); bad != lattice.end()) {
    const calendar::Calendar& calendar = build.context.calendar;
    const bool is_tabled = calendar.tabled_years.declared || calendar.tabled_quarters.declared;
    build.refuse(in_quotes(bad->typed) +
                 (bad->period.fiscal && is_tabled
                      ? " is not a period that the lens's calendar table covers whole."
                      : " is not a date, or a range that runs forward."));
    return;
  }
  for (const calendar::Period& reading : said->period.readings)
    build.give(Days{{{reading, &said->period, said->period.yearless}}});
}

void weekdays(Build& build, const Label& numbers) {
  build.give(Days{.weekdays = split(numbers, ',')});
}

void hours(Build& build, const Said* from, const Said* until) {
  const auto hour = [](const Said* said) {
    return said != nullptr ? std::stoi((*said)->number.value) : 0;
  };
  const std::pair range{hour(from), hour(until) == 0 ? 24 : hour(until)};
  if (range.first % 24 != range.second % 24) build.give(Days{.hours = range});
}

void join_days(Build& build, const Days& first, const Days& rest, const Label& how) {
  const std::optional<Joined> joined =
      joined_by(how, rest.stretches.size() + rest.weekdays.size(), rest.joined);
  if (first.weekdays.empty() != rest.weekdays.empty()) return;
  Days all = first;
  for (const std::string& day : rest.weekdays) add_once(all.weekdays, day);
  if (!all.weekdays.empty()) {
    if (how != "versus") build.give(all);
    return;
  }
  const Stretch& next = rest.stretches.front();
  // "March 2023 and 2024" may be two Marches.
  const bool is_elliptic = lasts_a_year(next.period) && !lasts_a_year(first.stretches[0].period);
  if (!joined || (is_elliptic && joined != Joined::versus)) return;
  all.joined = *joined;
  if (!is_elliptic) all.stretches[0] = in_year_of(build, all.stretches[0], next);
  for (const Stretch& stretch : rest.stretches)
    all.stretches.push_back(in_year_of(build, stretch, all.stretches[0]));
  build.give(std::move(all));
}

void used(Build& build, const Days& days, const Label& how) {
  if (days.stretches.size() != 1) return;
  Days moment = days;
  moment.use = how == "on" ? Days::Use::on : how == "as of" ? Days::Use::as_of : Days::Use::at_end;
  const Grain grain = grain_of(days.stretches[0].period, build.context.calendar);
  if (how != "on" || grain == Grain::day) build.give(std::move(moment));
}

void now(Build& build) { build.give(Days{.use = Days::Use::now}); }

void ahead(Build& build) { build.give(Days{{{{.from = build.context.today}}}}); }

void today(Build& build) {
  build.give(Exact{{query::Constant{calendar::iso_date(build.context.today)}}});
}

void dated(Build& build, const Days& days) { build.give(Scope{.days = {days}}); }

// After a verb, "on" names no more than the day.
void happening(Build& build, const Scope& said) {
  Scope scope = said;
  for (Days& days : scope.days) {
    if (days.use == Days::Use::on) days.use = Days::Use::during;
  }
  // The lens may give this very verb a date.
  const auto is_dated = [&](const Span& span) { return is_dated_verb(build, span); };
  build.give(std::move(scope), std::ranges::any_of(build.context.lattice, is_dated) ? 6 : 0);
}

// "open for more than 30 days" counts from the rows' own date.
void lasted(Build& build, const Scope* lasting, const Bound& sign, const Amount& length,
            const Label* date) {
  const Scope state = lasting != nullptr ? *lasting : Scope{};
  const std::optional<EntityId> rows = build.subject.entity;
  const auto time = !rows             ? std::nullopt
                    : date != nullptr ? due_date(build.lens.entities[*rows])
                                      : build.lens.entities[*rows].time;
  using enum calendar::Unit;
  static const std::map<Label, calendar::Unit> units{
      {"day", day}, {"week", week}, {"month", month}, {"year", year}};
  const std::optional<std::size_t> count = count_in(*length.number);
  if (!time || !units.contains(length.unit) || !count || *count > longest_wait ||
      !state.days.empty() ||
      std::ranges::any_of(state.tests,
                          [](const Test& test) { return test.as<query::Some>() != nullptr; }) ||
      !sign.names.empty() || sign.op == Comparison::equal)
    return;
  // A person's age is not the time since they joined.
  if (lasting == nullptr && has_names(build.lens.entities[*rows])) return;
  const Field since{rows, time};
  const calendar::Date then =
      calendar::shifted(build.context.today, units.at(length.unit), -static_cast<int>(*count));
  const bool takes_that_day = sign.op == Comparison::at_least || sign.op == Comparison::less;
  const calendar::Date edge = then + std::chrono::days(takes_that_day ? 1 : 0);
  const bool is_longer = sign.op == Comparison::greater || sign.op == Comparison::at_least;
  Scope said = state;
  said.days = {{.stretches = {{is_longer ? calendar::Period{.until = edge}
                                         : calendar::Period{.from = edge}}},
                .time = since}};
  build.assume(Default::counted_from, query::spoken(build.member(since)->name));
  build.give(std::move(said));
}

void any_time(Build& build) { build.give(Rows{}); }

void bucket(Build& build, const Rows& time, const Label& name) {
  const std::optional<Grain> grain = grain_named(build, name);
  Rows buckets = time;
  const std::optional<Field> field = grain ? bucket_of(build, time.field, *grain) : std::nullopt;
  if (!field) return;
  buckets.field = *field;
  build.give(std::move(buckets));
}

void bucket_by_name(Build& build, const Rows& time, const Said& name) {
  for (const Grain grain : lens::grains_of(build.lens)) {
    if (lens::grain_name(build.lens, grain) != name->typed) continue;
    if (const std::optional<Field> field = bucket_of(build, time.field, grain))
      build.give(Rows{*field});
  }
}

void own_bucket(Build& build, const Rows& time, const Said& name) {
  const std::optional<Field> field =
      bucket_of(build, time.field, Grain{name->senses.front().index});
  if (field) build.give(Rows{*field});
}

void plural(Build& build, const Rows& rows) {
  Rows several = rows;
  several.plural = true;
  build.give(std::move(several));
}

// The date that a verb records, or that dates an entity's rows.
void date_of(Build& build, const Said& said) {
  std::vector<Field> dates;
  for (const Sense& sense : said->senses) {
    const Field field{sense.entity, sense.kind == Sense::Kind::event
                                        ? sense.index
                                        : date_named_for(build.lens.entities[sense.entity])};
    if (field.member && (is_time(build.member(field)->type) || is_years(build, field)))
      dates.push_back(field);
  }
  for (const auto& [field, strain] : nearest(build, dates)) build.give(Rows{field}, strain);
}

}  // namespace

Constructors period_constructors() {
  return {{"period", period},
          {"weekdays", weekdays},
          {"hours", hours},
          {"ahead", ahead},
          {"lasted", lasted},
          {"join", join_days},
          {"used", used},
          {"now", now},
          {"today", today},
          {"dated", dated},
          {"time", any_time},
          {"bucket", bucket},
          {"bucket", bucket_by_name},
          {"own_bucket", own_bucket},
          {"plural", plural},
          {"happening", happening},
          {"date_of", date_of}};
}

}  // namespace dst::read
