#include "read/reading.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "read/draft.h"
#include "read/filters.h"
#include "read/resolver.h"
#include "language/en/units.h"
#include "text/words.h"

namespace dst::read {
namespace {

using plan::Bucket;
using plan::Derived;
using plan::Measure;
using plan::Order;
using plan::Plan;
using Kind = Filter::Kind;

template <class Enum, std::size_t Size>
std::string word_for(Enum value, const std::array<const char*, Size>& words) {
  return words.at(static_cast<std::size_t>(value));
}

std::string bucket_word(Bucket bucket) { return names_of(bucket).reading; }

std::string comparison_words(plan::Comparison op) {
  return word_for(op, std::array{"equal to", "under", "at most", "over", "at least"});
}

std::string quoted(const std::string& value) {
  std::string text = "\"";
  for (const char byte : value) text.append(byte == '"' ? 2 : 1, byte);
  return text + '"';
}

// "top 3", "3rd highest"
std::string places(const plan::Limit& limit, bool descending) {
  const std::string count = std::to_string(limit.count);
  if (!limit.only_last) return (descending ? "top " : "bottom ") + count;
  const std::size_t unit = limit.count % 100 / 10 == 1 ? 0 : limit.count % 10;
  return count + (unit > 3 ? "th" : word_for(unit, std::array{"th", "st", "nd", "rd"})) +
         (descending ? " highest" : " lowest");
}

bool is_contested(const Sense& sense) { return sense.kind == Sense::Kind::contested_term; }

class PlanPrinter {
 public:
  PlanPrinter(const lens::Lens& lens, const Vocabulary& vocabulary)
      : lens_(lens), vocabulary_(vocabulary) {}

  [[nodiscard]] std::string read(const Plan& plan) const {
    check_interrupts();
    const bool as_ranking = is_plain_ranking(plan);
    std::string text = as_ranking              ? ranking_head(plan)
                       : plan.measures.empty() ? list_head(plan)
                                               : figure_head(plan);
    text +=
        thresholds(plan) + conditions(plan.filters, compared_periods(plan), &plan) + derived(plan);
    if (!as_ranking) text += order(plan);
    if (plan.empty_groups != implies_empty_groups(lens_, plan)) {
      text += plan.empty_groups ? ", counting those with none" : ", leaving out those with none";
    }
    return text;
  }

 private:
  [[nodiscard]] std::string entity(EntityId id) const {
    const lens::Entity& named = lens_.entities[id];
    // A role goes by its own word, where that means nothing else.
    const auto is_other = [&](const Sense& sense) {
      return sense.kind != Sense::Kind::verb &&
             (sense.kind != Sense::Kind::entity || sense.entity != id);
    };
    const bool by_role = named.role_of &&
                         std::ranges::none_of(vocabulary_.senses(named.role), is_other) &&
                         named.role.find('_') == std::string::npos && !is_function_word(named.role);
    return text::singular(text::name_words(by_role ? named.role : named.name));
  }

  // A member needs its entity's name where its own could mean something else.
  [[nodiscard]] std::string member(EntityId owner, lens::MemberId id) const {
    std::string name = text::name_words(lens_.entities[owner].members[id].name);
    const auto is_rival = [&](const Sense& sense) {
      const bool is_it = sense.entity == owner && sense.index == id;
      return sense.kind == Sense::Kind::member
                 ? !is_it && sense.origin != Sense::Origin::last_word
                 : sense.kind != Sense::Kind::event && sense.kind != Sense::Kind::flag;
    };
    const bool unique =
        std::ranges::none_of(vocabulary_.senses(name), is_rival) && !is_function_word(name);
    if (unique) return name;
    const bool clashes =
        name.starts_with(entity(owner)) ||
        std::ranges::any_of(vocabulary_.senses(entity(owner) + " " + name), is_rival);
    return entity(owner) + (clashes ? "'s " : " ") + name;
  }

  [[nodiscard]] std::string term(std::size_t index) const {
    const std::string& name = lens_.terms[index].name;
    const bool is_words = name.find_first_of("_\"'(),;:") == std::string::npos;
    return is_words ? name : text::name_words(name);
  }

  [[nodiscard]] std::string via(const Field& field) const {
    std::string text;
    for (const EntityId stop : field.via) text += " via " + entity(stop);
    return text;
  }

  [[nodiscard]] std::string noun(const Field& field) const {
    if (!field.entity) return bucket_word(field.bucket);
    if (!field.member) return entity(*field.entity) + via(field);
    const std::string bucket =
        field.bucket == Bucket::none ? "" : bucket_word(field.bucket) + " of ";
    return bucket + member(*field.entity, *field.member) + via(field);
  }

