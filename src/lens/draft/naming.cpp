#include "lens/draft/naming.h"

#include <algorithm>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

constexpr std::string_view key_marks =
    "id,key,fk,pk,sk,code,cd,no,nr,num,nbr,number,ref,uuid,guid,via";

template <class Test>
bool any_choice(std::string_view choices, Test test) {
  for (std::size_t at = 0; at < choices.size();) {
    const std::size_t end = std::min(choices.find(',', at), choices.size());
    if (test(choices.substr(at, end - at))) return true;
    at = end + 1;
  }
  return false;
}

// "cust" and "whse" keep the first letter, and some of the rest in order.
bool abbreviates(const std::string& word, const std::string& whole) {
  constexpr std::size_t longest = 4;
  if (word.empty() || word.size() >= whole.size() || word[0] != whole[0]) return false;
  if (word.size() > longest && word.find_first_of("aeiou", 1) != std::string::npos) return false;
  return has_in_order(whole, word);
}

bool are_alike(const std::string& a, const std::string& b) {
  return text::singular(a) == text::singular(b) || abbreviates(a, b) || abbreviates(b, a);
}

// "custid" is two words, and "paid" is one.
void split_mark(Words& words) {
  const std::string last = words.back();
  if (is_any(last, key_marks) ||
      is_any(last,
             "paid,unpaid,prepaid,valid,invalid,void,grid,hybrid,liquid,solid,acid,rapid,"
             "turkey,hockey,jockey,monkey,casino,piano,barcode,zipcode,postcode")) {
    return;
  }
  for (const std::string mark : {"id", "key", "code", "number", "num", "no"}) {
    if (!last.ends_with(mark)) continue;
    words.back().resize(last.size() - mark.size());
    return words.push_back(mark);
  }
}

// The loader matches names in any case, and takes reserved words, so most need no quotes.
std::string name_sql(const std::string& name) {
  return is_plain_name(lower(name)) ? name : quote_identifier(name);
}

}  // namespace

Words words_of(std::string_view name) {
  std::string words = text::name_words(name);
  // ASCII marks would trouble a file name.
  const auto is_mark = [](char c) {
    return static_cast<unsigned char>(c) <= '\x7f' && !is_plain_name(std::string{'_', c});
  };
  std::ranges::replace_if(words, is_mark, ' ');
  return split(words, ' ');
}

std::string phrase(const Words& words) { return join(words, " "); }

Words column_words(const std::string& name, const std::set<std::string>& nouns) {
  Words words = words_of(name);
  if (words.size() != 1) return words;
  const std::string& word = words.front();
  for (std::size_t cut = 1; cut < word.size(); ++cut) {
    const std::string start = word.substr(0, cut);
    const std::string rest = word.substr(cut);
    if (is_any(rest, "id,name,date,price,code,type,status,city,country,number,no,num") &&
        (nouns.contains(start) ||
         is_any(start,
                "first,last,full,company,contact,birth,hire,start,end,unit,postal,billing,"
                "ship,currency"))) {
      return {start, rest};
    }
    if (nouns.contains(rest) &&
        is_any(start, "source,src,origin,destination,dest,from,to,home,away,parent")) {
      return {start, rest};
    }
  }
  return words;
}

bool is_any(std::string_view phrase, std::string_view choices) {
  return any_choice(choices, [&](std::string_view choice) { return choice == phrase; });
}

bool has_any(const Words& words, std::string_view choices) {
  const std::string padded = " " + phrase(words) + " ";
  return any_choice(choices, [&](std::string_view choice) {
    for (std::size_t at = padded.find(choice); at != std::string::npos;
         at = padded.find(choice, at + 1)) {
      if (padded[at - 1] == ' ' && padded[at + choice.size()] == ' ') return true;
    }
    return false;
  });
}

Words noun_of(Words words) {
  if (!words.empty()) words.back() = text::singular(words.back());
  while (words.size() > 1 &&
         is_any(words.front(),
                "t,tb,tbl,v,vw,mv,d,f,dim,fact,fct,raw,src,stg,int,mart,ref,lu,lkp,mst,all")) {
    words.erase(words.begin());
  }
  while (words.size() > 1 &&
         is_any(words.back(),
                "t,tbl,table,v,vw,dim,fact,hdr,header,mst,mstr,master,lookup,lkp,ref,code")) {
    words.pop_back();
  }
  if (!words.empty()) words.back() = text::singular(words.back());
  return words;
}

KeyName key_name(Words words) {
  for (std::string& word : words) word.erase(word.find_last_not_of("0123456789") + 1);  // team2
  std::erase(words, "");
  if (words.empty()) return {};
  split_mark(words);
  KeyName name;
  if (is_any(words.back(), key_marks)) {
    name.mark = words.back();
    words.pop_back();
  }
  if (words.size() > 1 && words.front() == "fk") {
    name.mark = "id";
    words.erase(words.begin());
  }
  // account_id_from is from_account_id, and id_account is account_id.
  if (const auto id = std::ranges::find(words, "id"); id != words.end()) {
    name.mark = "id";
    const auto after = words.erase(id);
    std::rotate(words.begin(), after, words.end());
  }
  if (!words.empty()) words.back() = text::singular(words.back());
  if (name.mark.empty() || !is_any(phrase(words), "row,unique,surrogate,internal,seq"))
    name.stem = words;
  return name;
}

Naming naming(const Words& stem, const Words& noun) {
  if (stem.empty() || noun.empty()) return Naming::none;
  const std::string joined = join(stem, "");
  std::string initials;
  for (auto from = noun.begin(); from != noun.end(); ++from) {
    if (join({from, noun.end()}, "") == joined)
      return from == noun.begin() ? Naming::whole : Naming::head;
    initials += from->front();
  }
  if (stem.size() > noun.size()) return Naming::none;
  if (joined == initials || std::equal(stem.rbegin(), stem.rend(), noun.rbegin(), are_alike)) {
    return Naming::abbreviation;
  }
  return std::search(noun.begin(), noun.end(), stem.begin(), stem.end(), are_alike) == noun.end()
             ? Naming::none
             : Naming::part;
}

std::string column_sql(const std::string& entity, const std::string& column) {
  return name_sql(entity) + "." + name_sql(column);
}

}  // namespace dst::lens::draft
