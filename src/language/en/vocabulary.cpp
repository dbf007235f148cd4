#include "language/en/vocabulary.h"

#include <algorithm>

#include "base/error.h"

#include "language/en/indexer.h"
#include "language/en/sentence.h"
#include "lens/grains.h"

namespace dst::en {
namespace {

using Origin = Sense::Origin;

std::string joined(const Sentence& name, std::string Word::*form) {
  std::string text;
  for (const Word& word : name.words) text += (text.empty() ? "" : " ") + word.*form;
  return text;
}

struct NameForms {
  std::size_t words = 0;
  std::string exact;
  std::string singular;
  std::string base;
};

// Tables repeat the names of their columns, and lenses those of their tables. It lasts until the
// next call.
const NameForms& forms_of(const std::string& words) {
  constexpr std::size_t most_remembered = 2048;
  constexpr std::size_t longest_remembered = 100;
  static auto& known = *new std::unordered_map<std::string, NameForms>;
  static NameForms of_long_name;
  if (const auto found = known.find(words); found != known.end()) return found->second;
  const Sentence name(words);
  NameForms forms{name.words.size(), joined(name, &Word::text), joined(name, &Word::singular),
                  joined(name, &Word::base)};
  if (words.size() > longest_remembered) return of_long_name = std::move(forms);
  if (known.size() == most_remembered) known.clear();
  return known.emplace(words, std::move(forms)).first->second;
}

}  // namespace

void Indexer::add_all() {
  for (lens::EntityId entity = 0; entity < lens_.entities.size(); ++entity) add_entity(entity);
  for (std::size_t index = 0; index < lens_.joins.size(); ++index) {
    for (const std::string& verb : lens_.joins[index].verbs)
      add_verb(verb, {Sense::Kind::verb, 0, index});
    add_derived_verbs(index);
  }
  for (const std::string& source : lens_.sources) add(source, {Sense::Kind::source});
  for (const calendar::Grain grain : lens::grains_of(lens_)) {
    if (grain < calendar::Grain::tabled) continue;
    add(lens::grain_name(lens_, grain),
        {Sense::Kind::grain, lens_.calendar_table->entity, static_cast<std::size_t>(grain)});
  }
  for (std::size_t index = 0; index < lens_.terms.size(); ++index) add_term(index);
  for (std::size_t index = 0; index < lens_.not_computable.size(); ++index) {
    const lens::NotComputable& entry = lens_.not_computable[index];
    add_names(entry.measure, entry.aliases, {Sense::Kind::not_computable, 0, index});
  }
  add_heads();
}

void Indexer::add(const std::string& name, const Sense& sense) {
  check_interrupts();
  const std::string parted = text::name_words(name);
  add_words(parted, sense);
  // "YoY" and "iOS" are one word to those who type them in lower case.
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  if (std::ranges::any_of(name, capital) && text::fold(name) != parted) add_words(name, sense);
}

void Indexer::add_words(const std::string& words, Sense sense) {
  const NameForms& name = forms_of(words);
  if (name.words == 0) return;
  sense.exact = name.exact;
  sense.singular = name.singular;
  std::vector<Sense>& senses = vocabulary_.by_base[name.base];
  const auto same = [&](const Sense& other) {
    return other.entity == sense.entity && other.kind == sense.kind && other.index == sense.index &&
           other.exact == sense.exact && other.detail == sense.detail;
  };
  if (std::ranges::any_of(senses, same)) return;
  const bool suggested = sense.kind == Sense::Kind::entity || sense.kind == Sense::Kind::member ||
                         sense.kind == Sense::Kind::metric || sense.kind == Sense::Kind::term;
  if (suggested && sense.origin <= Origin::alias) vocabulary_.spoken.push_back(sense.exact);
  vocabulary_.longest_name = std::max(vocabulary_.longest_name, name.words);
  senses.push_back(std::move(sense));
}

// A long verb keeps its ending in its base form, so "delivered" needs "deliver" too.
void Indexer::add_verb(const std::string& verb, const Sense& sense) {
  add(verb, sense);
  const std::string past = text::fold(verb);
  if (past.ends_with("ed") && past.find(' ') == std::string::npos && base_form(past) == past)
    add(past.substr(0, past.size() - 2), sense);
}

void Indexer::add_names(const std::string& name, const Words& aliases, Sense sense) {
  add(name, sense);
  sense.origin = Origin::alias;
  for (const std::string& alias : aliases) add(alias, sense);
  // "POs" is too short to be known for a plural.
  sense.is_plural = true;
  for (const std::string& alias : aliases) {
    const std::string several = text::fold(alias) + "s";
    if (alias.size() <= 3 && text::singular(several) == several) add(several, sense);
  }
}

void Indexer::add_entity(lens::EntityId id) {
  const lens::Entity& entity = lens_.entities[id];
  add_names(entity.name, entity.aliases, {Sense::Kind::entity, id});
  if (const std::string name = text::name_words(entity.name);
      text::plural(text::singular(name)) == text::singular(name) ||
      is_any(name, {"faculty", "crew"})) {
    add(name + " member",
        {Sense::Kind::entity, id, 0, Origin::alias});  // Of a word with no plural.
  }
  if (entity.role_of) {
    const Sense role{Sense::Kind::entity, id, 0, Origin::alias};
    add(entity.role, role);
    add(entity.role + " " + lens_.entities[*entity.role_of].name, role);
  }
  for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
    if (!entity.members[member].internal) add_member(id, member);
  }
  add_generic_names(id);
  add_endings(id);
  for (const std::string& column : entity.hidden_columns)
    add(column, {Sense::Kind::hidden_column, id});
  for (lens::MetricId metric = 0; metric < entity.metrics.size(); ++metric) add_metric(id, metric);
}

