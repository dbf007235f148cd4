// Lenses in memory, indexed as dst_apply would, with the real resolver.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "lens/compiled.h"
#include "route/index.h"
#include "route/services.h"
#include "support/certified_store.h"
#include "support/shop.h"
#include "text/tokens.h"

namespace dst::route {

class World : public Directory, public read::Dictionary {
 public:
  // `keys` are those of a lens.yaml over the shop's shared files.
  void add(const std::string& name, const std::string& keys, const lens::Files& changed = {}) {
    lens::Files files = test::shop_files();
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("lenses/"); });
    files["lenses/" + name + "/lens.yaml"] = "{name: " + name + ", " + keys + "}";
    for (const auto& [path, text] : changed) files[path] = text;
    add(test::load_lens(files));
  }

  void add(const lens::Lens& lens) {
    const auto family = static_cast<std::int64_t>(
        std::hash<std::string>()(lens::to_compiled(without_identity(lens))));
    entries_[lens.name] = {std::make_shared<const lens::Lens>(lens), index_words(lens), family};
  }

  // As if dst_probe had saved it.
  void add_value(const std::string& lens, const std::string& entity, const std::string& member,
                 const std::string& value) {
    const lens::Lens& held = *entries_.at(lens).lens;
    values_[lens].push_back({text::value_key(value), test::entity_id(held, entity),
                             test::member_id(held, entity, member), value});
  }

  Decision route(const std::string& question, const std::string& follows = "") {
    resolved.clear();
    loaded.clear();
    return route::route({question, follows, now}, {*this, certified, chooser, scorer});
  }

  std::vector<std::shared_ptr<const Holders>> holders(
      const std::vector<std::string>& stems) override {
    std::vector<std::shared_ptr<const Holders>> found;
    for (const std::string& stem : stems) {
      Holders holders;
      std::map<std::int64_t, std::vector<std::string>> families;
      for (const auto& [name, entry] : entries_) {
        if (entry.words.names.contains(stem)) families[entry.family].push_back(name);
        if (entry.words.anchors.contains(stem)) holders.anchors.push_back(name);
        if (entry.words.sources.contains(stem)) holders.sources.push_back(name);
      }
      for (const auto& [id, lenses] : families) holders.names.push_back({id, lenses});
      found.push_back(std::make_shared<const Holders>(holders));
    }
    return found;
  }

  bool may_use(const std::string& lens) override {
    return entries_.contains(lens) && !forbidden.contains(lens);
  }

  std::vector<std::string> usable_lenses() override {
    std::vector<std::string> names;
    for (const auto& [name, entry] : entries_) {
      if (may_use(name)) names.push_back(name);
    }
    return names;
  }

  std::shared_ptr<const lens::Lens> lens(const std::string& name) override {
    if (!may_use(name)) throw std::logic_error("the router loaded a forbidden lens");
    loaded.insert(name);
    return entries_.at(name).lens;
  }

  read::Resolution resolve(const std::shared_ptr<const lens::Lens>& lens,
                           const read::Question& question) override {
    resolved.push_back(lens->name);
    return read::Resolver(lens).resolve(question, *this);
  }

  std::vector<read::StoredValue> find(const lens::Lens& lens,
                                      const std::vector<std::string>& keys) override {
    std::vector<read::StoredValue> found = values_[lens.name];
    std::erase_if(found,
                  [&](const auto& value) { return std::ranges::count(keys, value.key) == 0; });
    return found;
  }

  std::chrono::sys_seconds now = std::chrono::sys_days(std::chrono::year(2025) / 11 / 14);
  test::CertifiedStore certified;
  std::set<std::string> forbidden;
  Chooser* chooser = nullptr;
  Scorer* scorer = nullptr;

  // By the last question.
  std::vector<std::string> resolved;
  std::set<std::string> loaded;

 private:
  struct Entry {
    std::shared_ptr<const lens::Lens> lens;
    IndexWords words;
    std::int64_t family = 0;
  };

  std::map<std::string, Entry> entries_;
  std::map<std::string, std::vector<read::StoredValue>> values_;
};

// The lens's name, or why there is none.
inline std::string outcome(const Decision& decision) {
  return decision.lens ? decision.lens->name : decision.stop.value().reason;
}

}  // namespace dst::route
