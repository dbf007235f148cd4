#include "lens/draft/targets.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::lens::draft {
namespace {

constexpr std::size_t most_owners = 8;  // A value that more keys hold says nothing.
constexpr std::size_t fewest_witnesses = 2;

constexpr std::string_view measures =
    "count,cnt,total,sum,amount,amt,num,no,number,qty,quantity,avg,average,max,min,per,year,month,"
    "week,day,age,price,cost,score,points,size,length,weight,height,capacity,rank,seq,line,version";
constexpr std::string_view outsiders = "external,ext,legacy,old,remote,foreign,tax";
constexpr std::string_view sorts =
    "type,status,state,category,kind,class,group,level,reason,method,item,detail,line";
constexpr std::string_view staff = "employee,emp,staff,worker,personnel,staff member";
constexpr std::string_view anybody = "user,usr,person,member";
constexpr std::string_view superiors =
    "manager,mgr,supervisor,boss,reports to,reportsto,report to,mentor";
constexpr std::string_view jobs =
    "manager,mgr,supervisor,rep,representative,salesperson,assignee,assigned to,owner,head,lead,"
    "agent,approver,technician,cashier,by";
constexpr std::string_view other_parts =
    "author,creator,editor,reviewer,sender,recipient,receiver,buyer,seller,follower,friend,host,"
    "guest,requester,reporter,husband,wife,spouse,male,female";

// Whether `=` compares them.
bool are_comparable(const TableColumn& a, const TableColumn& b) {
  if (is_numeric(a.type)) return is_numeric(b.type);
  return a.type == b.type && (a.type != Type::other || a.sql_type == b.sql_type);
}

bool is_declared_unique(const Entity& entity, const Field& field) {
  return contains(entity.table->unique_keys, std::vector{field.column->name});
}

// Beside its key, a row may go by a code or a name.
bool is_other_key(const Entity& entity, const Field& field, const KeyName& name) {
  if (is_declared_unique(entity, field)) return true;
  if (!field.profile.is_unique() || (field.column->type != Type::text && name.mark.empty()))
    return false;
  Words stem = name.stem;
  if (!stem.empty() && stem.back() == "name") stem.pop_back();
  return stem.empty() || naming(stem, entity.noun) >= Naming::abbreviation;
}

// The chance that a number of about the right size is one of the key's.
double density(const Entity& entity, const Profile& key) {
  constexpr double high_start = 1000;
  const auto least = static_cast<double>(key.range->least);
  const double spread = static_cast<double>(key.range->most) - least + 1;
  const double rows =
      entity.is_sampled_whole ? static_cast<double>(key.distinct) : entity.table->estimated_rows;
  return std::min(rows > 0 ? rows / spread : 1, least >= high_start ? spread / least : 1);
}

// A number that is easy to tell from a count, a year or any other table's serial.
bool is_particular(std::int64_t number, const Entity& entity, const Profile& key) {
  const bool is_year = number >= 1800 && number <= 2100;
  return number > 100 && !is_year && number % 10 != 0 && density(entity, key) < 0.3;
}

const std::vector<const Target*>& listed(
    const std::map<std::string, std::vector<const Target*>>& index, const std::string& key) {
  static const std::vector<const Target*> none;
  const auto found = index.find(key);
  return found == index.end() ? none : found->second;
}

// With owner_type beside it, owner_id may refer to any table.
bool is_polymorphic(const Entity& entity, const KeyName& name) {
  return std::ranges::any_of(entity.fields, [&](const Field& other) {
    return phrase(other.words) == phrase(name.stem) + " type";
  });
}

}  // namespace

bool may_be_key(const Field& field) {
  const TableColumn& column = *field.column;
  if (column.type == Type::number) return field.profile.range || field.profile.filled == 0;
  return column.type == Type::integer || column.sql_type == "uuid" ||
         (column.type == Type::text && !column.enumeration.is_enum);
}

Targets::Targets(const std::vector<Entity>& entities) : entities_(entities) {
  for (std::size_t i = 0; i < entities.size(); ++i) {
    for (const Field& field : entities[i].fields) {
      const Target target{i, &field, key_name(field.words),
                          entities[i].key == std::vector{field.column->name}};
      if (may_be_key(field) && (target.is_key || is_other_key(entities[i], field, target.name))) {
        targets_.push_back(target);
      }
    }
  }
  for (const Target& target : targets_) index(target);
}

