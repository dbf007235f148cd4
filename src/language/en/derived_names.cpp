// Names and verbs that nobody wrote, but that follow from the names of tables and columns.
#include <algorithm>
#include <array>

#include "language/en/indexer.h"
#include "language/en/units.h"
#include "language/en/word_lists.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

using Origin = Sense::Origin;

// A one-word noun with one of its endings replaced, which may be no word at all.
Words with_endings(const std::string& name,
                   std::initializer_list<std::pair<std::string_view, const char*>> endings) {
  const std::string noun = text::singular(text::name_words(name));
  Words verbs;
  for (const auto& [ending, replacement] : endings) {
    if (noun.find(' ') != std::string::npos || !noun.ends_with(ending) ||
        noun.size() < ending.size() + 3)
      continue;
    std::string verb = noun.substr(0, noun.size() - ending.size());
    if (verb.ends_with('e')) verb.pop_back();
    verbs.push_back(verb + replacement);
    if (verb.size() <= 4) verbs.push_back(verb + verb.back() + replacement);
  }
  return verbs;
}

// What a "lender" or a "tutor" does.
Words verbs_of_doer(const std::string& name) {
  Words verbs = with_endings(name, {{"er", "ed"}, {"or", "ed"}});
  const std::string noun = text::singular(text::name_words(name));
  if (is_any(noun, {"teacher", "instructor", "professor", "lecturer", "tutor"}))
    verbs.emplace_back("taught");
  if (is_any(noun, {"author", "writer"})) verbs.emplace_back("written");
  if (noun == "pilot") verbs.emplace_back("flown");
  return verbs;
}

// What was done to make a "renewal" or a "booking".
Words verbs_of_act(const std::string& name) {
  return with_endings(name, {{"al", "ed"},
                             {"ment", "ed"},
                             {"ing", "ed"},
                             {"ure", "ed"},
                             {"ion", "ed"},
                             {"ation", "ed"},
                             {"ance", "ed"}});
}

// "rooms", for num_rooms, no_of_rooms and room_count.
std::string what_it_counts(Words words) {
  if (words.size() > 1 && words.back() == "count") {
    words.pop_back();
  } else if (words.size() > 1 && is_any(words[0], {"num", "no", "number"})) {
    words.erase(words.begin(), words.begin() + (words.size() > 2 && words[1] == "of" ? 2 : 1));
  } else {
    return {};
  }
  return text::plural(join(words, " "));
}

// "cust" and "crs" keep the first letter, and some of the rest in order.
bool abbreviates(const std::string& word, const std::string& whole) {
  std::size_t at = 0;
  for (const char letter : word) {
    at = whole.find(letter, at);
    if (at++ == std::string::npos) return false;
  }
  return !word.empty() && word.size() <= 4 && word[0] == whole[0];
}

}  // namespace

// What a link's own names say that it does: `sent_by`, a "teacher", a "renewal".
void Indexer::add_derived_verbs(std::size_t index) {
  const lens::Join& join = lens_.joins[index];
  const Sense derived{Sense::Kind::verb, 0, index, Origin::generic};
  const lens::Entity& right = lens_.entities[join.right];
  std::string doer = right.role_of ? right.role : right.name;
  if (join.left_columns.size() == 1) {
    Words words = words_of(join.left_columns[0]);
    if (words.size() > 1 && words.back() == "id") words.pop_back();
    if (words.size() == 2 && is_any(words[1], {"to", "by", "via"})) {
      add(words[0] + " " + words[1], {Sense::Kind::verb, 0, index, Origin::alias});
    }
    // A key that is named for what it means: "mentor".
    if (words.size() == 1 && join.left_columns != join.right_columns &&
        !ends_an_entity_name(words[0])) {
      add(words[0], derived);
      if (!right.role_of && !verbs_of_doer(words[0]).empty()) doer = words[0];
    }
  }
  for (const std::string& verb : verbs_of_doer(doer)) add(verb, derived);
  if (right.role_of) add(right.role, derived);
  const std::string act = text::name_words(lens_.entities[join.left].name);
  for (const std::string& verb : verbs_of_act(act.substr(act.rfind(' ') + 1))) {
    add(verb, {Sense::Kind::linking_verb, join.left, 0, Origin::generic});
  }
  // What dates the row also made it: `filed_at`.
  const lens::Entity& left = lens_.entities[join.left];
  const Words dated = left.time ? words_of(left.members[*left.time].name) : Words{};
  if (dated.size() == 2 && dated[0].ends_with("ed") &&
      !is_any(dated[0], {"created", "updated", "modified"}) && !is_party(left)) {
    add(dated[0], {Sense::Kind::linking_verb, join.left, 0, Origin::generic});
  }
  const std::string_view end = right.role_of ? journey_end(right.role) : "";
  if (end.empty()) return;
  const Sense role{Sense::Kind::entity, join.right, 0, Origin::last_word};
  for (const std::string& noun : end == "from" ? Words{"origin", "source"} : Words{"destination"}) {
    add(noun, role);
    add(noun + " " + lens_.entities[*right.role_of].name, role);
  }
  for (const char* verb : end == "from" ? std::array{"departed", "leave", "originated"}
                                        : std::array{"arrived", "landed", "bound"}) {
    add(verb, {Sense::Kind::verb, 0, index, Origin::alias});
  }
}