void Indexer::add_member(lens::EntityId entity, lens::MemberId id) {
  const lens::Member& member = lens_.entities[entity].members[id];
  add_names(member.name, member.aliases, {Sense::Kind::member, entity, id});
  for (const std::string& verb : member.verbs)
    add_verb(verb, {Sense::Kind::event, entity, id, Origin::alias});
  add_derived_names(entity, id);
  Words names = member.aliases;
  names.push_back(member.name);
  for (const std::string& name : names) {
    add_flag(words_of(name), entity, id);
    add_event(words_of(name), entity, id);
  }

  for (const auto& [spoken, stored] : member.value_aliases) {
    add(spoken, {Sense::Kind::value_alias, entity, id, Origin::alias, stored});
  }
}

void Indexer::add_metric(lens::EntityId entity, lens::MetricId id) {
  const lens::Metric& metric = lens_.entities[entity].metrics[id];
  Words aliases = metric.aliases;
  aliases.push_back(metric.label);
  if (!metric.selected) add_names(metric.name, aliases, {Sense::Kind::excluded_metric, entity, id});
  if (!metric.selected && !lens_.serve_ungoverned_shapes) return;

  add(metric.name, {Sense::Kind::metric, entity, id});
  for (const std::string& alias : aliases) {
    const Words words = words_of(alias);
    const bool ranks = words.size() > 1 && is_any(words[0], {"best", "top", "most"});
    if (ranks) {
      add(join(Words(words.begin() + 1, words.end()), " "),
          {Sense::Kind::ranking_metric, entity, id});
    } else {
      add(alias, {Sense::Kind::metric, entity, id, Origin::alias});
    }
  }
}

void Indexer::add_term(std::size_t index) {
  const lens::Term& term = lens_.terms[index];
  if (term.ambiguous) {
    add_contested(index);
  } else if (term.predicate && !(term.about && term.about->metric && names_metric(term))) {
    add_names(term.name, term.aliases, {Sense::Kind::term, 0, index});
    add_term_things(index);
  } else {
    add_names(term.name, term.aliases, {Sense::Kind::explained_term, 0, index});
    if (term.about && term.about->metric) add_target(term.name, term.aliases, *term.about);
  }
}

bool Indexer::names_metric(const lens::Term& term) const {
  return std::ranges::any_of(vocabulary_.senses(term.name),
                             [](const Sense& sense) { return sense.kind == Sense::Kind::metric; });
}

void Indexer::add_term_things(std::size_t index) {
  const lens::Term& term = lens_.terms[index];
  Words names = term.aliases;
  names.push_back(term.name);
  for (const std::string& name : names) {
    const Words words = words_of(name);
    if (words.empty()) continue;
    std::optional<Sense> thing;
    if (term.about) thing = {Sense::Kind::term_thing, term.about->entity, index, Origin::generic};
    for (const Sense& sense : vocabulary_.senses(words.back())) {
      if (sense.kind == Sense::Kind::entity) thing = {Sense::Kind::term_thing, sense.entity, index};
    }
    if (thing) add(name, *thing);
  }
}

void Indexer::add_contested(std::size_t index) {
  const lens::Term& term = lens_.terms[index];
  add_names(term.name, term.aliases, {Sense::Kind::contested_term, 0, index});
  for (const auto& [phrase, label] : term.audiences) {
    add(phrase, {Sense::Kind::audience, 0, index, Origin::name, phrase});
  }
  for (const auto* mappings : {&term.mappings, &term.lost_mappings}) {
    for (const lens::Mapping& mapping : *mappings) {
      for (const std::string& form : label_forms(mapping.label)) {
        add(form, {Sense::Kind::label, 0, index, Origin::name, mapping.label});
        if (mapping.target) add_target(form, {}, *mapping.target);
      }
    }
  }
}

void Indexer::add_target(const std::string& name, const Words& aliases,
                         const lens::Reference& target) {
  Sense sense{target.member ? Sense::Kind::member : Sense::Kind::entity, target.entity,
              target.member.value_or(0), Origin::alias};
  if (target.metric) {
    sense.index = *target.metric;
    if (!lens_.entities[target.entity].metrics[sense.index].selected) {
      sense.kind = Sense::Kind::excluded_metric;
      add_names(name, aliases, sense);
      if (!lens_.serve_ungoverned_shapes) return;
    }
    sense.kind = Sense::Kind::metric;
  }
  add_names(name, aliases, sense);
}

Vocabulary::Vocabulary(const lens::Lens& lens) {
  Indexer(lens, *this).add_all();
  std::ranges::sort(spoken);
  spoken.erase(std::unique(spoken.begin(), spoken.end()), spoken.end());
}

const std::vector<Sense>& Vocabulary::senses(std::string_view name) const {
  static const std::vector<Sense> none;
  const auto found = by_base.find(forms_of(text::name_words(name)).base);
  return found == by_base.end() ? none : found->second;
}

std::vector<std::string> label_forms(const std::string& label) {
  const std::size_t bracket = label.find('(');
  if (bracket == std::string::npos || bracket == 0) return {label};
  return {label.substr(0, label.find_last_not_of(' ', bracket - 1) + 1), label};
}

}  // namespace dst::en
