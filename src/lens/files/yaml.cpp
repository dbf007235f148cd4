#include "lens/files/yaml.h"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/slips.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/typed_text.h"
#include "text/unicode.h"

namespace dst::lens {
namespace {

[[noreturn]] void refuse(const std::string& file, const std::string& problem) {
  throw Error(sqlstate::limit_exceeded, "file " + in_quotes(file) + " " + problem,
              "Simplify the file, or apply the project a few lenses at a time.");
}

// An alias shares its anchor's node, and counts against the limits as if it were a copy.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& file, YamlSize& total) : file_(file), total_(total) {}

  [[nodiscard]] NodePtr root() const { return root_; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Node::Kind::null, mark, anchor);
    close();
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (!is_text(value)) throw YAML::ParserException(mark, "an escape gives invalid text");
    open(Node::Kind::scalar, mark, anchor);
    const bool is_key = open_.size() > 1 && is_at_key(open_[open_.size() - 2].node);
    open_.back().node.text = is_key ? as_seen(value) : value;
    open_.back().node.bare = tag == "?";
    count({0, value.size()});
    close();
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw YAML::ParserException(mark, "an alias refers to itself");
    count(found->second.size);
    attach(found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Node::Kind::list, mark, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Node::Kind::map, mark, anchor);
  }

  void OnSequenceEnd() override { close(); }

  void OnMapEnd() override {
    if (open_.back().node.items.size() > 2 * limit::yaml_keys) {
      refuse(file_, "has a map of more than " + std::to_string(limit::yaml_keys) + " keys");
    }
    pair_up(open_.back().node);
    close();
  }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    YamlSize before;
    std::size_t height = 1;
  };

  struct Closed {
    NodePtr node;
    YamlSize size;
    std::size_t height = 1;
  };

  static bool is_at_key(const Node& parent) {
    return parent.kind == Node::Kind::map && parent.items.size() % 2 == 0;
  }

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    check_depth(1);
    open_.push_back(
        {Node{.kind = kind, .line = mark.line + 1, .column = mark.column}, anchor, total_});
    count({1, 0});
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    const Closed closed{std::make_shared<const Node>(std::move(done.node)),
                        {total_.values - done.before.values, total_.bytes - done.before.bytes},
                        done.height};
    if (done.anchor != YAML::NullAnchor) anchors_[done.anchor] = closed;
    attach(closed);
  }

  void attach(const Closed& child) {
    check_depth(child.height);
    if (open_.empty()) {
      root_ = child.node;
      return;
    }
    open_.back().node.items.push_back(child.node);
    open_.back().height = std::max(open_.back().height, child.height + 1);
  }

  void check_depth(std::size_t more) const {
    if (open_.size() + more <= limit::yaml_depth) return;
    refuse(file_, "is nested more than " + std::to_string(limit::yaml_depth) + " levels deep");
  }

  void count(const YamlSize& size) {
    check_interrupts();
    total_.values += size.values;
    total_.bytes += size.bytes;
    if (total_.values <= limit::yaml_values && total_.bytes <= limit::project_bytes) return;
    refuse(file_, "takes the project past " + std::to_string(limit::yaml_values) + " values or " +
                      std::to_string(limit::project_bytes / limit::megabyte) +
                      " MB, with aliases expanded");
  }

  [[noreturn]] static void reject(const Node& node, const std::string& problem) {
    YAML::Mark mark;
    mark.line = node.line - 1;
    throw YAML::ParserException(mark, problem);
  }

  // A map's events alternate between keys and values. "<<" merges in the keys that it lacks.
  static void pair_up(Node& map) {
    const std::vector<NodePtr> items = std::exchange(map.items, {});
    std::set<std::string> keys;
    std::vector<NodePtr> merged;
    for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
      const Node& key = *items[i];
      const NodePtr& value = items[i + 1];
      if (key.kind != Node::Kind::scalar) reject(key, "a key must be text; quote the value");
      if (!keys.insert(key.text).second) reject(key, "key " + in_quotes(key.text) + " is repeated");
      if (key.text != "<<") {
        map.entries.emplace_back(items[i], value);
      } else {
        merged = value->kind == Node::Kind::list ? value->items : std::vector{value};
      }
    }
    for (const NodePtr& other : merged) {
      if (other->kind != Node::Kind::map) reject(*other, "only a map can be merged");
      for (const auto& entry : other->entries) {
        if (keys.insert(entry.first->text).second) map.entries.push_back(entry);
      }
    }
  }

  const std::string& file_;
  YamlSize& total_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Closed> anchors_;
  NodePtr root_ = std::make_shared<const Node>();
};

// yaml-cpp buffers a whole flow collection before its first event, at some 200 bytes a mark.
void check_flow_marks(const std::string& file, const std::string& text) {
  const auto marks =
      std::ranges::count_if(text, [](char c) { return c == '[' || c == '{' || c == ','; });
  if (static_cast<std::size_t>(marks) <= limit::yaml_flow_marks) return;
  refuse(file, "holds more than " + std::to_string(limit::yaml_flow_marks) +
                   " commas and opening brackets");
}

std::string explain(const std::string& problem) {
  // yaml-cpp may quote a single byte of a longer character.
  if (!is_text(problem)) return "unexpected character";
  for (const char* sign : {"flow", "unknown token", "illegal map value", "not found"}) {
    if (problem.find(sign) == std::string::npos) continue;
    return problem + "; check the brackets and indentation, and quote text that holds : or #";
  }
  return problem;
}

bool could_be_mistaken(const std::string& text) {
  static const std::set<std::string> words = {"y", "n", "yes", "no", "on", "off", "true", "false"};
  const char first = text.starts_with('-') ? text[1] : text[0];
  return text.empty() || words.contains(lower(text)) || text::is_digit(first) ||
         text.find_first_of("\"?:#\r\n") != std::string::npos || text != as_seen(text) ||
         character_at(text, 0).is_curly();
}

}  // namespace

NodePtr YamlReader::read(const std::string& file, const std::string& text) {
  check_flow_marks(file, text);
  const MendedYaml mended = mend_yaml(file, text, report_);
  try {
    // yaml-cpp takes a last line feed for a closing quote.
    std::istringstream stream(mended.text + "\n#");
    YAML::Parser parser(stream);
    TreeBuilder first(file, total_);
    parser.HandleNextDocument(first);
    TreeBuilder second(file, total_);
    parser.HandleNextDocument(second);
    if (second.root()->kind == Node::Kind::null && !parser) return first.root();
    report_.fault({file, second.root()->line},
                  "invalid YAML: text follows the first document; remove the \"---\" above it, or "
                  "indent it as the first line is");
  } catch (const YAML::Exception& problem) {
    if (mended.explained) return nullptr;
    report_.fault({file, problem.mark.line + 1}, "invalid YAML: " + explain(problem.msg));
  }
  return nullptr;
}

std::string yaml_scalar(const std::string& text) {
  YAML::Emitter out;
  out << YAML::Flow << YAML::BeginSeq;
  if (could_be_mistaken(text)) out << YAML::DoubleQuoted;
  out << text << YAML::EndSeq;
  return std::string(out.c_str() + 1, out.size() - 2);
}

std::string yaml_list(const std::vector<std::string>& items) {
  std::vector<std::string> scalars(items.size());
  std::ranges::transform(items, scalars.begin(), yaml_scalar);
  return "[" + join(scalars, ", ") + "]";
}

}  // namespace dst::lens