bool Indexer::ends_an_entity_name(const std::string& word) {
  if (entities_backwards_.empty()) {
    for (const lens::Entity& entity : lens_.entities) {
      const std::string name = text::singular(text::name_words(entity.name));
      entities_backwards_.emplace_back(name.rbegin(), name.rend());
    }
    std::ranges::sort(entities_backwards_);
  }
  const std::string ending(word.rbegin(), word.rend());
  const auto next = std::ranges::lower_bound(entities_backwards_, ending);
  return next != entities_backwards_.end() && next->starts_with(ending);
}

void Indexer::add_derived_names(lens::EntityId entity, lens::MemberId id) {
  const lens::Member& member = lens_.entities[entity].members[id];
  const Words words = words_of(member.name);
  if (words.empty()) return;
  const Sense derived{Sense::Kind::member, entity, id, Origin::last_word};
  if (is_numeric(member.type) && seconds_in(text::singular(words.back()))) {
    add("duration", derived);
    add("length", derived);
  }
  if (is_any(words.back(), {"phone", "telephone", "mobile"})) add("phone number", derived);
  for (const auto& [name, synonym] : {std::pair{"fname", "first name"},
                                      {"lname", "last name"},
                                      {"surname", "last name"},
                                      {"sex", "gender"},
                                      {"gender", "sex"},
                                      {"dob", "date of birth"},
                                      {"qty", "quantity"},
                                      {"nationality", "country"}}) {
    if (join(words, "") == name) add(synonym, derived);
  }
  if (const std::string counted = what_it_counts(words);
      !counted.empty() && is_numeric(member.type)) {
    add("number of " + counted, {Sense::Kind::member, entity, id, Origin::generic});
    add(counted, derived);
  }
  if (words.size() > 1 && words[0] == "total" && is_numeric(member.type) &&
      text::singular(words.back()) != words.back())
    add("total number of " + join(Words(words.begin() + 1, words.end()), " "), derived);
  if (words.back() == "fax") add("fax number", derived);
  if (words.size() > 1 && is_any(words.back(), {"code", "pct", "percent", "yn", "flag"}) &&
      (!is_identifier(lens_, entity, id) || (words.size() > 2 && member.type == Type::text &&
                                             lens_.entities[entity].key != std::vector{id})) &&
      words[0] != "postal" && words[0] != "zip") {
    add(join(Words(words.begin(), words.end() - 1), " "), derived);
    if (words.size() > 2) add(words[words.size() - 2], derived);
  }
  if (words.back() == "email") add("email address", derived);
  if (words.size() < 2) return;

  if (is_numeric(member.type) && is_unit(words.back()))
    add(join(Words(words.begin(), words.end() - 1), " "), derived);
  const Words rest(words.begin() + 1, words.end());
  const std::string owner = text::singular(text::name_words(lens_.entities[entity].name));
  const Words owners = split(owner, ' ');
  const auto is_owners = [&](const std::string& word) {
    return std::ranges::any_of(owners, [&](const std::string& one) {
      return text::singular(word) == text::singular(one) || abbreviates(word, one);
    });
  };
  for (auto after = words.begin(); after + 1 != words.end() && is_owners(*after);) {
    const std::string name = join(Words(++after, words.end()), " ");
    const bool is_anothers =
        is_identifier(lens_, entity, id) && lens_.entities[entity].key != std::vector{id};
    if (!is_anothers && !is_preposition(*after))
      add(name, {Sense::Kind::member, entity, id, Origin::generic});
  }
  if (words.back() == "name" && !is_owners(words[words.size() - 2]) &&
      !is_any(words[0], {"first", "last", "middle", "full"}) && words.size() == 2)
    add(words[0], derived);
  // "birth date" is "date of birth", and "amount due" is "due amount".
  if (words.size() == 3 && words[1] == "of" && words[0] != "number" && words[0] != "no")
    add(words[2] + " " + words[0], derived);
  if (words.size() == 2 && words[1].ends_with("ed")) add(words[1] + " " + words[0], derived);
  if (words.size() == 2 && is_any(words[1], {"date", "year", "type"}))
    add(words[1] + " of " + words[0], derived);
  const bool is_phrase = std::ranges::any_of(words, is_filler) ||
                         std::ranges::any_of(words, [](const std::string& word) {
                           return is_any(word, {"in", "on", "of", "per", "to", "by", "at"});
                         });
  if (is_phrase || is_function_word(words.back()) ||
      is_any(words.back(), {"id", "key", "name", "title"}) ||
      is_any(words[0], {"amount", "date", "number"})) {
    return;
  }
  add(words.back(), derived);
  if (rest.size() > 1) add(join(rest, " "), derived);
}

