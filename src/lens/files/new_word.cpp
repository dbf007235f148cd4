#include "lens/files/new_word.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/project.h"
#include "lens/files/yaml.h"
#include "lens/files/yaml_edit.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

class WordWriter {
 public:
  WordWriter(const Lens& lens, const Files& files, const Guess& guess)
      : lens_(lens), guess_(guess), project_(read(files)) {
    terms_ = project_.lenses.at(0).terms;
    terms_.insert(terms_.end(), project_.shared.terms.begin(), project_.shared.terms.end());
  }

  [[nodiscard]] FileEdit write() const {
    YamlAddition alias{.name = guess_.name, .key = "aliases", .item = guess_.words};
    switch (guess_.kind) {
      case Guess::Kind::term:
        return edit_page(file_of_term(), alias);
      case Guess::Kind::value:
        return value_alias();
      case Guess::Kind::link:
        return edit(file_of_join(id_of(guess_.entity), id_of(guess_.name)),
                    {.key = "verbs", .item = guess_.words});
      case Guess::Kind::entity:
        // A role is named in its relationship.
        if (const EntityId id = id_of(guess_.entity); lens_.entities[id].role_of) {
          const auto join = std::ranges::find(lens_.joins, id, &Join::right);
          return edit(file_of_join(join->left, id), alias);
        }
        break;
      case Guess::Kind::member:
        alias.lists = {"dimensions", "fields"};
        break;
      case Guess::Kind::metric:
        alias.lists = {"metrics"};
        break;
    }
    return edit(project_.shared.find_entity(original(id_of(guess_.entity)))->place.file, alias);
  }

 private:
  static Project read(const Files& files) {
    Report report(Report::Origin::stored);
    Project project = read_project(files, report);
    report.throw_faults();
    return project;
  }

  [[nodiscard]] EntityId id_of(const std::string& entity) const {
    return find_named(lens_.entities, entity).value();
  }

  [[nodiscard]] const std::string& original(EntityId id) const {
    return lens_.entities[lens_.entities[id].role_of.value_or(id)].name;
  }

  [[nodiscard]] std::string file_of_term() const {
    const auto is_it = [&](const TermSpec& spec) { return spec.term.name == guess_.name; };
    return std::ranges::find_if(terms_, is_it)->place.file;
  }

  [[nodiscard]] std::string file_of_join(EntityId one, EntityId other) const {
    const auto leads = [&](const RelationshipSpec& spec, EntityId left, EntityId right) {
      return same_name(spec.left.value, lens_.entities[left].name) &&
             same_name(spec.right.value, original(right)) &&
             spec.role == lens_.entities[right].role;
    };
    for (const RelationshipSpec& spec : project_.shared.relationships) {
      if (leads(spec, one, other) || leads(spec, other, one)) return spec.join.file;
    }
    throw Error(sqlstate::undefined_object, "no file relates " + in_quotes(original(one)) +
                                                " and " + in_quotes(original(other)));
  }

  [[nodiscard]] FileEdit edit(const std::string& path, const YamlAddition& addition) const {
    return {path, with_addition(path, project_.files.at(path), addition)};
  }

  // Only its frontmatter is YAML.
  [[nodiscard]] FileEdit edit_page(const std::string& path, const YamlAddition& addition) const {
    const std::string& page = project_.files.at(path);
    const std::size_t end = page.find("\n---", page.find("---")) + 1;
    return {path, with_addition(path, page.substr(0, end), addition) + page.substr(end)};
  }

  [[nodiscard]] FileEdit value_alias() const {
    const std::string about = original(id_of(guess_.entity)) + '.' + guess_.name;
    for (const TermSpec& spec : terms_) {
      if (same_name(spec.about.value, about) && !spec.value_aliases.empty())
        return edit_page(spec.place.file,
                         {.key = "value_aliases", .item = guess_.words, .value = guess_.value});
    }
    std::string name =
        text::name_words(original(id_of(guess_.entity)) + ' ' + guess_.name) + " values";
    const std::string text = "---\nterm: " + yaml_scalar(name) + "\nabout: " + yaml_scalar(about) +
                             "\nvalue_aliases:\n  " + yaml_scalar(guess_.words) + ": " +
                             yaml_scalar(guess_.value) +
                             "\n---\nOther words for the stored values.\n";
    std::ranges::replace_if(
        name, [](char c) { return c == ' ' || c == '/' || c == '\\' || c == '.'; }, '_');
    std::string stem = standard_folder(lens_.name) + "definitions/" + name;
    while (project_.files.contains(stem + ".md")) stem += '_';
    return {stem + ".md", text};
  }

  const Lens& lens_;
  const Guess& guess_;
  Project project_;
  std::vector<TermSpec> terms_;  // The lens's own come first, as they do when it is loaded.
};

}  // namespace

FileEdit with_word(const Lens& lens, const Files& files, const Guess& guess) {
  return WordWriter(lens, files, guess).write();
}

}  // namespace dst::lens
