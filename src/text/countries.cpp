#include "text/countries.h"

#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.h"
#include "text/tokens.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::text {
namespace {

// What ICU does not give: a code, then everyday names, official names and adjectives, as keys.
constexpr std::string_view other_names =
    "AE,uae,u a e,emirates,emirati;AF,afghan;AL,albanian;AM,armenian;AO,angolan;"
    "AR,argentine,argentinian,argentinean;AT,austrian;AU,australian;AZ,azerbaijani;"
    "BA,bosnia,bosnian;BD,bangladeshi;BE,belgian;BG,bulgarian;BH,bahraini;BN,brunei darussalam;"
    "BO,bolivian;BR,brazilian;BY,belarusian;CA,canadian;"
    "CD,drc,dr congo,democratic republic of the congo,democratic republic of congo;"
    "CG,republic of the congo,republic of congo;CH,swiss;CI,ivory coast,ivorian;CL,chilean;"
    "CM,cameroonian;CN,chinese,prc,peoples republic of china,mainland china;CO,colombian;"
    "CR,costa rican;CU,cuban;CV,cabo verde,cape verde;CY,cypriot;CZ,czech republic,czechia,czech;"
    "DE,german;DK,danish;DZ,algerian;EC,ecuadorian;EE,estonian;EG,egyptian;ES,spanish;"
    "ET,ethiopian;FI,finnish;FJ,fijian;FM,federated states of micronesia;FR,french;"
    "GB,uk,u k,britain,great britain,british;GH,ghanaian;GR,greek;GT,guatemalan;HK,hong kong;"
    "HN,honduran;HR,croatian;HT,haitian;HU,hungarian;ID,indonesian;"
    "IE,irish,eire,republic of ireland;IL,israeli;IN,indian;IQ,iraqi;"
    "IR,iranian,islamic republic of iran;IS,icelandic;IT,italian;JM,jamaican;JO,jordanian;"
    "JP,japanese;KE,kenyan;KH,cambodian;KP,north korean,dprk;"
    "KR,korea,korean,south korean,republic of korea,korea republic of;KW,kuwaiti;KZ,kazakh;"
    "LA,lao,laotian;LB,lebanese;LK,sri lankan;LT,lithuanian;LU,luxembourgish;LV,latvian;LY,libyan;"
    "MA,moroccan;MD,moldovan,republic of moldova;ME,montenegrin;MK,macedonia,macedonian;"
    "MM,myanmar,burma,burmese;MN,mongolian;MO,macao,macau;MT,maltese;MX,mexican;MY,malaysian;"
    "NG,nigerian;NI,nicaraguan;NL,holland,dutch;NO,norwegian;NP,nepalese,nepali;NZ,new zealander;"
    "OM,omani;PA,panamanian;PE,peruvian;PH,filipino,philippine;PK,pakistani;PL,polish;"
    "PR,puerto rican;PS,palestine,palestinian;PT,portuguese;PY,paraguayan;QA,qatari;RO,romanian;"
    "RS,serbian;RU,russian,russian federation;RW,rwandan;SA,saudi,saudi arabian,ksa;SD,sudanese;"
    "SE,swedish;SG,singaporean;SI,slovenian,slovene;SK,slovak,slovakian,slovak republic;"
    "SN,senegalese;SO,somali;SV,salvadoran;SY,syrian,syrian arab republic;SZ,swaziland,eswatini;"
    "TH,thai;TL,east timor;TN,tunisian;TR,turkey,turkiye,turkish;TW,taiwanese;TZ,tanzanian;"
    "UA,ukrainian;UG,ugandan;"
    "US,u s,u s a,america,american,united states of america,the us,the states;"
    "UY,uruguayan;UZ,uzbek;VA,vatican,holy see;VE,venezuelan;VN,viet nam,vietnamese;YE,yemeni;"
    "ZA,south african;ZM,zambian;ZW,zimbabwean";

// Codes that a question is likelier to use as a word, a month, a unit or a business abbreviation.
// "us" is not here: "US revenue" is far commoner than any "us" that the grammar does not take.
constexpr std::string_view codes_that_are_words =
    "ad ai am ar as at be bi by cc cm co do eg er gm gt hr id ie im in io is it kg km la lt ma me "
    "ml "
    "mm mo mr ms mt my na no pa pm pr ps qa re so st to tv va vc "
    "and are arm ben bra can cod cog col com cub dom est fin gab gin gum guy hun jam lie mac mar "
    "mus nam nor pan per pry sen sur ton tun vat";

constexpr std::string_view country_words = "country nation nationality citizenship";
constexpr std::string_view other_subjects = "state province currency language locale lang";

struct Gazetteer {
  std::map<std::string, std::string, std::less<>> code_by_key;
  std::map<std::string, std::vector<std::string>, std::less<>> keys_by_code;  // ICU's name first.

