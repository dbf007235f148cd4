#include "query/forms/short_form.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/lists.h"
#include "lens/metric_text.h"
#include "lens/names.h"
#include "query/check.h"
#include "query/fields.h"
#include "query/forms/names/notation.h"
#include "query/forms/short_conditions.h"
#include "query/forms/stepwise_origin.h"
#include "query/paths.h"

namespace dst::query {
namespace {

bool is_bucket(const Key& key) {
  const Grain grain = key.value.as<Field>()->grain;
  return is_days(grain) || is_sub_day(grain);
}

class ShortForm {
 public:
  ShortForm(const Json& request, Lookup& lookup)
      : request_(request),
        lookup_(lookup),
        lens_(lookup.lens),
        metrics_(request.list_at("metrics")),
        groups_(request.list_at("group_by")) {}

  Query read() {
    if (metrics_.empty() && groups_.empty()) request_.fail("it needs \"metrics\" or \"group_by\"");
    for (const Json& item : metrics_) {
      lookup_.count_node();
      query_.figures.push_back(figure(item, item.name()));
    }
    if (metrics_.empty()) choose_origins();
    for (const Json& item : groups_) {
      lookup_.count_node();
      const Field field = lookup_.field(item, item.name(), origins_).value_or(Field{});
      query_.keys.push_back({{at_default_grain(as_key(lens_, field))}});
    }
    query_.where = read_where(request_.list_at("where"), lookup_, origins_, query_.keys);
    query_.having = read_having(request_.list_at("having"), lookup_,
                                [&](const Json& name) { return column(name, name.name()); });
    for (const Json& item : request_.list_at("order_by")) {
      const std::string& name = item.name();
      const bool descending = name.starts_with('-') && name.size() > 1 && !as_listed(item, name);
      query_.order.push_back({column(item, name.substr(descending ? 1 : 0)), descending});
    }
    if (const Json* limit = request_.find("limit")) query_.limit = limit->count(0, max_count);
    if (request_.flag_at("fill") && !query_.rows && std::ranges::any_of(query_.keys, is_bucket)) {
      query_.fill = Fill::buckets;
    }
    if (origins_.empty()) {
      lookup_.doubts.decline(groups_.empty() ? metrics_.front() : groups_.front(),
                             "\"time\" is a metric's own. Add a metric, or name a date.");
    }
    for (std::size_t i = 0; i < query_.figures.size(); ++i) require_one_total(i);
    return std::move(query_);
  }

 private:
  Value figure(const Json& at, const std::string& name) {
    const auto metric = lookup_.metric(at, name);
    if (metric) add_origins(lens_, {*metric}, origins_);
    return metric ? Value{*metric} : Value{};
  }

  // A time that is recorded by a grain is grouped by that, and `time` by no less than a day.
  [[nodiscard]] Field at_default_grain(Field field) const {
    if (field.grain != Grain::none) return field;
    if (field.member) field.grain = lens_.member({*field.entity, *field.member}).grain;
    for (const Value& figure : field.entity ? std::vector<Value>() : query_.figures) {
      const auto* metric = figure.as<Metric>();
      if (metric != nullptr)
        field.grain = std::max(field.grain, lens::default_grain(lens_, *metric));
    }
    return field;
  }

  // For this very request dbt would total the period alone, and a lens all time up to its end.
  void require_one_total(std::size_t figure) {
    const auto* metric = query_.figures[figure].as<Metric>();
    const auto is_unclear = [&](const lens::Metric& part) {
      if (!part.along_spine || part.stride || part.to_date != Grain::none) return false;
      const lens::MetricRef of = part.operands.front();
      const auto is_time = [&](const Field& field) {
        return !field.entity || (field.entity == of.entity && field.member == lens_.time_of(of));
      };
      const auto is_time_key = [&](const Key& key) { return is_time(*key.value.as<Field>()); };
      return std::ranges::none_of(query_.keys, is_time_key) &&
             std::ranges::any_of(fields_read(Test{All{query_.where}}), is_time);
    };
    if (metric != nullptr && lens::any_part(lens_, lens_.metric(*metric), is_unclear)) {
      lookup_.doubts.decline(metrics_[figure],
                             "this is a total of all time, so group it by time to test its time.");
    }
  }

