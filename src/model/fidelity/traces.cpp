#include "model/fidelity/traces.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "text/tokens.h"

namespace dst::model::fidelity {
namespace {

using Kind = read::Mention::Kind;
using Test = Condition::Test;

bool is_value_of(const read::Mention& mention, const std::string& value) {
  const std::string key = text::value_key(value);
  const auto has_key = [&](const std::string& own) { return text::value_key(own) == key; };
  return has_key(mention.words) || std::ranges::any_of(mention.values, has_key);
}

}  // namespace

bool is_end_of(const calendar::Period& period, const Condition& condition) {
  const auto is = [&](const std::optional<calendar::Date>& end) {
    return end && calendar::iso_date(*end) == condition.values.front();
  };
  return (condition.test == Test::from && is(period.from)) ||
         (condition.test == Test::until && is(period.until));
}

bool is_number_of(const read::Mention& mention, const std::string& number) {
  char* end = nullptr;
  const double value = std::strtod(number.c_str(), &end);
  if (mention.kind != Kind::number || number.empty() || *end != '\0') return false;
  const bool percent = en::is_percentage(mention.words);
  return std::ranges::any_of(mention.values, [&](const std::string& own) {
    const double said = std::strtod(own.c_str(), nullptr);
    return said == value || (percent && std::fabs(said - value * 100) < 1e-9);
  });
}

bool accounts_for(const read::Mention& mention, const Condition& condition,
                  const std::string& value) {
  switch (mention.kind) {
    case Kind::value:
      return (condition.test == Test::equal || condition.test == Test::text) && !value.empty() &&
             (mention.references.empty() || overlap(condition.on, mention.references)) &&
             is_value_of(mention, value);
    case Kind::period:
      return std::ranges::any_of(mention.periods,
                                 [&](auto& at) { return is_end_of(at, condition); });
    case Kind::term:
      return condition.test == Test::term && condition.term == mention.term;
    default:
      return is_number_of(mention, value);
  }
}

bool stands_for(const lens::Lens& lens, const Part& part,
                const std::vector<lens::Reference>& wanted) {
  const auto identifies = [&](const lens::Reference& own, const lens::Reference& other) {
    if (is_same(own, other)) return true;
    if (other.metric || own.metric) return false;
    const lens::Entity& entity = lens.entities[other.entity];
    if (!own.member) return own.entity == other.entity && other.member == entity.display;
    if (other.member) return false;
    return en::is_key_name(lens.member({own.entity, *own.member}).name, entity.name) ||
           (own.entity == other.entity &&
            (own.member == entity.display || std::ranges::count(entity.key, *own.member) > 0));
  };
  return std::ranges::find_first_of(part.on, wanted, identifies) != part.on.end();
}

}  // namespace dst::model::fidelity
