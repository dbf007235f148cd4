#include "route/claim.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <variant>

#include "base/error.h"
#include "query/walk.h"
#include "text/words.h"

namespace dst::route {
namespace {

// Gathers the names and values that a reading uses, and keeps what the question has of them.
class Gatherer {
 public:
  Gatherer(const lens::Lens& lens, std::string_view question)
      : lens_(lens), words_(all_stems(question)), content_(content_stems(question)) {}

  [[nodiscard]] const Claim& claim() const { return claim_; }

  void add(const query::Query& asked) {
    query::walk(asked, [this](const auto& node) {
      this->note(node);
      return true;
    });
  }

  void add(const read::AboutLens& about) {
    for (const lens::Reference& reference : about.references) add(reference);
    for (const std::size_t term : about.terms) add_term(term);
  }

  void add(const read::Mention& mention) {
    using Kind = read::Mention::Kind;
    if (mention.kind == Kind::value) return keep(all_stems(mention.words), claim_.valued);
    if (mention.kind == Kind::term) return add_name(mention.words);
    for (const lens::Reference& reference : mention.references) add(reference);
  }

 private:
  void note(const query::Query& asked) {
    if (asked.rows) add(lens::Reference{*asked.rows});
  }

  void note(const query::Value& value) {
    if (const auto* metric = value.as<query::Metric>()) {
      add(lens::Reference{metric->entity});
      add(lens::Reference{metric->entity, {}, metric->metric});
    }
    if (const auto* aggregate = value.as<query::Aggregate>())
      add(lens::Reference{aggregate->entity});
    if (const auto* constant = value.as<query::Constant>()) add_value(constant->text);
  }

  void note(const query::Test& test) {
    if (const auto* term = test.as<query::Term>()) add_term(term->index);
    if (const auto* matches = test.as<query::Matches>()) add_value(matches->text);
    if (const auto* one_of = test.as<query::OneOf>()) {
      for (const std::string& value : one_of->values) add_value(value);
    }
  }

  void add_value(const std::string& value) { keep(all_stems(value), claim_.valued); }

  void note(const query::Field& field) {
    if (field.entity) add(lens::Reference{*field.entity});
    if (field.entity && field.member) add(lens::Reference{*field.entity, field.member});
  }

  void add(const lens::Reference& reference) {
    check_interrupts();
    if (!added_.emplace(reference.entity, reference.member, reference.metric).second) return;
    for (const std::string& name : names_of(lens_, reference)) add_name(name);
  }

  void add_term(std::size_t term) {
    add_name(text::name_words(lens_.terms[term].name));
    for (const std::string& alias : lens_.terms[term].aliases) add_name(text::name_words(alias));
  }

  void add_name(const std::string& name) {
    const Stems stems = all_stems(name);
    claim_.declared = claim_.declared || std::ranges::includes(words_, stems);
    keep(stems, claim_.named);
  }

  void keep(const Stems& stems, Stems& kept) const {
    for (const std::string& stem : stems) {
      if (content_.contains(stem)) kept.insert(stem);
    }
  }

  const lens::Lens& lens_;
  Stems words_;
  Stems content_;
  std::set<std::tuple<lens::EntityId, std::optional<lens::MemberId>, std::optional<lens::MetricId>>>
      added_;
  Claim claim_;
};

bool names_what_other_takes_for_value(const Claim& one, const Claim& other) {
  return std::ranges::any_of(other.valued, [&](const std::string& stem) {
    return one.named.contains(stem) && !other.named.contains(stem);
  });
}

}  // namespace

// A resolution has mentions only where it has no reading.
Claim claim_of(const lens::Lens& lens, const read::Resolution& resolution,
               std::string_view question) {
  Gatherer gatherer(lens, question);
  if (const auto* asked = std::get_if<query::Query>(&resolution.result)) gatherer.add(*asked);
  if (const auto* about = std::get_if<read::AboutLens>(&resolution.result)) gatherer.add(*about);
  for (const read::Mention& mention : resolution.mentions) gatherer.add(mention);
  return gatherer.claim();
}

bool is_stronger(const Claim& a, const Claim& b) {
  if (names_what_other_takes_for_value(b, a)) return false;
  // A clarification between readings claims nothing, which is no sign of a weak claim.
  const bool loose = !b.declared && !b.named.empty();
  return names_what_other_takes_for_value(a, b) || (a.declared && loose);
}

}  // namespace dst::route
