#include "guard/values/match.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "base/lists.h"
#include "guard/values/survey.h"
#include "text/countries.h"
#include "text/spelling.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::guard {
namespace {

using Test = std::function<bool(const std::string&)>;

std::vector<std::string> those_that(const std::vector<std::string>& values, const Test& passes) {
  std::vector<std::string> passing;
  for (const std::string& value : values) {
    check_interrupts();
    if (passes(value)) passing.push_back(value);
  }
  return passing;
}

}  // namespace

std::string aliased_value(const lens::Member& member, const std::string& literal) {
  if (member.value_aliases.empty()) return "";
  const std::string key = text::value_key(literal);
  for (const auto& [spoken, stored] : member.value_aliases) {
    const std::string alias = text::value_key(spoken);
    if (!key.empty() && (key == alias || key == text::plural(alias))) return stored;
  }
  return "";
}

std::vector<std::string> values_meant(const lens::Member& member, const std::string& literal,
                                      const std::vector<std::string>& stored) {
  if (std::ranges::find(stored, literal) != stored.end()) return {literal};
  const std::string spelling = text::spelling_key(literal);
  const std::string folded = text::fold(literal);
  const std::string aliased = aliased_value(member, literal);
  const std::string key = text::value_key(literal);
  const Test ways[] = {
      [&](const std::string& value) { return text::spelling_key(value) == spelling; },
      [&](const std::string& value) { return text::fold(value) == folded; },
      [&](const std::string& value) { return !aliased.empty() && value == aliased; },
      [&](const std::string& value) {
        return !key.empty() && text::value_key(value) == key &&
               text::meaningful_marks(value) == text::meaningful_marks(literal);
      },
  };
  for (const Test& way : ways) {
    if (std::vector<std::string> meant = those_that(stored, way); !meant.empty()) return meant;
  }
  return {};
}

std::vector<std::string> spellings_of(const std::string& value,
                                      const std::vector<std::string>& stored) {
  const std::string key = text::spelling_key(value);
  return those_that(stored,
                    [&](const std::string& other) { return text::spelling_key(other) == key; });
}

std::map<std::string, std::string> merged_spellings(const std::vector<std::string>& stored) {
  std::map<std::string, std::vector<std::string>> by_key;
  for (const std::string& value : stored) {
    check_interrupts();
    add_once(by_key[text::spelling_key(value)], value);
  }
  std::map<std::string, std::string> merged;
  for (const auto& [key, spellings] : by_key) {
    if (spellings.size() == 1) continue;
    const std::string& shown = text::neatest(spellings);
    for (const std::string& spelling : spellings) {
      if (spelling != shown) merged[spelling] = shown;
    }
  }
  return merged;
}

std::vector<std::string> same_country(const lens::Entity& entity, lens::MemberId member,
                                      const std::string& literal,
                                      const std::vector<std::string>& stored) {
  const std::string code = text::country_code(literal);
  if (code.empty() || !text::holds_countries(column_names(entity, member), stored)) return {};
  return those_that(stored,
                    [&](const std::string& value) { return text::country_code(value) == code; });
}

}  // namespace dst::guard
