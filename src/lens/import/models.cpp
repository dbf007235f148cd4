// Semantic models and time spines as entities.
#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/quote.h"
#include "calendar/grain.h"
#include "lens/grains.h"
#include "lens/import/parts.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::dbt {
namespace {

using calendar::Grain;

// A copy of a database seldom has its name, so the name counts only where there are several.
Table find_table(Import& job, const Relation& relation) {
  const auto is_elsewhere = [&](const Model& other) {
    return !other.relation.database.empty() &&
           !same_name(other.relation.database, relation.database);
  };
  if (!relation.database.empty() && !same_name(relation.database, job.database)) {
    if (std::ranges::any_of(job.manifest.models, is_elsewhere)) {
      throw Unfit{"its table is in database " + in_quotes(relation.database)};
    }
    add_once(job.notices, "the tables of database " + in_quotes(relation.database) +
                              " are looked for in this one");
  }
  std::optional<Table> table = job.catalog.find_table(relation.schema, relation.table);
  if (!table) table = job.catalog.find_table(lower(relation.schema), lower(relation.table));
  if (!table)
    throw Unfit{"table " + in_quotes(relation.schema + "." + relation.table) + " does not exist"};
  return std::move(*table);
}

// An entity may not have the name of another's table.
std::string free_name(const Import& job, const Names& wishes, const Relation& own) {
  const auto is_free = [&](const std::string& name) {
    const auto has_that_table = [&](const auto& other) {
      return same_name(other.relation.table, name);
    };
    return !find_named(job.entities, name) &&
           (same_name(own.table, name) ||
            (std::ranges::none_of(job.manifest.models, has_that_table) &&
             std::ranges::none_of(job.manifest.spines, has_that_table)));
  };
  for (const std::string& name : wishes) {
    if (is_plain_name(name) && name.size() <= limit::name_bytes && is_free(name)) return name;
  }
  throw Unfit{"its name is taken, too long, or not of plain letters, digits and underscores"};
}

Entity entity_of(Import& job, const Names& wishes, const Relation& relation) {
  Entity entity{.table = find_table(job, relation)};
  entity.name = free_name(job, wishes, relation);
  entity.head["name"] = entity.name;
  return entity;
}

void put_source(Entity& entity) {
  entity.head["source"]["table"] =
      quote_identifier(entity.table.schema) + "." + quote_identifier(entity.table.name);
}

// With `expr`, unless it is the column of its name.
Document dimension_of(const Entity& entity, const std::string& name, const std::string& sql) {
  Document dimension{{"name", name}};
  if (sql != quote_identifier(entity.name) + "." + quote_identifier(name)) dimension["expr"] = sql;
  return dimension;
}

// Those that say more than its name and than each other.
Names other_words(const Names& candidates, std::set<std::string>& taken) {
  Names words;
  for (const std::string& candidate : candidates) {
    const std::string key = text::singular(text::name_words(candidate));
    if (!key.empty() && taken.insert(key).second) words.push_back(candidate);
  }
  return words;
}

class ModelImporter {
 public:
  ModelImporter(Import& job, const Model& model) : job_(job), model_(model) {}

  Entity run(std::set<std::string>& entity_words) {
    const std::vector<Model>& models = job_.manifest.models;
    Names wishes{model_.name, model_.name + "_model"};
    if (std::ranges::count(models, model_.primary, &Model::primary) == 1)
      wishes.insert(wishes.begin(), model_.primary);
    entity_ = entity_of(job_, wishes, model_.relation);
    entity_.model = &model_;

    Names names;
    for (const Element& element : model_.elements) names.push_back(element.name);
    other_words(names, member_words_);
    for (const Element& element : model_.elements) add_or_leave_out(element);

    // Of the models that share a primary entity, the one that says the most is called by it.
    const auto says_more = [&](const Model& other) {
      return other.primary == model_.primary && other.elements.size() > model_.elements.size();
    };
    if (std::ranges::none_of(models, says_more))
      entity_words.erase(text::singular(text::name_words(model_.primary)));
    entity_words.insert(text::singular(text::name_words(entity_.name)));
    put(entity_.head, "aliases",
        other_words({model_.primary, model_.label, model_.name}, entity_words));
    entity_words.insert(text::singular(text::name_words(model_.primary)));
    if (model_.description != model_.name) put(entity_.head, "description", model_.description);
    put_source(entity_);
    add_keys();
    return std::move(entity_);
  }

 private:
  void add_or_leave_out(const Element& element) {
    check_interrupts();
    const std::string item =
        item_name(element.is_key() ? "entity" : "dimension", model_.name + "." + element.name);
    if (job_.attempt(item, [&] { add_element(element); })) {
      entity_.items["dimensions " + element.name] = item;
    } else if (element.is_partition || element.starts_validity || element.ends_validity) {
      throw Unfit{"its joins need " + item};
    }
  }

