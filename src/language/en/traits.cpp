#include "language/en/traits.h"

#include "lens/links/graph.h"
#include "text/word_list.h"

namespace dst::en {

bool names_people(const lens::Entity& entity) {
  const auto has = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(entity.members, [&](const lens::Member& member) {
      return is_any(text::name_words(member.name), names);
    });
  };
  return has({"full name"}) || (has({"first name", "firstname", "given name"}) &&
                                has({"last name", "lastname", "surname", "family name"}));
}

bool is_party(const lens::Entity& entity) {
  return names_people(entity) ||
         std::ranges::any_of(entity.members, [](const lens::Member& member) {
           const std::string name = text::name_words(member.name);
           return name.ends_with("email") || name.ends_with("phone") || name.starts_with("company");
         });
}

bool has_text_display(const lens::Entity& entity) {
  return entity.display && entity.members[*entity.display].type == Type::text;
}

bool has_names(const lens::Entity& entity) {
  if (!has_text_display(entity)) return false;
  const Words words = words_of(entity.members[*entity.display].name);
  return words.empty() || !text::is_one_of(words.back(), "number no code reference ref id receipt");
}

bool is_doer(const lens::Entity& entity) {
  const std::string noun = text::singular(text::name_words(entity.name));
  const auto ends_so = [&](std::string_view ending) { return noun.ends_with(ending); };
  return entity.display && entity.members[*entity.display].name.ends_with("name") &&
         std::ranges::any_of(std::array{"er", "or", "ist", "ian", "ee", "ant"}, ends_so);
}

bool is_bare_person(const lens::Entity& entity) {
  return text::is_one_of(text::name_words(entity.name), "person people individual");
}

bool is_bridge(const lens::Lens& lens, lens::EntityId entity) {
  const auto links = joins_from(lens, entity).size();
  return links == 2 && lens.entities[entity].key.size() != 1 &&
         lens.entities[entity].members.size() <= 3;
}

bool holds_sex(const lens::Member& member) {
  const std::string name = text::name_words(member.name);
  return name.ends_with("sex") || name.ends_with("gender");
}

bool is_quantity(const lens::Member& member) {
  const Words words = words_of(member.name);
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words,
                               [&](const auto& word) { return text::is_one_of(word, list); });
  };
  return !has("average avg mean max min rate pct percent per unit") &&
         (has("total tot amount amt quantity qty count num revenue turnover spend fee budget") ||
          (words.size() == 2 && words[1].ends_with("ed") && text::singular(words[0]) != words[0]) ||
          (!words.empty() && text::singular(words.back()) != words.back() &&
           !text::is_one_of(words.back(), "stars years days degrees details")));
}

bool contests_money(const lens::Lens& lens, const lens::Term& term) {
  const auto may_be_money = [&](const lens::Mapping& mapping) {
    if (!mapping.target || !mapping.target->metric) return true;
    const lens::Metric& metric = lens.metric({mapping.target->entity, *mapping.target->metric});
    return metric.format == lens::Metric::Format::currency;
  };
  return std::ranges::count_if(term.mappings, may_be_money) +
             std::ranges::count_if(term.lost_mappings, may_be_money) !=
         1;
}

bool holds_reasons(const lens::Member& member) {
  const Words words = words_of(member.name);
  return !words.empty() && is_any(words.back(), {"reason", "cause", "complaint", "error"});
}

bool is_generic_name(const std::string& name) {
  return is_any(name, {"name", "full name", "title", "id", "code", "number", "detail"});
}

bool is_kind(const lens::Member& member) {
  const Words words = words_of(member.name);
  return std::ranges::any_of(words, [](const std::string& word) {
    return text::is_one_of(
        word, "type kind category sex gender job role rank position occupation species class");
  });
}

std::string name_for_number_of(const lens::Entity& entity) {
  return "number of " + text::name_words(entity.name);
}

Words names_of_summaries(const lens::Member& member) {
  const std::string name = text::name_words(member.name);
  if (is_quantity(member)) return {"total " + name};
  return {"total " + name, "average " + name, "avg " + name};
}