void Targets::index(const Target& target) {
  const Entity& entity = entities_[target.entity];
  const Words& noun = entity.noun;
  std::set<std::string> names = {join(target.name.stem, "")};
  for (auto from = noun.begin(); from != noun.end(); ++from)
    names.insert(join({from, noun.end()}, ""));
  for (const std::string& name : names) by_noun_[name].push_back(&target);
  if (!target.is_key) return;

  keys_[target.entity] = &target;
  for (const std::string& initial : std::set{noun.front().substr(0, 1), noun.back().substr(0, 1)}) {
    by_initial_[initial].push_back(&target);
  }
  if (is_any(noun.back(), staff) || is_any(phrase(noun), staff) ||
      is_any(noun.back(), "user,usr,person") || is_any(phrase(noun), anybody)) {
    people_.push_back(&target);
  }
  const Profile& profile = target.field->profile;
  for (const std::int64_t print : profile.prints) {
    if (profile.range ? !is_particular(print, entity, profile) : profile.width < 2) continue;
    std::vector<const Target*>& owners = by_print_[print];
    if (owners.size() <= most_owners) owners.push_back(&target);
  }
}

// `name` is the column's, or its ending.
void Targets::add_for_stem(std::size_t from, const Field& field, const KeyName& name,
                           bool is_whole_name, std::vector<Candidate>& found) const {
  const Entity& own = entities_[from];
  const bool is_marked = !name.mark.empty();
  const auto add = [&](const Target* target, Evidence evidence, Naming naming) {
    if (!are_comparable(*field.column, *target->field->column) || target->field == &field ||
        (target->entity == from && is_whole_name)) {
      return;
    }
    if (!is_whole_name) evidence = std::min(evidence, Evidence::role);
    found.push_back({target, evidence, name.stem.size(), naming});
  };
  const std::size_t before = found.size();
  for (const Target* target : listed(by_noun_, join(name.stem, ""))) {
    const Words& noun = entities_[target->entity].noun;
    const Naming how = naming(name.stem, noun);
    const bool is_namesake =
        join(target->name.stem, "") == join(name.stem, "") && target->name.mark == name.mark;
    // A number goes to another than the key only by that column's own name.
    if (!target->is_key && !is_namesake && is_numeric(field.column->type) &&
        target->name.mark != name.mark)
      continue;
    if (how == Naming::whole || (is_namesake && how >= Naming::abbreviation)) {
      add(target, is_marked ? Evidence::named : Evidence::loose, how);
    } else if (is_namesake) {
      if (is_marked) add(target, Evidence::shared, how);
      if (!is_marked && is_whole_name && field.column->type == Type::text &&
          (target->is_key || name.stem.size() > 1))
        add(target, Evidence::loose, how);
    } else if (how == Naming::head) {
      // Many tables have a status, and one's is not another's.
      const bool is_kin = noun.front() == own.noun.front() || noun.front() == own.noun.back();
      if (is_kin || !is_any(phrase(name.stem), sorts))
        add(target, Evidence::loose, is_kin ? Naming::whole : how);
    }
  }
  if (found.size() > before || !is_marked) return;
  // One or two letters abbreviate too much.
  if (join(name.stem, "").size() < 3) return;
  for (const Target* target : listed(by_initial_, name.stem.front().substr(0, 1))) {
    const Words& noun = entities_[target->entity].noun;
    if (naming(name.stem, noun) == Naming::abbreviation &&
        (noun.size() == name.stem.size() || !is_any(noun.back(), sorts))) {
      add(target, Evidence::loose, Naming::abbreviation);
    }
  }
}

std::vector<Candidate> Targets::by_name(std::size_t from, const Field& field) const {
  KeyName name = key_name(field.words);
  if (name.stem.empty()) return {};
  const Entity& own = entities_[from];
  // "Rooms" counts rooms, where "room" is one.
  const bool may_count =
      name.mark.empty() && is_numeric(field.column->type) && !contains(own.key, field.column->name);
  if (may_count && text::singular(field.words.back()) != field.words.back()) return {};

  std::vector<Candidate> found;
  add_for_stem(from, field, name, true, found);
  // What a table puts before all its columns is no role: l_orderkey.
  const auto has_prefix = [&](const Field& other) {
    return other.words.size() > 1 && other.words[0] == field.words[0];
  };
  bool is_prefix = std::ranges::all_of(own.fields, has_prefix);
  for (; name.stem.size() > 1; is_prefix = false) {
    if (is_any(name.stem.front(), outsiders) ||
        (name.mark != "id" && is_any(name.stem.front(), measures)))
      break;
    name.stem.erase(name.stem.begin());
    add_for_stem(from, field, name, is_prefix, found);
  }
  // member_in_charge_id and city_from start with their target.
  name = key_name(field.words);
  const auto preposition =
      std::find_if(name.stem.begin() + 1, name.stem.end(),
                   [](const std::string& word) { return is_any(word, "in,on,at,for,from,to"); });
  if (found.empty() && preposition != name.stem.end()) {
    name.stem.erase(preposition, name.stem.end());
    add_for_stem(from, field, name, false, found);
  }
  if (is_polymorphic(own, key_name(field.words))) {
    std::erase_if(found, [](const Candidate& one) { return one.evidence < Evidence::shared; });
  }
  return found;
}

