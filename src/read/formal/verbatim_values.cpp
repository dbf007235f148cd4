// Names and values, as the printer spells them.
#include <algorithm>

#include "language/en/names.h"
#include "language/en/printer.h"
#include "lens/grains.h"
#include "query/types.h"
#include "read/build/figures.h"
#include "read/build/words.h"
#include "read/formal/verbatim.h"
#include "read/meaning/dates.h"
#include "text/words.h"

namespace dst::read {
namespace {

bool spells(const Said& said, const std::string& name) {
  return said->typed == name || said->typed == text::plural(name);
}

void named_entity(Build& build, const Said& said) {
  for (const Sense& sense : said->senses) {
    if (sense.kind == Sense::Kind::entity &&
        spells(said, entity_words(build.lens, build.context.vocabulary, sense.entity)))
      build.give(Rows{{sense.entity}});
  }
}

void named_member(Build& build, const Said& said, const Said* owner) {
  for (const Sense& sense : said->senses) {
    if (sense.kind != Sense::Kind::member) continue;
    const lens::MemberRef member{sense.entity, sense.index};
    const std::string name = member_words(build.lens, build.context.vocabulary, member);
    const std::string own = text::name_words(build.lens.member(member).name);
    const bool is_it = owner == nullptr
                           ? spells(said, name)
                           : name != own && spells(said, own) &&
                                 std::ranges::count((*owner)->senses, sense.entity, &Sense::entity);
    if (is_it) build.give(Rows{{sense.entity, sense.index}});
  }
}

void named_metric(Build& build, const Said& said) {
  for (const Sense& sense : said->senses) {
    if (sense.kind != Sense::Kind::metric ||
        said->typed !=
            metric_words(build.lens, build.context.vocabulary, sense.entity, sense.index))
      continue;
    const Value metric{query::Metric{sense.entity, sense.index}};
    build.give(Exact{metric, entity_measured(build.lens, metric)});
  }
}

void at_grain(Build& build, const Rows& time, const Shared& bucket) {
  Rows buckets = time;
  buckets.field.grain = grain_of_bucket(build, bucket).value_or(Grain::none);
  if (buckets.field.grain != Grain::none && is_time(query::type_of(build.lens, time.field).type))
    build.give(std::move(buckets));
}

void by_way_of(Build& build, const Rows& rows, const Rows& stop) {
  Rows routed = rows;
  routed.field.via.push_back(*stop.field.entity);
  if (rows.field.entity) build.give(std::move(routed));
}

// A role's name says that its rows play it.
void playing(Build& build, const Rows& rows) {
  Rows players = rows;
  if (const auto plays = query::plays_role(build.lens, *rows.field.entity))
    players.scope.tests = {*plays};
  build.give(std::move(players));
}

void number_as_typed(Build& build, const Said& said) {
  const std::string text = said->marks + said->typed;
  build.give(Exact{{query::Constant{query::fits(Type::number, text) ? text : said->number.value}}});
}

void word_as_typed(Build& build, const Label& word) {
  build.give(Exact{{query::Constant{std::string(word)}}});
}

void row_count(Build& build, const Rows& rows) {
  if (rows.scope.tests.empty())
    build.give(Exact{{query::Aggregate{.entity = *rows.field.entity}}, rows.field.entity});
}

void of_column(Build& build, const Shared& word, const Rows& column) {
  const Field& field = column.field;
  if (const auto function = function_of(word))
    build.give(
        Exact{{query::Aggregate{function->first, *field.entity, Value{field}, function->second}},
              field.entity});
}

void only_where(Build& build, const Exact& figure, const Scope& said) {
  if (figure.entity)
    build.give(Exact{{query::Only{figure.value, query::all_of(said.tests)}}, figure.entity});
}

void summary_of_query(Build& build, const Shared& word, const Ask& ask, const Said* which) {
  const auto function = function_of(word);
  if (!function) return;
  const auto inner = verbatim_query(build, ask, query::standing_under(function->first));
  const auto figure =
      which != nullptr ? std::optional(count_in(*which->span).value_or(1) - 1) : std::nullopt;
  if (inner)
    build.give(
        Exact{{query::Summary{function->first, *inner, figure, function->second}}, root_of(ask)});
}

void summary_per(Build& build, const Shared& word, const Exact& figure, const Exact& key) {
  const auto function = function_of(word);
  if (!function || !figure.entity || key.entity) return;
  const Query inner =
      query::complete(build.lens, {{.keys = {{key.value}}, .figures = {figure.value}}},
                      query::standing_under(function->first));
  build.give(Exact{{query::Summary{function->first, inner, 0, function->second}}, figure.entity});
}

void values_in_turn(Build& build, const Exact& first, const Ask* rest) {
  Ask all = rest != nullptr ? *rest : Ask{};
  all.columns.insert(all.columns.begin(), first.value);
  build.give(std::move(all));
}

}  // namespace

std::optional<Grain> grain_of_bucket(const Build& build, const Shared& bucket) {
  if (const auto* name = bucket.as<Label>()) return grain_named(build, *name);
  const auto* quoted = bucket.as<Said>();
  for (const Grain grain : lens::grains_of(build.lens)) {
    if (quoted != nullptr && lens::grain_name(build.lens, grain) == (*quoted)->typed) return grain;
  }
  return std::nullopt;
}

Constructors verbatim_value_constructors() {
  return {{"named_entity", named_entity}, {"named_member", named_member},
          {"named_metric", named_metric}, {"at_grain", at_grain},
          {"by_way_of", by_way_of},       {"playing", playing},
          {"as_typed", number_as_typed},  {"as_typed", word_as_typed},
          {"row_count", row_count},       {"of_column", of_column},
          {"only_where", only_where},     {"summary_of_query", summary_of_query},
          {"summary_per", summary_per},   {"in_turn", values_in_turn}};
}

}  // namespace dst::read