bool holds_years(const lens::Member& member) {
  const std::string name = text::name_words(member.name);
  return member.type == Type::integer &&
         (name.starts_with("year ") || name.ends_with("year") || name.ends_with(" yr") ||
          is_any(name, {"founded", "established"}));
}

std::optional<lens::MemberId> date_named_for(const lens::Entity& entity) {
  const std::string act = text::stem(text::singular(text::name_words(entity.name)));
  const auto records_act = [&](const lens::Member& member) {
    return is_time(member.type) &&
           std::ranges::any_of(words_of(member.name), [&](const std::string& word) {
             return word.ends_with("ed") && act.starts_with(text::stem(word));
           });
  };
  if (std::ranges::count_if(entity.members, records_act) != 1) return entity.time;
  return std::ranges::find_if(entity.members, records_act) - entity.members.begin();
}

bool is_set_ahead(const lens::Member& member) {
  return std::ranges::any_of(words_of(member.name), [](const std::string& word) {
    return word.starts_with("expir") || text::is_one_of(word, "due end ends until deadline");
  });
}

bool holds_places(const lens::Member& member) {
  const Words words = words_of(member.name);
  return !words.empty() && is_any(words.back(), {"rank", "ranking"});
}

std::optional<lens::MemberId> due_date(const lens::Entity& entity) {
  const auto is_due = [](const lens::Member& member) {
    return is_time(member.type) && std::ranges::count(words_of(member.name), "due") +
                                           std::ranges::count(member.verbs, "due") >
                                       0;
  };
  if (std::ranges::count_if(entity.members, is_due) != 1) return std::nullopt;
  return std::ranges::find_if(entity.members, is_due) - entity.members.begin();
}

bool holds_points(const lens::Member& member) {
  const std::string said = text::fold(member.name + " " + member.unit + " " + member.description);
  const auto says = [&](const char* word) { return said.find(word) != std::string::npos; };
  return member.type == Type::integer || says("pct") || (says("percent") && !says("fraction"));
}

std::string_view journey_end(const std::string& name) {
  const Words words = words_of(name);
  if (words.empty()) return {};
  if (is_any(words[0], {"from", "origin", "source", "src", "departure", "sender", "pickup"}))
    return "from";
  return is_any(words[0], {"to", "destination", "dest", "dst", "arrival", "recipient", "dropoff"})
             ? "to"
             : "";
}

bool is_identifier(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member) {
  const lens::Entity& owner = lens.entities[entity];
  const lens::Member& field = owner.members[member];
  const auto joins_on_it = [&](const lens::Step& step) {
    const lens::Join& join = lens.joins[step.join];
    return (join.left == entity && std::ranges::count(join.left_columns, field.column) > 0) ||
           (join.right == entity && std::ranges::count(join.right_columns, field.column) > 0);
  };
  const std::string words = " " + text::name_words(field.name);
  return words.ends_with(" id") || field.shared || std::ranges::count(owner.key, member) > 0 ||
         std::ranges::any_of(lens::graph_of(lens)->steps[entity], joins_on_it);
}

std::vector<query::Field> listed_by_default(const lens::Lens& lens, lens::EntityId entity) {
  const lens::Entity& rows = lens.entities[entity];
  std::vector<query::Field> columns{{entity}};
  if (!rows.list.empty()) {
    for (const lens::MemberRef shown : rows.list) {
      if (shown.entity != entity || shown.member != rows.display) {
        columns.push_back({shown.entity, shown.member});
      }
    }
    return columns;
  }
  if (has_text_display(rows)) return columns;
  // A bare key says little, so the row's date and amounts go with it.
  for (lens::MemberId member = 0; member < rows.members.size(); ++member) {
    const bool is_amount =
        is_numeric(rows.members[member].type) && !is_identifier(lens, entity, member);
    if (!rows.members[member].internal && member != rows.display &&
        (member == rows.time || is_amount)) {
      columns.push_back({entity, member});
    }
  }
  return columns;
}

}  // namespace dst::en