  [[nodiscard]] std::string plural_noun(Field field) const {
    const std::string route = via(field);
    field.via.clear();
    return text::plural(noun(field)) + route;
  }

  [[nodiscard]] std::string nouns(const Plan& plan, std::size_t begin, std::size_t end) const {
    Words words;
    for (std::size_t index = begin; index < end; ++index) words.push_back(noun(plan.groups[index]));
    return join_list(words, "and");
  }

  [[nodiscard]] std::string measure(const Measure& measure) const {
    if (measure.kind == Measure::Kind::metric)
      return metric_words(lens_, vocabulary_, measure.entity, measure.index);
    if (measure.kind == Measure::Kind::count)
      return "number of " + text::plural(entity(measure.entity));
    const std::string field = member(measure.entity, measure.index);
    if (measure.kind == Measure::Kind::count_distinct)
      return "number of distinct " + text::plural(field);
    if (measure.kind == Measure::Kind::percentile && measure.fraction != 0.5) {
      return "percentile " + scaled(std::to_string(measure.fraction), 100) + " of " + field;
    }
    const std::string word = word_for(
        measure.kind, std::array{"", "", "", "sum of", "average", "minimum", "maximum", "median"});
    const bool is_name = !vocabulary_.senses(word + " " + field).empty();
    return word + (is_name ? " of " : " ") + field;
  }

  [[nodiscard]] static bool is_plain_ranking(const Plan& plan) {
    return plan.limit && plan.limit->within.empty() && !plan.limit->only_last &&
           plan.order.size() == 1 && plan.groups.size() == 1 && plan.measures.size() == 1 &&
           plan.order[0].on == Order::On::measure && !plan.rollup && plan.thresholds.empty() &&
           plan.derived.kind == Derived::Kind::none && !recurs(plan.groups[0].bucket) &&
           !(plan.groups[0].member && plan.groups[0].bucket != Bucket::none);
  }

  [[nodiscard]] std::string ranking_head(const Plan& plan) const {
    const std::size_t count = plan.limit->count;
    return (plan.order[0].descending ? "top " : "bottom ") +
           (count == 1 ? "1 " + noun(plan.groups[0])
                       : std::to_string(count) + " " + plural_noun(plan.groups[0])) +
           " by " + measure(plan.measures[0]);
  }

  [[nodiscard]] std::string list_head(const Plan& plan) const {
    std::string rows = "list " + text::plural(entity(*plan.subject));
    if (plan.groups == default_columns(lens_, *plan.subject) && !plan.distinct) return rows;
    return rows + " showing " + (plan.distinct ? "distinct " : "") +
           nouns(plan, 0, plan.groups.size());
  }

  [[nodiscard]] std::string figure_head(const Plan& plan) const {
    const std::size_t kept = plan.rollup ? plan.rollup->kept_groups : plan.groups.size();
    const std::string by = kept == 0 ? "" : " by " + nouns(plan, 0, kept);
    if (plan.rollup && plan.rollup->kind == plan::Rollup::Kind::count) {
      const std::string distinct = plan.groups.back().member ? "distinct " : "";
      return "number of " + distinct + plural_noun(plan.groups.back());
    }
    Words words;
    for (const Measure& one : plan.measures) words.push_back(rollup_word(plan) + measure(one));
    const bool of_rows = plan.derived.kind == Derived::Kind::share && plan.measures.size() == 1 &&
                         plan.measures[0].kind == Measure::Kind::count && plan.order.empty() &&
                         plan.thresholds.empty();
    if (of_rows) words = {text::plural(entity(plan.measures[0].entity))};
    const std::string per = plan.rollup ? " per " + nouns(plan, kept, plan.groups.size()) : "";
    const std::string lead = plan.derived.kind == Derived::Kind::share ? "share of "
                             : plan.derived.kind == Derived::Kind::running_total
                                 ? "running total of "
                                 : "";
    return lead + join_list(words, "and") + per + by;
  }

  [[nodiscard]] static std::string rollup_word(const Plan& plan) {
    return plan.rollup ? word_for(plan.rollup->kind,
                                  std::array{"", "average ", "minimum ", "maximum ", "median "})
                       : "";
  }

  [[nodiscard]] std::string thresholds(const Plan& plan) const {
    Words words;
    for (const plan::Threshold& threshold : plan.thresholds) {
      const std::string test = " " + comparison_words(threshold.op) + " ";
      const std::string value = threshold.value.value_or("the average");
      switch (threshold.on) {
        case plan::Threshold::On::figure:
          words.push_back(measure(plan.measures[threshold.measure]) + test + value);
          break;
        case plan::Threshold::On::difference:
          words.push_back("difference" + test + value);
          break;
        case plan::Threshold::On::growth:
          words.push_back("growth" + test + scaled(value, 100) + "%");
          break;
        case plan::Threshold::On::share:
          words.push_back("share" + test + scaled(value, 100) + "%");
      }
    }
    const bool counts = plan.rollup && plan.rollup->kind == plan::Rollup::Kind::count &&
                        plan.rollup->kept_groups > 0;
    return (words.empty() ? "" : " having " + join(words, " and ")) +
           (counts ? " by " + nouns(plan, 0, plan.rollup->kept_groups) : "");
  }

