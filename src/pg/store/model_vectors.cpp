#include "pg/store/model_vectors.h"

#include <array>
#include <charconv>
#include <unordered_map>

#include "base/strings.h"
#include "pg/edge/postgres.h"
#include "pg/edge/settings.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"

namespace dst::pg {
namespace {

constexpr std::size_t max_cached_numbers = 8'000'000;  // 32 MB.

constexpr const char* find_sql = R"(
  SELECT DISTINCT ON (wanted.n) wanted.n, array_to_string(stored.vector, ',')
  FROM unnest($2::text[]) WITH ORDINALITY AS wanted (anchor, n)
  JOIN dst.stored_anchor_vector AS stored
    ON stored.model = $1 AND stored.digest = sha256(convert_to(wanted.anchor, 'UTF8'))
  ORDER BY wanted.n, stored.saved_at DESC)";

constexpr const char* save_sql = R"(
  INSERT INTO dst.stored_anchor_vector (model, digest, vector, saved_at)
  SELECT $1, sha256(convert_to(anchor, 'UTF8')), string_to_array(numbers, ',')::real[],
         clock_timestamp()
  FROM unnest($2::text[], $3::text[]) AS fresh (anchor, numbers))";

std::string print(const model::Vector& vector) {
  std::string text;
  for (const float number : vector) {
    std::array<char, 32> digits{};
    if (!text.empty()) text += ',';
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  }
  return text;
}

model::Vector parse(const std::string& text) {
  model::Vector vector;
  for (const std::string& number : split(text, ',')) {
    std::from_chars(number.data(), number.data() + number.size(), vector.emplace_back());
  }
  return vector;
}

class AnchorVectors final : public model::VectorStore {
 public:
  std::vector<model::Vector> find(const std::vector<std::string>& texts) override {
    follow_settings();
    std::vector<model::Vector> vectors(texts.size());
    std::vector<std::string> wanted;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (const auto found = cache_.find(texts[i]); found != cache_.end()) {
        vectors[i] = found->second;
      } else {
        wanted.push_back(texts[i]);
        places.push_back(i);
      }
    }
    if (wanted.empty()) return vectors;
    for (const auto& row : bookkeep_latest(find_sql, {model_, wanted}).rows) {
      const std::size_t place = places.at(std::stoul(*row[0]) - 1);
      vectors[place] = parse(*row[1]);
      remember(texts[place], vectors[place]);
    }
    return vectors;
  }

  void save(const std::vector<std::string>& texts,
            const std::vector<model::Vector>& vectors) override {
    follow_settings();
    for (std::size_t i = 0; i < texts.size(); ++i) remember(texts[i], vectors[i]);
    // A write here could fail a serializable caller's commit.
    if (!can_write() || IsolationIsSerializable()) return;
    std::vector<std::string> printed;
    printed.reserve(vectors.size());
    for (const model::Vector& vector : vectors) printed.push_back(print(vector));
    bookkeep(save_sql, {model_, texts, printed});
  }

 private:
  void follow_settings() {
    std::string current = settings().embedding.model;
    if (current == model_) return;
    model_ = std::move(current);
    cache_.clear();
    cached_numbers_ = 0;
  }

  void remember(const std::string& text, const model::Vector& vector) {
    if (cached_numbers_ + vector.size() > max_cached_numbers) {
      cache_.clear();
      cached_numbers_ = 0;
    }
    cache_[text] = vector;
    cached_numbers_ += vector.size();
  }

  std::string model_;
  std::unordered_map<std::string, model::Vector> cache_;
  std::size_t cached_numbers_ = 0;
};

}  // namespace

model::VectorStore& anchor_vectors() {
  static AnchorVectors store;
  return store;
}

}  // namespace dst::pg
