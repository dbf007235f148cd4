// Which days a measure reads.
//
// A measure's *clock* is its own time, or the one that its moves name. Of the tests in force above
// its first move, some speak of the clock alone: a During, an Any of those, or a comparison with a
// date. They give its *periods*.
// Its *time keys* are the keys in force that are grains of the clock. (For a level of `valid` rows,
// only "the time" is the clock, and no member by name.)
//
// A *cell* is the days of the periods that share a value of the time keys. With no time key it is
// the periods themselves, or all time. A plain measure reads the rows of its cell. Moves change the
// cell's days [from, until), from the outermost in. Below, "back" is calendar::end_before, day by
// day if a time key is a day, or if the periods are one day.
//
//   earlier   `from` is shifted by the span, and `until` goes back by it.
//   rolling   `from` is `until` gone back by the span.
//   to_date   `from` is the start of the grain that holds the last day.
//   all_time  `from` is open.
//   running   `from` is the start of the first period, and only days of the periods count.
//
// Nothing is known past today. So for a rolling, to-date or all-time measure, and for a level per
// key or of valid rows, `until` is first cut to tomorrow, and a cell that has not begun has no
// rows. An `earlier` level with no end to its cell ends tomorrow too.
//
// Of several periods, `earlier` moves each, and the other moves take the end of the last that has
// begun. A row with no time is read only where the days have no bounds and there is no time key.
//
// A level then reads, of its entity's whole population and before any other test:
//
//   snapshot  the rows of the last time in those days that passes any tests of the clock alone;
//   per_key   each key's rows of its own last time before `until`;
//   valid     the rows that began before `until`, and have not ended before it.
//
// Along time keys, a moved measure or a level of the last two kinds has rows only in the cells that
// meet the *span* of its Query: from the first to the last value of any of its measures' clocks, in
// the population of the entity that has it, and on to today if one is a level of those kinds. The
// clock of valid rows is `valid.from`. In the NULL bucket such a figure is NULL, even a count.
#pragma once

#include <optional>
#include <vector>

#include "calendar/calendar.h"
#include "query/measures.h"

namespace dst::query {

// The same comparison with its sides changed over.
Comparison flipped(Comparison op);

// What a comparison with a date lets through.
calendar::Period days_that_pass(Comparison op, calendar::Date day);

// None if the measure has no time, or several.
std::optional<lens::MemberRef> own_time(const lens::Lens& lens, const Measure& measure);

// The measure's clock, as a test would name it and as a member. The second stops if there is none.
Field clock_field(const Measure& measure);
lens::MemberRef clock_of(const lens::Lens& lens, const Measure& measure);

// Whether the Field is the measure's clock, at any grain.
bool is_clock(const lens::Lens& lens, const Measure& measure, const Field& field);

// The keys in force that are grains of the measure's clock.
std::vector<std::size_t> time_keys_of(const lens::Lens& lens, const Query& query,
                                      const Measure& measure);

struct Timed {
  std::vector<calendar::Period> periods{calendar::Period{}};  // Any one of them.
  std::vector<Test> others;
};

// Parts the tests into the measure's periods and the rest.
Timed split_periods(const lens::Lens& lens, const Measure& measure, const std::vector<Test>& tests);

bool has_move(const Measure& measure, Move::Kind kind);

// A level per key, or of valid rows.
bool is_held(const Measure& measure);
bool is_cut_at_today(const Measure& measure);

bool is_one_day(const std::vector<calendar::Period>& periods);
calendar::Period hull_of(const std::vector<calendar::Period>& periods);

// Without those that start after today, unless all do.
std::vector<calendar::Period> begun(std::vector<calendar::Period> periods, calendar::Date today);

// The days that a measure reads for one cell, which may be none. No move may need the lens's
// calendar table.
std::vector<calendar::Period> moved_periods(const lens::Lens& lens, const Measure& measure,
                                            std::vector<calendar::Period> periods,
                                            calendar::Date today, bool day_by_day = false);

}  // namespace dst::query