  [[nodiscard]] std::string values(const Filter& filter) const {
    const lens::Member* field =
        filter.field.member ? &lens_.entities[*filter.field.entity].members[*filter.field.member]
                            : nullptr;
    const bool bare =
        recurs(filter.field.bucket) ||
        (field != nullptr && (is_numeric(field->type) || field->type == Type::boolean));
    Words words;
    for (const std::string& value : filter.values) words.push_back(bare ? value : quoted(value));
    return join(words, " or ");
  }

  // A display is spoken of by its entity: `brand is "Acme"`.
  [[nodiscard]] std::string subject(const Filter& filter) const {
    const Field& field = filter.field;
    if (filter.kind != Kind::one_of || !field.member || !field.via.empty()) return noun(field);
    const lens::Entity& owner = lens_.entities[*field.entity];
    const auto is_member = [&](const Sense& sense) {
      return sense.kind == Sense::Kind::member &&
             (sense.entity != field.entity || sense.index != field.member);
    };
    const bool by_entity = owner.display == field.member &&
                           owner.members[*field.member].type == Type::text &&
                           std::ranges::none_of(vocabulary_.senses(owner.name), is_member);
    return by_entity ? entity(*field.entity) : noun(field);
  }

  [[nodiscard]] std::string test(const Filter& filter, bool denied) const {
    check_interrupts();
    const std::string is = denied ? " is not " : " is ";
    const std::string does = denied ? " does not " : " ";
    const std::string ending = denied ? "" : "s";
    switch (filter.kind) {
      case Kind::negation:
        return test(filter.children.front(), !denied);
      case Kind::all:
      case Kind::any: {
        Words words;
        for (const Filter& child : filter.children) words.push_back(test(child, false));
        return (denied ? "not (" : "(") + join(words, filter.kind == Kind::all ? " and " : " or ") +
               ")";
      }
      case Kind::one_of:
        return subject(filter) + is + values(filter);
      case Kind::compare:
        return subject(filter) + is + comparison(filter);
      case Kind::contains:
        return subject(filter) + does + "contain" + ending + " " + quoted(filter.values[0]);
      case Kind::starts_with:
        return subject(filter) + does + "start" + ending + " with " + quoted(filter.values[0]);
      case Kind::ends_with:
        return subject(filter) + does + "end" + ending + " with " + quoted(filter.values[0]);
      case Kind::missing:
        return subject(filter) + is + "missing";
      case Kind::term:
        return (denied ? "not " : "") + term(filter.term);
      case Kind::period:
        return subject(filter) + is + calendar::describe(filter.period);
      case Kind::among:
        return subject(filter) + is + "among (" + read(filter.inner.front()) + ")";
      case Kind::linked:
        break;
    }
    const std::string inside = conditions(filter.children);
    return (denied ? "with no " : "with any ") + noun(filter.field) +
           (inside.empty() ? "" : " (" + inside.substr(1) + ")");
  }

  // What a field is held against.
  [[nodiscard]] std::string standard(const Plan& inner) const {
    if (inner.filters.empty()) return "the average";
    Words tests;
    for (const Filter& filter : inner.filters) tests.push_back(test(filter, false));
    return "that of every " + entity(inner.measures[0].entity) + " (" + join(tests, " and ") + ")";
  }

  [[nodiscard]] std::string comparison(const Filter& filter) const {
    if (!filter.other)
      return comparison_words(filter.op) + " " +
             (filter.inner.empty() ? values(filter) : standard(filter.inner[0]));
    const bool of_times =
        is_time(lens_.entities[*filter.other->entity].members[*filter.other->member].type);
    if (of_times && filter.op == plan::Comparison::greater) return "after " + noun(*filter.other);
    if (of_times && filter.op == plan::Comparison::less) return "before " + noun(*filter.other);
    return comparison_words(filter.op) + " " + noun(*filter.other);
  }

