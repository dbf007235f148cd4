#include "language/en/guess/idioms.h"

#include <algorithm>

#include "base/strings.h"
#include "text/word_list.h"

namespace dst::en {
namespace {

using enum Idiom::Kind;

constexpr std::string_view money_owed = "outstanding owed owing arrear debt due unpaid receivable";
constexpr std::string_view volume = "unit quantity sold volume revenue sale";

constexpr std::string_view purchase = "order sale purchase invoice transaction receipt";
constexpr std::string_view gains = "joined signed hired registered opened created won";
constexpr std::string_view losses = "cancelled canceled churned left terminated lost";

class Finder {
 public:
  explicit Finder(const Sentence& sentence) : words_(sentence.words) {}

  std::vector<Idiom> all() {
    bool asks_amount = false;
    bool is_ours = false;
    for (at_ = 0; at_ < words_.size(); ++at_) {
      asks_amount = asks_amount || (says("how") && says("much", 1)) ||
                    (says("what") && says("did do does have has", 1)) ||
                    (says("most least") && !says("at", -1));
      is_ours = is_ours || says("we us");
    }
    for (at_ = 0; at_ < words_.size(); ++at_) {
      find_nouns();
      if (asks_amount) find_verbs_of_money(is_ours);
      if (says("buy buys bought buying purchase purchases purchased sell sells sold"))
        add(1, purchase, deed);
      if (says("we", -1) || says("did do have", -1)) find_gains_and_losses();
      if (says("sign signs signed") && says("up", 1)) add(2, gains, event);
      if (says("come came") && says("on", 1) && says("board", 2)) add(3, gains, event);
      if (says("join joined")) add(1, gains, event);
    }
    return idioms_;
  }

 private:
  [[nodiscard]] bool says(std::string_view list, long offset = 0) const {
    const std::size_t word = at_ + static_cast<std::size_t>(offset);
    return word < words_.size() && !words_[word].quoted && text::is_one_of(words_[word].text, list);
  }

  void add(std::size_t size, std::string_view names, Idiom::Kind kind = figure,
           bool is_sure = true) {
    const bool may_be_pay = says("earn earns earned earning earnings income make makes made") &&
                            !says("us", 1) && !says("we", -1);
    idioms_.push_back({at_, at_ + size, names, kind, is_sure, may_be_pay});
  }

  void find_nouns() {
    if (says("revenue revenues sales income takings turnover earnings proceeds") ||
        (says("money business") && says("most least", -1)))
      add(1, money_in);
    if (says("expense expenses expenditure expenditures outgoings outlay costs")) add(1, money_out);
    if (says("debt debts arrears")) add(1, money_owed);
    if (says("best top worst highest lowest biggest", -1)) {
      if (says("selling")) add(1, volume, ranking, false);
      if (says("earning grossing spending")) add(1, money_in, ranking);
    }
  }

  void find_gains_and_losses() {
    if (says("win won gain gained land landed acquire acquired recruit recruited"))
      add(1, gains, event);
    if (says("take took taken bring brought") && says("on", 1)) add(2, gains, event);
    if (says("lose lost")) add(1, losses, event);
  }

  void find_verbs_of_money(bool is_ours) {
    if (says("in", 1) && says("bring brings brought take takes took taken pull pulls pulled"))
      add(2, money_in);
    if (says("turn turned") && says("over", 1)) add(2, money_in);
    if (says("make makes made earn earns earned take took taken gross grossed generate generates "
             "generated"))
      add(1, money_in);
    if (says("sell sells sold")) add(1, money_in, figure, says("did do have has", -2));
    // What others spend is what we make.
    if (says("spend spends spent")) add(1, is_ours ? money_out : money_in);
    if (says("owe owes owed")) add(1, money_owed, figure, !says("we", -1));
  }

  const std::vector<Word>& words_;
  std::size_t at_ = 0;
  std::vector<Idiom> idioms_;
};

}  // namespace

std::vector<Idiom> idioms_in(const Sentence& sentence) { return Finder(sentence).all(); }

std::vector<Sense> senses_of_takings(const Vocabulary& vocabulary) {
  std::vector<Sense> senses;
  for (const std::string& name : split(money_in, ' ')) {
    for (const Sense& sense : vocabulary.senses(name)) {
      if (sense.kind == Sense::Kind::metric && sense.singular == name) senses.push_back(sense);
    }
  }
  return senses;
}

bool begins_a_thing(std::string_view verb) {
  return text::is_one_of(verb,
                         "create make produce build found establish open launch release publish "
                         "issue hold raise log record");
}

}  // namespace dst::en
