#include "lens/import/merge.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/project.h"
#include "lens/names.h"
#include "text/word_list.h"

namespace dst::lens {
namespace {

// Of a member or a relationship.
constexpr const char* keys_of_the_import = "expr grain shared role at_row_time";
constexpr const char* keys_beside_a_metric =
    "aliases label description format currency unit better internal";

[[noreturn]] void throw_in_the_way(const std::string& message, const std::string& hint) {
  throw Error(sqlstate::invalid_parameter, "cannot import " + message, hint);
}

const Document& at(const Document& map, const std::string& key) {
  static const Document null;
  return map.is_object() && map.contains(key) ? map[key] : null;
}

// As Keys::items reads them.
Document as_list(const Document& value) {
  if (!value.is_string()) return value.is_array() ? value : Document::array();
  Document items = Document::array();
  for (const std::string& item : split(value.get<std::string>(), ',')) items.push_back(trim(item));
  return items;
}

void add_missing(const Document& more, Document& list) {
  for (const Document& item : as_list(more)) {
    if (!contains(list, item)) list.push_back(item);
  }
}

void keep_keys(const Document& old, Document& fresh, const auto& is_kept) {
  if (!old.is_object()) return;
  for (const auto& [key, value] : old.items()) {
    if (key == "aliases" && fresh.contains(key)) add_missing(value, fresh[key]);
    if (!fresh.contains(key) && is_kept(key)) fresh[key] = value;
  }
}

bool is_own_key(const std::string& key) { return !text::is_one_of(key, keys_of_the_import); }

void keep_items(const Document& old, Document& fresh, const std::string& list) {
  const auto is_kept = [&](const std::string& key) {
    return list == "metrics" ? text::is_one_of(key, keys_beside_a_metric) : is_own_key(key);
  };
  Document items = as_list(at(fresh, list));
  std::size_t place = 0;  // After the last item that the old list had too.
  for (const Document& item : as_list(at(old, list))) {
    check_interrupts();
    const Document& name = at(item, "name");
    const bool was_imported = contains(as_list(at(at(old, "imported"), list)), name);
    const auto now = std::find_if(items.begin(), items.end(),
                                  [&](const Document& one) { return at(one, "name") == name; });
    if (now != items.end()) {
      const auto differs = [&](const char* key) { return at(item, key) != at(*now, key); };
      if (!was_imported && std::ranges::any_of(std::array{"expr", "agg", "filters"}, differs)) {
        throw_in_the_way(
            name.dump() + " over the one that was written by hand in " + fresh["name"].dump(),
            "Rename yours, or remove it.");
      }
      keep_keys(item, *now, is_kept);
      place = static_cast<std::size_t>(now - items.begin()) + 1;
    } else if (!was_imported) {
      items.insert(items.begin() + static_cast<std::ptrdiff_t>(place++), item);
    }
  }
  put(fresh, list.c_str(), items);
}

bool is_among(const Document& glob, const Document& globs) {
  check_interrupts();
  return glob.is_string() && std::any_of(globs.begin(), globs.end(), [&](const Document& one) {
           return one.is_string() && same_name(one.get<std::string>(), glob.get<std::string>());
         });
}

// Of members, or of their names.
Document globs_of(const Document& items) {
  Document globs = Document::array();
  for (const Document& item : as_list(items)) {
    const Document& name = item.is_string() ? item : at(item, "name");
    if (name.is_string()) globs.push_back(as_glob(name.get<std::string>()));
  }
  return globs;
}

// What is internal stays as the author has it. A field that is new to the file starts so.
void keep_internal(const Document& old, Document& fresh) {
  const Document wanted = as_list(at(fresh, "internal"));
  const Document was_imported = globs_of(at(at(old, "imported"), "fields"));
  const Document old_dimensions = globs_of(at(old, "dimensions"));
  Document internal = Document::array();
  for (const Document& glob : as_list(at(old, "internal"))) {
    // An import never marks a field that has a dimension's name.
    const bool is_the_authors = !is_among(glob, was_imported) || is_among(glob, old_dimensions);
    if (is_the_authors || is_among(glob, wanted)) internal.push_back(glob);
  }
  const Document old_fields = globs_of(at(old, "fields"));
  const Document dimensions = globs_of(at(fresh, "dimensions"));
  for (const Document& glob : wanted) {
    if (!is_among(glob, internal) && !is_among(glob, old_fields) && !is_among(glob, dimensions))
      internal.push_back(glob);
  }
  fresh.erase("internal");
  put(fresh, "internal", internal);
}

Document merged_entity(const Document& old, Document fresh) {
  const Document record = fresh["imported"];
  fresh.erase("imported");
  const Document given = as_list(at(at(old, "imported"), "keys"));
  keep_keys(old, fresh, [&](const std::string& key) {
    return !text::is_one_of(key, "imported internal fields dimensions metrics") &&
           !contains(given, key);
  });
  for (const char* list : {"fields", "dimensions", "metrics"}) keep_items(old, fresh, list);
  keep_internal(old, fresh);
  fresh["imported"] = record;
  return fresh;
}

// All of it is the author's, but for what names the spines.
Document merged_lens(Document lens, const Document& fresh) {
  Document calendar = at(lens, "calendar").is_object() ? lens["calendar"] : Document::object();
  const Document& spines = at(at(fresh, "calendar"), "spines");
  const Document& table = at(at(fresh, "calendar"), "table");
  if (!spines.is_null()) calendar["spines"] = spines;
  const Document& own = at(calendar, "table");
  if (own.is_object() && !own.contains("grains") && table.is_null()) {
    calendar.erase("table");
  } else if (!table.is_null() && (own.is_null() || at(own, "entity") == table["entity"])) {
    calendar["table"].update(table);
  }
  put(lens, "calendar", calendar);
  return lens;
}

Document merged_cases(const Document& old, Document fresh) {
  for (const Document& entry : as_list(old)) {
    if (at(entry, "imported").is_null()) fresh.push_back(entry);
  }
  return fresh;
}

// What the loader would refuse for its shape cannot be merged without losing some of it.
void check_shape(const std::string& path, const Document& old, const Document& fresh) {
  const auto refuse = [&](const std::string& problem) {
    throw_in_the_way("over " + path + ": " + problem, "Correct that file, or remove it.");
  };
  if (!old.is_null() && old.type() != fresh.type()) {
    refuse(fresh.is_array() ? "the file must be a list" : "the file must be a map");
  }
  const auto has_name = [](const Document& item) { return !at(item, "name").is_null(); };
  for (const char* key : {"fields", "dimensions", "metrics"}) {
    const Document& list = at(old, key);
    if (!list.is_null() && !(list.is_array() && std::all_of(list.begin(), list.end(), has_name))) {
      refuse(in_quotes(key) + " must be a list of maps that each have a \"name\"");
    }
  }
}

const Document& model_of(const Document& file) { return at(at(file, "imported"), "model"); }

bool is_named(const Document& file, const std::string& name) {
  const Document& own = at(file, "name");
  return own == name || ((own.is_number() || own.is_boolean()) && own.dump() == name);
}

class Merger {
 public:
  Merger(const Files& project, const std::string& lens)
      : files_(project), lens_folder_(standard_folder(lens)) {
    Report report;
    YamlReader reader(report);
    bool has_lens = false;
    for (const auto& [path, text] : project) {
      const std::string inner = path_in_layer(path);
      if (!inner.empty()) layer_root_ = path.substr(0, path.size() - inner.size());
      if (stem_of(path).empty()) continue;
      const NodePtr root = reader.read(path, clean_text(text));
      if (!root) continue;
      const Document& old = old_[path] = document_of(*root);
      if (inner.empty() && stem_of(path) == folder_of(path) + "lens" && is_named(old, lens)) {
        lens_folder_ = folder_of(path);
        has_lens = true;
      }
    }
    report.throw_faults();
    if (!has_lens) check_room_for(lens);
  }

