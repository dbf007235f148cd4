#include "language/en/cues.h"

#include <algorithm>

#include "language/en/word_lists.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::en {
namespace {

std::string_view cue_words(Cue cue) {
  switch (cue) {
    case Cue::high:
      return "most top highest largest biggest greatest maximum max";
    case Cue::low:
      return "least bottom lowest smallest fewest minimum min";
    case Cue::merit:
      return "best worst";
    case Cue::picking:
      return "which who first last recent recently";
    case Cue::average:
      return "average averages avg mean";
    case Cue::median:
      return "median";
    case Cue::share:
      return "share percent percentage proportion fraction";
    case Cue::change:
      return "growth change grow grew increase decrease";
    case Cue::versus:
      return "vs versus compare compared";
    case Cue::bucket:
      return "hour hourly day daily weekday week weekly month monthly quarter quarterly year "
             "yearly annual";
    case Cue::timing:
      return "when trend time";
    case Cue::breakdown:
      return "by per each every which who whom where when across vs versus list rank ranked top "
             "bottom";
    case Cue::each:
      return "by per each every across";
    case Cue::rate:
      return "per";
    case Cue::amount:
      return "many much";
    case Cue::counting:
      return "many number count";
    case Cue::how:
      return "how";
    case Cue::which:
      return "which who";
    case Cue::alternative:
      return "or vs versus";
    case Cue::addition:
      return "plus + combined together";
    case Cue::subtraction:
      return "minus difference";
    case Cue::multiplication:
      return "times multiplied *";
    case Cue::division:
      return "per ratio divided";
    case Cue::duration:
      return "long duration seconds minutes hours days weeks months years";
    case Cue::universal:
      return "only all every always";
    case Cue::pairing:
      break;
  }
  return "and than plus minus difference ratio divided";
}

}  // namespace

bool is_cue(std::string_view word, Cue cue) { return text::is_one_of(word, cue_words(cue)); }

bool names_grain(std::string_view word, calendar::Grain grain) {
  using enum calendar::Grain;
  if (grain == day_of_week && word == "week") return true;
  const std::string_view noun = calendar::names_of(grain).noun;
  const std::string unit(noun.substr(noun.rfind(' ') + 1));
  if (grain == none) return false;
  return word == unit || word == unit + "s" || word == (unit == "day" ? "daily" : unit + "ly") ||
         (unit == "year" && text::is_one_of(word, "annual annually"));
}

bool is_uncued_grammar(std::string_view word) {
  return text::is_one_of(
      word,
      "first last latest earliest newest oldest youngest recent recently previous prior new old "
      "net gross cheapest dearest priciest costliest heaviest lightest longest shortest rarest "
      "commonest weekend weekends monday mondays tuesday tuesdays wednesday wednesdays thursday "
      "thursdays friday fridays saturday saturdays sunday sundays cumulative running rolling "
      "moving trailing yoy mom qoq wow second third fourth fifth percentile twice half both same "
      "why if");
}

bool is_self_contained(const Sentence& sentence) {
  const auto points_back = [](const Word& word) {
    return text::is_one_of(word.text, "about those these them they their it same instead else");
  };
  return !sentence.words.empty() &&
         text::is_one_of(sentence.words[0].text, "how what which who where when") &&
         std::ranges::none_of(sentence.words, points_back);
}

bool is_spelled_like_grammar(const std::string& value) {
  const auto is_grammar = [](const text::Token& token) {
    return token.kind == text::Token::Kind::word && is_function_word(token.text);
  };
  return std::ranges::all_of(Sentence(value).tokens, is_grammar) &&
         std::ranges::any_of(value, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

bool is_percentage(const std::string& number) {
  return number.find('%') != std::string::npos || text::fold(number).ends_with("cent");
}

bool is_key_name(const std::string& member) {
  return (" " + text::name_words(member)).ends_with(" id");
}

bool is_key_name(const std::string& member, const std::string& entity) {
  return text::name_words(member) == text::singular(text::name_words(entity)) + " id";
}

}  // namespace dst::en
