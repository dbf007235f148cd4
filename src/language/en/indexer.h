// Fills a Vocabulary with the names that a lens's author wrote, and those that dst derives.
#pragma once

#include <string>

#include "language/en/traits.h"
#include "language/en/vocabulary.h"

namespace dst::en {

class Indexer {
 public:
  Indexer(const lens::Lens& lens, Vocabulary& vocabulary) : lens_(lens), vocabulary_(vocabulary) {}
  void add_all();

 private:
  // vocabulary.cpp
  void add(const std::string& name, const Sense& sense);
  void add_words(const std::string& words, Sense sense);
  void add_verb(const std::string& verb, const Sense& sense);
  void add_names(const std::string& name, const Words& aliases, Sense sense);
  void add_entity(lens::EntityId id);
  void add_member(lens::EntityId entity, lens::MemberId id);
  void add_metric(lens::EntityId entity, lens::MetricId id);
  void add_term(std::size_t index);
  [[nodiscard]] bool names_metric(const lens::Term& term) const;
  void add_term_things(std::size_t index);
  void add_contested(std::size_t index);
  void add_target(const std::string& name, const Words& aliases, const lens::Reference& target);

  // derived_names.cpp
  void add_derived_verbs(std::size_t index);
  bool ends_an_entity_name(const std::string& word);
  void add_derived_names(lens::EntityId entity, lens::MemberId id);
  void add_generic_names(lens::EntityId id);
  void add_endings(lens::EntityId id);

  void add_flag(Words words, lens::EntityId entity, lens::MemberId id);
  void add_event(Words words, lens::EntityId entity, lens::MemberId id);

  // entity_names.cpp
  void add_heads();

  const lens::Lens& lens_;
  Vocabulary& vocabulary_;
  Words entities_backwards_;  // Their singular names, sorted.
};

}  // namespace dst::en
