// Terms, contested or not, and what a lens cannot compute or is not for.
#include <algorithm>
#include <utility>

#include "base/lists.h"
#include "base/strings.h"
#include "lens/names.h"
#include "lens/refusal.h"
#include "query/forms/names/lookup.h"
#include "query/forms/names/notation.h"

namespace dst::query {
namespace {

std::string spell_reference(const lens::Lens& lens, const lens::Reference& target) {
  return target.metric ? spell_metric(lens, {target.entity, *target.metric})
                       : spell_field(lens, {target.entity, target.member});
}

bool is_flag(const lens::Lens& lens, const lens::Reference& target) {
  return target.member && lens.member({target.entity, *target.member}).type == Type::boolean;
}

Words condition_names(const lens::Lens& lens) {
  Words names;
  for (const lens::Term& term : lens.terms) {
    if (term.predicate) names.push_back(term.name);
  }
  return names;
}

}  // namespace

// Only of a name that the lens lacks.
void Lookup::refuse_if_not_for(const std::string& name) {
  const std::string key = name_key(name);
  for (const lens::NotFor& entry : lens.not_for) {
    if (name_key(entry.ask) == key) doubts.refuse(lens::refuse_not_for(lens, entry));
  }
}

bool Lookup::refuses_measure(const std::string& name) {
  const lens::NotComputable* entry = not_computable(lens, name);
  if (entry != nullptr) doubts.refuse(lens::refuse_not_computable(lens, *entry));
  return entry != nullptr;
}

// A flag is true, another field has a value, and a metric is above 0 for the row.
std::string Lookup::condition_for(const lens::Reference& meant, const Origins& origins) const {
  const std::string name = json_string(spell_reference(lens, meant));
  if (!meant.metric) {
    return "[" + name + (is_flag(lens, meant) ? ", \"=\", true]" : ", \"is not null\"]");
  }
  const std::string row =
      json_string(lens.entities[origins.empty() ? meant.entity : origins[0]].name);
  const std::string figure = is_full_form_ ? "{\"per\": [" + row + "], \"of\": " + name + "}"
                                           : "{\"metric\": " + name + ", \"per\": " + row + "}";
  return "[" + figure + ", \">\", 0]";
}

std::optional<lens::Reference> Lookup::settle(const Json& at, const lens::Term& term, Use use,
                                              const Origins& origins) {
  std::vector<const lens::Mapping*> offered;
  for (const lens::Mapping& mapping : term.mappings) {
    if (mapping.target) offered.push_back(&mapping);
  }
  if (offered.empty()) {
    doubts.refuse({Status::refused, "out_of_scope",
                   "The lens " + in_quotes(lens.name) + " does not serve any meaning of " +
                       in_quotes(term.name) + ". Ask a lens that selects it.",
                   term.name});
    return std::nullopt;
  }
  const auto fits = [&](const lens::Mapping* mapping) {
    const lens::Reference& target = *mapping->target;
    return use == Use::condition ? is_flag(lens, target)
                                 : target.metric.has_value() == (use == Use::metric);
  };
  if (offered.size() == 1 && fits(offered.front())) {
    const std::string& label = offered.front()->label;
    add_once(findings.citations, {"term", term.name});
    add_once(findings.citations, {"reading", term.name + ": " + label});
    add_once(findings.notes, in_quotes(term.name) + " was read as " + label +
                                 ", the one meaning that this lens serves.");
    return offered.front()->target;
  }
  // A meaning that cannot stand here is offered too, since the asker may have that one in mind.
  Words labels;
  std::vector<Meaning> meanings;
  for (const lens::Mapping* mapping : offered) {
    labels.push_back(mapping->label);
    meanings.push_back({mapping->text, use == Use::condition
                                           ? condition_for(*mapping->target, origins)
                                           : json_string(spell_reference(lens, *mapping->target))});
  }
  doubts.ask(use == Use::condition ? *at.parent : at,
             {Status::clarification, "ambiguous_term",
              in_quotes(term.name) + " has more than one meaning here. Do you mean " +
                  join_list(labels, "or") + "?",
              term.name},
             std::move(meanings));
  return std::nullopt;
}

Test Lookup::term(const Json& at, const Origins& origins) {
  const std::string& name = at.name();
  add_once(names, name);
  auto index = lens::find_named(lens.terms, name);
  const std::string key = name_key(name);
  for (std::size_t i = 0; !index && i < lens.terms.size(); ++i) {
    if (name_key(lens.terms[i].name) == key || has_alias(lens.terms[i], key)) index = i;
  }
  if (!index) {
    if (refuses_measure(name)) return {};
    refuse_if_not_for(name);
    doubts.unknown(at, name, "term", [&] { return condition_names(lens); });
    return {};
  }
  const lens::Term& term = lens.terms[*index];
  if (term.ambiguous) {
    const auto meant = settle(at, term, Use::condition, origins);
    return meant ? Test{OneOf{{meant->entity, meant->member}, {"true"}}} : Test{};
  }
  if (!term.predicate) {
    doubts.decline(at, "the lens explains " + in_quotes(term.name) +
                           " in prose only. Give its definition some sql.");
    return {};
  }
  add_once(findings.citations, {"term", term.name});
  return {Term{*index}};
}

}  // namespace dst::query
