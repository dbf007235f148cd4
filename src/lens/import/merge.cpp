#include "lens/import/merge.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/project.h"
#include "lens/names.h"
#include "text/word_list.h"

namespace dst::lens {
namespace {

constexpr const char* keys_of_the_import =
    "imported source primary_key known_as default_time_field valid partitioned_by fields "
    "dimensions "
    "metrics expr grain shared role name at_row_time";
constexpr const char* keys_beside_a_metric =
    "aliases label description format currency unit better";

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
  for (const Document& item : as_list(at(old, list))) {
    check_interrupts();
    const Document& name = at(item, "name");
    const bool was_imported = contains(as_list(at(at(old, "imported"), list)), name);
    const auto now = std::find_if(items.begin(), items.end(),
                                  [&](const Document& one) { return at(one, "name") == name; });
    if (now != items.end()) keep_keys(item, *now, is_kept);
    if (now == items.end() && !was_imported) items.push_back(item);
  }
  put(fresh, list.c_str(), items);
}

// A field that only imported SQL reads is internal, unless a dimension was made of it by hand.
void keep_internal(const Document& old, Document& fresh) {
  Document internal = as_list(at(fresh, "internal"));
  for (const Document& name : as_list(at(old, "internal"))) {
    const auto is_its_glob = [&](const Document& field) {
      return field.is_string() && as_glob(field.get<std::string>()) == name;
    };
    const Document fields = as_list(at(at(old, "imported"), "fields"));
    if (std::none_of(fields.begin(), fields.end(), is_its_glob))
      add_missing(Document::array({name}), internal);
  }
  for (const Document& dimension : as_list(at(fresh, "dimensions"))) {
    const Document& name = at(dimension, "name");
    const auto found = std::find(internal.begin(), internal.end(), name);
    if (found != internal.end() && !contains(as_list(at(old, "internal")), name))
      internal.erase(found);
  }
  fresh.erase("internal");
  put(fresh, "internal", internal);
}

Document merged_entity(const Document& old, Document fresh) {
  const Document record = fresh["imported"];
  fresh.erase("imported");
  keep_keys(old, fresh, [](const std::string& key) {
    return key == "grain" || (is_own_key(key) && key != "internal");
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

class Merger {
 public:
  Merger(const Files& project, const std::string& lens)
      : files_(project), lens_folder_(standard_folder(lens)) {
    Report report;
    YamlReader reader(report);
    for (const auto& [path, text] : project) {
      const std::string inner = path_in_layer(path);
      if (!inner.empty()) layer_root_ = path.substr(0, path.size() - inner.size());
      if (!path.ends_with(".yaml") && !path.ends_with(".yml")) continue;
      const NodePtr root = reader.read(path, clean_text(text));
      if (!root) continue;
      const Document& old = old_[path] = document_of(*root);
      if (inner.empty() && stem_of(path) == folder_of(path) + "lens" && at(old, "name") == lens)
        lens_folder_ = folder_of(path);
    }
    report.throw_faults();
  }

  Files merge(const Documents& imported, const std::string& lens) && {
    Files result = files_;
    for (const auto& [path, old] : old_) {
      if (!at(old, "imported").is_null() && !path_in_layer(path).empty()) result.erase(path);
    }
    for (const auto& [standard, fresh] : imported) {
      const bool is_shared = !path_in_layer(standard).empty();
      std::string path = is_shared ? layer_root_ + standard
                                   : lens_folder_ + standard.substr(standard_folder(lens).size());
      const std::optional<std::string> earlier = find_earlier(path, fresh);
      Document whole = earlier ? merged_document(old_.at(*earlier), fresh, is_shared) : fresh;
      if (earlier && at(old_.at(*earlier), "name") == at(fresh, "name")) path = *earlier;
      if (is_shared) require_free(path, fresh, result);
      const bool stays = earlier && nlohmann::json(old_.at(*earlier)) == nlohmann::json(whole);
      result.erase(path);
      if (!whole.empty()) result[path] = stays ? files_.at(*earlier) : yaml_of(whole);
    }
    return result;
  }

 private:
  // An entity is known by its model, whatever it has been called.
  [[nodiscard]] std::optional<std::string> find_earlier(const std::string& path,
                                                        const Document& fresh) const {
    check_interrupts();
    const Document& model = at(at(fresh, "imported"), "model");
    const auto found = std::ranges::find_if(old_, [&](const auto& entry) {
      return model.is_null() ? stem_of(entry.first) == stem_of(path)
                             : at(at(entry.second, "imported"), "model") == model;
    });
    return found == old_.end() ? std::nullopt : std::optional(found->first);
  }

  static Document merged_document(const Document& old, Document fresh, bool is_shared) {
    if (fresh.is_array()) return merged_cases(old, std::move(fresh));
    if (!is_shared) return merged_lens(old, fresh);
    if (fresh["imported"].is_object()) return merged_entity(old, std::move(fresh));
    keep_keys(old, fresh, is_own_key);
    return fresh;
  }

  static void require_free(const std::string& path, const Document& fresh, const Files& result) {
    if (!result.contains(path)) return;
    throw Error(sqlstate::invalid_parameter,
                "cannot import " + in_quotes(fresh["name"].get<std::string>()) + " over " + path +
                    ", which was not imported",
                "Remove or rename that file, or import into another folder or lens.");
  }

  const Files& files_;
  std::map<std::string, Document> old_;
  std::string layer_root_;
  std::string lens_folder_;
};

}  // namespace

Files merged(const Files& project, const Documents& imported, const std::string& lens) {
  return Merger(project, lens).merge(imported, lens);
}

}  // namespace dst::lens
