// What a number is counted in: the unit that its name gives, or the column that holds each row's.
#include <algorithm>
#include <map>

#include "lens/draft/parts.h"
#include "lens/names.h"

namespace dst::lens::draft {
namespace {

constexpr std::size_t farthest_parent = 2;

constexpr std::string_view money =
    "amount,amt,price,prc,cost,total,tot,subtotal,fee,fees,tax,vat,balance,bal,revenue,sales,"
    "salary,"
    "wage,pay,paid,charge,value,spend,budget,profit,income,freight,refund,debit,credit,premium,"
    "mrr,arr,cents,gross,net";
constexpr std::string_view not_money =
    "quantity,qty,count,cnt,units,items,seats,rate,ratio,pct,percent,percentage,share,score,rating,"
    "probability,weight,volume,latitude,longitude,lat,lon,lng,year,month,day,version,number,no,num,"
    "id";
constexpr std::string_view one_currency =
    "usd,eur,gbp,jpy,cad,aud,chf,cny,inr,dollars,euros,base,reporting,converted";

std::string named_unit(const Words& words) {
  static const std::map<std::string, std::string> units = {{"ms", "milliseconds"},
                                                           {"millis", "milliseconds"},
                                                           {"milliseconds", "milliseconds"},
                                                           {"sec", "seconds"},
                                                           {"secs", "seconds"},
                                                           {"seconds", "seconds"},
                                                           {"mins", "minutes"},
                                                           {"minutes", "minutes"},
                                                           {"hrs", "hours"},
                                                           {"hours", "hours"},
                                                           {"days", "days"},
                                                           {"weeks", "weeks"},
                                                           {"months", "months"},
                                                           {"cents", "cents"},
                                                           {"usd", "USD"},
                                                           {"eur", "EUR"},
                                                           {"gbp", "GBP"},
                                                           {"kg", "kg"},
                                                           {"kgs", "kg"},
                                                           {"grams", "grams"},
                                                           {"lb", "lb"},
                                                           {"lbs", "lb"},
                                                           {"oz", "oz"},
                                                           {"mm", "mm"},
                                                           {"cm", "cm"},
                                                           {"km", "km"},
                                                           {"meters", "meters"},
                                                           {"metres", "metres"},
                                                           {"miles", "miles"},
                                                           {"ft", "feet"},
                                                           {"feet", "feet"},
                                                           {"inches", "inches"},
                                                           {"mph", "mph"},
                                                           {"kph", "km/h"},
                                                           {"kmh", "km/h"},
                                                           {"kwh", "kWh"},
                                                           {"ml", "ml"},
                                                           {"bytes", "bytes"},
                                                           {"kb", "kB"},
                                                           {"mb", "MB"},
                                                           {"gb", "GB"}};
  // Alone, a unit would be said twice. A window, as in sales_30_days, is not one.
  if (words.size() < 2 || !units.contains(words.back()) ||
      has_any(words,
              "per,last,past,next,thousand,thousands,million,millions,billion,billions,k,m,sq,"
              "square") ||
      words[words.size() - 2].find_first_of("0123456789") != std::string::npos) {
    return "";
  }
  return units.at(words.back());
}

bool holds_currency(const Field& field) {
  const KeyName name = key_name(field.words);
  return !name.stem.empty() && field.column->type != Type::boolean &&
         !is_time(field.column->type) &&
         (is_any(name.stem.back(), "currency,ccy,crncy") ||
          (field.profile.holds_currency_codes && has_any(name.stem, "currency,curr,cur,unit")));
}

bool holds_unit_of_measure(const Field& field) {
  return is_any(phrase(key_name(field.words).stem),
                "uom,unit,unit of measure,measure unit,quantity unit,qty unit");
}

class UnitFinder {
 public:
  explicit UnitFinder(Draft& draft) : draft_(draft), outward_(draft.entities.size()) {
    for (const Link& link : draft.links) outward_[link.left].push_back(&link);
  }

