#include "guard/values/probe.h"

#include <algorithm>
#include <optional>
#include <variant>

#include "base/database.h"
#include "base/lists.h"
#include "guard/values/live_values.h"
#include "guard/values/match.h"
#include "guard/values/survey.h"
#include "sql/side/value_queries.h"
#include "text/spelling.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::guard {
namespace {

using Kind = Standing::Kind;
using Strings = std::vector<std::string>;

// What one read is to look for. A dictionary's nearest values are among it, because none is offered
// before it has been seen live.
sql::Sought sought_for(const lens::Member& member, const Strings& literals, const Strings& saved) {
  sql::Sought sought{literals, literals};
  for (const std::string& literal : literals) {
    if (std::string aliased = aliased_value(member, literal); !aliased.empty()) {
      sought.exactly.push_back(aliased);
    }
    const Strings alike = text::most_alike(literal, saved, max_options);
    sought.exactly.insert(sought.exactly.end(), alike.begin(), alike.end());
  }
  return sought;
}

struct Listing {
  Strings values;
  bool whole = false;           // Every value of the column.
  bool has_all_sought = false;  // At least every value that a literal could mean.
};

Listing listing_of(const Rows& rows, bool only_sought) {
  Listing listing;
  for (const std::vector<Cell>& row : rows.rows) listing.values.push_back(row[0].value_or(""));
  const bool cut = rows.truncated || rows.rows.size() > max_listed_values;
  listing.whole = !cut && !only_sought;
  listing.has_all_sought = !cut || (!rows.rows.empty() && rows.rows.back()[1] == "false");
  return listing;
}

}  // namespace

const ColumnTraits& ValueProbe::traits(MemberRef column) {
  auto known = traits_.find(column);
  if (known == traits_.end()) known = traits_.emplace(column, saved_.traits(lens_, column)).first;
  return known->second;
}

Standing ValueProbe::standing_among(MemberRef column, const std::string& literal, Strings meant) {
  if (meant.empty()) return {};
  if (meant.size() > 1) {
    const bool is_one_value =
        spellings_of(meant.front(), meant) == meant && !traits(column).is_code;
    if (!is_one_value) return {Kind::several, std::move(meant)};
    meant = {std::ranges::count(meant, literal) > 0 ? literal : text::neatest(meant)};
  }
  return {meant.front() == literal ? Kind::stored : Kind::repairable, std::move(meant)};
}

Standing ValueProbe::from_dictionary(MemberRef column, const std::string& literal) {
  const lens::Member& member = lens_.entities[column.entity].members[column.member];
  const std::string key = text::value_key(literal);
  Strings found = saved_.with_key(lens_, column, key);
  if (std::ranges::find(found, literal) != found.end())
    return {.kind = Kind::stored, .saved = true};
  // Only a whole list can show that just one value is meant.
  if (coverage(column) != Coverage::complete) return {};

  Strings by_other_name = found;
  std::erase_if(by_other_name,
                [&](const std::string& value) { return text::value_key(value) == key; });
  if (const std::string aliased = aliased_value(member, literal); !aliased.empty()) {
    const Strings targets = saved_.with_key(lens_, column, text::value_key(aliased));
    if (std::ranges::find(found, aliased) == found.end()) {
      found.insert(found.end(), targets.begin(), targets.end());
    }
  }
  Strings meant = values_meant(member, literal, found);
  const Standing known = standing_among(column, literal, meant.empty() ? by_other_name : meant);
  // A choice of values is put to the asker only after a live read.
  return known.kind == Kind::several ? Standing{} : known;
}

Standing ValueProbe::standing(MemberRef column, const std::string& literal) {
  auto known = learned_.find({column, literal});
  if (known == learned_.end()) {
    known = learned_.emplace(std::pair(column, literal), from_dictionary(column, literal)).first;
    if (known->second.kind == Kind::repairable) {
      learned_.try_emplace({column, known->second.values.front()},
                           Standing{.kind = Kind::stored, .saved = true});
    }
  }
  return known->second;
}

void ValueProbe::confirm(MemberRef column, const Strings& literals) {
  Strings unseen;
  for (const std::string& literal : literals) {
    if (standing(column, literal).saved) add_once(unseen, literal);
  }
  if (unseen.empty()) return;
  const Outcome<Rows> result =
      database_.run(lens_, sql::has_values_sql(lens_, column.entity, column.member, unseen), 1);
  const Rows* rows = std::get_if<Rows>(&result);
  for (std::size_t i = 0; i < unseen.size(); ++i) {
    const bool is_held = rows != nullptr && rows->rows.at(0).at(i) == "true";
    learned_[{column, unseen[i]}] = {.kind = is_held ? Kind::stored : Kind::unchecked,
                                     .tried = rows == nullptr};
    if (is_held) inhabited_.insert(column.entity);
  }
}

