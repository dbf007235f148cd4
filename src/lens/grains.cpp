#include "lens/grains.h"

#include <array>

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

std::size_t index_of(Grain tabled) {
  return static_cast<std::size_t>(tabled) - static_cast<std::size_t>(Grain::tabled);
}

}  // namespace

std::vector<Grain> grains_of(const Lens& lens) {
  std::vector<Grain> grains;
  for (std::size_t i = 1; Grain{i} < Grain::tabled; ++i) grains.push_back(Grain{i});
  for (std::size_t i = 0; lens.calendar_table && i < lens.calendar_table->grains.size(); ++i) {
    const CalendarTable::Column& column = lens.calendar_table->grains[i];
    if (column.is_label || !built_in_grain(column.name)) {
      grains.push_back(calendar::tabled_grain(i));
    }
  }
  return grains;
}

std::string grain_name(const Lens& lens, Grain grain) {
  if (grain < Grain::tabled) return names_of(grain).key;
  return lens.calendar_table.value().grains.at(index_of(grain)).name;
}

std::optional<Grain> find_grain(const Lens& lens, std::string_view name) {
  const std::optional<Grain> built_in = built_in_grain(name);
  const auto index =
      lens.calendar_table ? find_named(lens.calendar_table->grains, name) : std::nullopt;
  const bool is_own = index && (!built_in || lens.calendar_table->grains[*index].is_label);
  return is_own ? calendar::tabled_grain(*index) : built_in;
}

std::optional<MemberId> tabled_start(const Lens& lens, Grain grain) {
  if (!lens.calendar_table || grain < Grain::fiscal_quarter || is_date_part(grain)) return {};
  const auto index = find_named(lens.calendar_table->grains, grain_name(lens, grain));
  if (!index || (grain < Grain::tabled && lens.calendar_table->grains[*index].is_label)) return {};
  return lens.calendar_table->grains[*index].start;
}

std::optional<MemberRef> label_of(const Lens& lens, Grain grain) {
  if (grain < Grain::tabled) return std::nullopt;
  const CalendarTable& table = lens.calendar_table.value();
  const CalendarTable::Column& column = table.grains.at(index_of(grain));
  return column.is_label ? std::optional(MemberRef{table.entity, column.start}) : std::nullopt;
}

Expression at_its_grain(const Member& member) {
  const bool is_cut = member.grain == Grain::day && member.type != Type::date;
  Expression sql = member.sql;
  sql.pieces.insert(sql.pieces.begin(), {is_cut ? "CAST(" : "("});
  sql.pieces.push_back({is_cut ? " AS date)" : ")"});
  return sql;
}

std::optional<calendar::Span> span_of(Stride stride) {
  using calendar::Unit;
  constexpr std::array units{Unit::day, Unit::week, Unit::month, Unit::quarter, Unit::year};
  if (stride.grain < Grain::day || stride.grain > Grain::year) return std::nullopt;
  const auto index = static_cast<std::size_t>(stride.grain) - static_cast<std::size_t>(Grain::day);
  return calendar::Span{stride.count, units.at(index)};
}

}  // namespace dst::lens
