// Saying of one entity's rows what was said of another's.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

template <class Kind>
struct Strained {
  Kind meaning;
  int strain = 0;
};

int strain_of(const query::Path& path);

bool reaches_one(Build& build, EntityId from, EntityId to);
bool always_has(Build& build, EntityId from, EntityId to);

// "Who" is any of those that a row leads to, before one that only they lead to.
int parties_between(Build& build, EntityId from, EntityId to);

// Whether there is one way to the field, and it passes that entity.
bool leads_through(Build& build, EntityId from, const Field& end, EntityId stop);

// Whether the two only share a parent, so that neither did anything to the other.
bool has_turn(Build& build, EntityId from, EntityId to);

// How far-fetched it is to speak of both at once; none if nothing links them.
std::optional<int> link_strain(Build& build, EntityId from, EntityId to);

// The paths to a field. A role has no way back through its own link to what its original has.
std::vector<query::Path> paths_to(Build& build, EntityId from, const Field& field);

// With the least `via` that tells this path from the others.
Field routed(Build& build, Field field, EntityId from, const query::Path& path);

// Those of several namesakes that the subject means, each with its path. With no subject, all.
std::vector<Strained<Field>> nearest(Build& build, std::vector<Field> fields);

// A test that reads only what is to one from `from`, as a test of a row that leads there.
std::optional<Test> rebased(Build& build, Test test, EntityId from, EntityId to,
                            const query::Path& path);

// What it is for a row of `to` to have a linked row in the scope: one for each way that they link.
std::vector<Strained<Scope>> carried(Build& build, const Scope& scope, const Field& rows,
                                     EntityId to);

// Any one of the tests. Values of one column go together.
Test any_of(const Tests& tests);

// All of them, in the order in which a reading says them.
Test in_order(Tests tests);

}  // namespace dst::read