  void describe(std::size_t id) {
    Entity& entity = draft_.entities[id];
    for (Field& field : entity.fields) {
      if (!is_numeric(field.column->type) || link_of(id, field) != nullptr ||
          contains(entity.key, field.column->name))
        continue;
      field.unit = named_unit(field.words);
      if (holds_currency(field) || has_any(field.words, one_currency)) continue;
      const bool may_be_money =
          !has_any(field.words, not_money) && (field.unit.empty() || field.unit == "cents");
      const bool is_money =
          may_be_money && (has_any(field.words, money) || field.column->type == Type::money);
      if (is_money || (may_be_money && field.column->type == Type::number)) {
        field.unit_from = currency_of(id, field, is_money ? farthest_parent : 0);
      }
      if (field.unit_from.empty() && field.unit.empty() &&
          has_any(field.words, "quantity,qty,value,reading")) {
        const auto unit = std::ranges::find_if(entity.fields, holds_unit_of_measure);
        if (unit != entity.fields.end() && unit->column->type == Type::text &&
            varies(entity, *unit)) {
          field.unit_from = unit->column->name;
        }
      }
    }
  }

 private:
  [[nodiscard]] const Link* link_of(std::size_t id, const Field& field) const {
    const auto found = std::ranges::find_if(outward_[id], [&](const Link* link) {
      return contains(link->key.columns, field.column->name);
    });
    return found == outward_[id].end() ? nullptr : *found;
  }

  // In doubt it does: a question too many is better than a false total.
  bool varies(const Entity& entity, const Field& field) {
    const auto [known, is_new] = varying_.try_emplace(&field, true);
    if (is_new && field.profile.is_known && field.profile.distinct <= 1) {
      known->second = entity.is_sampled_whole
                          ? field.profile.filled == 0 && !field.profile.has_gaps
                          : !draft_.context.data->is_constant(*entity.table, field.column->name);
    }
    return known->second;
  }

  // Of several, the one that shares a word with the amount, else the plainest.
  static const Field* currency_column(const Entity& entity, const Field& amount) {
    std::vector<const Field*> found;
    for (const Field& field : entity.fields) {
      if (holds_currency(field) && entity.key != std::vector{field.column->name})
        found.push_back(&field);
    }
    prefer(found, [&](const Field* one) { return one->words.front() == amount.words.front(); });
    prefer(found, [](const Field* one) { return key_name(one->words).stem.size() == 1; });
    return found.empty() ? nullptr : found.front();
  }

  // People name a currency by its code, and not by its row's number.
  [[nodiscard]] std::string member_name(std::size_t from, std::size_t holder,
                                        const Field& column) const {
    const Link* link = link_of(holder, column);
    if (link != nullptr && link->role.empty() && column.column->type != Type::text) {
      const Entity& currencies = draft_.entities[link->right];
      for (const Field& field : currencies.fields) {
        if (field.profile.holds_currency_codes && holder == from)
          return currencies.name + "." + field.column->name;
      }
    }
    return (holder == from ? "" : draft_.entities[holder].name + ".") + column.column->name;
  }

  std::string currency_of(std::size_t id, const Field& amount, std::size_t steps) {
    std::vector<std::size_t> ring = {id};
    for (std::size_t step = 0; step <= steps; ++step) {
      std::vector<std::size_t> next;
      // A line is in the currency of its document, and not of its product.
      std::stable_partition(ring.begin(), ring.end(),
                            [&](std::size_t one) { return draft_.entities[one].display.empty(); });
      for (const std::size_t holder : ring) {
        const Entity& entity = draft_.entities[holder];
        // A country's currency is not that of the prices in it.
        const Field* column = holder != id && is_any(entity.noun.back(), "country,nation,region")
                                  ? nullptr
                                  : currency_column(entity, amount);
        if (column != nullptr) {
          return varies(entity, *column) ? member_name(id, holder, *column) : "";
        }
        for (const Link* link : outward_[holder]) {
          if (link->role.empty() && link->right != id) add_once(next, link->right);
        }
      }
      ring = std::move(next);
    }
    return "";
  }

  Draft& draft_;
  std::vector<std::vector<const Link*>> outward_;
  std::map<const Field*, bool> varying_;
};

}  // namespace

void find_units(Draft& draft) {
  UnitFinder finder(draft);
  for (std::size_t id = 0; id < draft.entities.size(); ++id) finder.describe(id);
}

}  // namespace dst::lens::draft