// Of codes, the one that was typed wins over the one that the dictionary put in its place.
void ValueProbe::settle(MemberRef column, const std::string& literal, const std::string& typed,
                        const Strings& found) {
  Strings all = spellings_of(literal, found);
  const Strings as_typed = spellings_of(typed, found);
  Strings meant = all.empty() ? as_typed : all;
  if (traits(column).is_code) {
    if (!as_typed.empty()) meant = as_typed;
    if (std::ranges::count(meant, typed) > 0) meant = {typed};
    all = meant;
  } else {
    for (const std::string& spelling : as_typed) add_once(all, spelling);
  }
  Standing now = standing_among(column, literal, std::move(meant));
  if (now.kind == Kind::repairable) {
    learned_[{column, now.values.front()}] = {Kind::stored};
    spellings_[{column, now.values.front()}] = all;
  }
  spellings_[{column, literal}] = std::move(all);
  if (now.kind != Kind::unchecked || standing(column, literal).saved) {
    learned_[{column, literal}] = std::move(now);
  }
}

void ValueProbe::read_spellings(MemberRef column,
                                const std::map<std::string, std::string>& typed_for) {
  Strings sought;
  for (const auto& [literal, typed] : typed_for) {
    add_once(sought, literal);
    add_once(sought, typed);
  }
  const ColumnTraits& known = traits(column);
  // The dictionary's values have partitions of their own, which need no reading.
  Strings listed;
  if (known.is_partition_key && known.key_type.empty()) listed = saved_.all(lens_, column);
  if (listed.size() > max_listed_values) listed.clear();
  std::optional<Strings> found = live_spellings(database_, lens_, column, known, sought, listed);
  if (!found) return;
  if (!found->empty()) inhabited_.insert(column.entity);
  found->insert(found->end(), listed.begin(), listed.end());
  for (const auto& [literal, typed] : typed_for) {
    settle(column, literal, typed, *found);
    if (std::ranges::count(listed, literal) > 0) {
      Standing& settled = learned_[{column, literal}];
      settled.saved = settled.kind == Kind::stored;
    }
  }
}

const Strings* ValueProbe::spellings(MemberRef column, const std::string& literal) const {
  const auto found = spellings_.find({column, literal});
  return found == spellings_.end() ? nullptr : &found->second;
}

void ValueProbe::read(MemberRef column, const Strings& literals) {
  if (reads_ >= max_value_reads) return;
  ++reads_;
  for (const std::string& literal : literals) learned_[{column, literal}] = {.tried = true};

  const lens::Entity& entity = lens_.entities[column.entity];
  const lens::Member& member = entity.members[column.member];
  const Coverage covered = coverage(column);
  const Strings saved = saved_.all(lens_, column);
  const bool is_large = saved.size() > max_listed_values ||
                        (covered == Coverage::partial && saved.empty() &&
                         dictionary_capacity(entity, column.member) > max_listed_values);
  const auto query = is_large ? sql::find_values_sql : sql::list_values_sql;
  const std::string sql =
      query(lens_, column.entity, column.member,
            sought_for(member, literals, is_large ? saved : Strings()), max_listed_values + 1);
  const Outcome<Rows> result = database_.run(lens_, sql, max_listed_values + 1);
  const Rows* rows = std::get_if<Rows>(&result);
  if (rows == nullptr) return;

  const Listing listing = listing_of(*rows, is_large);
  if (!listing.values.empty()) inhabited_.insert(column.entity);
  for (const std::string& literal : literals) {
    Strings meant = values_meant(member, literal, listing.values);
    if (meant.empty() && listing.whole) {
      meant = same_country(entity, column.member, literal, listing.values);
    }
    Standing found = standing_among(column, literal, std::move(meant));
    if (found.kind != Kind::stored && !listing.has_all_sought) continue;
    if (found.kind == Kind::unchecked) {
      // A complete dictionary lacks it, and the read shows that nothing like it has come since.
      const bool proven = listing.whole || covered == Coverage::complete;
      found = proven
                  ? Standing{Kind::absent, text::most_alike(literal, listing.values, max_options)}
                  : Standing{Kind::unmatched, text::nearest(literal, listing.values, 3)};
    }
    if (found.kind == Kind::repairable) learned_[{column, found.values.front()}] = {Kind::stored};
    learned_[{column, literal}] = std::move(found);
  }
}

}  // namespace dst::guard
