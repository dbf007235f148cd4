// Putting together all that is said of some rows.
#pragma once

#include <optional>

#include "read/meaning/build.h"
#include "read/meaning/dates.h"

namespace dst::read {

// False where the two cannot both be said, or contradict each other.
bool merge(Build& build, Scope& into, const Scope& more);

// In "who have no claim for fire", the fire is the claim's, and so under the "no".
bool lies_behind_a_denial(Build& build, std::optional<EntityId> rows, const Scope& before,
                          const Scope& said);

// Whether no row could pass them all, for a reason that the words themselves give.
bool contradict(const Tests& tests);

Test denial_of(const Test& test);

// As tests alone. None where it has a breakdown or a ranking, or a period that fits no date.
std::optional<Tests> settled(Build& build, const Scope& scope, const Dated& dated);

// The same as one test, for the subject.
std::optional<Test> as_test(Build& build, const Scope& scope);

// Where the subject is the values of a column: that some row with this value passes the test.
Test of_some_row(Build& build, const Subject& subject, const Test& test);

// The entity whose rows a term's predicate is of.
EntityId holder_of(Build& build, std::size_t term);

// The subject itself, as what a figure is taken per.
std::optional<Field> key_of(const Subject& subject);

// A member of the entity with the first of the comma-separated names that it has.
std::optional<Field> member_called(Build& build, EntityId entity, Label names);

// Whether it is a number that measures its row, and does not identify one.
bool is_measure(const Build& build, const Field& field);

// The one metric that is called the column's total or its average.
std::optional<Value> metric_named_for(const Build& build, const Field& column);

// Whether the member is the whole of the join's foreign key.
bool starts_from(const Build& build, const lens::Join& join, const Field& member);

// What a foreign key refers to, where the key is named for that thing and not as an id: "mentor".
std::optional<Field> referent_of(const Build& build, const Field& key);

bool is_display(const Build& build, const Field& field);

// A category that has its entity's own name: `room_type`, in a table of rooms and their types.
std::optional<Field> namesake_category(Build& build, EntityId entity);

}  // namespace dst::read
