#include "answer/about.h"

#include <algorithm>
#include <array>
#include <variant>

#include "answer/wording.h"
#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/metric_text.h"
#include "lens/render.h"
#include "sql/statement.h"
#include "text/words.h"

namespace dst::answer {
namespace {

using lens::Entity;
using lens::Lens;
using lens::Metric;
using Names = std::vector<std::string>;

constexpr std::size_t max_names_in_sentence = 8;
constexpr std::size_t max_examples = 4;
constexpr std::size_t max_tries_of_a_form = 12;

struct NoValues : read::Dictionary {
  std::vector<read::StoredValue> find(const Lens& /*lens*/, const Names& /*keys*/) override {
    return {};
  }
};

Description empty_description() {
  Description description;
  for (const char* name : {"kind", "name", "description"}) {
    description.entries.columns.push_back({name, "text", Type::text});
  }
  return description;
}

void add_entry(Description& description, const char* kind, const std::string& name,
               const std::string& text) {
  description.entries.rows.push_back({kind, name, text.empty() ? text : as_sentence(text)});
}

std::string some_of(Names names) {
  if (names.size() > max_names_in_sentence + 1) {
    const std::size_t rest = names.size() - max_names_in_sentence;
    names.resize(max_names_in_sentence);
    names.push_back(std::to_string(rest) + " more");
  }
  return join_list(names, "and");
}

void add_name(Names& names, const std::string& name) { add_once(names, text::name_words(name)); }

std::string aggregate_of(const Lens& lens, const Metric& metric) {
  std::string formula =
      lens::aggregate_sql(metric, metric.value ? lens::render(*metric.value, lens) : "*");
  Names keys;
  for (const auto& key : metric.distinct_on) keys.push_back(lens::render(key, lens));
  return keys.empty() ? formula : formula + ", once for each " + join_list(keys, "and");
}

std::string where(Names conditions) {
  for (std::string& sql : conditions) sql = conditions.size() > 1 ? '(' + sql + ')' : sql;
  return conditions.empty() ? "" : " where " + join(conditions, " AND ");
}

// Its subquery would show the hidden columns of joins and populations, and say less.
std::string source_of(const Lens& lens, const lens::Member& member) {
  if (!member.related) return lens::render(member.sql, lens);
  constexpr std::array words{"any", "count", "count_distinct", "sum", "avg",
                             "min", "max",   "first",          "last"};
  const lens::Related& related = *member.related;
  std::string text = words.at(static_cast<std::size_t>(related.aggregate));
  if (related.value) text += '(' + lens::render(*related.value, lens) + ')';
  return text + " of its rows in " + lens.entities[related.entity].name +
         where(lens::filter_texts(lens, {.filters = related.filters}));
}

class Definitions {
 public:
  explicit Definitions(const Lens& lens) : lens_(lens) {}

  void add(const lens::Reference& reference) {
    const Entity& entity = lens_.entities.at(reference.entity);
    if (reference.metric) {
      const Metric& metric = entity.metrics.at(*reference.metric);
      const std::string formula = "Formula: " + formula_of(lens_, entity, metric);
      define("metric", metric.name,
             {metric.description, metric.selected ? formula : "This lens leaves it out"});
    } else if (reference.member) {
      const lens::Member& member = entity.members.at(*reference.member);
      define(member.dimension ? "dimension" : "field", entity.name + '.' + member.name,
             {member.description, "Read from " + source_of(lens_, member)});
    } else {
      define("entity", entity.name,
             {entity.description, entity.grain.empty() ? "" : "Grain: " + entity.grain,
              entity.population.empty() ? "" : "Scope: " + entity.population,
              "Read from " + lens::quote_table(entity)});
    }
  }

  void add(const lens::Term& term) {
    Names meanings;
    for (const lens::Mapping& mapping : term.mappings) meanings.push_back(mapping.label);
    define("term", term.name,
           {term.summary.empty() ? term.body : term.summary,
            meanings.empty() ? "" : "It can mean " + join_list(meanings, "or"),
            term.predicate ? "Condition: " + lens::render(*term.predicate, lens_) : ""});
  }

  Description take() { return std::move(description_); }

 private:
  void define(const char* kind, const std::string& name, const Names& parts) {
    Names sentences;
    for (const std::string& part : parts) {
      if (!part.empty()) sentences.push_back(as_sentence(part));
    }
    const std::string text = join(sentences, " ");
    add_entry(description_, kind, name, text);
    description_.citations.push_back({kind, name});
    if (!description_.text.empty()) description_.text += ' ';
    const char* article = std::string_view(kind) == "entity" ? " is an " : " is a ";
    description_.text += in_quotes(name) + article + kind + (text.empty() ? "." : ". " + text);
  }

