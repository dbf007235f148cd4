#include "query/forms/conjunction.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/lists.h"
#include "lens/names.h"
#include "query/fields.h"
#include "query/paths.h"
#include "query/walk.h"

namespace dst::query {
namespace {

// The one-to-many links that a test crosses first.
struct Crossings {
  std::vector<Step> links;
  bool stays = false;            // Something in it crosses none.
  std::vector<EntityId> before;  // The entities up to the links, and at their ends.

  [[nodiscard]] bool is_just(const Step& link) const {
    return !stays && links == std::vector{link};
  }
};

Crossings crossings_of(const lens::Lens& lens, const std::vector<Field>& fields,
                       const Origins& origins) {
  Crossings found{.before = origins};
  for (const Field& field : fields) {
    for (const EntityId origin : origins) {
      const auto paths = nearest_paths(lens, origin, field.entity.value_or(origin), field.via);
      const Path path = paths.empty() ? Path() : paths.front();
      const auto link = std::ranges::find_if(path, &Step::to_many);
      found.stays |= link == path.end();
      if (link == path.end()) continue;
      add_once(found.links, *link);
      for (auto step = path.begin(); step <= link; ++step) add_once(found.before, step->to);
    }
  }
  return found;
}

std::vector<Field> fields_with_terms(const lens::Lens& lens, const Test& test) {
  std::vector<Field> fields = fields_read(test);
  const auto enter = [&](const Test& part) {
    if (const auto* term = part.as<Term>()) {
      for (const lens::Expression::Piece& piece : lens.terms[term->index].predicate->pieces) {
        if (piece.alias) add_once(fields, Field{piece.alias});
      }
    }
    return part.as<Some>() == nullptr;
  };
  walk(test, Overloaded{enter, [](const auto&) { return false; }});
  return fields;
}

void merge_periods(std::vector<Conjunct>& parts) {
  for (auto part = parts.begin(); part != parts.end();) {
    const During* later = part->test.as<During>();
    const auto earlier = std::find_if(parts.begin(), part, [&](const Conjunct& other) {
      const During* during = other.test.as<During>();
      return later != nullptr && during != nullptr && during->time == later->time &&
             calendar::overlaps(during->period, later->period);
    });
    if (earlier == part) {
      ++part;
      continue;
    }
    calendar::Period& period = std::get<During>(earlier->test.node).period;
    period = calendar::overlap(period, later->period);
    part = parts.erase(part);
  }
}

class Conjoiner {
 public:
  Conjoiner(const lens::Lens& lens, std::vector<Conjunct> parts, const Origins& origins)
      : lens_(lens), parts_(std::move(parts)) {
    for (const Conjunct& part : parts_) {
      crossings_.push_back(crossings_of(lens, fields_with_terms(lens, part.test), origins));
    }
  }

  // Together leaves a Not out, so a denial that is of one linked row needs a Some.
  void gather_denials(const std::vector<Step>& chosen_by_keys) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].denial == Conjunct::Denial::of_all || crossings_[i].links.empty()) continue;
      const Step link = crossings_[i].links.front();
      if (!crossings_[i].is_just(link) || lens::contains(chosen_by_keys, link)) continue;
      std::vector<std::size_t> group;
      bool asserts = false;
      for (std::size_t j = 0; j < parts_.size(); ++j) {
        const bool is_denial = parts_[j].test.as<Not>() != nullptr;
        if (!crossings_[j].is_just(link)) continue;
        if (is_denial && parts_[j].denial == Conjunct::Denial::of_all) continue;
        group.push_back(j);
        asserts |= !is_denial || parts_[j].denial == Conjunct::Denial::presence;
      }
      if (asserts) gather(group, link);
    }
  }

  std::vector<Test> finish() {
    std::vector<Test> tests;
    Together together;
    std::vector<bool> shares(parts_.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (share_a_link(i, j)) shares[i] = shares[j] = true;
      }
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].test == Test{}) continue;
      (shares[i] ? together.tests : tests).push_back(std::move(parts_[i].test));
    }
    if (!together.tests.empty()) tests.push_back({std::move(together)});
    return tests;
  }

 private:
  [[nodiscard]] bool share_a_link(std::size_t i, std::size_t j) const {
    const std::vector<Step>& links = crossings_[i].links;
    return parts_[i].test.as<Not>() == nullptr && parts_[j].test.as<Not>() == nullptr &&
           std::ranges::find_first_of(links, crossings_[j].links) != links.end();
  }

  // The Some takes the first one's place. Its Fields start from the linked row.
  void gather(const std::vector<std::size_t>& group, const Step& link) {
    Field rows{link.to};
    std::vector<Conjunct> inner;
    for (const std::size_t i : group) {
      const auto shorten = [&](Field& field) {
        std::erase_if(field.via, [&](EntityId id) {
          const bool is_before = lens::contains(crossings_[i].before, id);
          if (is_before && id != link.to) add_once(rows.via, id);
          return is_before;
        });
        return false;
      };
      walk(parts_[i].test, Overloaded{shorten, [](Value& value) { return !value.as<Per>(); },
                                      [](Test&) { return true; }, [](Query&) { return false; }});
      inner.push_back(std::exchange(parts_[i], {}));
      crossings_[i] = {};
    }
    parts_[group.front()].test = {
        Some{rows, as_one_test(conjoin(lens_, std::move(inner), {link.to}, {}))}};
  }

  const lens::Lens& lens_;
  std::vector<Conjunct> parts_;
  std::vector<Crossings> crossings_;  // One for each part.
};

}  // namespace

std::vector<Test> conjoin(const lens::Lens& lens, std::vector<Conjunct> parts,
                          const Origins& origins, const std::vector<Key>& keys) {
  merge_periods(parts);
  std::vector<Field> grouped;
  for (const Key& key : keys)
    std::ranges::copy(fields_read(key.value), std::back_inserter(grouped));
  Conjoiner conjoiner(lens, std::move(parts), origins);
  conjoiner.gather_denials(crossings_of(lens, grouped, origins).links);
  return conjoiner.finish();
}

Test as_one_test(std::vector<Test> tests) {
  return tests.size() == 1 ? std::move(tests.front()) : Test{All{std::move(tests)}};
}

}  // namespace dst::query
