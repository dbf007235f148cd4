// The names of a lens taken apart, for words that are like one without being it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "language/en/guess/likeness.h"
#include "language/en/vocabulary.h"

namespace dst::en {

struct PartedName {
  struct Part {
    std::size_t form = 0;
    bool is_light = false;        // The name means the same without it: "code", "tbl".
    bool is_owners = false;       // It repeats the entity's name.
    bool is_alternative = false;  // It is another word for a neighbour: "town_city".
  };

  Sense sense;
  std::vector<Part> parts;
  std::size_t head = 0;              // The part that says what the thing is.
  std::optional<std::size_t> whole;  // The form of a name that is a phrase of the language.
  bool is_whole_word = false;        // Its parts mean something else apart: "birthday".
  bool is_hint = false;              // It is only a word of a description.
  // The first name that any run of words fits just as it does this one: another table's column.
  std::size_t twin = 0;
};

struct NameParts {
  NameParts(const lens::Lens& lens, const Vocabulary& vocabulary);

  // Whether a name has it, in any inflection.
  [[nodiscard]] bool has_word(const std::string& word) const;

  // The names with a word that is no everyday one, and starts with that letter.
  [[nodiscard]] std::vector<std::size_t> with_initial(char first) const;

  std::vector<Form> forms;
  std::vector<PartedName> names;
  std::vector<std::vector<std::size_t>> names_with;  // For each form.

 private:
  std::size_t form_of(const std::string& word);
  PartedName& add(const lens::Lens& lens, const Sense& sense,
                  const std::vector<std::string>& words);
  void find_twins(const lens::Lens& lens);
  void add_hints(const lens::Lens& lens, const Sense& sense);

  std::unordered_map<std::string, std::size_t> by_text_;
  std::unordered_set<std::string> inflections_;
};

// Only a question that cannot be read as it stands needs them, so they are made on first need.
const NameParts& name_parts(const lens::Lens& lens, const Vocabulary& vocabulary);

// Whether "X word" is only another way to say this member or metric, X: "snack *name*".
bool is_idle_head(const lens::Lens& lens, const Sense& sense, const std::string& word);

}  // namespace dst::en
