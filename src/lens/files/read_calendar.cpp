// The `calendar` of lens.yaml.
#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"
#include "lens/files/specs.h"
#include "lens/grains.h"
#include "lens/limits.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

using calendar::Grain;

// The position, from 1, of the one name that the key's value is or begins.
std::optional<int> read_position(Keys& keys, const std::string& key,
                                 const std::vector<std::string>& names) {
  const Text value = keys.text(key);
  if (!value) return std::nullopt;
  std::string word = lower(value.value);
  if (word.size() > 1 && word.ends_with('.')) word.pop_back();
  std::vector<int> positions;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].starts_with(word)) positions.push_back(static_cast<int>(i) + 1);
  }
  if (positions.size() == 1) return positions.front();
  keys.fault(key, "cannot be " + in_quotes(value.value) + "; write a name from " +
                      in_quotes(names.front()) + " to " + in_quotes(names.back()));
  return std::nullopt;
}

std::string fault_of_grain_name(const std::string& name, const CalendarTableSpec& table) {
  if (!is_plain_name(name) || name.size() > limit::name_bytes) {
    return "must be named with at most " + std::to_string(limit::name_bytes) +
           " letters, digits and underscores";
  }
  const std::optional<Grain> built_in = find_grain(Lens{}, name);
  if (built_in && built_in != Grain::fiscal_quarter && built_in != Grain::fiscal_year) {
    return "is a built-in grain; give it a name of its own, such as " + in_quotes("fiscal_" + name);
  }
  for (const CalendarTableSpec::Column& other : table.grains) {
    if (other.name.value == name) return "is listed twice";
  }
  return "";
}

void read_columns(Keys columns, bool are_labels, CalendarTableSpec& table,
                  calendar::Calendar& calendar) {
  for (const std::string& key : columns.present()) {
    const std::string name = lower(key);
    const Text start = columns.required(key);
    if (const std::string problem = fault_of_grain_name(name, table); !problem.empty()) {
      columns.fault(key, problem);
      continue;
    }
    table.grains.push_back({{name, columns.place(key)}, start, are_labels});
    if (are_labels) continue;
    if (name == names_of(Grain::fiscal_quarter).key) calendar.tabled_quarters.declared = true;
    if (name == names_of(Grain::fiscal_year).key) calendar.tabled_years.declared = true;
  }
}

CalendarTableSpec read_calendar_table(Keys keys, calendar::Calendar& calendar) {
  CalendarTableSpec table{keys.required("entity"), keys.required("day")};
  const Keys grains = keys.map("grains");
  const Keys labels = keys.map("labels");
  read_columns(grains, false, table, calendar);
  read_columns(labels, true, table, calendar);
  if (grains.present().empty() && labels.present().empty()) {
    keys.fault("grains", "must name a grain and its member, as in {fiscal_year: year_start}");
  }
  keys.finish();
  return table;
}

std::vector<SpineSpec> read_spines(Keys keys) {
  std::vector<SpineSpec> spines;
  for (const Grain grain :
       {Grain::day, Grain::hour, Grain::minute, Grain::second, Grain::millisecond}) {
    if (const Text time = keys.text(names_of(grain).key)) spines.push_back({grain, time});
  }
  keys.finish();
  return spines;
}

}  // namespace

void read_calendar(Keys keys, LensSpec& spec) {
  calendar::Calendar& calendar = spec.lens.calendar;
  calendar.fiscal_year_starts =
      read_position(keys, "fiscal_year_starts",
                    {"january", "february", "march", "april", "may", "june", "july", "august",
                     "september", "october", "november", "december"})
          .value_or(1);
  calendar.declares_fiscal_year = keys.node("fiscal_year_starts") != nullptr;
  calendar.week_starts =
      read_position(keys, "week_starts",
                    {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"})
          .value_or(1);
  const std::string named_by = keys.choice("fiscal_year_named_by", {"start", "end"});
  calendar.named_by_end = named_by != "start";
  calendar.bare_is_fiscal = keys.choice("periods", {"calendar", "fiscal"}) == "fiscal";
  if (keys.node("table")) spec.calendar_table = read_calendar_table(keys.map("table"), calendar);
  spec.spines = read_spines(keys.map("spines"));

  if (!named_by.empty() && !calendar.has(Grain::fiscal_year)) {
    keys.fault("fiscal_year_named_by",
               "needs \"fiscal_year_starts\", or a table that gives fiscal_year");
  }
  if (calendar.bare_is_fiscal &&
      !(calendar.has(Grain::fiscal_year) && calendar.has(Grain::fiscal_quarter))) {
    keys.fault("periods",
               "is fiscal, which needs \"fiscal_year_starts\", or a table that gives fiscal_year "
               "and fiscal_quarter");
  }
  keys.finish();
}

}  // namespace dst::lens
