#include "read/binder.h"

#include <algorithm>

#include "text/words.h"

namespace dst::read {

std::size_t Choices::choose(std::size_t count) {
  if (cursor_ == made_.size()) made_.push_back({0, count});
  return made_[cursor_++].taken;
}

bool Choices::advance() {
  made_.resize(cursor_);
  cursor_ = 0;
  while (!made_.empty() && ++made_.back().taken == made_.back().count) made_.pop_back();
  return !made_.empty();
}

const std::vector<query::Path>& PathCache::between(EntityId from, EntityId to,
                                                   const std::vector<EntityId>& via) {
  const auto [entry, added] = paths_.try_emplace({from, to, via});
  if (added) entry->second = query::nearest_paths(lens_, from, to, via);
  return entry->second;
}

std::optional<query::Distance> PathCache::distance(EntityId from, EntityId to) {
  const std::vector<query::Path>& paths = between(from, to);
  if (paths.empty()) return std::nullopt;
  return query::distance(paths.front());
}

bool PathCache::reaches_one(EntityId from, EntityId to) {
  const std::optional<query::Distance> found = distance(from, to);
  return found && !found->to_many;
}

std::string Binder::spoken(EntityId entity) const {
  return text::name_words(lens.entities[entity].name);
}

const lens::Member* Binder::member(const Field& field) const {
  if (!field.entity || !field.member) return nullptr;
  return &lens.entities[*field.entity].members[*field.member];
}

void Binder::note(const std::string& sentence) {
  if (std::ranges::count(findings.notes, sentence) == 0) findings.notes.push_back(sentence);
}

void Binder::cite(const std::string& type, const std::string& ref) {
  const Citation citation{type, ref};
  if (std::ranges::count(findings.citations, citation) == 0) findings.citations.push_back(citation);
}

void cannot_express(const std::string& why) {
  throw NonAnswer{.status = Status::declined, .reason = "not_expressible", .message = why};
}

}  // namespace dst::read