// Any row has a "name" and an "id", whatever its columns are called.
void Indexer::add_generic_names(lens::EntityId id) {
  const lens::Entity& entity = lens_.entities[id];
  const auto add_unless_taken = [&](const std::string& name, lens::MemberId member) {
    const auto taken = [&](const Sense& sense) {
      return sense.kind == Sense::Kind::member && sense.entity == id &&
             sense.origin <= Origin::alias;
    };
    if (std::ranges::none_of(vocabulary_.senses(name), taken)) {
      add(name, {Sense::Kind::member, id, member, Origin::generic});
    }
  };
  if (entity.key.size() == 1 && !text::fold(entity.members[entity.key[0]].name).ends_with("name"))
    add_unless_taken("id", entity.key[0]);
  std::vector<lens::MemberId> names;
  for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
    const std::string name = text::fold(entity.members[member].name);
    if (name.ends_with("name") &&
        abbreviates(name.substr(0, name.size() - 4), text::fold(entity.name)) &&
        !names_people(entity))
      names.push_back(member);
  }
  if (names.size() == 1) add_unless_taken("name", names[0]);
  if (!has_text_display(entity)) return;
  const std::string shown = text::name_words(entity.members[*entity.display].name);
  if (names.size() == 1 || shown.ends_with("id") || shown.ends_with("code")) return;
  add_unless_taken("name", *entity.display);
  if (names_people(entity)) {
    add_unless_taken("full name", *entity.display);
    add_unless_taken("first and last name", *entity.display);
  } else if (!is_doer(entity)) {
    add_unless_taken("title", *entity.display);
  }
}

// What was cancelled was so on the day that it ended, unless another date says when.
void Indexer::add_endings(lens::EntityId id) {
  const std::vector<lens::Member>& members = lens_.entities[id].members;
  const auto is_end = [](const lens::Member& member) {
    const Words words = words_of(member.name);
    return is_time(member.type) && !member.internal && words.size() == 2 &&
           is_any(words[0], {"end", "ended"});
  };
  if (std::ranges::count_if(members, is_end) != 1) return;
  const auto end =
      static_cast<lens::MemberId>(std::ranges::find_if(members, is_end) - members.begin());
  for (const char* verb : {"cancelled", "canceled", "churned", "terminated"}) {
    const auto is_dated = [&](const Sense& sense) {
      return sense.kind == Sense::Kind::event && sense.entity == id && sense.index != end;
    };
    if (std::ranges::none_of(vocabulary_.senses(verb), is_dated))
      add(verb, {Sense::Kind::event, id, end, Origin::last_word});
  }
}

void Indexer::add_flag(Words words, lens::EntityId entity, lens::MemberId id) {
  const Type type = lens_.entities[entity].members[id].type;
  const bool prefixed = words.size() > 1 && is_any(words[0], {"is", "has", "was"});
  const bool adjective =
      words.size() == 1 &&
      text::is_one_of(
          words[0],
          "active enabled disabled deleted archived published verified approved completed");
  if (type != Type::boolean && !(type == Type::integer && (prefixed || adjective))) return;
  if (prefixed) words.erase(words.begin());
  if (words.size() > 1 && is_any(words.back(), {"flag", "flg", "yn", "ind"})) words.pop_back();
  const std::string name = join(words, " ");
  add(name, {Sense::Kind::flag, entity, id});
  add(name, {Sense::Kind::member, entity, id, Origin::generic});
  for (const char* prefix : {"un", "in", "non"}) {
    add(prefix + name, {Sense::Kind::opposite_flag, entity, id});
  }
}

void Indexer::add_event(Words words, lens::EntityId entity, lens::MemberId id) {
  const Type type = lens_.entities[entity].members[id].type;
  const Sense event{Sense::Kind::event, entity, id};
  if (words.size() == 1 && type == Type::text) {
    for (const std::string& verb : verbs_of_doer(words[0])) add(verb, event);
  }
  if (words.size() == 1 && words[0].ends_with("ed") &&
      holds_years(lens_.entities[entity].members[id]))
    add(words[0], event);
  if (words.size() < 2) return;
  if (type == Type::text) {
    add(words[0], event);
    return;
  }
  if (!is_time(type) && !(type == Type::integer && (words.back() == "year" || words[0] == "year")))
    return;
  std::erase_if(words, [](const std::string& word) {
    return is_any(word, {"date", "time", "timestamp", "at", "on", "of", "year", "ts"});
  });
  const std::string name = join(words, " ");
  add(name == "birth" ? "born" : name == "signup" ? "signed up" : name, event);
  for (const std::string& verb : verbs_of_act(name)) add(verb, event);
  if (is_time(type) && name.ends_with("ed"))
    add("un" + name, {Sense::Kind::opposite_flag, entity, id});
}

}  // namespace dst::en
