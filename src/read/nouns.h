// Things and attributes: which entity or member a noun names, and how it is reached.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "read/binder.h"

namespace dst::read {

// The span that a noun is built around; null for a time bucket.
const Span* head_of(const Node& noun);

bool is_thing(const Node& noun);
bool is_plural(const Binder& binder, const Node& noun);
// Also true of a word with one form for both numbers.
bool may_be_plural(const Binder& binder, const Node& noun);

EntityId entity_of(Binder& binder, const Node& thing);

// The entity that this one is a second name for: by a role, or as its own table joined to itself.
std::optional<EntityId> original_of(const lens::Lens& lens, EntityId entity);

// The role that a verb's link leads to, if it leads to one.
std::optional<EntityId> role_of_verb(const Binder& binder, const Node& verb);

// "reports to", "led by"
bool has_preposition(const Binder& binder, const Node& verb);

// The entity that qualifies an attribute: the first word of "vendor city".
std::optional<EntityId> qualifier_of(Binder& binder, const Node& attribute);

// The field, with `via` holding no more than hints until it is routed.
Field field_of(Binder& binder, const Node& noun, const Near& near);

// The time that an event's verb or a bucket's noun names.
Field event_time(Binder& binder, const Node& event, const Near& near);

// A member of the entity with one of the comma-separated names.
std::optional<Field> member_called(Binder& binder, EntityId entity, std::string_view names);

// The entity's own time or the nearest reached many-to-one.
std::optional<Field> time_of(Binder& binder, EntityId entity);
// Whether a field holds the number of a year.
bool holds_years(const Binder& binder, const Field& field);

// The entity's member called "year", else its only one that holds years.
std::optional<Field> year_column(const Binder& binder, EntityId entity);

// What dates the entity's rows: its own time or "year", else a parent's time, else any year.
std::optional<Field> time_or_year_of(Binder& binder, EntityId entity);

// What a foreign key refers to, where the key is named for that thing and not as an id: "mentor".
std::optional<Field> referent_of(const Binder& binder, const Field& field);

// Settles the path from an entity, and leaves in `via` the least that tells it from the others.
query::Path route(Binder& binder, Field& field, EntityId from);

plan::Bucket bucket_named(std::string_view name);

Type type_of(const Binder& binder, const Field& field);

}  // namespace dst::read
