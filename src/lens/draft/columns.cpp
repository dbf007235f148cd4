// What a column's name and type say of it: a dimension, its other names, or the row's name.
#include <algorithm>
#include <map>

#include "base/strings.h"
#include "lens/draft/parts.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

constexpr double widest_dimension = 64;  // Average bytes. Past it, text is prose.
constexpr std::size_t most_lookup_columns = 4;

constexpr std::string_view prose =
    "description,desc,note,notes,comment,comments,remarks,body,text,content,message,summary,bio,"
    "biography,abstract,details,memo,instructions,url,uri,link,path,homepage,website,photo,image,"
    "picture,avatar,html,xml,json,payload,uuid,guid";
constexpr std::string_view contact_details =
    "email,mail,phone,telephone,mobile,fax,extension,address,street";
constexpr std::string_view first_names = "first name,first nm,given name,forename,fname";
constexpr std::string_view last_names = "last name,last nm,family name,surname,lname";

bool names_or_classifies(const Field& field, const Entity& entity) {
  const TableColumn& column = *field.column;
  if (field.words.empty()) return false;
  if (column.type == Type::boolean || column.enumeration.is_enum) return true;
  if (column.type != Type::text || field.profile.holds_emails ||
      column.average_width.value_or(field.profile.width) > widest_dimension)
    return false;
  std::string last = field.words.back();
  if (last == "id") return entity.key == std::vector{column.name};
  last.erase(last.find_last_not_of("0123456789") + 1);  // address2
  if (last.empty() || last == "line") return !has_any(field.words, contact_details);
  return !is_any(last, prose) && !is_any(last, contact_details) &&
         !(last == "number" && has_any(field.words, contact_details));
}

// The words after the entity's own name, as "status" in order_status; else all of them.
Words own_words(const Field& field, const Entity& entity) {
  const bool is_sole_key = entity.key == std::vector{field.column->name};
  if (!is_sole_key && !field.words.empty() && field.words.back() == "id") return field.words;
  for (auto from = entity.words.begin(); from != entity.words.end(); ++from) {
    const auto [name, rest] =
        std::mismatch(from, entity.words.end(), field.words.begin(), field.words.end());
    if (name == entity.words.end() && rest != field.words.end()) return {rest, field.words.end()};
  }
  return field.words;
}

std::vector<std::string> other_names(const Field& field, const Entity& entity) {
  static const std::map<std::string, std::string> in_full = {
      {"qty", "quantity"},      {"amt", "amount"},        {"desc", "description"},
      {"abbr", "abbreviation"}, {"dob", "date of birth"}, {"dt", "date"},
      {"fname", "first name"},  {"lname", "last name"},   {"dest", "destination"},
      {"src", "source"}};
  if (field.words.empty()) return {};
  Words words = own_words(field, entity);
  std::vector<std::string> names = {phrase(field.words), phrase(words)};
  for (std::string& word : words) {
    if (in_full.contains(word)) word = in_full.at(word);
  }
  names.push_back(phrase(words));
  if (field.words.size() > 1 && is_any(field.words.back(), "no,num,nbr")) {
    std::erase(names, field.words.back());
    names.push_back(phrase({field.words.begin(), field.words.end() - 1}) + " number");
  }
  const Words rest(words.begin() + 1, words.end());
  if (field.column->type == Type::boolean && words.front() == "is") names.push_back(phrase(rest));
  if (words.front() == "unit" && is_any(phrase(rest), "price,cost")) names.push_back(phrase(rest));
  if (is_any(phrase(words), "postal code,postcode,zip code,zip")) {
    names.insert(names.end(), {"postal code", "postcode", "zip code"});
  }
  if (phrase(words) == "birth date") names.emplace_back("date of birth");
  if (is_time(field.column->type) && !rest.empty() && is_any(words.back(), "at,on")) {
    words.back() = "date";
    names.push_back(phrase(words));
  }
  return names;
}

