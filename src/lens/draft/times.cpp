// Which time dates a table's rows.
#include <algorithm>
#include <map>

#include "base/error.h"
#include "lens/draft/parts.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

// When a program last touched the row.
constexpr std::string_view stamps =
    "update,updated,upd,updt,modified,modify,modification,mod,changed,chg,edited,touched,synced,"
    "sync,"
    "loaded,load,imported,ingested,extracted,refreshed,etl,dw,dwh,rowversion";
// Nor are these the row's own: a birth, a deadline or an end.
constexpr std::string_view other_times =
    "birth,birthday,born,dob,death,last,lst,deleted,archived,due,required,expected,expires,expiry,"
    "expiration,exp,end,ended,until,to,thru,next";
constexpr std::string_view time_words =
    "date,time,datetime,timestamp,stamp,ts,dt,dte,dttm,day,at,on,of,utc";
constexpr std::string_view events =
    "event,made,occurred,happened,placed,transaction,snapshot,as,month,week";
constexpr std::string_view beginnings =
    "start,started,opened,joined,join,signup,signed up,registered,registration,hire,hired,issued,"
    "posted,published,submitted";
constexpr std::string_view creations = "create,created,creation,crt,inserted,added";

// "lastmodifieddate" as its words, as far as they are known.
Words split_known(const std::string& word) {
  const auto is_known = [](const std::string& part) {
    return part.size() > 2 && (is_any(part, stamps) || is_any(part, other_times) ||
                               is_any(part, time_words) || is_any(part, beginnings) ||
                               is_any(part, creations) || is_any(part, "valid,from,effective"));
  };
  if (is_known(word)) return {word};
  for (std::size_t size = word.size() - 1; size > 1; --size) {
    const std::string start = word.substr(0, size);
    const std::string rest = word.substr(size);
    if (!is_known(start) && start != "to") continue;
    if (is_any(rest, "at,on,to,dt,ts") || is_known(rest)) return {start, rest};
    if (start == "last" || start == "date") {
      Words words = split_known(rest.starts_with("of") && rest.size() > 4 ? rest.substr(2) : rest);
      words.insert(words.begin(), start);
      return words;
    }
  }
  for (std::size_t cut = 3; cut + 3 <= word.size(); ++cut) {
    if (!is_known(word.substr(cut))) continue;
    Words words = split_known(word.substr(0, cut));
    words.push_back(word.substr(cut));
    return words;
  }
  return {word};
}

// Smaller is surer to be the row's own time.
enum class TimeRank { named_for_entity, plain, always_set, beginning, first, creation, none };

bool is_calendar(const Entity& entity) { return is_any(phrase(entity.noun), "date,day,calendar"); }

TimeRank rank_time(const Field& field, const Entity& entity) {
  if (!is_time(field.column->type)) return TimeRank::none;
  Words words = time_words_of(field);
  if (is_calendar(entity) && is_any(phrase(words), "full,actual,value,calendar"))
    return TimeRank::plain;
  if (!words.empty() && naming(words, entity.noun) >= Naming::abbreviation &&
      !has_any(words, other_times) && !has_any(words, stamps))
    return TimeRank::named_for_entity;
  const auto in_name = [&](const std::string& word) {
    return std::ranges::any_of(
        entity.words, [&](const std::string& own) { return text::stem(own) == text::stem(word); });
  };
  if (!words.empty() && std::ranges::all_of(words, in_name)) return TimeRank::named_for_entity;
  std::erase_if(words, in_name);
  if (has_any(words, other_times) || has_any(words, stamps)) return TimeRank::none;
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
  const bool is_event = entity.refers_to_others && std::ranges::none_of(entity.fields, is_name);
  return is_first && is_event && std::ranges::none_of(words, is_optional_step) ? TimeRank::first
                                                                               : TimeRank::none;
}

bool is_part_of(const Entity& part, const Entity& whole) {
  return part.name.starts_with(whole.name + "_");
}

}  // namespace

Words time_words_of(const Field& field) {
  Words words;
  for (const std::string& word : field.words) {
    for (const std::string& part : split_known(word)) {
      if (!is_any(part, time_words)) words.push_back(part);
    }
  }
  return words;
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

// A period on an entity with no time falls on the nearest time that it refers to. So a line takes
// its document's date, but a client must not take the day that their account manager was hired.
void drop_misleading_times(Draft& draft) {
  const std::vector<Link>& links = draft.links;
  std::vector<Entity>& entities = draft.entities;
  for (const Link& link : links) {
    Entity& line = entities[link.left];
    const Entity& document = entities[link.right];
    if (line.time_is_incidental && is_part_of(line, document) && document.display.empty() &&
        !document.time.empty() && is_any(line.words.back(), "line,item,detail")) {
      line.time.clear();
    }
  }
  // Nor may a row take a day from a calendar by the key for its birth or its last update alone.
  std::map<std::pair<std::size_t, std::size_t>, bool> has_own_day;
  for (const Link& link : links) {
    if (!is_calendar(entities[link.right]) || !entities[link.left].time.empty()) continue;
    has_own_day[{link.left, link.right}] |=
        !has_any(link.words, stamps) && !has_any(link.words, other_times);
  }
  for (const auto& [ends, is_own] : has_own_day) {
    if (!is_own) entities[ends.second].time.clear();
  }
  for (bool changed = true; changed;) {
    check_interrupts();
    changed = false;
    for (const Link& link : links) {
      const Entity& from = entities[link.left];
      Entity& to = entities[link.right];
      if (from.time.empty() && !to.time.empty() && to.time_is_incidental && !to.display.empty() &&
          !is_part_of(from, to)) {
        to.time.clear();
        changed = true;
      }
    }
  }
}

}  // namespace dst::lens::draft
