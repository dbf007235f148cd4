#include "model/reader/form.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "model/json.h"
#include "plan/translate.h"
#include "text/format.h"

namespace dst::model {
namespace {

using plan::Comparison;
using plan::Filter;
using plan::Measure;
using Strings = std::vector<std::string>;

constexpr std::size_t max_items = 100;  // In any one list of a reply.

[[noreturn]] void reject(const std::string& message) { throw Fault{message}; }

[[noreturn]] void reject_name(const std::string& name, const std::string& kind) {
  reject(in_quotes(text::truncate(name, 60)) + " is not one of the " + kind + ".");
}

template <class Value>
void add_names(const std::vector<Item<Value>>& items, Strings& names) {
  for (const Item<Value>& item : items) {
    if (std::ranges::count(names, item.name) == 0) names.push_back(item.name);
  }
}

const Reply& list_field(const Reply& object, const char* key) {
  const Reply& list = field(object, key);
  if (!list.is_array() || list.size() > max_items)
    reject(in_quotes(key) + " must be a short list.");
  return list;
}

// Servers that ignore the schema send numbers and booleans bare.
Strings strings_field(const Reply& object, const char* key) {
  Strings strings;
  for (const Reply& item : list_field(object, key)) {
    if (!item.is_primitive()) reject(in_quotes(key) + " must hold strings.");
    std::string text = item.is_string() ? item.get<std::string>() : print_json(item);
    if (std::ranges::count(strings, text) == 0) strings.push_back(std::move(text));
  }
  return strings;
}

Filter negated(Filter filter) {
  return {.kind = Filter::Kind::negation, .children = {std::move(filter)}};
}

// One filter of the form.
struct Line {
  std::string name;
  std::string op;
  Strings values;

  [[noreturn]] void reject_op() const {
    reject("The filter on " + in_quotes(name) + " cannot take that op with those values.");
  }

  // What it says as bounds: "between" is two.
  [[nodiscard]] std::vector<std::pair<Comparison, std::string>> bounds() const {
    if (op == "between" && values.size() == 2) {
      return {{Comparison::at_least, values[0]}, {Comparison::at_most, values[1]}};
    }
    if (values.size() != 1) reject_op();
    if (op == "is" || op == "between") return {{Comparison::equal, values[0]}};
    if (op == "more_than") return {{Comparison::greater, values[0]}};
    if (op == "at_least") return {{Comparison::at_least, values[0]}};
    if (op == "less_than") return {{Comparison::less, values[0]}};
    if (op == "at_most") return {{Comparison::at_most, values[0]}};
    reject_op();
  }
};

class FormReader {
 public:
  FormReader(const lens::Lens& lens, const Menu& menu, calendar::Date today)
      : lens_(lens), menu_(menu), today_(today) {}

  plan::Plan read(const Reply& form) {
    for (const std::string& name : strings_field(form, "measures")) {
      const Measure* measure = find_item(menu_.measures, name);
      if (measure == nullptr) reject_name(name, "measures");
      plan_.measures.push_back(*measure);
    }
    for (const std::string& name : strings_field(form, "group_by")) add_group(name);
    if (plan_.measures.empty() && plan_.groups.empty()) return {};
    if (plan_.measures.empty()) make_list();
    for (const Reply& line : list_field(form, "filters")) {
      add_line({text_field(line, "field"), text_field(line, "op"), strings_field(line, "values")});
    }
    set_show(text_field(form, "show"));
    set_ranking(text_field(form, "sort"), field(form, "limit"));
    return std::move(plan_);
  }

 private:
  void add_group(const std::string& name) {
    const plan::Field* group = find_item(menu_.fields, name);
    if (group == nullptr) group = find_item(menu_.buckets, name);
    if (group == nullptr) reject_name(name, "fields");
    plan_.groups.push_back(*group);
  }

  void make_list() {
    const plan::Field& first = plan_.groups.front();
    plan_.subject = first.entity;
    plan_.distinct = first.member && first.member != lens_.entities[*first.entity].display;
  }