  void add_element(const Element& element) {
    if (!is_plain_name(element.name) || entity_.sql.contains(element.name))
      throw Unfit{"its name is not plain, or is taken"};
    const bool is_time = element.type == "time";
    const Grain grain =
        find_grain({}, element.grain.empty() ? "day" : element.grain).value_or(Grain::none);
    if (is_time && grain > Grain::year)
      throw Unfit{"a lens has no grain " + in_quotes(element.grain)};
    auto [sql, analysis] =
        row_sql(job_, entity_, element.expr.empty() ? element.name : element.expr);
    if (is_time && analysis.type == Type::text) sql = "CAST(" + sql + " AS timestamp)";

    Document dimension = dimension_of(entity_, element.name, sql);
    put(dimension, "shared", element.is_key());
    // dbt does not cut the ends of a validity, and PostgreSQL keeps nothing below a microsecond.
    if (is_time && grain != Grain::none && !element.starts_validity && !element.ends_validity)
      dimension["grain"] = names_of(grain).key;
    put(dimension, "aliases", other_words({element.label}, member_words_));
    put(dimension, "description", element.description);
    entity_.dimensions.push_back(std::move(dimension));
    entity_.sql[element.name] = sql;
  }

  void add_keys() {
    Document& head = entity_.head;
    Names partitions;
    Document valid;
    for (const Element& element : model_.elements) {
      if (element.type == "primary" && entity_.sql.contains(element.name))
        head["primary_key"] = element.name;
      if (element.is_partition) partitions.push_back(element.name);
      if (element.starts_validity) valid["from"] = element.name;
      if (element.ends_validity) valid["to"] = element.name;
    }
    Names known_as{model_.primary.empty() ? entity_.name : model_.primary};
    for (const Element& element : model_.elements) {
      if (element.is_key() && element.type != "foreign") add_once(known_as, element.name);
    }
    head["known_as"] = known_as;
    if (entity_.sql.contains(model_.time)) head["default_time_field"] = model_.time;
    put(head, "valid", valid);
    put(head, "partitioned_by", partitions);
  }

  Import& job_;
  const Model& model_;
  Entity entity_;
  std::set<std::string> member_words_;
};

void add_spine(Import& job, const Spine& spine, const std::string& item) {
  const Grain grain = find_grain({}, spine.grain).value_or(Grain::none);
  if (grain == Grain::none || grain > Grain::day)
    throw Unfit{"a lens has no spine by " + spine.grain};
  const std::string name = grain == Grain::day ? "time_spine" : "time_spine_" + spine.grain;
  Entity entity = entity_of(job, {name, name + "_table"}, spine.relation);
  entity.item = item;
  put_source(entity);
  const auto [sql, analysis] = row_sql(job, entity, quote_identifier(spine.column));
  const std::string time = "spine_" + spine.grain;
  const bool is_cut = grain == Grain::day && analysis.type != Type::date;
  entity.dimensions.push_back(
      dimension_of(entity, time, is_cut ? "CAST(" + sql + " AS date)" : sql));
  entity.head["primary_key"] = time;
  entity.head["default_time_field"] = time;
  job.calendar["spines"][spine.grain] = entity.name + "." + time;

  for (const Spine::Grain& custom : spine.custom_grains) {
    job.attempt(item_name("custom granularity", custom.name), [&] {
      if (grain != Grain::day) throw Unfit{"it is not of whole days"};
      const Grain built_in = find_grain({}, custom.name).value_or(Grain::fiscal_year);
      if (!is_plain_name(custom.name) ||
          (built_in != Grain::fiscal_year && built_in != Grain::fiscal_quarter)) {
        throw Unfit{"a lens has a grain of that name, or the name is not plain"};
      }
      row_sql(job, entity, quote_identifier(custom.column));
      Document& table = job.calendar["table"];
      table["entity"] = entity.name;
      table["day"] = time;
      table["labels"][custom.name] = custom.column;
    });
  }
  job.entities.push_back(std::move(entity));
}  // namespace

}  // namespace

void add_models(Import& job) {
  Names taken;
  for (const Model& model : job.manifest.models) taken.push_back(model.primary);

  // A model is not called by the name of a metric, but for one that counts its rows.
  for (const Metric& metric : job.manifest.metrics) {
    const Aggregation& of = metric.aggregation;
    if (!of.agg.starts_with("count") && of.expr != "1") taken.push_back(metric.name);
  }
  std::set<std::string> words;
  other_words(taken, words);

  for (const Model& model : job.manifest.models) {
    const std::string item = item_name("semantic model", model.name);
    job.attempt(item, [&] {
      job.entities.push_back(ModelImporter(job, model).run(words));
      job.entities.back().item = item;
    });
  }
}

void add_spines(Import& job) {
  for (const Grain grain : grains_of({})) {
    if (grain <= Grain::year) job.grains.emplace_back(names_of(grain).key);
  }
  for (const Spine& spine : job.manifest.spines) {
    for (const Spine::Grain& custom : spine.custom_grains) job.grains.push_back(custom.name);
    const std::string item = item_name("time spine", spine.relation.table);
    job.attempt(item, [&] { add_spine(job, spine, item); });
  }
}

}  // namespace dst::lens::dbt