  const Lens& lens_;
  Description description_ = empty_description();
};

struct Offer {
  Names measures;  // For examples: sums of money, the other metrics, a count of each entity.
  Names metrics;
  Names dimensions;
  Names entities;
  Names named_entities;  // Those whose rows have names, and so make a ranking.
};

// One question of each form, among those that read as a Query which can be written as SQL.
Names examples_of(const read::Resolver& resolver, const Offer& offer, calendar::Date today) {
  const auto works = [&](const std::string& question) {
    check_interrupts();
    NoValues no_values;
    const read::Resolution resolution = resolver.resolve({question, "", today}, no_values);
    const auto* asked = std::get_if<query::Query>(&resolution.result);
    return asked != nullptr &&
           std::holds_alternative<sql::Statement>(sql::write_sql(resolver.lens(), *asked, {today}));
  };
  const auto nth = [](const Names& names, std::size_t i) {
    return names.empty() ? std::string() : names[i % names.size()];
  };
  std::array<Names, 5> forms;
  for (std::size_t i = 0; i < max_tries_of_a_form; ++i) {
    const std::string measure = nth(offer.measures, i / 3);
    forms[0].push_back(measure + " by " + nth(offer.dimensions, i));
    forms[1].push_back(nth(offer.measures, i) + " by month last year");
    forms[2].push_back("top 5 " + nth(offer.named_entities, i) + " by " + measure);
    forms[3].push_back("how many " + nth(offer.entities, i) + " are there");
    forms[4].push_back(nth(offer.measures, i));
  }
  Names examples;
  for (const Names& form : forms) {
    const auto found = std::ranges::find_if(form, works);
    if (found != form.end() && examples.size() < max_examples) examples.push_back(*found);
  }
  return examples;
}

void list_metrics(const Lens& lens, Offer& offer, Description& description) {
  for (const Entity& entity : lens.entities) {
    for (const Metric& metric : entity.metrics) {
      if (!metric.selected) continue;
      add_name(offer.metrics, metric.name);
      add_entry(description, "metric", metric.name, metric.description);
      const bool money =
          metric.format == Metric::Format::currency && metric.aggregate == Metric::Aggregate::sum;
      if (money) add_name(offer.measures, metric.name);
    }
  }
  for (const std::string& metric : offer.metrics) add_name(offer.measures, metric);
}

void list_dimensions(const Lens& lens, Offer& offer, Description& description) {
  for (const Entity& entity : lens.entities) {
    if (entity.role_of) continue;
    for (const lens::Member& member : entity.members) {
      if (!member.dimension || member.internal) continue;
      add_name(offer.dimensions, member.name);
      add_entry(description, "dimension", entity.name + '.' + member.name, member.description);
    }
  }
}

void list_entities(const Lens& lens, Offer& offer, Description& description) {
  for (const Entity& entity : lens.entities) {
    const auto is_on_it = [&](const lens::Spine& spine) {
      return &lens.entities[spine.time.entity] == &entity;
    };
    if (entity.role_of || std::ranges::any_of(lens.spines, is_on_it)) continue;
    const std::string plural = text::plural(text::name_words(entity.name));
    offer.entities.push_back(plural);
    offer.measures.push_back("number of " + plural);
    if (entity.display && entity.members[*entity.display].type == Type::text) {
      offer.named_entities.push_back(plural);
    }
    add_entry(description, "entity", entity.name, entity.description);
  }
}

Description overview(const read::Resolver& resolver, calendar::Date today) {
  Description description = empty_description();
  const Lens& lens = resolver.lens();
  Offer offer;
  list_metrics(lens, offer, description);
  list_dimensions(lens, offer, description);
  list_entities(lens, offer, description);
  for (const lens::Term& term : lens.terms) add_entry(description, "term", term.name, term.summary);

  std::string& text = description.text;
  text = "Lens " + in_quotes(lens.name) + " covers " + some_of(offer.entities) + '.';
  if (!offer.metrics.empty()) text += " Metrics: " + some_of(offer.metrics) + '.';
  if (!offer.dimensions.empty()) text += " Dimensions: " + some_of(offer.dimensions) + '.';
  Names quoted;
  for (const std::string& example : examples_of(resolver, offer, today)) {
    add_entry(description, "example", example, "");
    quoted.push_back(in_quotes(example));
  }
  if (!quoted.empty()) text += " Try " + join_list(quoted, "or") + '.';
  return description;
}

}  // namespace

std::string formula_of(const Lens& lens, const Entity& entity, const Metric& metric) {
  const auto operand = [&](std::size_t i) {
    const lens::MetricRef at = metric.operands.at(i);
    const Metric& part = lens.metric(at);
    return part.internal ? '(' + formula_of(lens, lens.entities[at.entity], part) + ')' : part.name;
  };
  std::string formula;
  if (metric.kind == Metric::Kind::simple) {
    formula = aggregate_of(lens, metric);
    if (!metric.value) formula += " of " + entity.name;
  } else if (metric.kind == Metric::Kind::ratio) {
    formula = operand(0) + " / " + operand(1);
  } else if (metric.kind != Metric::Kind::derived) {
    formula = operand(0) + ' ' + lens::move_text(lens, metric);
  } else {
    for (std::size_t i = 0; i < metric.formula.size(); ++i) {
      formula += metric.formula[i] + (i < metric.operands.size() ? operand(i) : "");
    }
  }
  formula += where(lens::filter_texts(lens, metric));
  return metric.level ? formula + ", " + lens::level_text(entity, metric) : formula;
}

Description describe(const read::Resolver& resolver, const read::AboutLens& about,
                     calendar::Date today) {
  if (about.references.empty() && about.terms.empty()) return overview(resolver, today);
  Definitions definitions(resolver.lens());
  for (const std::size_t term : about.terms) definitions.add(resolver.lens().terms.at(term));
  for (const lens::Reference& reference : about.references) definitions.add(reference);
  return definitions.take();
}

}  // namespace dst::answer
