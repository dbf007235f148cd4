// English plurals and stems, for text/words.h.
#include <libstemmer.h>

#include <memory>
#include <new>
#include <unordered_map>
#include <utility>

#include "text/word_list.h"
#include "text/words.h"

namespace dst::text {
namespace {

struct Noun {
  std::string_view one;
  std::string_view many;
};

constexpr Noun irregular_nouns[] = {
    {"man", "men"},
    {"foot", "feet"},
    {"tooth", "teeth"},
    {"mouse", "mice"},
    {"goose", "geese"},
    {"index", "indices"},
    {"matrix", "matrices"},
    {"vertex", "vertices"},
    {"appendix", "appendices"},
    {"criterion", "criteria"},
    {"phenomenon", "phenomena"},
    {"curriculum", "curricula"},
    {"alumnus", "alumni"},
    {"radius", "radii"},
    {"stimulus", "stimuli"},
    {"crisis", "crises"},
    {"diagnosis", "diagnoses"},
    {"prognosis", "prognoses"},
    {"synopsis", "synopses"},
    {"axis", "axes"},
    {"quiz", "quizzes"},
    {"life", "lives"},
    {"half", "halves"},
    {"calf", "calves"},
    {"loaf", "loaves"},
    {"wolf", "wolves"},
    {"thief", "thieves"},
    {"scarf", "scarves"},
};

// These also end compounds: "salespeople", "bookshelves".
constexpr Noun irregular_endings[] = {
    {"person", "people"}, {"child", "children"},    {"woman", "women"},     {"sman", "smen"},
    {"shelf", "shelves"}, {"knife", "knives"},      {"wife", "wives"},      {"lysis", "lyses"},
    {"thesis", "theses"}, {"chairman", "chairmen"}, {"foreman", "foremen"},
};

constexpr std::string_view same_in_plural =
    "series species news staff personnel data metadata media information equipment software "
    "hardware feedback aircraft fish sheep deer cattle headquarters premises diabetes chassis "
    "analytics logistics economics physics mathematics politics sms gps pos aws saas";
constexpr std::string_view not_plurals =
    "was has does its his yes always perhaps sometimes towards whereas besides afterwards onwards "
    "overseas christmas texas kansas chaos ios ours yours theirs hers";
constexpr std::string_view singulars_in_s = "alias atlas bias canvas gas lens iris";
constexpr std::string_view plurals_in_us_or_is =
    "menus skus cpus gpus vcpus gurus bureaus plateaus tutus emus haikus maus daus waus arpus "
    "kpis apis rois uris taxis skis wikis emojis safaris delis bikinis martinis minis semis alibis";
constexpr std::string_view singulars_in_ie =
    "movie cookie calorie pie tie lie die rookie zombie selfie hoodie smoothie brownie beanie "
    "freebie newbie genie prairie sortie veggie goalie indie birdie foodie techie bookie necktie "
    "brasserie patisserie rotisserie auntie pixie goodie";
constexpr std::string_view singulars_in_e_after_hiss =
    "cache niche tranche ache headache avalanche quiche cliche creche brioche moustache mustache "
    "psyche fiche porsche use reuse abuse misuse overuse excuse fuse refuse muse ruse mousse "
    "impasse posse crevasse annexe";
constexpr std::string_view plurals_in_oes =
    "hero potato tomato echo cargo mango veto volcano tornado embargo domino mosquito torpedo go";

bool is_vowel(char c) { return std::string_view("aeiou").find(c) != std::string_view::npos; }

std::string_view without_last(std::string_view word, std::size_t letters) {
  return word.substr(0, word.size() - letters);
}

// Empty if the word is regular.
std::string irregular(std::string_view word, std::string_view Noun::*from,
                      std::string_view Noun::*to) {
  for (const Noun& noun : irregular_nouns) {
    if (word == noun.*from) return std::string(noun.*to);
  }
  for (const Noun& noun : irregular_endings) {
    if (word.ends_with(noun.*from)) {
      return std::string(without_last(word, (noun.*from).size())).append(noun.*to);
    }
  }
  return {};
}

bool has_plural_s(std::string_view word) {
  if (word.size() < 3 || !word.ends_with('s') || word.ends_with("ss")) return false;
  if (word.ends_with("us") || word.ends_with("is")) return is_one_of(word, plurals_in_us_or_is);
  return !is_one_of(word, same_in_plural) && !is_one_of(word, not_plurals) &&
         !is_one_of(word, singulars_in_s);
}

// Whether the plural of `word` adds "es". "hous" and "caus" do not: they are no words.
bool takes_es(std::string_view word) {
  if (word.ends_with("us")) return word.size() > 2 && !is_vowel(word[word.size() - 3]);
  return word.ends_with("ss") || word.ends_with('x') || word.ends_with("zz") ||
         word.ends_with("tz") || word.ends_with("ch") || word.ends_with("sh") ||
         is_one_of(word, singulars_in_s) || is_one_of(word, plurals_in_oes);
}

std::string singular_of_word(std::string_view word) {
  if (std::string one = irregular(word, &Noun::many, &Noun::one); !one.empty()) return one;
  if (!has_plural_s(word)) return std::string(word);
  const std::string_view without_s = without_last(word, 1);
  if (word.size() > 3 && word.ends_with("ies") && !is_one_of(without_s, singulars_in_ie)) {
    return std::string(without_last(word, 3)) + 'y';
  }
  if (word.ends_with("es") && takes_es(without_last(word, 2)) &&
      !is_one_of(without_s, singulars_in_e_after_hiss)) {
    return std::string(without_last(word, 2));
  }
  return std::string(without_s);
}

std::string plural_of_word(std::string_view word) {
  if (word.empty() || is_one_of(word, same_in_plural) || singular_of_word(word) != word) {
    return std::string(word);
  }
  if (std::string many = irregular(word, &Noun::one, &Noun::many); !many.empty()) return many;
  if (word.size() > 1 && word.ends_with('y') && !is_vowel(word[word.size() - 2])) {
    return std::string(without_last(word, 1)) + "ies";
  }
  return std::string(word) + (takes_es(word) || word.ends_with('s') ? "es" : "s");
}

std::string with_last_word(std::string_view name, std::string (*inflect)(std::string_view)) {
  const std::size_t last_word = name.find_last_of(" _") + 1;
  return std::string(name.substr(0, last_word)) + inflect(name.substr(last_word));
}

// Forms that are as often nouns or adjectives ("left", "rose", "saw", "lit") are not here.
std::string_view infinitive(std::string_view word) {
  static constexpr std::pair<std::string_view, std::string_view> verbs[] = {
      {"bought", "buy"},
      {"sold", "sell"},
      {"paid", "pay"},
      {"spent", "spend"},
      {"sent", "send"},
      {"made", "make"},
      {"brought", "bring"},
      {"built", "build"},
      {"lent", "lend"},
      {"lost", "lose"},
      {"won", "win"},
      {"held", "hold"},
      {"kept", "keep"},
      {"met", "meet"},
      {"led", "lead"},
      {"ran", "run"},
      {"taught", "teach"},
      {"caught", "catch"},
      {"dealt", "deal"},
      {"told", "tell"},
      {"heard", "hear"},
      {"seen", "see"},
      {"shown", "show"},
      {"done", "do"},
      {"took taken", "take"},
      {"gave given", "give"},
      {"got gotten", "get"},
      {"wrote written", "write"},
      {"drove driven", "drive"},
      {"flew flown", "fly"},
      {"grew grown", "grow"},
      {"chose chosen", "choose"},
      {"began begun", "begin"},
      {"sang sung", "sing"},
      {"spoke spoken", "speak"},
      {"rode ridden", "ride"},
      {"went gone", "go"},
      {"came", "come"},
      {"became", "become"},
      {"fell fallen", "fall"},
      {"risen", "rise"},
      {"ate eaten", "eat"},
      {"drew drawn", "draw"},
      {"broke broken", "break"},
      {"withdrew withdrawn", "withdraw"},
      {"repaid", "repay"},
      {"resold", "resell"},
      {"oversaw overseen", "oversee"},
  };
  for (const auto& [forms, verb] : verbs) {
    if (is_one_of(word, forms)) return verb;
  }
  return word;
}

std::string find_stem(std::string_view word) {
  static const std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(
      sb_stemmer_new("english", "UTF_8"), sb_stemmer_delete);
  if (!stemmer) throw std::bad_alloc();
  const std::string regular = singular(infinitive(word));
  const sb_symbol* stemmed =
      sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(regular.data()),
                      static_cast<int>(regular.size()));
  if (stemmed == nullptr) throw std::bad_alloc();
  return {stemmed, stemmed + sb_stemmer_length(stemmer.get())};
}

}  // namespace

std::string singular(std::string_view name) { return with_last_word(name, singular_of_word); }

std::string plural(std::string_view name) { return with_last_word(name, plural_of_word); }

// The router and each lens stem the same few words again.
std::string stem(std::string_view word) {
  constexpr std::size_t most_remembered = 4096;
  constexpr std::size_t longest_remembered = 32;
  static std::unordered_map<std::string, std::string> known;
  if (word.size() > longest_remembered) return find_stem(word);
  std::string key(word);
  if (const auto found = known.find(key); found != known.end()) return found->second;
  if (known.size() == most_remembered) known.clear();
  return known.emplace(std::move(key), find_stem(word)).first->second;
}

}  // namespace dst::text