// The table that this one's name ends in, if no column is named for it: the teams of match_teams.
std::vector<const Target*> Targets::paired_by(const Entity& own) const {
  const Words last = {own.noun.back()};
  const auto names_it = [&](const Field& field) {
    return naming(last, key_name(field.words).stem) != Naming::none;
  };
  if (own.noun.size() < 2 || std::ranges::any_of(own.fields, names_it)) return {};
  std::vector<const Target*> targets = listed(by_noun_, last.front());
  std::erase_if(targets, [&](const Target* one) {
    return !one->is_key || entities_[one->entity].noun != last;
  });
  return targets;
}

std::vector<Candidate> Targets::by_context(std::size_t from, const Field& field) const {
  const Entity& own = entities_[from];
  const KeyName name = key_name(field.words);
  if (name.stem.empty() || has_any(name.stem, measures) || is_polymorphic(own, name) ||
      (name.mark.empty() && text::singular(field.words.back()) != field.words.back())) {
    return {};
  }
  const auto is_called = [&](std::string_view choices) {
    return is_any(name.stem.back(), choices) || is_any(phrase(name.stem), choices);
  };
  const auto has_surname = [](const Field& one) {
    return has_any(one.words, "last name,surname,lname");
  };
  const auto key = keys_.find(from);
  const Target* self = key == keys_.end() ? nullptr : key->second;
  std::vector<const Target*> targets;
  if (self != nullptr && ((is_called("parent") && field.profile.has_gaps) ||
                          (is_called(superiors) && contains(people_, self)))) {
    targets = {self};
  } else if (is_called(jobs) || is_called(other_parts)) {
    targets = people_;
    std::erase_if(targets, [&](const Target* one) {
      const Words& noun = entities_[one->entity].noun;
      return !is_called(jobs) && (is_any(noun.back(), staff) || is_any(phrase(noun), staff));
    });
    if (targets.empty() && self != nullptr && is_called(superiors) &&
        std::ranges::any_of(own.fields, has_surname)) {
      targets = {self};
    }
  } else if (own.key.size() > 1 && contains(own.key, field.column->name)) {
    targets = paired_by(own);
  }
  std::vector<Candidate> found;
  for (const Target* target : targets) {
    if (target->field != &field && are_comparable(*field.column, *target->field->column)) {
      found.push_back({target, Evidence::context});
    }
  }
  return found;
}

std::vector<Candidate> Targets::by_values(std::size_t from, const Field& field) const {
  const KeyName name = key_name(field.words);
  if (field.profile.range && has_any(name.stem, measures)) return {};
  std::map<const Target*, std::size_t> witnesses;
  for (const std::int64_t print : field.profile.prints) {
    const auto owners = by_print_.find(print);
    if (owners == by_print_.end() || owners->second.size() > most_owners) continue;
    for (const Target* owner : owners->second) ++witnesses[owner];
  }
  const bool is_own_key = entities_[from].key == std::vector{field.column->name};
  std::vector<Candidate> found;
  for (const auto& [target, count] : witnesses) {
    const Profile& key = target->field->profile;
    if (count < fewest_witnesses || target->field == &field ||
        !are_comparable(*field.column, *target->field->column))
      continue;
    const double chance = key.range ? density(entities_[target->entity], key) : 0.1;
    if (std::pow(chance, field.profile.distinct) * long_odds > 1.001) continue;
    // Two serials may well start at the same number, and a label may repeat its own row's code.
    const bool is_serial =
        key.range && key.range->most - key.range->least < std::ssize(key.prints) * 2;
    if ((is_own_key && is_serial) || (target->entity == from && field.profile.is_unique()))
      continue;
    found.push_back({target, Evidence::values});
  }
  return found;
}

}  // namespace dst::lens::draft