  // With no metric to show, one may still choose or order the groups.
  void add_hidden_origins(const Json& json, bool orders) {
    if (names_seen_ > max_nodes) return;  // The request is past a limit, which reading it will say.
    if (json.is(Json::Kind::string)) {
      ++names_seen_;
      const std::string name = json.name().substr(orders && json.text.starts_with('-') ? 1 : 0);
      const auto is_it = [&](const Json& group) { return lens::same_name(group.text, name); };
      if (std::ranges::any_of(groups_, is_it) || !lookup_.means_metric(name)) return;
      static_cast<void>(figure(json, name));
      return;
    }
    const bool is_clause = !orders && json.items.size() > 1 && json.items[1].is(Json::Kind::string);
    for (const Json& item : json.items) {
      add_hidden_origins(item, orders);
      if (is_clause) break;
    }
  }

  void choose_origins() {
    if (const Json* having = request_.find("having")) add_hidden_origins(*having, false);
    if (const Json* order = request_.find("order_by")) add_hidden_origins(*order, true);
    if (!origins_.empty()) return;
    std::vector<Field> listed;
    const std::optional<EntityId> named = stepwise_origin(request_, lookup_);
    for (const Json& item : named ? std::span<const Json>() : groups_) {
      const std::vector<Sense> senses = lookup_.senses(item.name());
      if (senses.empty() || !senses.front().field.entity) continue;
      const std::vector<Field> fields = nearest_fields(lens_, senses, {});
      if (fields.size() == 1) listed.push_back(fields.front());
    }
    if (!named && listed.empty()) return;
    query_.rows = named ? *named : origin_of_values(lens_, listed);
    query_.distinct = true;
    // As in dbt, a value is listed even if no row of the origin leads to it.
    if (named) query_.fill = Fill::members;
    origins_ = {*query_.rows};
  }

  // The metric or the group that is spelled just so.
  std::optional<Value> as_listed(const Json& at, const std::string& name) {
    for (std::size_t i = 0; i < metrics_.size() + groups_.size(); ++i) {
      const bool is_metric = i < metrics_.size();
      const Json& listed = is_metric ? metrics_[i] : groups_[i - metrics_.size()];
      if (listed.text != name) continue;
      lookup_.doubts.echo(at, listed);
      return is_metric ? query_.figures[i] : query_.keys[i - metrics_.size()].value;
    }
    return std::nullopt;
  }

  // The groups that a name may mean. With no grain, it means one at any grain.
  std::vector<Value> groups_named(const std::string& name) {
    std::vector<Value> found;
    for (const Sense& sense : lookup_.senses(name)) {
      const Field meant = as_key(lens_, sense.field);
      for (const Key& key : query_.keys) {
        const Field& group = *key.value.as<Field>();
        if (group.entity == meant.entity && group.member == meant.member &&
            (group.grain == meant.grain || meant.grain == Grain::none)) {
          add_once(found, key.value);
        }
      }
    }
    return found;
  }

  Value column(const Json& at, const std::string& name) {
    const Lookup::Part part(lookup_, at);
    if (auto listed = as_listed(at, name)) return std::move(*listed);
    if (!exact_metrics(lens_, name).empty()) return figure(at, name);
    std::vector<Value> groups = groups_named(name);
    if (groups.size() == 1) return std::move(groups.front());
    if (lookup_.means_metric(name) || !lookup_.means_field(name)) return figure(at, name);
    Value field{as_key(lens_, lookup_.field(at, name, origins_).value_or(Field{}))};
    if (std::ranges::count(query_.keys, field, &Key::value) == 0) {
      lookup_.doubts.decline(at, as_typed(name) + " is neither a metric nor one of \"group_by\".");
    }
    return field;
  }

  const Json& request_;
  Lookup& lookup_;
  const lens::Lens& lens_;
  std::span<const Json> metrics_;
  std::span<const Json> groups_;
  Origins origins_;
  Query query_;
  std::size_t names_seen_ = 0;
};

}  // namespace

Query read_short_form(const Json& request, Lookup& lookup) {
  request.allow_keys(
      {"metrics", "group_by", "where", "having", "order_by", "limit", "fill", "query"});
  const Lookup::Part part(lookup, request);
  return ShortForm(request, lookup).read();
}

}  // namespace dst::query
