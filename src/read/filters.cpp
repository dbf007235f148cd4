#include "read/filters.h"

#include <algorithm>

#include "read/calendar.h"

namespace dst::read {
namespace {

using plan::Filter;
using Kind = Filter::Kind;
using Filters = std::vector<Filter>;

bool is_periods(const Filter& filter) {
  const auto bounded = [](const Filter& one) {
    return one.kind == Kind::period && is_bounded(one.period);
  };
  return filter.kind == Kind::any ? std::ranges::all_of(filter.children, bounded) : bounded(filter);
}

bool lies_within(const Filter& inner, const Filter& outer) {
  return inner.kind == Kind::period && outer.kind == Kind::period && lasts_a_year(outer.period) &&
         outer.period.from <= inner.period.from && inner.period.until <= outer.period.until;
}

bool absorb(Filter& kept, const Filter& next) {
  if (kept == next) return true;
  if (!same_column(kept, next)) return false;
  if (kept.kind == Kind::one_of && next.kind == Kind::one_of && kept.field.via == next.field.via) {
    for (const std::string& value : next.values) {
      if (std::ranges::count(kept.values, value) == 0) kept.values.push_back(value);
    }
    return true;
  }
  if (!is_periods(kept) || !is_periods(next)) return false;
  // "2024 revenue in March" is March alone.
  if (lies_within(next, kept)) {
    kept = next;
  } else if (!lies_within(kept, next)) {
    kept = combined(Kind::any, {kept, next});
  }
  return true;
}

}  // namespace

bool same_column(const Filter& left, const Filter& right) {
  const Filter& ours = first_test(left);
  const Filter& theirs = first_test(right);
  return (ours.kind == theirs.kind && ours.kind != Kind::term &&
          ours.field.entity == theirs.field.entity && ours.field.member == theirs.field.member &&
          ours.field.bucket == theirs.field.bucket);
}

Filters each_alternative(const Filter& filter) {
  if (filter.kind == Kind::any) return filter.children;
  Filters each;
  for (const std::string& value : filter.values) {
    each.push_back(filter);
    each.back().values = {value};
  }
  return each;
}

Filters merged(const Filters& filters) {
  Filters kept;
  for (const Filter& filter : filters) {
    for (const Filter& next : filter.kind == Kind::all ? filter.children : Filters{filter}) {
      if (std::ranges::none_of(kept, [&](Filter& other) { return absorb(other, next); })) {
        kept.push_back(next);
      }
    }
  }
  return kept;
}

}  // namespace dst::read
