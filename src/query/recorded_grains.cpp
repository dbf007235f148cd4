#include "query/recorded_grains.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/lists.h"
#include "query/days.h"
#include "query/paths.h"
#include "query/stop.h"
#include "query/walk.h"

namespace dst::query {
namespace {

using Members = std::vector<const lens::Member*>;

// The coarsest grain from which this one can be told.
Grain source_of(Grain grain) {
  switch (grain) {
    case Grain::year_number:
      return Grain::year;
    case Grain::quarter_of_year:
      return Grain::quarter;
    case Grain::fiscal_quarter:
    case Grain::fiscal_year:
    case Grain::month_of_year:
      return Grain::month;
    case Grain::hour_of_day:
      return Grain::hour;
    default:
      return grain <= Grain::year ? grain : Grain::day;
  }
}

[[noreturn]] void stop_at(const lens::Member& time) {
  const std::string unit = names_of(time.grain).noun;
  cannot_express(spoken(time.name) + " is recorded by " + unit + ", so ask about whole " + unit +
                 "s or longer");
}

class GrainCheck {
 public:
  GrainCheck(const lens::Lens& lens, Members own, calendar::Date today)
      : lens_(lens), own_(std::move(own)), today_(today) {}

  template <class Node>
  void check(const Node& node) const {
    const void* whole = &node;
    walk(node, Overloaded{[&](const Field& field) { return check_bucket(field); },
                          [&](const Test& test) { return check_test(test); },
                          [](const Value& value) { return !value.as<Per>(); },
                          [&](const Query& query) { return &query == whole; }});
  }

  static Members times_of(const lens::Lens& lens, EntityId entity) {
    Members times;
    for (const lens::MemberRef time : nearest_times(lens, entity))
      times.push_back(&lens.member(time));
    return times;
  }

 private:
  [[nodiscard]] Members members_of(const Field& field) const {
    if (!field.entity) return own_;
    return field.member ? Members{&lens_.member({*field.entity, *field.member})} : Members();
  }

  [[nodiscard]] bool check_bucket(const Field& field) const {
    for (const lens::Member* time : members_of(field)) {
      if (field.grain != Grain::none && source_of(field.grain) < time->grain) stop_at(*time);
    }
    return false;
  }

  // A period that runs through today has all that there is of its last bucket.
  void check_period(const During& during) const {
    for (const lens::Member* time : members_of(during.time)) {
      const auto cuts = [&](const std::optional<calendar::Date>& day) {
        return day && calendar::Calendar().around(time->grain, *day).from != day;
      };
      const auto& [from, until] = during.period;
      if (time->grain > Grain::day && (cuts(from) || (until <= today_ && cuts(until))))
        stop_at(*time);
    }
  }

  [[nodiscard]] bool check_test(const Test& test) const {
    if (const auto* during = test.as<During>()) check_period(*during);
    if (const auto* compare = test.as<Compare>()) check_moment(*compare);
    const auto* some = test.as<Some>();
    if (some == nullptr) return !test.as<Every>();
    GrainCheck(lens_, times_of(lens_, some->rows.entity.value()), today_).check(*some->test);
    return false;
  }

  void check_moment(const Compare& compare) const {
    const auto* field = compare.left.as<Field>();
    const auto* moment = compare.right.as<Constant>();
    if (field == nullptr || moment == nullptr || field->grain != Grain::none) return;
    const std::optional<calendar::Date> day = calendar::read_day(moment->text);
    if (day) return check_period({*field, days_that_pass(compare.op, *day)});
    for (const lens::Member* time : members_of(*field)) {
      if (time->grain >= Grain::day) stop_at(*time);
    }
  }

  const lens::Lens& lens_;
  Members own_;  // What "the time" stands for.
  calendar::Date today_;
};

}  // namespace

void require_recorded_grains(const lens::Lens& lens, const Query& query, calendar::Date today) {
  Members own;
  for (const Measure& measure : leaf_measures(lens, query)) {
    if (const auto time = own_time(lens, measure)) add_once(own, &lens.member(*time));
  }
  GrainCheck(lens, std::move(own), today).check(query);
}

}  // namespace dst::query