  void add_line(Line line) {
    const bool is_negated = line.op == "is_not" || line.op == "not_between";
    if (is_negated) line.op = line.op == "is_not" ? "is" : "between";
    Filter filter;
    if (const plan::Field* field = find_item(menu_.fields, line.name)) {
      filter = filter_on(*field, line);
    } else if (const std::size_t* term = find_item(menu_.terms, line.name)) {
      if (line.op != "is") line.reject_op();
      filter = {.kind = Filter::Kind::term, .term = *term};
      if (line.values == Strings{"false"}) filter = negated(filter);
    } else if (const Measure* measure = find_item(menu_.measures, line.name)) {
      if (is_negated) line.reject_op();
      return add_thresholds(*measure, line);
    } else {
      reject_name(line.name, "fields, terms or measures");
    }
    plan_.filters.push_back(is_negated ? negated(std::move(filter)) : std::move(filter));
  }

  [[nodiscard]] Filter filter_on(plan::Field field, const Line& line) const {
    const bool is_entity = field.entity && !field.member;
    if (line.op == "missing" || line.op == "present") {
      const Filter test{is_entity ? Filter::Kind::linked : Filter::Kind::missing, field};
      return (line.op == "present") == is_entity ? test : negated(test);
    }
    if (is_entity) field.member = lens_.entities[*field.entity].display;
    if (is_entity && !field.member) line.reject_op();
    if (!field.entity || is_time(lens_.entities[*field.entity].members[*field.member].type)) {
      return {.kind = Filter::Kind::period, .field = field, .period = period_of(line)};
    }
    const auto with_values = [&](Filter::Kind kind) {
      return Filter{.kind = kind, .field = field, .values = line.values};
    };
    if (line.op == "is") return with_values(Filter::Kind::one_of);
    if (line.op == "contains") return with_values(Filter::Kind::contains);
    if (line.op == "starts_with") return with_values(Filter::Kind::starts_with);
    if (line.op == "ends_with") return with_values(Filter::Kind::ends_with);
    Filter all;
    for (const auto& [op, value] : line.bounds()) {
      all.children.push_back({Filter::Kind::compare, field, op, {value}});
    }
    return all.children.size() == 1 ? all.children.front() : all;
  }

  // Code reads each date, so "2024-03" is the whole month and an end takes in its last day.
  [[nodiscard]] calendar::Period period_of(const Line& line) const {
    calendar::Period period;
    for (const auto& [op, value] : line.bounds()) {
      const std::vector<text::Token> tokens = text::tokenize(text::truncate(value, 60));
      const std::vector<calendar::PeriodSpan> spans =
          calendar::find_periods(tokens, today_, lens_.calendar);
      const auto whole = std::ranges::find_if(spans, [&](const calendar::PeriodSpan& span) {
        return span.begin == 0 && span.end == tokens.size() && span.readings.size() == 1;
      });
      if (whole == spans.end()) reject("Write each date as YYYY-MM-DD.");
      const calendar::Period& said = whole->readings.front();
      if (op == Comparison::equal) period = said;
      if (op == Comparison::at_least) period.from = said.from;
      if (op == Comparison::greater) period.from = said.until;
      if (op == Comparison::at_most) period.until = said.until;
      if (op == Comparison::less) period.until = said.from;
    }
    const bool backward = period.from && period.until && *period.from >= *period.until;
    if (backward || (!period.from && !period.until)) line.reject_op();
    return period;
  }

  void add_thresholds(const Measure& measure, const Line& line) {
    if (plan_.groups.empty()) reject("A filter on a measure needs a group_by.");
    const auto index = static_cast<std::size_t>(std::ranges::find(plan_.measures, measure) -
                                                plan_.measures.begin());
    if (index == plan_.measures.size()) plan_.measures.push_back(measure);
    plan_.subject.reset();
    plan_.distinct = false;
    for (const auto& [op, value] : line.bounds()) {
      plan_.thresholds.push_back({index, op, value});
      if (op == Comparison::less || op == Comparison::at_most) count_empty_groups(measure);
    }
  }

  void count_empty_groups(const Measure& measure) {
    const bool counts = measure.kind == Measure::Kind::count ||
                        (measure.kind == Measure::Kind::metric && is_count(measure));
    const plan::Field& group = plan_.groups.front();
    plan_.empty_groups = counts && plan_.groups.size() == 1 && group.entity && !group.member;
  }

  [[nodiscard]] bool is_count(const Measure& measure) const {
    const lens::Metric& metric = lens_.entities[measure.entity].metrics[measure.index];
    return metric.kind == lens::Metric::Kind::simple &&
           metric.aggregate == lens::Metric::Aggregate::count;
  }

  // Takes the periods, or else all the other filters, out of the Plan.
  std::vector<Filter> take_filters(bool periods) {
    std::vector<Filter> taken;
    std::erase_if(plan_.filters, [&](const Filter& filter) {
      const bool goes = (filter.kind == Filter::Kind::period) == periods;
      if (goes) taken.push_back(filter);
      return goes;
    });
    return taken;
  }

