// What heads the columns of a table.
#include <algorithm>

#include "language/en/prose/labels.h"
#include "language/en/prose/prose.h"
#include "text/words.h"

namespace dst::en {

std::vector<std::string> Prose::headings(const query::Query& query,
                                         const std::vector<query::Output>& columns) {
  using Role = query::Output::Role;
  const Visit visit(*this, query.rows, query.rows.has_value());
  place_.query = &query;
  const bool has_one_measure =
      std::ranges::count(columns, Role::measure, &query::Output::role) == 1;
  std::vector<std::string> headings;
  std::string measure;
  for (const query::Output& column : columns) {
    if (column.role == Role::group || column.role == Role::stale) {
      headings.push_back(column.role == Role::stale ? column.name : key_heading(query, column));
      continue;
    }
    const query::Value& figure = query.figures.at(column.index);
    const auto* only = figure.as<query::Only>();
    const bool is_dated = column.period && only != nullptr && only->where->as<query::During>();
    if (column.role == Role::measure) measure = figure_heading(is_dated ? *only->of : figure);
    const std::string part = column.period                     ? period_label(lens_, *column.period)
                             : column.role == Role::share      ? "share"
                             : column.role == Role::difference ? "change"
                             : column.role == Role::growth     ? "growth"
                             : column.role == Role::running_total ? "running total"
                                                                  : "";
    headings.push_back(part.empty() ? measure : has_one_measure ? part : measure + ", " + part);
  }
  // The columns of a key of several parts, for one, have only their own names to tell them apart.
  std::vector<std::string> distinct = headings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (std::ranges::count(headings, headings[i]) > 1)
      distinct[i] = text::name_words(columns[i].name);
  }
  return distinct;
}

std::string Prose::key_heading(const query::Query& query, const query::Output& column) {
  const query::Value& key = query.keys.at(column.index).value;
  const auto* field = key.as<query::Field>();
  if (field == nullptr) {
    const auto* per = key.as<query::Per>();
    const bool is_own = per != nullptr && per->keys == std::vector{query::Field{query.rows}};
    return figure_heading(is_own ? *per->of : key);
  }
  if (field->grain != calendar::Grain::none) return grain_label(lens_, field->grain);
  const bool is_display = field->member && field->member == lens_.entities[*field->entity].display;
  const query::Field row{field->entity, {}, {}, field->via};
  if (is_display) return noun(row);
  // A name that two entities have needs its owner only beside its namesake.
  const auto is_namesake = [&](const query::Key& other) {
    const auto* rival = other.value.as<query::Field>();
    return rival != nullptr && rival != field && rival->member && field->member &&
           lens_.member({*rival->entity, *rival->member}).name ==
               lens_.member({*field->entity, *field->member}).name;
  };
  const bool is_plain = !query.rows && std::ranges::none_of(query.keys, is_namesake) &&
                        field->entity && !lens_.entities[*field->entity].role_of;
  const Visit visit(*this, is_plain ? field->entity : place_.row, true);
  return noun(*field);
}

std::string Prose::figure_heading(const query::Value& figure) {
  if (std::optional<Counted> count = counted(figure))
    return rows(count->entity, std::move(count->tests), Number::several, true).text;
  return value(figure).text;
}

}  // namespace dst::en