  [[nodiscard]] std::string conditions(const std::vector<Filter>& filters, std::string periods = "",
                                       const Plan* whole = nullptr) const {
    Words terms;
    Words tests;
    Words links;
    for (const Filter& filter : filters) {
      if (filter.kind == Kind::period && !filter.field.entity) {
        periods += " " + calendar::describe(filter.period);
      } else if (filter.kind == Kind::term && tests.empty()) {
        terms.push_back(test(filter, false));
      } else if (whole != nullptr && links.empty() && &filter == &filters.back() &&
                 narrows_parent(*whole, filter)) {
        links.push_back("for " + plural_noun(filter.field) + conditions(filter.children));
      } else if (first_test(filter).kind == Kind::linked) {
        // The brackets keep the other conditions out of the link.
        const bool fenced = filter.kind == Kind::negation && first_test(filter).children.empty() &&
                            filters.size() > 1;
        links.push_back(test(filter, false) + (fenced ? " (at all)" : ""));
      } else {
        tests.push_back(test(filter, false));
      }
    }
    return (terms.empty() ? "" : " for " + join(terms, " and ")) +
           (tests.empty() ? "" : " where " + join(tests, " and ")) + periods +
           (links.empty() ? "" : " " + join(links, " and "));
  }

  // "revenue for members with no visit"
  [[nodiscard]] bool narrows_parent(const Plan& plan, const Filter& filter) const {
    if (filter.kind != Kind::linked || filter.children.size() != 1 || plan.rollup ||
        first_test(filter.children[0]).kind != Kind::linked || plan.measures.size() != 1) {
      return false;
    }
    const auto paths = query::nearest_paths(lens_, plan.measures[0].entity, *filter.field.entity,
                                            filter.field.via);
    return !paths.empty() && !paths[0].empty() && !query::distance(paths[0]).to_many;
  }

  [[nodiscard]] std::string compared_periods(const Plan& plan) const {
    const Derived& derived = plan.derived;
    if (derived.kind != Derived::Kind::comparison) return "";
    return " " + calendar::describe(derived.periods[0]) + " compared with the period " +
           calendar::describe(derived.periods[1]) +
           (derived.time.entity ? " dated by " + noun(derived.time) : "");
  }

  [[nodiscard]] std::string derived(const Plan& plan) const {
    const Derived& derived = plan.derived;
    if (derived.kind == Derived::Kind::share && !derived.part.empty()) {
      const std::string part = conditions(derived.part);
      constexpr std::string_view where = " where";
      return part.starts_with(where) ? " for which" + part.substr(where.size())
                                     : " made up by those" + part;
    }
    if (derived.kind == Derived::Kind::change) {
      return ", " + bucket_word(derived.lag) + " over " + bucket_word(derived.lag) + " change";
    }
    return "";
  }

  [[nodiscard]] std::string key(const Plan& plan, const Order& order) const {
    if (order.on == Order::On::group) return noun(plan.groups[order.index]);
    if (order.on == Order::On::measure)
      return rollup_word(plan) + measure(plan.measures[order.index]);
    if (order.on == Order::On::difference) return "difference";
    return plan.derived.kind == Derived::Kind::share ? "share" : "growth";
  }

  [[nodiscard]] std::string order(const Plan& plan) const {
    std::string text;
    std::size_t next = 0;
    if (plan.limit) {
      const Order& first = plan.order[next++];
      text += ", " + places(*plan.limit, first.descending) + " by " + key(plan, first);
      Words within;
      for (const std::size_t group : plan.limit->within) within.push_back(noun(plan.groups[group]));
      if (!within.empty()) text += " within each " + join_list(within, "and");
    }
    for (const char* lead = ", sorted by "; next < plan.order.size(); lead = ", then by ") {
      const Order& order = plan.order[next++];
      text += lead + key(plan, order) + (order.descending ? " descending" : " ascending");
    }
    return text;
  }

  const lens::Lens& lens_;
  const Vocabulary& vocabulary_;
};

}  // namespace

std::string metric_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity, lens::MetricId metric) {
  const lens::Metric& own = lens.entities[entity].metrics[metric];
  Words names{own.name, own.label};
  for (const lens::Term& term : lens.terms) {
    for (const lens::Mapping& mapping : term.mappings) {
      if (mapping.target && mapping.target->entity == entity && mapping.target->metric == metric) {
        names.push_back(label_forms(mapping.label).front());
      }
    }
  }
  names.insert(names.end(), own.aliases.begin(), own.aliases.end());
  for (const std::string& name : names) {
    const std::vector<Sense>& senses = vocabulary.senses(name);
    const auto is_rival = [&](const Sense& sense) {
      const bool other =
          sense.kind == Sense::Kind::metric && (sense.entity != entity || sense.index != metric);
      return (other && sense.exact == text::name_words(name)) || is_contested(sense);
    };
    if (!senses.empty() && std::ranges::none_of(senses, is_rival)) return text::name_words(name);
  }
  return text::name_words(own.name);
}

std::string reading_of(const lens::Lens& lens, const Vocabulary& vocabulary, const Plan& plan) {
  return PlanPrinter(lens, vocabulary).read(plan);
}

}  // namespace dst::read
