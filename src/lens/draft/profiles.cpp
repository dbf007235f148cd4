// A table's columns, with what a sample of its rows shows of each.
#include <algorithm>
#include <functional>
#include <map>

#include "base/parse.h"
#include "lens/draft/parts.h"
#include "lens/names.h"
#include "text/secrets.h"

namespace dst::lens::draft {
namespace {

constexpr std::size_t few_prints = 32;

bool is_currency_code(const std::string& value) {
  return value.size() == 3 &&
         std::ranges::all_of(value, [](char c) { return c >= 'A' && c <= 'Z'; });
}

// Short enough that a distance between two cannot overflow.
std::optional<std::int64_t> whole_number(const std::string& value) {
  constexpr std::size_t most_digits = 18;
  return value.size() > most_digits ? std::nullopt : parse_number<std::int64_t>(value);
}

void take_prints(Profile& profile, const std::vector<std::string>& values) {
  std::vector<std::int64_t> prints;
  bool are_numbers = true;
  for (const std::string& value : values) {
    const std::optional<std::int64_t> number = whole_number(value);
    are_numbers = are_numbers && number;
    prints.push_back(
        number.value_or(static_cast<std::int64_t>(std::hash<std::string>{}(value) / 2)));
  }
  std::ranges::sort(prints);
  if (are_numbers) profile.range = {prints.front(), prints.back()};
  const std::size_t step = profile.is_unique() ? 1 : 1 + prints.size() / few_prints;
  for (std::size_t i = 0; i < prints.size(); i += step) profile.prints.push_back(prints[i]);
}

void study(Field& field, const Rows& sample, std::size_t place) {
  Profile& profile = field.profile;
  std::vector<std::string> values;
  for (const std::vector<Cell>& row : sample.rows) {
    if (!row[place] || row[place]->empty()) continue;
    values.push_back(*row[place]);
    profile.width += static_cast<double>(values.back().size());
  }
  profile.is_known = true;
  profile.filled = values.size();
  profile.has_gaps = values.size() < sample.rows.size();
  if (values.empty()) return;
  profile.width /= static_cast<double>(values.size());
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  profile.distinct = values.size();

  const Type type = field.column->type;
  if (type == Type::boolean || is_time(type) || field.column->enumeration.is_enum) return;
  take_prints(profile, values);
  profile.holds_emails =
      std::ranges::count_if(values, text::has_email_address) * 2 > std::ssize(values);
  profile.holds_currency_codes = std::ranges::all_of(values, is_currency_code);
  field.is_secret = field.is_secret || text::holds_secrets(field.column->name, values);
}

bool is_named_secret(const TableColumn& column) {
  return column.type != Type::boolean && !is_time(column.type) && !column.enumeration.is_enum &&
         text::names_secret(column.name, is_amount(column.type));
}

}  // namespace

const Field* Entity::field(const std::string& column) const {
  const auto found =
      std::ranges::find_if(fields, [&](const Field& one) { return one.column->name == column; });
  return found == fields.end() ? nullptr : &*found;
}

void read_columns(const Draft& draft, Entity& entity) {
  for (const TableColumn& column : entity.table->columns) {
    if (column.name != trim(column.name)) continue;  // A file could not name it.
    entity.fields.push_back({.column = &column,
                             .words = column_words(column.name, draft.nouns),
                             .is_secret = column.is_forbidden || is_named_secret(column)});
  }
  TableData* data = draft.context.data;
  const std::optional<Rows> sample = data == nullptr ? std::nullopt : data->sample(*entity.table);
  if (sample) {
    entity.is_sampled = true;
    entity.is_sampled_whole = !sample->truncated;
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < sample->columns.size(); ++i) places[sample->columns[i].name] = i;
    for (Field& field : entity.fields) {
      if (const auto place = places.find(field.column->name); place != places.end()) {
        study(field, *sample, place->second);
      }
    }
  }
  entity.span = find_span(entity, sample.value_or(Rows{}));
}

void hide_secrets(Draft& draft) {
  // A key holds the values of the column that it refers to.
  for (bool changed = true; changed;) {
    changed = false;
    for (const Link& link : draft.links) {
      for (Field& field : draft.entities[link.left].fields) {
        const auto place = std::ranges::find(link.key.columns, field.column->name);
        if (field.is_secret || place == link.key.columns.end()) continue;
        const Field* target = draft.entities[link.right].field(
            link.key.target_columns[place - link.key.columns.begin()]);
        if (target != nullptr && target->is_secret) changed = field.is_secret = true;
      }
    }
  }
  for (Entity& entity : draft.entities) {
    for (const Field& field : entity.fields) {
      if (field.is_secret) entity.hidden.push_back(field.column->name);
    }
    // The loader hides a name in any case.
    const auto is_hidden = [&](const std::string& name) {
      return std::ranges::any_of(entity.hidden,
                                 [&](const std::string& one) { return same_name(one, name); });
    };
    if (std::ranges::any_of(entity.key, is_hidden)) entity.key.clear();
    if (entity.span && (is_hidden(entity.span->from) || is_hidden(entity.span->to)))
      entity.span.reset();
    std::erase_if(entity.fields, [&](const Field& field) { return is_hidden(field.column->name); });
  }
}

}  // namespace dst::lens::draft