  void add(const std::string& code, const std::string& key) {
    if (!key.empty() && code_by_key.emplace(key, code).second) keys_by_code[code].push_back(key);
  }
};

Gazetteer load_gazetteer() {
  Gazetteer gazetteer;
  for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
    const icu::Locale region("", *code);
    icu::UnicodeString display;
    std::string name;
    region.getDisplayCountry(icu::Locale::getEnglish(), display).toUTF8String(name);
    const std::string key = value_key(name);
    gazetteer.add(*code, key);
    if (key.starts_with("st ")) gazetteer.add(*code, "saint" + key.substr(2));
    gazetteer.add(*code, fold(*code));
    gazetteer.add(*code, fold(region.getISO3Country()));
  }
  for (const std::string& row : split(other_names, ';')) {
    const std::vector<std::string> names = split(row, ',');
    for (std::size_t i = 1; i < names.size(); ++i) gazetteer.add(names[0], names[i]);
  }
  return gazetteer;
}

const Gazetteer& gazetteer() {
  static const Gazetteer loaded = load_gazetteer();
  return loaded;
}

bool named_with(const std::vector<std::string>& names, std::string_view words) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return std::ranges::any_of(split(name_words(name), ' '), [&](const std::string& word) {
      return is_one_of(singular(word), words);
    });
  });
}

}  // namespace

std::string country_code(std::string_view text) {
  const auto& codes = gazetteer().code_by_key;
  const std::string key = value_key(text);
  auto found = codes.find(key);
  if (found == codes.end() && key.starts_with("the ")) found = codes.find(key.substr(4));
  return found == codes.end() ? "" : found->second;
}

std::vector<std::string> country_keys(std::string_view code) {
  const auto found = gazetteer().keys_by_code.find(code);
  if (found == gazetteer().keys_by_code.end()) return {};
  std::vector<std::string> keys = found->second;
  std::erase_if(keys, [](const std::string& key) { return is_one_of(key, codes_that_are_words); });
  return keys;
}

bool holds_countries(const std::vector<std::string>& column_names,
                     const std::vector<std::string>& values) {
  const bool by_name = named_with(column_names, country_words);
  if (!by_name && named_with(column_names, other_subjects)) return false;

  // Half of the codes of America's states, and many of languages, are codes of countries too.
  constexpr std::size_t fewest_codes_alone = 8;
  std::size_t known = 0;
  std::size_t codes = 0;
  std::size_t names = 0;
  for (const std::string& value : values) {
    const std::string code = country_code(value);
    if (code.empty()) continue;
    ++known;
    const std::string key = value_key(value);
    if (key.size() <= 3) ++codes;
    // Not any other name: adjectives are as often languages or cuisines.
    if (key == gazetteer().keys_by_code.at(code).front()) ++names;
  }
  if (by_name) return known > 0;
  return known * 10 >= values.size() * 8 &&
         (names >= 2 || (codes == values.size() && codes >= fewest_codes_alone));
}

}  // namespace dst::text
