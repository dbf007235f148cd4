#include "lens/grains.h"

#include "lens/names.h"

namespace dst::lens {
namespace {

using calendar::Grain;

std::optional<Grain> built_in_grain(std::string_view name) {
  for (std::size_t i = 1; Grain{i} < Grain::tabled; ++i) {
    if (same_name(names_of(Grain{i}).key, name)) return Grain{i};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Grain> grains_of(const Lens& lens) {
  std::vector<Grain> grains;
  for (std::size_t i = 1; Grain{i} < Grain::tabled; ++i) grains.push_back(Grain{i});
  for (std::size_t i = 0; lens.calendar_table && i < lens.calendar_table->grains.size(); ++i) {
    if (!built_in_grain(lens.calendar_table->grains[i].name)) {
      grains.push_back(calendar::tabled_grain(i));
    }
  }
  return grains;
}

std::string grain_name(const Lens& lens, Grain grain) {
  if (grain < Grain::tabled) return names_of(grain).key;
  const auto index = static_cast<std::size_t>(grain) - static_cast<std::size_t>(Grain::tabled);
  return lens.calendar_table.value().grains.at(index).name;
}

std::optional<Grain> find_grain(const Lens& lens, std::string_view name) {
  if (const auto grain = built_in_grain(name); grain || !lens.calendar_table) return grain;
  const auto index = find_named(lens.calendar_table->grains, name);
  return index ? std::optional(calendar::tabled_grain(*index)) : std::nullopt;
}

std::optional<MemberId> tabled_start(const Lens& lens, Grain grain) {
  if (!lens.calendar_table || grain < Grain::fiscal_quarter || is_date_part(grain)) return {};
  const auto index = find_named(lens.calendar_table->grains, grain_name(lens, grain));
  return index ? std::optional(lens.calendar_table->grains[*index].start) : std::nullopt;
}

}  // namespace dst::lens