  Files merge(const Documents& imported, const std::string& lens, const dbt::LeftOut& left_out,
              Report& report) && {
    Files result = files_;
    for (const auto& [path, old] : old_) {
      if (!at(old, "imported").is_null() && !path_in_layer(path).empty()) result.erase(path);
    }
    std::set<std::string> followed;
    for (const auto& [standard, fresh] : imported) {
      const bool is_shared = !path_in_layer(standard).empty();
      std::string path = is_shared ? layer_root_ + standard
                                   : lens_folder_ + standard.substr(standard_folder(lens).size());
      const std::optional<std::string> earlier = find_earlier(path, fresh, imported);
      if (earlier) {
        check_shape(*earlier, old_.at(*earlier), fresh);
        followed.insert(*earlier);
      }
      Document whole = earlier ? merged_document(old_.at(*earlier), fresh, is_shared) : fresh;
      if (earlier && at(old_.at(*earlier), "name") == at(fresh, "name")) path = *earlier;
      if (is_shared && result.contains(path)) {
        throw_in_the_way(fresh["name"].dump() + " over " + path + ", which was not imported",
                         "Remove or rename that file, or import into another folder.");
      }
      const bool stays = earlier && nlohmann::json(old_.at(*earlier)) == nlohmann::json(whole);
      result.erase(path);
      if (!whole.empty()) result[path] = stays ? files_.at(*earlier) : yaml_of(whole);
    }
    for (const auto& [path, old] : old_) {
      if (!model_of(old).is_string() || followed.contains(path)) continue;
      const std::string model = dbt::item_name("semantic model", model_of(old).get<std::string>());
      if (const auto fault = left_out.find(model); fault != left_out.end()) {
        throw_in_the_way(model + " again: " + fault->second,
                         "Run \"dbt build\". To go on without it, remove " + path + ".");
      }
      report.warning({},
                     path + " is removed with all that was added to it, as dbt has no " + model);
    }
    return result;
  }

