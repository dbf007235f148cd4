// What a column's name and type say of it: a secret, a dimension, the row's name or its time.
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

constexpr std::string_view secrets =
    "password,passwd,pwd,passphrase,passcode,secret,credential,credentials,ssn,social security,"
    "card number,credit card,cvv,cvc,iban,api key,apikey,access key,private key,encryption key,"
    "recovery code,recovery codes,backup codes,security answer";
constexpr std::string_view secret_endings = "token,salt,hash,digest,pin,otp,encrypted";
constexpr std::string_view about_secrets = "id,type,kind,status,count,length,brand,provider,policy";
constexpr std::string_view prose =
    "description,desc,note,notes,comment,comments,remarks,body,text,content,message,summary,bio,"
    "biography,abstract,details,memo,instructions,url,uri,link,path,homepage,website,photo,image,"
    "picture,avatar,html,xml,json,payload,uuid,guid";
constexpr std::string_view contact_details =
    "email,mail,phone,telephone,mobile,fax,extension,address,street";
constexpr std::string_view first_names = "first name,given name,forename,fname";
constexpr std::string_view last_names = "last name,family name,surname,lname";

// Times that are never the row's own: a birth, an audit stamp, a deadline or an end.
constexpr std::string_view other_times =
    "birth,birthday,born,dob,death,last,update,updated,modified,changed,edited,deleted,archived,"
    "synced,sync,loaded,load,imported,ingested,refreshed,etl,due,required,expected,expires,expiry,"
    "expiration,end,ended,until,to,next";
constexpr std::string_view time_words = "date,time,datetime,timestamp,ts,dt,day,at,on,utc";
constexpr std::string_view events =
    "event,made,occurred,happened,placed,transaction,snapshot,as of,month,week";
constexpr std::string_view beginnings =
    "start,started,opened,joined,join,signup,signed up,registered,registration,hire,hired,issued,"
    "posted,published,submitted";
constexpr std::string_view creations = "create,created,creation,inserted,added";

Words column_words(const std::string& name, const std::set<std::string>& nouns) {
  Words words = words_of(name);
  if (words.size() != 1) return words;
  const std::string& word = words.front();
  for (const std::string ending : {"id", "name", "date", "price", "code", "type", "status", "city",
                                   "country", "number", "no", "num"}) {
    if (!word.ends_with(ending)) continue;
    const std::string start = word.substr(0, word.size() - ending.size());
    if (nouns.contains(start) ||
        is_any(start,
               "first,last,full,company,contact,birth,hire,start,end,unit,postal,billing,ship")) {
      return {start, ending};
    }
  }
  for (const std::string& noun : nouns) {
    const std::string start = word.substr(0, word.size() - std::min(word.size(), noun.size()));
    if (word == start + noun &&
        is_any(start, "source,src,origin,destination,dest,from,to,home,away,parent"))
      return {start, noun};
  }
  return words;
}

bool is_secret(const Field& field) {
  const Type type = field.column->type;
  if (field.words.empty() || type == Type::boolean || is_time(type)) return false;
  const std::string& last = field.words.back();
  if (is_any(last, about_secrets)) return false;
  if (is_numeric(type)) {
    return has_any(field.words, "ssn,social security,card number,cvv,cvc,pin,passcode");
  }
  return has_any(field.words, secrets) || is_any(last, secret_endings) ||
         last.find("password") != std::string::npos;
}

bool names_or_classifies(const Field& field, const Entity& entity) {
  const TableColumn& column = *field.column;
  if (field.words.empty()) return false;
  if (column.type == Type::boolean || column.enumeration.is_enum) return true;
  if (column.type != Type::text || column.average_width > widest_dimension) return false;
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
  std::set<std::string> taken = {""};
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

Field* find_display(Entity& entity) {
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
  if (entity.time.empty() || entity.table->foreign_keys.empty()) {
    if (Field* field = sole_text(entity, ends_in("name"))) return field;
  }
  return is_lookup ? sole_text(entity, ends_in("description,desc")) : nullptr;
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
  if (display == nullptr) return;
  display->dimension = true;
  entity.display = display->column->name;
}

// Smaller is surer to be the row's own time.
enum class TimeRank { named_for_entity, plain, always_set, beginning, creation, none };

TimeRank rank_time(const Field& field, const Entity& entity) {
  if (!is_time(field.column->type)) return TimeRank::none;
  Words words = field.words;
  std::erase_if(words, [](const std::string& word) { return is_any(word, time_words); });
  const auto in_name = [&](const std::string& word) {
    return std::ranges::any_of(
        entity.words, [&](const std::string& own) { return text::stem(own) == text::stem(word); });
  };
  if (!words.empty() && std::ranges::all_of(words, in_name)) return TimeRank::named_for_entity;
  std::erase_if(words, in_name);
  if (has_any(words, other_times)) return TimeRank::none;
  if (words.empty() || is_any(phrase(words), events)) return TimeRank::plain;
  if (is_any(phrase(words), beginnings)) return TimeRank::beginning;
  if (is_any(phrase(words), creations)) return TimeRank::creation;
  if (field.column->not_null) return TimeRank::always_set;
  // Where it may be missing, a participle or an act marks what only some rows go through.
  const auto is_optional_step = [](const std::string& word) {
    return word.ends_with("ed") || word.ends_with("ion") ||
           is_any(word,
                  "cancel,return,refund,close,churn,delete,exit,leave,paid,sent,ship,delivery");
  };
  const auto is_dated = [](const Field& other) { return is_time(other.column->type); };
  const auto is_name = [](const Field& other) {
    return has_any(other.words, "name,title,fname,lname");
  };
  const bool is_first = &*std::ranges::find_if(entity.fields, is_dated) == &field;
  // Else the rows of an event would go by the date of what they refer to.
  const bool is_event =
      !entity.table->foreign_keys.empty() && std::ranges::none_of(entity.fields, is_name);
  return is_first && is_event && std::ranges::none_of(words, is_optional_step)
             ? TimeRank::always_set
             : TimeRank::none;
}

void choose_time(Entity& entity) {
  std::map<TimeRank, std::vector<const Field*>> ranked;
  for (const Field& field : entity.fields) ranked[rank_time(field, entity)].push_back(&field);
  if (ranked.empty()) return;
  const auto& [rank, fields] = *ranked.begin();
  if (rank == TimeRank::none || fields.size() > 1) return;
  entity.time = fields.front()->column->name;
  entity.time_is_incidental = rank > TimeRank::plain;
}

}  // namespace

void describe_columns(Entity& entity, const std::set<std::string>& nouns) {
  const Table& table = *entity.table;
  for (const TableColumn& column : table.columns) {
    if (column.name != trim(column.name)) continue;  // A file could not name it.
    const Field field{&column, column_words(column.name, nouns)};
    is_secret(field) ? entity.hidden.push_back(column.name) : entity.fields.push_back(field);
  }
  const auto is_field = [&](const std::string& name) {
    return name == trim(name) && !contains(entity.hidden, name);
  };
  if (std::ranges::all_of(table.primary_key, is_field)) entity.key = table.primary_key;

  choose_time(entity);
  choose_display(entity);
  std::set<std::string> dimensions = {entity.full_name.empty() ? "" : "full name"};
  for (Field& field : entity.fields) {
    field.dimension = (field.dimension || names_or_classifies(field, entity)) &&
                      dimensions.insert(text::name_words(field.column->name)).second;
  }
  add_aliases(entity, nouns);
}

}  // namespace dst::lens::draft
