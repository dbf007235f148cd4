#include "lens/import/import.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/lists.h"
#include "base/parse.h"
#include "lens/files/project.h"
#include "lens/import/merge.h"
#include "lens/import/parts.h"
#include "lens/limits.h"
#include "lens/load/load.h"
#include "lens/names.h"
#include "lens/render.h"

namespace dst::lens {
namespace {

// Each round leaves out all that the loader finds fault with, up to its limit on faults.
constexpr int max_rounds = 40;

dbt::Names names_in(const Document& items) {
  dbt::Names names;
  for (const Document& item : items) names.push_back(item["name"]);
  return names;
}

// dbt offers only dimensions, so a column that SQL merely reads is internal.
Document entity_document(const dbt::Entity& entity) {
  Document keys = entity.head;
  Document fields = Document::array();
  dbt::Names internal;
  for (const std::string& column : entity.columns) {
    const auto namesake = std::find_if(
        entity.dimensions.begin(), entity.dimensions.end(),
        [&](const Document& one) { return same_name(one["name"].get<std::string>(), column); });
    const bool has_namesake = namesake != entity.dimensions.end();
    if (!has_namesake || namesake->contains("expr")) fields.push_back({{"name", column}});
    if (!has_namesake) internal.push_back(as_glob(column));
  }
  put(keys, "dimensions", entity.dimensions);
  put(keys, "metrics", entity.metrics);
  put(keys, "fields", fields);
  put(keys, "internal", entity.model != nullptr ? internal : dbt::Names{"*"});
  Document& record = keys["imported"];
  record["model"] = entity.model != nullptr ? entity.model->name : entity.name;
  for (const char* key : {"primary_key", "default_time_field", "valid", "partitioned_by"}) {
    if (entity.head.contains(key)) record["keys"].push_back(key);
  }
  put(record, "dimensions", names_in(entity.dimensions));
  put(record, "metrics", names_in(entity.metrics));
  put(record, "fields", names_in(fields));
  return keys;
}

// The files of one attempt, and what each of their lines was made from.
class Attempt {
 public:
  Attempt(dbt::Import& job, const ImportSettings& settings) {
    for (const dbt::Entity& entity : job.entities) {
      ItemLines lines;
      std::map<int, std::string>& items =
          add("semantic/entities/" + entity.name, entity_document(entity), entity.item, &lines);
      for (const auto& [line, place] : lines) {
        const auto item = entity.items.find(place.first + " " + place.second);
        items[line] = item != entity.items.end() ? item->second : entity.item;
      }
    }
    for (const dbt::Relationship& one : job.relationships) {
      add("semantic/relationships/" + one.file_name, one.keys, one.item);
    }
    Document lens{{"name", settings.lens}, {"timezone", settings.timezone}};
    lens["select"] = {{"entities", "*"}, {"definitions", "*"}};
    put(lens, "calendar", job.calendar);
    add(standard_folder(settings.lens) + "lens", lens, "");
    documents[standard_folder(settings.lens) + "evals/cases.yaml"] = job.cases;
  }

  // The loader is the judge of what a lens can say. Gives whether all of it loads.
  bool load(Catalog& catalog, dbt::LeftOut& left_out) const {
    Report report;
    try {
      load_project(files_, catalog, report);
    } catch (const Error&) {
      if (report.faults().size() < limit::faults) throw;
    }
    const std::size_t before = left_out.size();
    for (const std::string& fault : report.faults()) blame(fault, left_out);
    if (left_out.size() == before) report.throw_faults();
    return report.faults().empty();
  }

  Documents documents;

 private:
  std::map<int, std::string>& add(const std::string& stem, const Document& document,
                                  const std::string& item, ItemLines* lines = nullptr) {
    const std::string path = stem + ".yaml";
    files_[path] = yaml_of(documents[path] = document, lines);
    return items_[path] = {{0, item}};
  }

