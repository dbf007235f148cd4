// Mutations for inputs that are JSON. A changed byte seldom gets past the parser, so most of these
// change the tree, with the words of the -dict file.
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using Json = nlohmann::json;
using Random = std::minstd_rand;

std::vector<std::string> words{""};

Json tree_of(const std::uint8_t* data, std::size_t size) {
  return dst::parse_json({reinterpret_cast<const char*>(data), size});
}

// Gives 0, for which libFuzzer tries again, if it does not fit.
std::size_t write(const Json& tree, std::uint8_t* data, std::size_t room) {
  const std::string text = dst::print_json(tree);
  if (text.size() > room) return 0;
  std::memcpy(data, text.data(), text.size());
  return text.size();
}

const auto& one_of(const auto& items, Random& random) { return items[random() % items.size()]; }

Json& any_node(Json& tree, Random& random) {
  std::vector<Json*> nodes{&tree};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!nodes[i]->is_structured()) continue;
    for (Json& child : *nodes[i]) nodes.push_back(&child);
  }
  return *one_of(nodes, random);
}

Json any_scalar(Random& random) {
  static const Json edges = dst::parse_json(
      "[null, true, false, 0, 1, 2, -1, 0.5, 10000, 10001, 2147483648, 18446744073709551615, "
      "1e308]");
  return random() % 4 == 0 ? one_of(edges, random) : Json(one_of(words, random));
}

std::string retyped(std::string text) {
  const std::size_t size = text.size();
  text.resize(2 * size + 32);
  text.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()), size, text.size()));
  return text;
}

// Puts a part of `donor` in place of `node`, or into it.
void graft(Json& node, Json donor, Random& random) {
  Json part = any_node(donor, random);
  if (random() % 3 == 0 || !node.is_structured()) {
    node = std::move(part);
  } else if (node.is_array()) {
    node.push_back(std::move(part));
  } else if (part.is_object() && !part.empty()) {
    const auto entry = std::next(part.begin(), static_cast<int>(random() % part.size()));
    node[entry.key()] = entry.value();
  } else {
    node[one_of(words, random)] = std::move(part);
  }
}

void drop_or_rename_child(Json& node, Random& random) {
  const auto place = std::next(node.begin(), static_cast<int>(random() % node.size()));
  Json child = std::move(*place);
  node.erase(place);
  if (node.is_object() && random() % 2 == 0) node[one_of(words, random)] = std::move(child);
}

void mutate(Json& tree, Random& random) {
  Json& node = any_node(tree, random);
  const auto draw = random() % 10;
  if (draw < 4) {
    graft(node, tree, random);
  } else if (draw < 5) {
    node = Json::object({{one_of(words, random), node}});
  } else if (node.is_structured() && !node.empty()) {
    drop_or_rename_child(node, random);
  } else if (node.is_string() && draw < 8) {
    node = retyped(node.get<std::string>());
  } else {
    node = any_scalar(random);
  }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  constexpr std::string_view option = "-dict=";
  for (int i = 1; i < *count; ++i) {
    if (!std::string_view((*arguments)[i]).starts_with(option)) continue;
    std::ifstream file((*arguments)[i] + option.size());
    for (std::string line; std::getline(file, line);) words.push_back(dst::parse_json(line));
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  Random random(seed);
  Json tree = tree_of(data, size);
  if (tree.is_discarded() || random() % 8 == 0) return LLVMFuzzerMutate(data, size, room);
  mutate(tree, random);
  return write(tree, data, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* result, std::size_t room,
                                                 unsigned seed) {
  Random random(seed);
  Json tree = tree_of(data, size);
  Json donor = tree_of(other, other_size);
  if (tree.is_discarded() || donor.is_discarded()) return 0;
  graft(any_node(tree, random), std::move(donor), random);
  return write(tree, result, room);
}
