// Which date a period applies to, and the tests that it then makes.
#pragma once

#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

// What periods are being applied to.
struct Dated {
  EntityId entity = 0;
  const Value* figure = nullptr;
  bool is_happening = false;  // A test of whether something has happened to a row.
  bool by_year = false;       // In figures by year, a month with no year is that of each.
};

// What dates the rows: "the time", or else a column of years.
std::optional<Field> time_for(Build& build, const Dated& dated);

// The same, as a member.
std::optional<Field> own_date(Build& build, EntityId entity);

bool is_years(const Build& build, const Field& field);

// That the event which a date records has come about. A date that is set ahead must have passed.
Test has_happened(const Build& build, const Field& date);

// Whether a period gives the figure at its end, and not what happened in it.
bool is_level(const lens::Lens& lens, const Value& figure);

// Adds the tests that the days make. They may go inside one that is there.
bool add_days(Build& build, const Days& days, const Dated& dated, Tests& tests);

// A month or a quarter with no year, in the year of the other period.
Stretch in_year_of(const Build& build, Stretch yearless, const Stretch& other);

std::optional<Grain> grain_named(const Build& build, Label name);

// The stretches of that date: a bucket of a time, or a column of years itself.
std::optional<Field> bucket_of(Build& build, Field time, Grain grain);

}  // namespace dst::read
