#include "lens/files/yaml_edit.h"

#include <algorithm>
#include <string_view>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/yaml.h"
#include "lens/files/yaml_lines.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

using Entry = std::pair<NodePtr, NodePtr>;

NodePtr parsed(const std::string& file, const std::string& text) {
  Report report(Report::Origin::stored);
  return YamlReader(report).read(file, text);
}

const Entry* entry_of(const Node& map, const std::string& key) {
  const auto found = std::ranges::find_if(
      map.entries, [&](const Entry& entry) { return entry.first->text == key; });
  return found == map.entries.end() ? nullptr : &*found;
}

NodePtr map_for(const NodePtr& root, const YamlAddition& addition) {
  if (!root || addition.lists.empty()) return root;
  for (const std::string& key : addition.lists) {
    const Entry* list = entry_of(*root, key);
    if (list == nullptr) continue;
    for (const NodePtr& item : list->second->items) {
      const Entry* name = entry_of(*item, "name");
      if (name != nullptr && same_name(trim(name->second->text), addition.name)) return item;
    }
  }
  return nullptr;
}

// Every text of the tree, each with its path, but for those under `key` in `map`.
void flatten(const Node& node, const std::string& path, const Node& map, const std::string& key,
             std::vector<std::string>& texts) {
  texts.push_back(path + '=' + node.text);
  for (const NodePtr& item : node.items) flatten(*item, path + "/-", map, key, texts);
  for (const auto& [name, value] : node.entries) {
    if (&node != &map || name->text != key)
      flatten(*value, path + '/' + name->text, map, key, texts);
  }
}

// Its items, or its keys and values.
std::vector<std::string> contents(const Node& map, const std::string& key) {
  const Entry* entry = entry_of(map, key);
  std::vector<std::string> texts;
  if (entry == nullptr) return texts;
  const Node& held = *entry->second;
  if (held.kind == Node::Kind::scalar)
    texts = held.bare ? split(held.text, ',') : std::vector{held.text};
  for (const NodePtr& item : held.items) texts.push_back(item->text);
  for (const auto& [name, value] : held.entries)
    texts.insert(texts.end(), {name->text, value->text});
  for (std::string& text : texts) text = trim(text);
  return texts;
}

bool only_adds(const NodePtr& before, const NodePtr& after, const YamlAddition& addition) {
  const NodePtr old_map = map_for(before, addition);
  const NodePtr new_map = map_for(after, addition);
  if (!new_map) return false;
  std::vector<std::string> wanted = contents(*old_map, addition.key);
  wanted.push_back(addition.item);
  if (addition.value) wanted.push_back(trim(*addition.value));
  std::vector<std::string> old_rest;
  std::vector<std::string> new_rest;
  flatten(*before, "", *old_map, addition.key, old_rest);
  flatten(*after, "", *new_map, addition.key, new_rest);
  return old_rest == new_rest && contents(*new_map, addition.key) == wanted;
}

class Editor {
 public:
  Editor(std::string text, const YamlAddition& addition)
      : text_(std::move(text)),
        key_(addition.key),
        is_pair_(addition.value.has_value()),
        item_(yaml_scalar(addition.item) + (is_pair_ ? ": " + yaml_scalar(*addition.value) : "")) {}

  std::string add_to(const Node& map) {
    const std::string alone = is_pair_ ? '{' + item_ + '}' : '[' + item_ + ']';
    const Entry* entry = entry_of(map, key_);
    if (entry == nullptr) return add_entry(map, key_ + ": " + alone);
    const Node& held = *entry->second;
    const std::size_t at = offset_of(held);
    if (held.kind == Node::Kind::null)
      return inserted(text_.find(':', offset_of(*entry->first)) + 1, ' ' + alone);
    if (held.kind == Node::Kind::scalar) {
      inserted(held.bare ? at + held.text.size() : end_of_quoted(at), ", " + item_ + ']');
      return inserted(at, "[");
    }
    if (is_flow(held)) return add_to_flow(at, item_);
    const Node& last = is_pair_ && !held.entries.empty() ? *held.entries.back().first
                       : held.items.empty()              ? held
                                                         : *held.items.back();
    const std::size_t begin = line_start(offset_of(last));
    return add_line(last, text_.substr(begin, offset_of(last) - begin) + item_);
  }