 private:
  void check_room_for(const std::string& lens) const {
    const auto refuse = [&](const std::string& problem) {
      throw_in_the_way("as lens " + in_quotes(lens) + ": " + problem,
                       "Name that lens, or import into another folder.");
    };
    for (const auto& [path, old] : old_) {
      if (!model_of(old).is_null()) refuse("these files hold another lens's import");
      if (stem_of(path) == lens_folder_ + "lens") refuse(path + " does not have that name");
    }
  }

  // An entity is known by its model. If that has been renamed, by its own name or its table.
  [[nodiscard]] std::optional<std::string> find_earlier(const std::string& path,
                                                        const Document& fresh,
                                                        const Documents& imported) const {
    check_interrupts();
    const Document& model = model_of(fresh);
    auto found = std::ranges::find_if(old_, [&](const auto& file) {
      return model.is_null() ? stem_of(file.first) == stem_of(path)
                             : model_of(file.second) == model;
    });
    for (const char* key : {"name", "source"}) {
      if (model.is_null() || found != old_.end()) break;
      found = std::ranges::find_if(old_, [&](const auto& file) {
        const Document& before = model_of(file.second);
        const auto still_has_it = [&](const auto& now) { return model_of(now.second) == before; };
        return !before.is_null() && at(file.second, key) == fresh[key] &&
               std::ranges::none_of(imported, still_has_it);
      });
    }
    return found == old_.end() ? std::nullopt : std::optional(found->first);
  }

  static Document merged_document(const Document& old, Document fresh, bool is_shared) {
    if (fresh.is_array()) return merged_cases(old, std::move(fresh));
    if (!is_shared) return merged_lens(old, fresh);
    if (fresh["imported"].is_object()) return merged_entity(old, std::move(fresh));
    keep_keys(old, fresh, is_own_key);
    if (old.contains("duplicates")) fresh["duplicates"] = old["duplicates"];
    return fresh;
  }

  const Files& files_;
  std::map<std::string, Document> old_;
  std::string layer_root_;
  std::string lens_folder_;
};

}  // namespace

Files merged(const Files& project, const Documents& imported, const std::string& lens,
             const dbt::LeftOut& left_out, Report& report) {
  return Merger(project, lens).merge(imported, lens, left_out, report);
}

}  // namespace dst::lens
