#include "lens/import/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"

namespace dst::lens {
namespace {

constexpr std::size_t line_width = 100;

// "on" is a word of relationships, which dst's reader does not take for true.
std::string key_text(const std::string& key) { return key == "on" ? key : yaml_scalar(key); }

std::string flow_text(const Document& value) {
  check_interrupts();
  if (value.is_string()) {
    // JSON is easier to read in single quotes.
    const auto& text = value.get_ref<const std::string&>();
    const bool is_json = text.starts_with("{\"") && std::ranges::all_of(text, [](char c) {
                           return c >= ' ' && c <= '~' && c != '\'';
                         });
    return is_json ? "'" + text + "'" : yaml_scalar(text);
  }
  if (!value.is_structured()) return print_ordered_json(value);
  std::vector<std::string> parts;
  for (const auto& [key, item] : value.items()) {
    parts.push_back((value.is_object() ? key_text(key) + ": " : "") + flow_text(item));
  }
  return value.is_object() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

class BlockWriter {
 public:
  explicit BlockWriter(ItemLines* lines) : lines_(lines) {}

  // `lead` starts the first line, and spaces as wide start the others.
  void write(const Document& whole, const std::string& lead, const std::string& list = "") {
    const std::string indent(lead.size(), ' ');
    const std::string* start = &lead;
    for (const auto& [key, value] : whole.items()) {
      const std::string head =
          *std::exchange(start, &indent) + (whole.is_object() ? key_text(key) + ":" : "-");
      const bool is_item = !list.empty() && whole.is_array() && value.contains("name");
      if (lines_ != nullptr && (is_item || (lead.empty() && whole.is_object()))) {
        (*lines_)[line_] = is_item ? std::pair(list, value["name"].get<std::string>())
                                   : std::pair(key, std::string());
      }
      const std::string flow = flow_text(value);
      const bool lists_maps = value.is_array() && !value.empty() && value.front().is_object();
      const bool lists_names = value.is_array() && !lists_maps && key != "filters";
      if (!value.is_structured() || lists_names ||
          (!lists_maps && head.size() + flow.size() < line_width)) {
        add_line(head + " " + flow);
      } else if (whole.is_array()) {
        write(value, head + " ");
      } else {
        add_line(head);
        write(value, indent + "  ", lead.empty() ? key : "");
      }
    }
  }

  std::string text;

 private:
  void add_line(const std::string& line) {
    text += line + "\n";
    line_ += 1 + static_cast<int>(std::ranges::count(line, '\n'));
  }

  ItemLines* lines_;
  int line_ = 1;
};

}  // namespace

Document document_of(const Node& node) {
  check_interrupts();
  if (node.kind == Node::Kind::null) return nullptr;
  if (node.kind == Node::Kind::scalar) {
    Document typed = node.bare ? parse_ordered_json(node.text) : Document();
    const bool keeps_text =
        (typed.is_number() || typed.is_boolean()) && print_ordered_json(typed) == node.text;
    return keeps_text ? typed : Document(node.text);
  }
  Document tree = node.kind == Node::Kind::list ? Document::array() : Document::object();
  for (const NodePtr& item : node.items) tree.push_back(document_of(*item));
  for (const auto& [key, value] : node.entries) tree[key->text] = document_of(*value);
  return tree;
}

std::string yaml_of(const Document& document, ItemLines* lines) {
  BlockWriter writer(lines);
  writer.write(document, "");
  return std::move(writer.text);
}

void put(Document& map, const char* key, Document value) {
  if (!value.empty() && value != "" && value != false) map[key] = std::move(value);
}

}  // namespace dst::lens