 private:
  [[nodiscard]] std::size_t line_start(std::size_t at) const {
    return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1;
  }

  [[nodiscard]] std::size_t offset_of(const Node& node) const {
    std::size_t at = 0;
    for (int line = 1; line < node.line; ++line) at = text_.find('\n', at) + 1;
    return std::min(at + static_cast<std::size_t>(node.column), text_.size());
  }

  [[nodiscard]] bool is_flow(const Node& node) const {
    const char first = text_[offset_of(node)];
    return first == '[' || first == '{';
  }

  [[nodiscard]] std::size_t end_of_quoted(std::size_t at) const {
    const char quote = text_[at];
    for (++at; at < text_.size(); ++at) {
      const bool is_escape = quote == '"' ? text_[at] == '\\' : text_.compare(at, 2, "''") == 0;
      if (!is_escape && text_[at] == quote) return at + 1;
      at += is_escape ? 1 : 0;
    }
    return text_.size();
  }

  std::string inserted(std::size_t at, const std::string& more) {
    return text_.insert(std::min(at, text_.size()), more);
  }

  // After the last thing that the brackets hold, and before any comment on it.
  std::string add_to_flow(std::size_t open, const std::string& more) {
    std::size_t last = open;
    std::size_t depth = 1;
    for (std::size_t at = open + 1; at < text_.size(); ++at) {
      const char next = text_[at];
      if (next == ' ' || next == '\n' || next == '\t') continue;
      if (next == '#' && at > last + 1) {
        at = std::min(text_.find('\n', at), text_.size());
        continue;
      }
      const bool starts_value =
          std::string_view("[{,:").find(text_[last]) != std::string_view::npos;
      if ((next == '"' || next == '\'') && starts_value) at = end_of_quoted(at) - 1;
      if (next == '[' || next == '{') ++depth;
      if ((next == ']' || next == '}') && --depth == 0) break;
      last = at;
    }
    return inserted(last + 1, (last == open ? "" : text_[last] == ',' ? " " : ", ") + more);
  }

  // Under the node, and all that is indented beneath it.
  std::string add_line(const Node& above, const std::string& line) {
    std::size_t end = std::min(text_.find('\n', offset_of(above)), text_.size());
    for (YamlLine next = line_after(text_, end);
         !next.content.empty() && next.indent > above.column; next = line_after(text_, end))
      end = next.end;
    return inserted(end, '\n' + line);
  }

  // Beside the name, where an author would look for it.
  std::string add_entry(const Node& map, const std::string& entry) {
    if (is_flow(map)) return add_to_flow(offset_of(map), entry);
    const Entry* above = &map.entries.front();
    for (const char* key : {"on", "about", "name"}) {
      if (const Entry* found = entry_of(map, key)) above = found;
    }
    return add_line(*above->first,
                    std::string(static_cast<std::size_t>(above->first->column), ' ') + entry);
  }

  std::string text_;
  std::string key_;
  bool is_pair_;
  std::string item_;
};

}  // namespace

std::string with_addition(const std::string& file, const std::string& text,
                          const YamlAddition& addition) {
  const NodePtr before = parsed(file, text);
  if (const NodePtr map = map_for(before, addition); map && !map->entries.empty()) {
    std::string edited = Editor(text, addition).add_to(*map);
    if (only_adds(before, parsed(file, edited), addition)) return edited;
  }
  throw Error(sqlstate::wrong_state,
              "cannot add to " + in_quotes(addition.key) + " in file " + in_quotes(file),
              "Add " + in_quotes(addition.item) + " by hand, and apply the project.",
              "As the file is laid out, something else would change with it.");
}

}  // namespace dst::lens
