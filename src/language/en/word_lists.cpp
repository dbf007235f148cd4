#include "language/en/word_lists.h"

#include <string>
#include <unordered_set>

#include "text/word_list.h"

namespace dst::en {
namespace {

using WordSet = std::unordered_set<std::string_view>;

WordSet set_of(std::string_view list) {
  WordSet words;
  for (std::size_t end = 0; end != std::string_view::npos; list.remove_prefix(end + 1)) {
    end = list.find(' ');
    words.insert(list.substr(0, end));
  }
  return words;
}

}  // namespace

// A word that can change a result is never a filler.
bool is_filler(std::string_view word) {
  static const WordSet fillers{"the",      "a",      "an",         "our",    "my",
                               "we",       "please", "thanks",     "kindly", "also",
                               "there",    "hey",    "hello",      "hi",     "exactly",
                               "actually", "ever",   "altogether", "pls",    "thx"};
  return fillers.contains(word);
}

bool is_auxiliary(std::string_view word) {
  static const WordSet auxiliaries{"did",  "do",  "does", "is",  "are",  "was",
                                   "were", "has", "have", "had", "been", "we"};
  return auxiliaries.contains(word);
}

bool is_preposition(std::string_view word) {
  static const WordSet prepositions{"in", "for", "of", "from", "on", "at", "by", "to", "with"};
  return prepositions.contains(word);
}

bool is_conjunction(std::string_view word) { return text::is_one_of(word, "and or but nor"); }

bool is_form_of_be(std::string_view word) { return text::is_one_of(word, "is are was were"); }

bool is_denial(std::string_view word) {
  return text::is_one_of(word,
                         "not no never non without excluding exclude except outside neither != <>");
}

bool is_word_of_degree(std::string_view word) {
  return text::is_one_of(word, "high low large small big good bad poor strong weak");
}

bool is_connective(std::string_view word) {
  return is_filler(word) || is_preposition(word) || is_auxiliary(word) || is_denial(word) ||
         is_conjunction(word) ||
         text::is_one_of(word,
                         "than more less average total per both over between as what which how all "
                         "each that their its where when whose those these either");
}

bool is_pointer(std::string_view word) {
  return text::is_one_of(word, "much many one ones anyone someone other others they them it");
}

bool is_table_jargon(std::string_view word) {
  return text::is_one_of(word,
                         "tbl tb table vw dim fct fact stg raw src ref lkp lu lookup mst mstr "
                         "master hdr header data info");
}

bool says_all_together(std::string_view word) {
  return text::is_one_of(word, "total combined overall average mean median");
}

bool starts_a_description(std::string_view word) {
  return text::is_one_of(word, "that which who whose where 's");
}

bool is_determiner(std::string_view word) {
  return text::is_one_of(word, "the a an all me us our my their its each every how");
}

// A stored value of the same spelling must not swallow one of these.
bool is_function_word(std::string_view word) {
  static const WordSet words = set_of(
      "!= # $ % 'd 'm 're 's 've + 0 1 < <= <> = > >= a about above according account accounted "
      "accounts accumulated across add added adds after against aggregate ago all along "
      "alongside alphabetic alphabetical alphabetically am among amongst amount amounted "
      "amounts an and annual annually answer any anything apart apiece appear appeared "
      "appearing appears are arranged as asc ascending aside ask asked asks assigned associated "
      "at available average avg based basis be been before begin beginning begins being belong "
      "belonged belonging belongs below besides best between beyond big bigger biggest blank "
      "both bottom break breakdown bring brings broken brought busiest but by calculate "
      "calculated calendar called came can carried carries change changed changes character "
      "chart cheaper cheapest chronological chronologically close closing columns combined come "
      "comes coming common commonest commonly compare compared compares comparing comparison "
      "compute computed connected contain contained containing contains contrast contribute "
      "contributed contributes corresponding cost costing costliest costly costs could count "
      "counting counts covered cumulative cumulatively curious current currently daily data "
      "database date dated dates day days dearer dearest declining decrease decreased decreases "
      "decreasing define defined definition desc descending detail details determine developed "
      "did difference different dimensions display distinct distributed distribution divided do "
      "does doing dollars done down drive drives drove during each earlier earliest earn earned "
      "earns either eldest empty end ending ends entitled enumerate equal equals eur euros "
      "every everyone everything evolved exactly exceed exceeded exceeding exceeds except "
      "excess exclude excluding exist exists expensive explain falling false far fastest "
      "feature features featuring fell fetch fewer fewest fields figure figures file filled "
      "find first for formula fraction frequent frequently friday fridays from gained gave gbp "
      "general generate generated generates generating get gets give given gives giving go goes "
      "gone got graph greater greatest grew gross group grouped grow grown grows growth had "
      "handled happened has have having heavier heaviest held hello help her here hey hi high "
      "higher highest his hold holding holds host hosted hosts hour hourly hours housed how i "
      "identify ie if ignoring in include included includes including increase increased "
      "increases increasing individual info information inside instead into involved is it its "
      "jumped just know known lack lacking lacks large larger largest last lasting lasts later "
      "latest leading least leaving less let lighter lightest like limit limited linked list "
      "listed lived living located long longer longest look looks love low lower lowest made "
      "make makes making many max maximum may me mean meaning meant measure measured measures "
      "median mention mentioning mentions metrics millisecond milliseconds min minimum mins "
      "minus minute minutes missing mom monday mondays money month monthly months more most ms "
      "much name named need needs neither net never new newest next no nobody non none nor not "
      "nothing now null num number numbers occur occurred of often ok okay old older oldest on "
      "once one ones only operate operated operates or order ordered other out outside over "
      "overall own owned owns participate participated participates pct peak per percent "
      "percentage percentile performing period phrase place placed places played plot popular "
      "portion "
      "pounds preceding precisely present previous priced pricier priciest prior processes "
      "produced proportion provide provided provides pull put qoq quarter quarterly quarters "
      "questions quietest rank ranked ranking rarest receive received receives recent recently "
      "record recorded records related relative report represent represents reside resides "
      "residing respectively restrict results retrieve return reverse right risen rows run runs "
      "same saturday saturdays saw second seconds secs see segmented select send separate serve "
      "serves set share shared shares shorter shortest show showed showing shown shrank shrink "
      "shrinking shrunk situated slowest smaller smallest so some something sort sorted split "
      "start starting starts still stood strongest substring sum summarise summarize summed "
      "sunday sundays system take taken takes taking taller tallest tell telling terms than "
      "thank thanks that the their them then these they thing this those through throughout "
      "thursday thursdays time times titled to together too took top total totals trend trended "
      "trending trends true tuesday tuesdays twice under unique unknown unset up upwards us usd "
      "using versus very via vs want wants was we weakest wednesday wednesdays week weekday "
      "weekdays weekend weekends weekly weeks weigh weighing weighs well went were what when "
      "where which who whole whom whose why will with within without wonder wondering worked "
      "worst worth would wow year yearly years yes yet you younger youngest yoy z zero");
  return is_filler(word) || words.contains(word);
}

}  // namespace dst::en
