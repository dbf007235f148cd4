#include "guard/values/survey.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "lens/render.h"
#include "sql/side/side_queries.h"
#include "sql/side/value_queries.h"
#include "text/countries.h"
#include "text/secrets.h"
#include "text/tokens.h"

namespace dst::guard {
namespace {

// Nobody expects a copy of these in dst's tables. An ask still finds them in the data.
void leave_out_secrets(const lens::Entity& entity, Survey& survey) {
  const std::size_t before = survey.values.size();
  std::erase_if(survey.values, [](const std::string& value) {
    return text::has_email_address(value) || text::is_credential(value);
  });
  if (text::holds_secrets(entity.members[survey.member].name, survey.values)) survey.values.clear();
  if (survey.values.size() < before) survey.complete = false;
}

void fit(Survey& survey, std::size_t capacity) {
  const bool too_many = survey.values.size() > capacity;
  if (too_many) survey.values.resize(capacity);
  const std::size_t too_long = std::erase_if(
      survey.values, [](const std::string& value) { return value.size() > max_value_bytes; });
  survey.complete = !too_many && too_long == 0;
  if (!survey.complete && capacity == max_field_values) survey.values.clear();
}

}  // namespace

std::size_t dictionary_capacity(const lens::Entity& entity, lens::MemberId member) {
  const lens::Member& column = entity.members[member];
  if (column.type != Type::text || column.internal) return 0;
  if (!column.is_enum && column.value_aliases.empty() && text::names_secret(column.name, false))
    return 0;
  const bool is_named =
      column.dimension || entity.display == member || !column.value_aliases.empty();
  return is_named ? max_dimension_values : max_field_values;
}

std::optional<std::string> dictionary_source(const lens::Lens& lens, MemberRef column) {
  const lens::Expression& sql = lens.entities[column.entity].members[column.member].sql;
  try {
    return "SELECT " + lens::render(sql, lens) + '\n' +
           sql::from_population(lens, column.entity, {&sql});
  } catch (const Error& error) {
    if (error.code != sqlstate::wrong_state) throw;
    return std::nullopt;
  }
}

bool is_hopeless(const lens::Entity& entity, lens::MemberId member, double estimated_values) {
  // The estimate is of the whole table, of which a population may be a small part.
  const double margin = entity.population_filter ? 200 : 20;
  return estimated_values > margin * static_cast<double>(dictionary_capacity(entity, member));
}

std::string survey_sql(const lens::Lens& lens, lens::EntityId entity,
                       const std::vector<lens::MemberId>& members) {
  // One past each limit shows that it was passed.
  std::vector<sql::SurveyedMember> surveyed;
  surveyed.reserve(members.size());
  for (const lens::MemberId member : members) {
    surveyed.push_back({member, dictionary_capacity(lens.entities[entity], member) + 1});
  }
  return sql::survey_sql(lens, entity, surveyed, max_value_bytes + 1);
}

std::vector<Survey> read_survey(const lens::Entity& entity,
                                const std::vector<lens::MemberId>& members, const Rows& rows) {
  std::vector<Survey> surveys;
  surveys.reserve(members.size());
  for (const lens::MemberId member : members) surveys.push_back({member});
  for (const std::vector<Cell>& row : rows.rows) {
    surveys.at(std::stoul(row[0].value())).values.push_back(row[1].value());
  }
  for (Survey& survey : surveys) {
    fit(survey, dictionary_capacity(entity, survey.member));
    leave_out_secrets(entity, survey);
    if (rows.truncated) survey.complete = false;
  }
  return surveys;
}

Survey with_saved_values(const lens::Entity& entity, Survey survey,
                         const std::vector<std::string>& saved, bool is_preferred) {
  std::vector<std::string>& values = survey.values;
  values.insert(is_preferred ? values.end() : values.begin(), saved.begin(), saved.end());
  std::set<std::string> seen;
  std::erase_if(values, [&](const std::string& value) { return !seen.insert(value).second; });
  leave_out_secrets(entity, survey);
  const std::size_t capacity = dictionary_capacity(entity, survey.member);
  if (values.size() > capacity) {
    values.resize(capacity);
    survey.complete = false;
  }
  return survey;
}

std::vector<std::string> column_names(const lens::Entity& entity, lens::MemberId member) {
  const lens::Member& column = entity.members[member];
  std::vector<std::string> names = column.aliases;
  names.push_back(column.name);
  if (entity.display == member || entity.key == std::vector{member}) names.push_back(entity.name);
  return names;
}

std::vector<DictionaryEntry> dictionary_entries(const lens::Entity& entity, const Survey& survey) {
  const bool countries = text::holds_countries(column_names(entity, survey.member), survey.values);
  std::vector<DictionaryEntry> entries;
  for (const std::string& value : survey.values) {
    check_interrupts();
    const std::string own_key = text::value_key(value);
    entries.push_back({own_key, value});
    if (!countries) continue;
    for (const std::string& key : text::country_keys(text::country_code(value))) {
      if (key != own_key) entries.push_back({key, value, true});
    }
  }
  return entries;
}

std::vector<std::string> broken_value_aliases(const lens::Entity& entity, const Survey& survey) {
  std::vector<std::string> faults;
  if (!survey.complete) return faults;
  const lens::Member& member = entity.members[survey.member];
  for (const auto& [spoken, stored] : member.value_aliases) {
    if (std::ranges::find(survey.values, stored) != survey.values.end()) continue;
    faults.push_back("value alias " + in_quotes(spoken) + " means " + in_quotes(stored) +
                     ", which no row of " + entity.name + "." + member.name + " holds");
  }
  return faults;
}

}  // namespace dst::guard
