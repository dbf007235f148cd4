// What each project file declares, before any name in it is resolved.
//
// A spec holds the value that it will become, with the parts that need no resolving filled in.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lens/files/examples.h"
#include "lens/files/keys.h"
#include "lens/lens.h"

namespace dst::lens {

struct MemberSpec {
  Text name;
  Text expr;  // Of a computed dimension, or of each related row.
  Text timezone;
  std::vector<std::string> aliases;
  std::string description;
  std::vector<std::string> verbs;
  Text unit;
  Text unit_from;
  std::vector<Text> order;
  std::optional<calendar::Grain> grain;
  bool shared = false;

  Text from;  // The entity of the related rows.
  Related::Aggregate aggregate = Related::Aggregate::any;
  std::vector<Text> filters;

  [[nodiscard]] bool is_computed() const { return expr || from; }
};

struct MetricSpec {
  Metric metric;
  Place place;
  Text expr;
  Text numerator;
  Text denominator;
  Text of;
  Text to_date;
  Text time;
  std::vector<Text> filters;
  std::vector<Text> distinct_on;
  std::vector<Text> level_per;
  Text base;
  Text stride;  // A `window` or `by` that may be in any grain.
  Text default_grain;
  Text snapshot_time;
  std::vector<Text> snapshot_per;
  std::vector<Text> same;
  bool states_format = false;
};

struct EntitySpec {
  Entity entity;
  Place place;
  Text table;
  Text time;
  Text display;
  Text population_filter;
  Text freshness_column;
  Text row_flag;
  Text valid_from;
  Text valid_to;
  std::vector<Text> list;
  std::vector<Text> key;
  std::vector<Text> pinned;
  std::vector<Text> partitioned_by;
  std::vector<Text> hide;
  std::vector<Text> internal;
  std::vector<MemberSpec> fields;
  std::vector<MemberSpec> dimensions;
  std::vector<MetricSpec> metrics;  // The internal ones last.
  std::vector<std::string> use_when;
  std::vector<std::string> avoid_for;
};

struct RelationshipSpec {
  Join join;
  Text left;
  Text right;
  Text on;
  std::string role;
  std::vector<std::string> aliases;  // Of the role's copy.

  [[nodiscard]] std::string name() const {
    return left.value + "__" + right.value + (role.empty() ? "" : "__" + role);
  }
};

struct TermSpec {
  Term term;
  Place place;
  Text about;
  Text sql;
  std::vector<Text> mappings;
  std::map<std::string, std::string> value_aliases;
};

struct SelectedEntity {
  Text name;
  std::optional<std::vector<Text>> metrics;  // None: all of them.
};

struct CalendarTableSpec {
  struct Column {
    Text name;
    Text start;
    bool is_label = false;
  };

  Text entity;
  Text day;
  std::vector<Column> grains;
};

struct SpineSpec {
  calendar::Grain grain = calendar::Grain::day;
  Text time;  // entity.member
};

struct LensSpec {
  Lens lens;
  Place place;
  Text timezone;
  std::optional<CalendarTableSpec> calendar_table;
  std::vector<SpineSpec> spines;
  std::vector<std::string> search_path;
  std::vector<SelectedEntity> entities;
  std::vector<Text> definitions;
  std::vector<Text> roles;
  bool everyone = false;

  std::string folder;  // Empty, or ending in a slash.
  std::vector<std::string> files;
  std::vector<TermSpec> terms;
  std::vector<CertifiedAnswer> certified_answers;
  std::vector<Case> cases;
};

// The key "name", which becomes an SQL identifier.
Text read_name(Keys& keys);
std::vector<std::string> field_types();

MetricSpec read_metric(Keys& keys);
EntitySpec read_entity(Keys keys);
RelationshipSpec read_relationship(Keys keys);
TermSpec read_term(Keys frontmatter, const std::string& body);
LensSpec read_lens(Keys keys);
void read_calendar(Keys keys, LensSpec& spec);
void read_queries(Keys keys, Lens& lens);
CertifiedAnswer read_certified_answer(Keys keys);
std::optional<Case> read_case(Keys keys);  // None unless it is approved.

// YYYY, YYYY-Qn, YYYY-MM or YYYY-MM-DD/YYYY-MM-DD, ends included.
std::optional<calendar::Period> read_date_range(const std::string& text);

}  // namespace dst::lens