  void set_show(const std::string& show) {
    using Kind = plan::Derived::Kind;
    plan::Derived& derived = plan_.derived;
    if (show == "share") {
      derived.kind = Kind::share;
      if (plan_.groups.empty()) derived.part = take_filters(false);
    } else if (show == "change") {
      derived.kind = Kind::change;
      for (const plan::Field& group : plan_.groups)
        derived.lag = std::max(derived.lag, group.bucket);
    } else if (show == "compare_periods") {
      derived.kind = Kind::comparison;
      for (const Filter& filter : take_filters(true)) {
        derived.time = filter.field;
        derived.periods.push_back(filter.period);
      }
      std::ranges::sort(derived.periods, std::greater(), &calendar::Period::from);
    } else if (show == "running_total") {
      derived.kind = Kind::running_total;
    } else if (show == "average_of_groups") {
      plan_.rollup = {plan::Rollup::Kind::average};
    } else if (show == "count_of_groups") {
      plan_.rollup = {plan::Rollup::Kind::count};
    } else if (show != "figures") {
      reject_name(show, "values of \"show\"");
    }
  }

  void set_ranking(const std::string& sort, const Reply& limit) {
    if (!limit.is_number_unsigned()) reject("\"limit\" must be 0 or more.");
    if (sort != "none" && sort != "highest" && sort != "lowest") {
      reject_name(sort, "values of \"sort\"");
    }
    if (plan_.groups.empty()) return;  // One row has no order.
    if (limit != 0) plan_.limit = {limit.get<std::size_t>()};
    if (sort == "none") return;
    plan::Order order{.descending = sort == "highest"};
    if (plan_.measures.empty()) {
      order = {plan::Order::On::group, plan_.groups.size() - 1, order.descending};
    } else if (plan_.derived.kind == plan::Derived::Kind::change ||
               plan_.derived.kind == plan::Derived::Kind::comparison) {
      order.on = plan::Order::On::derived;
    } else if (!order.descending) {
      count_empty_groups(plan_.measures.front());
    }
    plan_.order = {order};
  }

  const lens::Lens& lens_;
  const Menu& menu_;
  calendar::Date today_;
  plan::Plan plan_;
};

}  // namespace

std::string form_schema(const lens::Lens& lens, const Menu& menu) {
  Strings measures;
  add_names(menu.measures, measures);
  Strings groups;
  add_names(menu.fields, groups);
  Strings filtered = groups;
  add_names(menu.buckets, groups);
  for (const auto& [name, term] : menu.terms) {
    if (lens.terms[term].predicate) filtered.push_back(name);
  }
  for (const auto& [name, measure] : menu.measures) {
    const bool is_plain =
        measure.kind == Measure::Kind::metric || measure.kind == Measure::Kind::count;
    if (is_plain && std::ranges::count(filtered, name) == 0) filtered.push_back(name);
  }
  const Json filter =
      object_schema({{"field", choice_schema(filtered)},
                     {"op", choice_schema({"is", "is_not", "between", "not_between", "more_than",
                                           "at_least", "less_than", "at_most", "contains",
                                           "starts_with", "ends_with", "present", "missing"})},
                     {"values", array_schema(choice_schema({}))}});
  return print_ordered_json(object_schema(
      {{"measures", array_schema(choice_schema(measures))},
       {"group_by", array_schema(choice_schema(groups))},
       {"filters", array_schema(filter)},
       {"sort", choice_schema({"none", "highest", "lowest"})},
       {"limit", {{"type", "integer"}}},
       {"show", choice_schema({"figures", "share", "change", "compare_periods", "running_total",
                               "average_of_groups", "count_of_groups"})}}));
}

std::variant<plan::Plan, NoAnswer, Fault> read_form(const lens::Lens& lens, const Menu& menu,
                                                    const std::string& reply,
                                                    calendar::Date today) {
  const Reply form = parse_object_in(reply);
  if (!form.is_object()) return Fault{"The reply is not a JSON object."};
  try {
    plan::Plan plan = FormReader(lens, menu, today).read(form);
    if (plan == plan::Plan{}) return NoAnswer{};
    if (std::optional<std::string> fault = plan::find_fault(lens, plan)) return Fault{*fault};
    return plan;
  } catch (const Fault& fault) {
    return fault;
  }
}

}  // namespace dst::model
