#include "guard/values/dates.h"

#include <algorithm>
#include <set>
#include <variant>

#include "base/database.h"

namespace dst::guard {
namespace {

using Cuts = std::set<calendar::Date>;

// Each cut costs two index reads, so a long period is cut by month, and only its latest part.
constexpr std::chrono::weeks longest_cut_by_week(27);
constexpr std::chrono::weeks longest_fine_trend(260);
constexpr std::chrono::years longest_cut_by_month(30);

constexpr std::chrono::days a_holiday(3);
constexpr std::size_t fewest_halved_pages = 256;

struct Tile {
  calendar::Date first;
  calendar::Date last;
  std::string last_time;
};

void cut_inside(const Window& window, calendar::Date from, calendar::Date until, Cuts& cuts) {
  const auto cut_by = [&](calendar::Unit unit, std::chrono::days longest) {
    for (calendar::Date cut = calendar::start_of(unit, until);
         cut > std::max(from, until - longest); cut = calendar::shifted(cut, unit, -1)) {
      cuts.insert(cut);
    }
  };
  cut_by(calendar::Unit::month, std::chrono::ceil<std::chrono::days>(longest_cut_by_month));
  const bool is_fine = window.bucket && *window.bucket <= calendar::Grain::week;
  if (is_fine || until - from <= longest_cut_by_week) {
    cut_by(calendar::Unit::week, longest_fine_trend);
  }
}

// `first` stands in for the start of a period that has none.
Cuts cuts_for(const std::vector<Window>& windows, std::optional<calendar::Date> first,
              calendar::Date today) {
  // A cut here keeps stray dates in the future from hiding where the data stops.
  const calendar::Date tomorrow = today + std::chrono::days(1);
  Cuts cuts;
  for (const Window& window : windows) {
    for (const calendar::Period& period : window.periods) {
      const calendar::Date until = std::min(period.until.value_or(tomorrow), tomorrow);
      cuts.insert({until, period.until.value_or(until), period.from.value_or(until)});
      const std::optional<calendar::Date> from = period.from ? period.from : first;
      if (window.may_have_holes && from) cut_inside(window, *from, until, cuts);
    }
  }
  return cuts;
}

std::vector<Tile> tiles_in(const Rows& rows) {
  constexpr std::size_t time_at = std::string_view("2000-01-01T").size();
  std::vector<Tile> tiles;
  for (const std::vector<Cell>& row : rows.rows) {
    const std::string last_time = row.size() == 2 ? row[1].value_or("") : "";
    const auto first = calendar::read_iso_date(row.at(0).value_or(""));
    const auto last = calendar::read_iso_date(last_time);
    if (!first || !last) continue;
    tiles.push_back({*first, *last, last_time.substr(std::min(time_at, last_time.size()), 5)});
  }
  std::ranges::sort(tiles, {}, &Tile::first);
  return tiles;
}

Dates dates_of(const std::vector<Tile>& tiles) {
  Dates dates;
  Silence silence;
  std::vector<std::chrono::days> lengths;
  for (const Tile& tile : tiles) {
    silence.days.until = tile.first;
    if (const auto from = silence.days.from; from && *from <= tile.first) {
      lengths.push_back(tile.first - *from);
    }
    if (calendar::overlaps(silence.days, {})) dates.silences.push_back(silence);
    silence = {{.from = tile.last + std::chrono::days(1)}, tile.last_time};
  }
  dates.silences.push_back(silence);
  if (!tiles.empty()) dates.range = {tiles.front().first, silence.days.from};
  std::ranges::sort(lengths);
  if (!lengths.empty()) dates.usual = lengths[(lengths.size() - 1) / 2];
  return dates;
}

std::optional<Dates> read_tiles(ValueProbe& probe, const sql::Timeline& timeline,
                                const Cuts& cuts) {
  const std::string sql = sql::tiles_sql(probe.lens(), timeline, {cuts.begin(), cuts.end()});
  const Outcome<Rows> result = probe.database().run(probe.lens(), sql, cuts.size() + 1);
  const Rows* rows = std::get_if<Rows>(&result);
  return rows == nullptr ? std::nullopt : std::optional(dates_of(tiles_in(*rows)));
}

}  // namespace

bool Dates::is_silent(const calendar::Period& period) const {
  return std::ranges::any_of(silences, [&](const Silence& silence) {
    return calendar::overlap(silence.days, period) == period;
  });
}

bool fills(const calendar::Period& seen, const calendar::Period& period, calendar::Date today,
           std::chrono::days at_start, std::chrono::days at_end) {
  return seen.from && (!period.from || *seen.from <= *period.from + at_start) &&
         *seen.until + at_end >= std::min(period.until.value_or(today), today);
}

bool is_one_past_day(const calendar::Period& period, calendar::Date today) {
  return period.from && period.until == *period.from + std::chrono::days(1) && period.from < today;
}

// The wider look is for a table whose rows are in no order.
bool is_seen_to_fill(ValueProbe& probe, const sql::Timeline& timeline,
                     const calendar::Period& period, calendar::Date today) {
  constexpr std::chrono::days a_day(1);
  const std::size_t pages = probe.traits({timeline.entity, 0}).pages;
  if (pages < fewest_halved_pages) return false;
  for (const std::size_t rows : {600, 20'000}) {
    const Outcome<Rows> result = probe.database().run(
        probe.lens(), sql::glimpse_sql(probe.lens(), timeline, period, today + a_day, pages, rows),
        1);
    const Rows* seen = std::get_if<Rows>(&result);
    if (seen == nullptr) return false;
    const auto day = [&](std::size_t column) {
      return calendar::read_iso_date(seen->rows.at(0).at(column).value_or(""));
    };
    const auto first = day(0);
    const auto last = day(1);
    if (!first || !last) continue;
    // Where the data starts or stops within the period, only a scan can say when.
    const bool began = period.from && day(3) < period.from;
    const bool goes_on = period.until && day(2) >= period.until;
    if (!goes_on && is_one_past_day(period, today)) continue;
    constexpr std::chrono::days none(0);
    if (fills({first, *last + a_day}, period, today, began ? a_holiday : none,
              goes_on ? a_holiday : none))
      return true;
  }
  return false;
}

std::optional<Dates> read_dates(ValueProbe& probe, const sql::Timeline& timeline,
                                const std::vector<Window>& windows, calendar::Date today) {
  const Cuts cuts = cuts_for(windows, std::nullopt, today);
  std::optional<Dates> dates = read_tiles(probe, timeline, cuts);
  if (!dates) return dates;
  const Cuts finer = cuts_for(windows, dates->range.from, today);
  return finer == cuts ? dates : read_tiles(probe, timeline, finer);
}

}  // namespace dst::guard
