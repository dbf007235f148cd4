// Which time, or column of years, an entity's rows go by.
#include "read/nouns.h"
#include "text/words.h"

namespace dst::read {

std::optional<Field> time_of(Binder& binder, EntityId entity) {
  std::vector<Field> times;
  for (const query::Field& time : query::time_fields(binder.lens, entity)) {
    times.push_back({time.entity, time.member});
  }
  if (times.empty()) return std::nullopt;
  return binder.choose(&binder.lens.entities[entity], times);
}

bool holds_years(const Binder& binder, const Field& field) {
  const lens::Member* member = binder.member(field);
  if (member == nullptr || member->type != Type::integer) return false;
  const std::string name = text::name_words(member->name);
  return name.starts_with("year ") || name.ends_with("year") || name.ends_with(" yr");
}

std::optional<Field> year_column(const Binder& binder, EntityId entity) {
  std::vector<Field> years;
  for (lens::MemberId member = 0; member < binder.lens.entities[entity].members.size(); ++member) {
    const Field field{entity, member};
    if (!holds_years(binder, field) || binder.member(field)->internal) continue;
    if (text::fold(binder.member(field)->name) == "year") return field;
    years.push_back(field);
  }
  return years.size() == 1 ? std::optional(years[0]) : std::nullopt;
}

std::optional<Field> time_or_year_of(Binder& binder, EntityId entity) {
  if (binder.lens.entities[entity].time) return time_of(binder, entity);
  std::optional<Field> year = year_column(binder, entity);
  if (year && text::fold(binder.member(*year)->name) == "year") return year;
  const std::optional<Field> time = time_of(binder, entity);
  return time ? time : year;
}

}  // namespace dst::read