// An alias never takes a name that another column or an entity has.
void add_aliases(Entity& entity, const std::set<std::string>& nouns) {
  std::set<std::string> taken = {"", "cd", "nm", "sk"};
  for (const TableColumn& column : entity.table->columns) {
    taken.insert(text::name_words(column.name));
  }
  for (Field& field : entity.fields) {
    for (const std::string& name : other_names(field, entity)) {
      if (!nouns.contains(name) && taken.insert(name).second) field.aliases.push_back(name);
    }
  }
}

// The one text field that passes; null if there are none or several.
template <class Test>
Field* sole_text(Entity& entity, Test test) {
  Field* found = nullptr;
  for (Field& field : entity.fields) {
    if (field.column->type != Type::text || field.words.empty() || !test(field)) continue;
    if (found != nullptr) return nullptr;
    found = &field;
  }
  return found;
}

Field* text_called(Entity& entity, std::string_view choices) {
  for (const std::string& choice : split(choices, ',')) {
    const auto is_called = [&](const Field& field) {
      return phrase(own_words(field, entity)) == choice;
    };
    if (Field* field = sole_text(entity, is_called)) return field;
  }
  return nullptr;
}

// cust_nm, in a table of customers.
bool is_own(const Field& field, const Entity& entity, std::string_view endings) {
  const Words stem(field.words.begin(), field.words.end() - 1);
  return is_any(field.words.back(), endings) && naming(stem, entity.noun) >= Naming::abbreviation;
}

Field* find_display(Entity& entity) {
  if (Field* field =
          sole_text(entity, [&](const Field& one) { return is_own(one, entity, "name,nm,nme"); }))
    return field;
  if (Field* field = text_called(entity, "title," + phrase(entity.words) + ",display name,label")) {
    return field;
  }
  // The one name on an event, such as who takes a delivery, is not the event's own.
  if (!entity.time.empty() && !entity.time_is_incidental) return nullptr;
  if (Field* field = text_called(entity, "company name,business name,username,user name,subject")) {
    return field;
  }
  const auto ends_in = [](std::string_view endings) {
    return [endings](const Field& field) { return is_any(field.words.back(), endings); };
  };
  const bool is_lookup = entity.fields.size() <= most_lookup_columns;
  if (entity.time.empty() || !entity.refers_to_others) {
    if (Field* field = sole_text(entity, ends_in("name,nm"))) return field;
  }
  return sole_text(entity, [&](const Field& field) {
    // An article's description is its name, where it is short and no two are the same.
    return is_lookup ? ends_in("description,desc,descr")(field)
                     : is_own(field, entity, "desc,descr") && field.profile.is_unique() &&
                           field.profile.width < widest_dimension;
  });
}

void choose_display(Entity& entity) {
  Field* display = text_called(entity, "full name,name");
  const Field* first = text_called(entity, first_names);
  const Field* last = text_called(entity, last_names);
  if (display == nullptr && first != nullptr && last != nullptr &&
      !find_named(entity.table->columns, "full_name")) {
    const std::string given = column_sql(entity.name, first->column->name);
    const std::string family = column_sql(entity.name, last->column->name);
    entity.full_name = first->column->not_null && last->column->not_null
                           ? given + " || ' ' || " + family
                           : "nullif(concat_ws(' ', " + given + ", " + family + "), '')";
    entity.display = "full_name";
    return;
  }
  if (display == nullptr) display = find_display(entity);
  // Other tables call a row by it, though it is not the key.
  if (display == nullptr)
    display = sole_text(entity, [&](const Field& one) {
      return one.is_referred_to && entity.key != std::vector{one.column->name};
    });
  if (display == nullptr) return;
  display->dimension = true;
  entity.display = display->column->name;
}

}  // namespace

void describe_columns(Entity& entity, const std::set<std::string>& nouns) {
  choose_display(entity);
  std::set<std::string> dimensions = {entity.full_name.empty() ? "" : "full name"};
  for (Field& field : entity.fields) {
    field.dimension = (field.dimension || names_or_classifies(field, entity)) &&
                      dimensions.insert(text::name_words(field.column->name)).second;
  }
  add_aliases(entity, nouns);
}

}  // namespace dst::lens::draft
