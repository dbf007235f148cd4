// Which way a figure is said to have moved between two periods, and what that asks of a Plan.
#pragma once

#include "read/draft.h"

namespace dst::read {

// "more ... than in 2023": the comparative ranks nothing.
bool says_than(const Draft& draft);

// "grew by over 10%": sets the threshold on the change, if the phrase speaks of one.
bool add_movement_threshold(Draft& draft, const Node& threshold);

// What a ranking by a change goes by, and which way: "the biggest drop" is the lowest difference.
void rank_by_movement(Draft& draft, plan::Order& order);

// "which brands fell" keeps those that did.
void keep_movers(Draft& draft);

// The difference or the growth, as a key or a sort names it.
plan::Order::On named_movement(const Draft& draft, const Node& key);

}  // namespace dst::read
