// What a draft decides about each table, and the steps that decide it, in their order.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lens/catalog.h"
#include "lens/draft/draft.h"
#include "lens/draft/naming.h"

namespace dst::lens::draft {

// What a sample shows of a column. No value is kept as text.
struct Profile {
  struct Range {
    std::int64_t least = 0;
    std::int64_t most = 0;
  };

  bool is_known = false;
  std::size_t filled = 0;  // Neither NULL nor blank.
  std::size_t distinct = 0;
  bool has_gaps = false;
  double width = 0;
  std::optional<Range> range;  // Where all are whole numbers.
  bool holds_emails = false;
  bool holds_currency_codes = false;
  // Whole numbers as they are and other values hashed, in order: all if none repeats, else a few.
  std::vector<std::int64_t> prints;

  [[nodiscard]] bool is_unique() const { return filled > 0 && distinct == filled && !has_gaps; }
};

struct Field {
  const TableColumn* column = nullptr;
  Words words;
  Profile profile;
  bool is_secret = false;
  bool is_referred_to = false;  // By a key of one column.
  std::vector<std::string> aliases;
  bool dimension = false;
  std::string unit;
  std::string unit_from;
};

struct Span {
  std::string from;
  std::string to;
  bool includes_last_day = false;
};

struct Entity {
  const Table* table = nullptr;
  std::string name;
  Words words;
  Words noun;  // What its rows are: `words` without such as "stg" and "hdr".
  std::vector<std::string> aliases;
  std::vector<Field> fields;  // Secrets too, until hide_secrets.
  std::vector<std::string> hidden;
  bool is_sampled = false;
  bool is_sampled_whole = false;
  std::vector<std::string> key;
  bool key_is_inferred = false;
  bool refers_to_others = false;
  bool is_bridge = false;
  std::string display;
  std::string full_name;  // The SQL of a computed dimension of that name.
  std::string time;
  bool time_is_incidental = false;  // It tells when the row began, not when an event took place.
  std::optional<Span> span;

  [[nodiscard]] const Field* field(const std::string& column) const;
};

struct Link {
  std::size_t left = 0;
  std::size_t right = 0;
  ForeignKey key;
  bool is_inferred = false;
  Words words;  // What the key's column calls its target.
  bool one_to_one = false;
  std::string role;
  std::vector<std::string> aliases;
};

struct Draft {
  const DraftContext& context;
  std::vector<Entity> entities;
  std::vector<Link> links;
  std::set<std::string> nouns;        // The entities' names, spaced and run together.
  std::vector<std::string> unlinked;  // Columns that look like keys, and got no link.

  void show_progress(const std::string& step, const Entity& entity) const;
};

std::vector<Entity> name_entities(const std::vector<Table>& tables);

// Gives the entity its fields, their profiles, and its span.
void read_columns(const Draft& draft, Entity& entity);
std::optional<Span> find_span(const Entity& entity, const Rows& sample);

void find_primary_key(const Draft& draft, Entity& entity);
void add_declared_links(Draft& draft);
void infer_links(Draft& draft);
void mark_linked(Draft& draft);

void hide_secrets(Draft& draft);
void name_bridges(Draft& draft);
// A time's words, without those such as "date" and "at".
Words time_words_of(const Field& field);
void choose_time(Entity& entity);
// Dimensions, aliases and the display.
void describe_columns(Entity& entity, const std::set<std::string>& nouns);
void name_links(Draft& draft);
void drop_misleading_times(Draft& draft);
void find_units(Draft& draft);

Files write_files(const std::string& name, const Draft& draft);
std::string report_of(const Draft& draft);

}  // namespace dst::lens::draft
