// Reads the keys of one YAML map by type, and reports those that nobody asked for.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lens/files/report.h"
#include "lens/files/yaml.h"

namespace dst::lens {

// A trimmed scalar and where it stands. For a missing key, the place is the map's.
struct Text {
  std::string value;
  Place place;

  explicit operator bool() const { return !value.empty(); }
};

// A value of the wrong shape is a fault, and reads as missing. So does null, with no fault.
class Keys {
 public:
  // `path` leads to the map from the top of its file, as in "select.entities".
  Keys(NodePtr node, std::string file, std::string path, Report& report);

  [[nodiscard]] Place place() const;
  [[nodiscard]] Place place(const std::string& key) const;
  [[nodiscard]] Report& report() const { return *report_; }
  [[nodiscard]] std::vector<std::string> present() const;
  void fault(const std::string& key, const std::string& problem) const;

  NodePtr node(const std::string& key);
  Text text(const std::string& key);
  Text required(const std::string& key);
  // One key with several spellings.
  Text any_of(const std::vector<std::string>& spellings);
  // A list of prose or SQL, or one such text.
  std::vector<Text> texts(const std::string& key);
  std::vector<std::string> strings(const std::string& key);
  // A list whose brackets may be left out: "a, b".
  std::vector<NodePtr> items(const std::string& key);
  std::vector<Text> names(const std::string& key);
  // The same, where nothing else will show that two were run together, as with aliases.
  std::vector<std::string> words(const std::string& key);
  std::map<std::string, std::string> pairs(const std::string& key);
  bool flag(const std::string& key);
  std::optional<double> number(const std::string& key, int least, int most);
  std::optional<int> integer(const std::string& key, int least, int most);
  // One of `words`, or empty.
  std::string choice(const std::string& key, const std::vector<std::string>& words);

  // The enumerator whose position is that of the key's value in `words`.
  template <class Enum>
  std::optional<Enum> choice(const std::string& key, const std::vector<std::string>& words) {
    const std::string word = choice(key, words);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (!word.empty() && words[i] == word) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }

  Keys map(const std::string& key);
  std::vector<NodePtr> list(const std::string& key);
  std::vector<Keys> maps(const std::string& key);
  // For an item of the list under `key`.
  [[nodiscard]] Keys child(const NodePtr& node, const std::string& key) const;
  [[nodiscard]] Text scalar(const Node& node, const std::string& key) const;

  // Both pass over a key that is null or empty, as exported files have them.
  void ignored(const std::vector<std::string>& keys);
  void unsupported(const std::vector<std::string>& keys);

  // Reports the keys that were not read.
  void finish(void (Report::*how)(const Place&, const std::string&) = &Report::fault) const;

 private:
  [[nodiscard]] std::string path_to(const std::string& key) const;
  bool is_set(const std::string& key);

  NodePtr node_;
  std::string file_;
  std::string path_;
  Report* report_;
  std::vector<std::string> known_;
};

}  // namespace dst::lens
