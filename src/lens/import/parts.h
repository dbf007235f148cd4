// One attempt at a project from a manifest, and the steps that fill it in, in their order.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "base/strings.h"
#include "lens/catalog.h"
#include "lens/import/document.h"
#include "lens/import/manifest.h"

namespace dst::lens::dbt {

// What is not imported, as in `metric "x"` -> why.
using LeftOut = std::map<std::string, std::string>;

inline std::string item_name(const std::string& kind, const std::string& name) {
  return kind + " " + in_quotes(name);
}

// A semantic model or a time spine, as an entity.
struct Entity {
  std::string name;
  std::string item;
  const Model* model = nullptr;  // None for a spine.
  Table table;
  Document head;  // Its keys before the lists.
  Document dimensions = Document::array();
  Document metrics = Document::array();
  Names columns;                             // Those that its SQL reads.
  std::map<std::string, std::string> sql;    // Of each element that is carried over.
  std::map<std::string, std::string> items;  // A dimension or a metric -> what it was made for.
};

struct Relationship {
  std::string item;
  std::string file_name;
  Document keys;
};

struct Import {
  const Manifest& manifest;
  Catalog& catalog;
  std::string database;
  std::string search_path;
  LeftOut& left_out;
  Names notices;
  Names grains;  // The built-in and the custom ones.
  std::vector<Entity> entities;
  std::vector<Relationship> relationships;
  Document calendar = Document::object();
  Document cases = Document::array();

  // Runs `add`, unless the item is left out. It is if that throws Unfit.
  template <class Add>
  bool attempt(const std::string& item, const Add& add) {
    if (left_out.contains(item)) return false;
    try {
      add();
      return true;
    } catch (const Unfit& unfit) {
      left_out[item] = unfit.why;
      return false;
    }
  }
};

void add_models(Import& job);
void add_spines(Import& job);
void add_relationships(Import& job);
void add_metrics(Import& job);
void add_saved_queries(Import& job);

// dbt's SQL as a lens's. All of these throw Unfit.

struct LensSql {
  std::string sql;
  Analysis analysis;
};

// With the entity's name before each bare column, which it then has among its `columns`.
LensSql row_sql(Import& job, Entity& entity, const std::string& expr);

// With each bare name as `{operand}`.
std::string formula_sql(Import& job, const std::string& expr,
                        const std::map<std::string, std::string>& operands);

}  // namespace dst::lens::dbt
