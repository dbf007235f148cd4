#include "language/en/traits.h"

namespace dst::en {

bool names_people(const lens::Entity& entity) {
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(entity.members, [&](const lens::Member& member) {
      return is_any(text::name_words(member.name), names);
    });
  };
  return has({"full name"}) || (has({"first name", "firstname", "given name"}) &&
                                has({"last name", "lastname", "surname", "family name"}));
}

bool is_party(const lens::Entity& entity) {
  return names_people(entity) ||
         std::ranges::any_of(entity.members, [](const lens::Member& member) {
           const std::string name = text::name_words(member.name);
           return name.ends_with("email") || name.ends_with("phone") || name.starts_with("company");
         });
}

bool holds_sex(const lens::Member& member) {
  const std::string name = text::name_words(member.name);
  return name.ends_with("sex") || name.ends_with("gender");
}

std::string_view journey_end(const std::string& name) {
  const Words words = words_of(name);
  if (words.empty()) return {};
  if (is_any(words[0], {"from", "origin", "source", "departure", "sender", "pickup"}))
    return "from";
  return is_any(words[0], {"to", "destination", "dest", "arrival", "recipient", "dropoff"}) ? "to"
                                                                                            : "";
}

bool is_identifier(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member) {
  const lens::Entity& owner = lens.entities[entity];
  const lens::Member& field = owner.members[member];
  const auto joins_on_it = [&](const lens::Join& join) {
    return (join.left == entity && std::ranges::count(join.left_columns, field.column) > 0) ||
           (join.right == entity && std::ranges::count(join.right_columns, field.column) > 0);
  };
  const std::string words = " " + text::name_words(field.name);
  return words.ends_with(" id") || std::ranges::count(owner.key, member) > 0 ||
         std::ranges::any_of(lens.joins, joins_on_it);
}

}  // namespace dst::en
