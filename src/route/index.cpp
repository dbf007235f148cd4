#include "route/index.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "read/resolver.h"
#include "text/numbers.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::route {
namespace {

using text::Token;

// A longer word is no name that anyone types, and might not fit in an index.
constexpr std::size_t max_word_bytes = 100;

bool is_word(const Token& token) {
  return token.kind == Token::Kind::word && token.text.size() <= max_word_bytes;
}

bool is_content(const Token& token) { return is_word(token) && !en::is_function_word(token.text); }

// Calls `visit` with the entity and with each of its members and metrics.
template <class Visit>
void for_each_reference(const lens::Lens& lens, Visit visit) {
  for (lens::EntityId id = 0; id < lens.entities.size(); ++id) {
    check_interrupts();
    const lens::Entity& entity = lens.entities[id];
    visit(lens::Reference{id});
    for (std::size_t i = 0; i < entity.members.size(); ++i) visit(lens::Reference{id, i});
    for (std::size_t i = 0; i < entity.metrics.size(); ++i) visit(lens::Reference{id, {}, i});
  }
}

void append(std::vector<std::string>& list, const std::vector<std::string>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

std::vector<std::string> term_names(const lens::Term& term) {
  std::vector<std::string> names = term.aliases;
  names.push_back(term.name);
  for (const lens::Mapping& mapping : term.mappings) names.push_back(mapping.label);
  for (const lens::Mapping& mapping : term.lost_mappings) names.push_back(mapping.label);
  for (const auto& [phrase, label] : term.audiences) names.push_back(phrase);
  return names;
}

std::vector<std::string> all_names(const lens::Lens& lens) {
  std::vector<std::string> names;
  for_each_reference(lens,
                     [&](const lens::Reference& each) { append(names, names_of(lens, each)); });
  for (const lens::Entity& entity : lens.entities) {
    names.push_back(entity.role);
    append(names, entity.hidden_columns);
    for (const lens::Member& member : entity.members) {
      for (const auto& [spoken, stored] : member.value_aliases) names.push_back(spoken);
    }
  }
  for (const lens::Join& join : lens.joins) append(names, join.verbs);
  for (const lens::Term& term : lens.terms) append(names, term_names(term));
  for (const lens::NotComputable& refused : lens.not_computable) {
    names.push_back(refused.measure);
    append(names, refused.aliases);
  }
  for (const lens::NotFor& refused : lens.not_for) names.push_back(refused.ask);
  return names;
}

}  // namespace

std::vector<std::string> names_of(const lens::Lens& lens, const lens::Reference& reference) {
  const lens::Entity& entity = lens.entities[reference.entity];
  std::vector<std::string> names;
  const auto add = [&](const auto& named) {
    names.push_back(named.name);
    append(names, named.aliases);
  };
  if (reference.metric) {
    const lens::Metric& metric = entity.metrics[*reference.metric];
    add(metric);
    if (!metric.label.empty()) names.push_back(metric.label);
  } else if (reference.member) {
    add(entity.members[*reference.member]);
  } else {
    add(entity);
  }
  for (std::string& name : names) name = text::name_words(name);
  return names;
}

IndexWords index_words(const lens::Lens& lens) {
  IndexWords words;
  for (const std::string& name : all_names(lens)) {
    const std::string spaced = text::name_words(name);
    words.names.merge(all_stems(spaced));
    words.names.merge(all_stems(join(split(spaced, ' '), "")));  // "MRR_usd" typed as "mrrusd".
  }
  for (const std::string& anchor : anchors(lens)) words.anchors.merge(all_stems(anchor));
  std::erase_if(words.anchors, [&](const std::string& stem) { return words.names.contains(stem); });
  for (const std::string& source : lens.sources) {
    const std::string key = text::value_key(source);
    words.sources.merge(all_stems(key.substr(0, key.find(' '))));
  }
  return words;
}

lens::Lens without_identity(lens::Lens lens) {
  lens.name = lens.display_name = lens.description = lens.owner = lens.file = "";
  lens.version = 0;
  lens.use_when.clear();
  lens.auto_review = lens.eval_gate = "";
  lens.max_rows.reset();
  lens.model = {};
  for (lens::Entity& entity : lens.entities) entity.file.clear();
  for (lens::Join& join : lens.joins) join.blocked.clear();
  return lens;
}

std::vector<std::string> anchors(const lens::Lens& lens) {
  std::vector<std::string> texts = {lens.description};
  append(texts, lens.use_when);
  for (const lens::SampleQuery& sample : lens.model.sample_queries)
    texts.push_back(sample.question);
  texts.push_back(text::name_words(lens.display_name.empty() ? lens.name : lens.display_name));
  for_each_reference(lens, [&](const lens::Reference& each) {
    const lens::Entity& entity = lens.entities[each.entity];
    if (each.member || (each.metric && !entity.metrics[*each.metric].selected)) return;
    texts.push_back(names_of(lens, each).front());
  });
  for (const lens::Term& term : lens.terms) texts.push_back(text::name_words(term.name));
  for (const lens::Entity& entity : lens.entities) texts.push_back(entity.description);
  std::set<std::string> seen = {""};
  std::erase_if(texts, [&](const std::string& text) { return !seen.insert(text).second; });
  return texts;
}

Stems all_stems(std::string_view text) {
  Stems stems;
  for (const Token& token : text::tokenize(text)) {
    if (is_word(token)) stems.insert(text::stem(token.text));
  }
  return stems;
}

Stems content_stems(std::string_view text) {
  Stems stems;
  for (const Token& token : text::tokenize(text)) {
    if (is_content(token)) stems.insert(text::stem(token.text));
  }
  return stems;
}

Stems subject_stems(std::string_view question, calendar::Date today) {
  const std::vector<Token> tokens = text::tokenize(question);
  std::vector<bool> incidental(tokens.size());
  const auto mark = [&](const auto& spans) {
    for (const auto& span : spans) {
      for (std::size_t i = span.begin; i < span.end; ++i) incidental[i] = true;
    }
  };
  // A fiscal period is no subject, whichever lens can read it.
  mark(calendar::find_periods(tokens, today, {.declares_fiscal_year = true}));
  mark(text::find_numbers(tokens));
  Stems stems;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!incidental[i] && is_content(tokens[i])) stems.insert(text::stem(tokens[i].text));
  }
  return stems;
}

bool names_a_source(std::string_view question, const lens::Lens& lens) {
  const std::string words = " " + text::value_key(question) + " ";
  return std::ranges::any_of(lens.sources, [&](const std::string& source) {
    return words.find(" " + text::value_key(source) + " ") != std::string::npos;
  });
}

}  // namespace dst::route
