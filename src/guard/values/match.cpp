#include "guard/values/match.h"

#include <algorithm>
#include <functional>

#include "base/error.h"
#include "guard/values/survey.h"
#include "text/countries.h"
#include "text/tokens.h"
#include "text/word_list.h"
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

// What tells "B-" from "B", and "<10" from ">10". A hyphen between words does not.
std::string meaningful_marks(const std::string& value) {
  const std::vector<text::Token> tokens = text::tokenize(value);
  std::string marks;
  for (const text::Token& token : tokens) {
    if (token.kind != text::Token::Kind::symbol) continue;
    const bool at_an_end = &token == &tokens.front() || &token == &tokens.back();
    const bool mere_punctuation = text::is_one_of(token.text, ". , : ; ! ? ' \" ( ) / _ &");
    if (token.text == "-" ? at_an_end : !mere_punctuation) marks += token.text;
  }
  return marks;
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
  const std::string folded = text::fold(literal);
  const std::string aliased = aliased_value(member, literal);
  const std::string key = text::value_key(literal);
  const Test ways[] = {
      [&](const std::string& value) { return text::fold(value) == folded; },
      [&](const std::string& value) { return !aliased.empty() && value == aliased; },
      [&](const std::string& value) {
        return !key.empty() && text::value_key(value) == key &&
               meaningful_marks(value) == meaningful_marks(literal);
      },
  };
  for (const Test& way : ways) {
    if (std::vector<std::string> meant = those_that(stored, way); !meant.empty()) return meant;
  }
  return {};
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
