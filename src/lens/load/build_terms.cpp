// Terms: what they are about, their predicates, mappings and value aliases.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/load/build.h"
#include "lens/load/expression.h"
#include "lens/metric_text.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens {
namespace {

// `word` or `word.word`
bool is_reference(const std::string& text) {
  const auto in_word = [](char c) {
    return static_cast<unsigned char>(c) > '~' || is_plain_name(lower(std::string{'_', c}));
  };
  const std::vector<std::string> words = split(text, '.');
  return !words.empty() && words.size() <= 2 && join(words, ".") == text &&
         std::ranges::all_of(join(words, ""), in_word);
}

std::optional<Reference> find_in(const Lens& lens, EntityId id, const std::string& name,
                                 bool metric_first) {
  const std::optional<MetricId> metric = find_named(lens.entities[id].metrics, name);
  const std::optional<MemberId> member = find_named(lens.entities[id].members, name);
  if (metric && (metric_first || !member)) return Reference{.entity = id, .metric = metric};
  if (member) return Reference{.entity = id, .member = member};
  return std::nullopt;
}

// A lone word is an entity, else the one metric or member of that name.
std::optional<Reference> find_reference(const Build& build, const std::string& text,
                                        bool metric_first) {
  const Lens& lens = build.lens;
  const std::size_t dot = text.find('.');
  const std::optional<EntityId> entity = find_named(lens.entities, text.substr(0, dot));
  if (entity && dot == std::string::npos) return Reference{*entity};
  if (entity) return find_in(lens, *entity, text.substr(dot + 1), metric_first);
  if (build.layer.find_entity(text.substr(0, dot)) != nullptr) return std::nullopt;
  std::vector<Reference> found;
  for (EntityId id = 0; id < build.selected; ++id) {
    if (const auto reference = find_in(lens, id, text, metric_first)) found.push_back(*reference);
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::vector<std::string> reference_names(const Lens& lens) {
  std::vector<std::string> names;
  for (const Entity& entity : lens.entities) {
    names.push_back(entity.name);
    for (const Member& member : entity.members) names.push_back(entity.name + "." + member.name);
    for (const Metric& metric : entity.metrics) names.push_back(entity.name + "." + metric.name);
  }
  return names;
}

const Metric* metric_of(const Lens& lens, const std::optional<Reference>& reference) {
  if (!reference || !reference->metric) return nullptr;
  return &lens.entities[reference->entity].metrics[*reference->metric];
}

// A filter under such a metric would fall on both of its sides.
bool divides(const Metric& metric) {
  return metric.kind == Metric::Kind::ratio || metric.format == Metric::Format::percent ||
         join(metric.formula, "").find('/') != std::string::npos;
}

class TermBuilder {
 public:
  TermBuilder(Build& build, const Selection::TakenTerm& taken)
      : build_(build), spec_(*taken.spec), by_wildcard_(taken.by_wildcard), term_(spec_.term) {}

  void add() {
    if (!resolve_about() || !bind_sql()) return;
    for (const Text& mapping : spec_.mappings) add_mapping(mapping);
    check_audiences();
    add_value_aliases();
    build_.lens.terms.push_back(std::move(term_));
  }

 private:
  void warn(const Place& place, const std::string& problem) {
    build_.report.warning(place, "term " + in_quotes(term_.name) + " " + problem);
  }

  bool leave_out(const Place& place, const std::string& entity) {
    const std::string why = "term " + in_quotes(term_.name) + " is left out of lens " +
                            in_quotes(build_.lens.name) + ", which does not select entity " +
                            in_quotes(entity);
    by_wildcard_ ? build_.report.notice(place, why) : build_.report.warning(place, why);
    return false;
  }

  bool resolve_about() {
    const Text& about = spec_.about;
    if (!about) return true;
    term_.about = find_reference(build_, about.value, spec_.value_aliases.empty());
    if (term_.about) return true;

    const std::size_t dot = about.value.find('.');
    const std::string entity = about.value.substr(0, dot);
    const std::optional<EntityId> id = find_named(build_.lens.entities, entity);
    if (!id && build_.layer.find_entity(entity) != nullptr) {
      return term_.ambiguous || leave_out(about.place, entity);
    }
    if (id) {
      const Source& source = build_.sources[*id];
      const std::string member = about.value.substr(dot + 1);
      // A hidden column has no member, but a term may still define a filter on it.
      const TableColumn* column = source.find_column(member);
      if (column != nullptr && contains(build_.lens.entities[*id].hidden_columns, column->name)) {
        if (spec_.sql) term_.about = Reference{*id};
        return spec_.sql || term_.ambiguous;
      }
      if (!source.table || source.broken.contains(lower(member))) return false;
    }
    if (build_.layer.incomplete) return false;
    build_.report.fault(about.place, "\"about\" names " + in_quotes(about.value) +
                                         ", which does not exist" +
                                         suggestion(about.value, reference_names(build_.lens)));
    return false;
  }

  bool bind_sql() {
    if (!spec_.sql) return true;
    BindRules rules{.reads_hidden = true, .may_leave_lens = true, .may_name_metric = true};
    if (term_.about) rules.home = term_.about->entity;
    Bound bound = bind(build_, spec_.sql, rules);
    if (!bound.outside.empty()) return leave_out(spec_.sql.place, bound.outside);
    if (!bound.sql && !bound.names_metric) return false;

    const Metric* metric = metric_of(build_.lens, term_.about);
    if (!bound.sql || !bound.analysis.per_row || bound.analysis.type != Type::boolean ||
        entities_read(*bound.sql).empty()) {
      warn(spec_.sql.place, "has SQL that is not a condition on one row, so it is never a filter");
      // Or the term would read as another name for all of the entity's rows.
      if (metric == nullptr) term_.about.reset();
    } else if (metric != nullptr && divides(unmoved(build_.lens, *metric))) {
      warn(spec_.sql.place, "is about a ratio, so its SQL is never a filter");
    } else {
      term_.predicate = std::move(bound.sql);
    }
    return true;
  }

  void add_mapping(const Text& text) {
    constexpr std::string_view separator = " - ";
    const std::size_t at = text.value.rfind(separator);
    Mapping mapping{text.value, trim(text.value.substr(0, at))};
    const std::string target =
        at == std::string::npos ? "" : trim(text.value.substr(at + separator.size()));
    bool served = true;
    if (is_reference(target)) {
      mapping.target = find_reference(build_, target, true);
      const Metric* metric = metric_of(build_.lens, mapping.target);
      served = mapping.target && (metric == nullptr || metric->selected);
    }
    if (!served) report_lost(text.place, target, mapping.target.has_value());
    (served ? term_.mappings : term_.lost_mappings).push_back(std::move(mapping));
  }

  void report_lost(const Place& place, const std::string& target, bool dropped) {
    const std::string entity = target.substr(0, target.find('.'));
    const bool unselected =
        build_.layer.find_entity(entity) != nullptr && !find_named(build_.lens.entities, entity);
    const std::string loss = "loses its mapping to " + in_quotes(target);
    if (dropped || unselected) {
      warn(place, loss + ", which lens " + in_quotes(build_.lens.name) + " does not select");
    } else {
      warn(place,
           loss + ", which does not exist" + suggestion(target, reference_names(build_.lens)));
    }
  }

  void check_audiences() {
    for (const auto& [phrase, meant] : term_.audiences) {
      check_interrupts();
      const std::string words = " " + text::name_words(meant) + " ";
      const auto has_words = [&](const Mapping& mapping) {
        return (" " + text::name_words(mapping.label) + " ").find(words) != std::string::npos;
      };
      const auto count = std::ranges::count_if(term_.mappings, has_words) +
                         std::ranges::count_if(term_.lost_mappings, has_words);
      if (count == 1) continue;
      warn(spec_.place, "has audience " + in_quotes(phrase) + ", but " + in_quotes(meant) +
                            " is not in exactly one mapping's label");
    }
  }

  void add_value_aliases() {
    if (spec_.value_aliases.empty()) return;
    if (!term_.about || !term_.about->member) {
      warn(spec_.place, "has value_aliases, which need \"about: entity.column\"");
      return;
    }
    for (EntityId id = 0; id < build_.lens.entities.size(); ++id) {
      Entity& entity = build_.lens.entities[id];
      if (id != term_.about->entity && entity.role_of != term_.about->entity) continue;
      if (*term_.about->member >= entity.members.size()) continue;
      for (const auto& [spoken, stored] : spec_.value_aliases) {
        auto& aliases = entity.members[*term_.about->member].value_aliases;
        if (aliases.emplace(spoken, stored).first->second == stored) continue;
        build_.report.fault(spec_.place, "value alias " + in_quotes(spoken) +
                                             " already stands for " + in_quotes(aliases[spoken]));
      }
    }
  }

  Build& build_;
  const TermSpec& spec_;
  bool by_wildcard_;
  Term term_;
};

}  // namespace

void add_terms(Build& build, const Selection& selection) {
  for (const Selection::TakenTerm& taken : selection.terms) {
    check_interrupts();
    TermBuilder(build, taken).add();
  }
}

}  // namespace dst::lens
