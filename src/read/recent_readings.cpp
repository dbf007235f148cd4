#include "read/recent_readings.h"

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <unordered_map>
#include <variant>

#include "lens/derived.h"

namespace dst::read {
namespace {

constexpr std::size_t most_bytes = std::size_t{8} << 20U;
constexpr std::size_t most_bytes_of_one = most_bytes / 16;

// Unlike its address, no later lens has the same.
struct Serial {
  explicit Serial(const lens::Lens& /*lens*/) {}
  static inline std::uint64_t last = 0;
  std::uint64_t number = ++last;
};

struct Exchange {
  std::variant<std::vector<std::string>, Search> asked;
  std::vector<StoredValue> reply;
};

class Recorder : public Dictionary {
 public:
  explicit Recorder(Dictionary& dictionary) : dictionary_(dictionary) {}

  std::vector<StoredValue> find(const lens::Lens& lens,
                                const std::vector<std::string>& keys) override {
    return exchanges.emplace_back(Exchange{keys, dictionary_.find(lens, keys)}).reply;
  }

  std::vector<StoredValue> search(const lens::Lens& lens, const Search& search) override {
    return exchanges.emplace_back(Exchange{search, dictionary_.search(lens, search)}).reply;
  }

  std::vector<Exchange> exchanges;

 private:
  Dictionary& dictionary_;
};

struct KeptReading {
  std::vector<Exchange> exchanges;
  Resolution resolution;
};

bool is_replied_again(const Exchange& exchange, const lens::Lens& lens, Dictionary& dictionary) {
  const auto* search = std::get_if<Search>(&exchange.asked);
  const std::vector<StoredValue> reply = search != nullptr
                                             ? dictionary.search(lens, *search)
                                             : dictionary.find(lens, std::get<0>(exchange.asked));
  const auto parts = [](const StoredValue& one) {
    const auto& [key, entity, member, value, other_name] = one;
    return std::tie(key, entity, member, value, other_name);
  };
  return std::ranges::equal(reply, exchange.reply, {}, parts, parts);
}

// Roughly. A Query is taken to be in proportion to its words.
std::size_t bytes_of(const std::string& key, const KeptReading& kept) {
  constexpr std::size_t per_letter = 40;
  const Resolution& resolution = kept.resolution;
  std::size_t letters = key.size() + resolution.reading.size();
  if (const auto* stop = std::get_if<NonAnswer>(&resolution.result))
    letters += stop->message.size();
  std::size_t bytes = sizeof(KeptReading) + per_letter * letters;
  const auto add_texts = [&](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) bytes += sizeof(std::string) + text.size();
  };
  if (const auto* about = std::get_if<AboutLens>(&resolution.result))
    bytes += about->references.size() * sizeof(lens::Reference);
  for (const Mention& mention : resolution.mentions) {
    bytes += sizeof(Mention) + mention.references.size() * sizeof(lens::Reference);
    add_texts(mention.values);
  }
  for (const Exchange& exchange : kept.exchanges) {
    const auto* search = std::get_if<Search>(&exchange.asked);
    bytes += sizeof(Exchange);
    add_texts(search != nullptr ? search->names : std::get<0>(exchange.asked));
    for (const StoredValue& one : exchange.reply)
      bytes += sizeof(StoredValue) + one.key.size() + one.value.size();
  }
  return bytes;
}

std::string reading_key(const lens::Lens& lens, const Question& question) {
  const auto& [text, follows, today, with_model, time_of_day, puts_off_guesses] = question;
  return std::to_string(lens::derived<Serial>(lens)->number) + (with_model ? '+' : '-') +
         (puts_off_guesses ? '+' : '-') + std::to_string(today.time_since_epoch().count()) + ' ' +
         std::to_string(text.size()) + ' ' + text + follows;
}

}  // namespace

Resolution recent_reading(const lens::Lens& lens, const Question& question, Dictionary& dictionary,
                          const std::function<FreshReading(Dictionary&)>& read) {
  // Its periods are read anew for each caller.
  if (lens.calendar_table) return read(dictionary).resolution;

  static std::unordered_map<std::string, std::shared_ptr<const KeptReading>> recent;
  static std::size_t bytes = 0;
  std::string key = reading_key(lens, question);
  if (const auto found = recent.find(key); found != recent.end()) {
    // Held, since a dictionary may read a view that asks.
    const std::shared_ptr<const KeptReading> kept = found->second;
    const auto holds = [&](const Exchange& one) { return is_replied_again(one, lens, dictionary); };
    if (std::ranges::all_of(kept->exchanges, holds)) return kept->resolution;
  }

  Recorder recorder(dictionary);
  FreshReading fresh = read(recorder);
  if (fresh.heeds_clock) return std::move(fresh.resolution);
  auto kept = std::make_shared<const KeptReading>(
      KeptReading{std::move(recorder.exchanges), fresh.resolution});
  if (const std::size_t more = bytes_of(key, *kept); more <= most_bytes_of_one) {
    if ((bytes += more) > most_bytes) {
      recent.clear();
      bytes = more;
    }
    recent.insert_or_assign(std::move(key), std::move(kept));
  }
  return std::move(fresh.resolution);
}

}  // namespace dst::read