  // A fault is "file:line: message".
  void blame(const std::string& fault, dbt::LeftOut& left_out) const {
    const std::size_t end = fault.find(": ");
    const std::vector<std::string> place = split(fault.substr(0, end), ':');
    if (end == std::string::npos || place.empty() || !items_.contains(place.front())) return;
    const int line = parse_number<int>(place.back()).value_or(0);
    const std::string& item = std::prev(items_.at(place.front()).upper_bound(line))->second;
    const std::string why = fault.substr(end + 2);
    if (!item.empty())
      left_out.try_emplace(item,
                           why.starts_with(item + " ") ? "it" + why.substr(item.size()) : why);
  }

  Files files_;
  std::map<std::string, std::map<int, std::string>> items_;
};

[[noreturn]] void throw_nothing_imported(const dbt::LeftOut& left_out) {
  const auto first = left_out.lower_bound("semantic model");
  throw Error(sqlstate::wrong_state, "no semantic model can be imported",
              "Run \"dbt build\", and connect to the database that it builds.",
              first == left_out.end() ? "" : "For " + first->first + ", " + first->second + ".");
}

void clean_paths(Files& files) {
  for (auto& [path, text] : std::exchange(files, {})) {
    if (!files.try_emplace(clean_path(path), std::move(text)).second) {
      throw Error(sqlstate::invalid_parameter,
                  "the files hold " + in_quotes(clean_path(path)) + " twice");
    }
  }
}

}  // namespace

std::string take_manifest(Files& files) {
  clean_paths(files);
  std::vector<std::string> paths;
  for (const auto& [path, text] : files) {
    if (path.ends_with(".json") && !is_project_path(path)) paths.push_back(path);
  }
  prefer(paths, [](const std::string& path) { return path.ends_with("semantic_manifest.json"); });
  if (paths.size() != 1) {
    throw Error(
        sqlstate::invalid_parameter,
        std::string("the files hold ") + (paths.empty() ? "no" : "more than one") +
            " semantic_manifest.json",
        R"(Give dbt's target/semantic_manifest.json as {"semantic_manifest.json": "<its text>"}.)");
  }
  std::string text = std::move(files.extract(paths.front()).mapped());
  if (text.size() > limit::project_bytes) {
    throw Error(sqlstate::limit_exceeded,
                "the manifest is larger than " +
                    std::to_string(limit::project_bytes / limit::megabyte) + " MB");
  }
  std::erase_if(files, [](const auto& file) { return !is_project_path(file.first); });
  return text;
}

Files import_project(const std::string& manifest_text, const Files& earlier,
                     const ImportSettings& settings, Catalog& catalog, Report& report) {
  if (settings.lens.empty() || settings.lens.size() > limit::name_bytes ||
      settings.lens.starts_with('.') || settings.lens.find_first_of("/\\:") != std::string::npos) {
    throw Error(sqlstate::invalid_parameter, "invalid lens name " + in_quotes(settings.lens),
                "Give a name of at most 63 bytes that can be a folder's.");
  }
  const dbt::Manifest manifest = dbt::read_manifest(manifest_text);
  const std::string search_path = search_path_of(catalog.search_path());
  dbt::LeftOut left_out;
  for (int round = 0; round < max_rounds; ++round) {
    dbt::Import job{manifest, catalog, settings.database, search_path, left_out};
    dbt::add_models(job);
    if (job.entities.empty()) throw_nothing_imported(left_out);
    dbt::add_spines(job);
    dbt::add_relationships(job);
    dbt::add_metrics(job);
    dbt::add_saved_queries(job);
    const Attempt attempt(job, settings);
    if (!attempt.load(catalog, left_out)) continue;
    for (const std::string& notice : job.notices) report.notice({}, notice);
    for (const auto& [item, why] : left_out) report.warning({}, item + " is left out: " + why);
    return merged(earlier, attempt.documents, settings.lens, left_out, report);
  }
  throw Error(sqlstate::limit_exceeded, "too much of the manifest cannot be imported", "",
              "For " + left_out.begin()->first + ", " + left_out.begin()->second + ".");
}

}  // namespace dst::lens
