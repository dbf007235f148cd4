#include "guard/shape/shape.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "guard/formula/definitions.h"
#include "guard/formula/figure.h"
#include "guard/meaning/search.h"
#include "guard/shape/fanout.h"
#include "guard/shape/population.h"
#include "guard/shape/rebuilt.h"
#include "text/words.h"

namespace dst::guard {
namespace {

// " gross margin ", so that a search finds whole words in any number.
std::string padded_words(const std::string& name) {
  std::string words = " ";
  for (const std::string& word : split(text::name_words(name), ' ')) {
    words += text::singular(word) + " ";
  }
  return words;
}

// A name that the lens itself gives, such as `profit_center`, claims nothing.
bool is_declared(const lens::Lens& lens, const std::string& name) {
  return std::any_of(lens.entities.begin(), lens.entities.end(), [&](const lens::Entity& entity) {
    const auto is_member = [&](const lens::Member& member) { return member.name == name; };
    const auto is_metric = [&](const lens::Metric& one) {
      return one.selected && one.name == name;
    };
    return entity.name == name ||
           std::any_of(entity.members.begin(), entity.members.end(), is_member) ||
           std::any_of(entity.metrics.begin(), entity.metrics.end(), is_metric);
  });
}

// Code names a column after what the lens declares; only a model can invent a name.
std::optional<NonAnswer> check_column_names(const lens::Lens& lens, const Inspection& inspection) {
  for (const lens::NotComputable& entry : lens.not_computable) {
    std::vector<std::string> names = entry.aliases;
    names.push_back(entry.measure);
    for (const Output& output : inspection.outputs) {
      const std::string words = padded_words(output.column.name);
      const auto is_in_name = [&](const std::string& name) {
        return words.find(padded_words(name)) != std::string::npos;
      };
      if (std::any_of(names.begin(), names.end(), is_in_name) &&
          !is_declared(lens, output.column.name)) {
        return refuse_not_computable(lens, entry);
      }
    }
  }
  return std::nullopt;
}

std::optional<NonAnswer> check_shape(const std::shared_ptr<const lens::Lens>& lens,
                                     const Inspection& inspection, Database& database,
                                     Findings& findings, const lens::Carriers& carriers,
                                     const Asked& asked) {
  std::optional<lens::Reference> excluded = asked.named;
  if (!excluded && asked.query != nullptr) excluded = find_named_metric(*lens, *asked.query);
  const lens::Door door = excluded ? lens::Door::name : lens::Door::shape;
  if (!excluded) {
    auto found = asked.query != nullptr
                     ? find_meant_metric(lens, *asked.query, database, asked.values)
                     : find_rebuilt_metric(lens, inspection, database);
    if (auto* failure = std::get_if<NonAnswer>(&found)) return std::move(*failure);
    excluded = std::get<0>(found);
  }
  if (!excluded) {
    findings.checks.push_back(
        {"governed_shape", true, "rebuilds no metric that the lens leaves out"});
    return std::nullopt;
  }
  const lens::Metric& metric = lens->entities[excluded->entity].metrics[*excluded->metric];
  if (!lens->serve_ungoverned_shapes) {
    return refuse_excluded(*lens, metric, door,
                           carriers ? carriers(metric.name) : std::vector<std::string>());
  }
  const std::string what = in_quotes(metric.name) + ", a metric that this lens leaves out";
  findings.checks.push_back({"governed_shape", false, "computes " + what});
  findings.notes.push_back("This computes " + what + ", so it is unverified.");
  return std::nullopt;
}

}  // namespace

std::optional<NonAnswer> check_sql(const std::shared_ptr<const lens::Lens>& lens,
                                   const Inspection& inspection, Author author, Database& database,
                                   Findings& findings, const lens::Carriers& carriers,
                                   const Asked& asked) {
  if (auto stop = check_scope(*lens, inspection, author)) return stop;
  if (author == Author::certifier) {
    findings.checks.push_back({"governed_shape", true, "certified"});
    return std::nullopt;
  }
  try {
    if (author == Author::model) {
      if (auto stop = check_column_names(*lens, inspection)) return stop;
    }
    if (auto stop = check_shape(lens, inspection, database, findings, carriers, asked)) {
      return stop;
    }
  } catch (const Error&) {
    return NonAnswer{Status::declined, "not_expressible",
                     "The query is too complex to check. Ask for less at once."};
  }
  if (author != Author::model) return std::nullopt;
  if (auto stop = check_fanout(*lens, *inspection.select)) return stop;
  return check_population_filters(lens, *inspection.select, database);
}

bool computes(const std::shared_ptr<const lens::Lens>& lens, const Inspection& inspection,
              const lens::Reference& metric, Database& database) {
  const std::shared_ptr<Definitions> definitions = Definitions::of(lens);
  const Outcome<const Pattern*> outcome = definitions->metric(metric, database);
  const Pattern* const* pattern = std::get_if<0>(&outcome);
  if (pattern == nullptr || *pattern == nullptr) return false;
  const auto is_metric = [&](const Formula& part) {
    return has_total(part) && (*pattern)->matches(part);
  };
  try {
    const std::vector<Formula> figures = figures_of(*lens, *inspection.select);
    return std::any_of(figures.begin(), figures.end(),
                       [&](const Formula& figure) { return any_part(figure, is_metric); });
  } catch (const Error&) {
    return false;
  }
}

}  // namespace dst::guard
