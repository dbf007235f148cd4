#include "query/literals.h"

#include "query/types.h"
#include "query/walk.h"

namespace dst::query {
namespace {

// Calls `found` with each member, its literal and whether that is masked.
template <class Found>
class LiteralFinder {
 public:
  LiteralFinder(const lens::Lens& lens, const Found& found) : lens_(lens), found_(found) {}

  template <class Node>
  void visit(Node& node, bool masked) {
    check_interrupts();
    if constexpr (Is<Node, Test>) {
      visit_literals(node, masked);
      masked |= node.template as<Not>() || node.template as<Any>() || node.template as<Every>() ||
                node.template as<Among>();
    }
    if constexpr (Is<Node, Value>) masked = true;
    if constexpr (Is<Node, Query>) masked |= node.fill == Fill::members;
    if constexpr (!Is<Node, Field>) {
      auto each = [&](auto& part) { this->visit(part, masked); };
      for_each_part(node, each);
    }
  }

 private:
  void report(const auto& value, auto& text, bool masked) {
    const Typed typed = type_of(lens_, value);
    if (typed.type == Type::text && typed.member) found_(*typed.member, text, masked);
  }

  void visit_literals(auto& test, bool masked) {
    if (auto* one_of = std::get_if<OneOf>(&test.node)) {
      for (auto& text : one_of->values)
        report(one_of->field, text, masked || one_of->values.size() > 1);
    }
    auto* compare = std::get_if<Compare>(&test.node);
    if (compare == nullptr || compare->op != Comparison::equal) return;
    for (auto [field, other] :
         {std::pair(&compare->left, &compare->right), {&compare->right, &compare->left}}) {
      if (auto* constant = std::get_if<Constant>(&other->node)) {
        report(*field, constant->text, masked);
      }
    }
  }

  const lens::Lens& lens_;
  const Found& found_;
};

}  // namespace

std::vector<Literal> text_literals(const lens::Lens& lens, const Query& query) {
  std::vector<Literal> literals;
  const auto add = [&](lens::MemberRef member, const std::string& text, bool masked) {
    literals.push_back({member, text, masked});
  };
  LiteralFinder(lens, add).visit(query, false);
  return literals;
}

Query substituted(const lens::Lens& lens, Query query, const Substitutions& substitutions) {
  const auto replace = [&](lens::MemberRef member, std::string& text, bool) {
    const auto stored = substitutions.find({member, text});
    if (stored != substitutions.end()) text = stored->second;
  };
  LiteralFinder(lens, replace).visit(query, false);
  return query;
}

}  // namespace dst::query
