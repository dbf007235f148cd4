#include "query/forms/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "lens/grains.h"
#include "query/forms/names/notation.h"
#include "query/forms/request.h"

namespace dst::query {
namespace {

using Out = nlohmann::ordered_json;

// Braces would leave the library to guess between an array and an object.
Out object_of(const std::string& key, Out value) {
  Out out = Out::object();
  out[key] = std::move(value);
  return out;
}

template <class... Items>
Out array_of(Items... items) {
  Out out = Out::array();
  (out.push_back(std::move(items)), ...);
  return out;
}

// Only where its digits come back as they are, also from a client that holds numbers as doubles.
std::optional<Out> as_number(const std::string& text) {
  constexpr std::size_t most_digits = 15;
  if (text.size() > most_digits || text.find_first_not_of("-.0123456789") != std::string::npos)
    return {};
  const Out number = parse_ordered_json(text);
  if (!number.is_number() || print_ordered_json(number) != text || text.ends_with(".0")) return {};
  return number;
}

Out scalar_of(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  return as_number(text).value_or(Out(text));
}

class JsonWriter {
 public:
  explicit JsonWriter(const lens::Lens& lens) : lens_(lens) {}

  Out write(const Query& query) {
    Out out = Out::object();
    const Out outer = std::exchange(keys_, list(query.keys));
    if (query.rows) out["rows"] = lens_.entities.at(*query.rows).name;
    if (query.distinct) out["distinct"] = true;
    if (!query.keys.empty()) out["keys"] = keys_;
    if (!query.figures.empty()) out["figures"] = list(query.figures);
    if (!query.where.empty()) out["where"] = list(query.where);
    if (query.fill != Fill::none) out["fill"] = keyword(keywords().fills, query.fill);
    if (!query.having.empty()) out["having"] = list(query.having);
    if (query.top) out["top"] = write(*query.top);
    if (!query.order.empty()) out["order"] = list(query.order);
    if (query.limit) out["limit"] = *query.limit;
    keys_ = outer;
    return out;
  }

 private:
  Out write(const Value& value) { return write_node(value.node); }

  template <class Variant>
  Out write_node(const Variant& node) {
    check_interrupts();
    return std::visit([this](const auto& kind) { return this->write(kind); }, node);
  }

  template <class Item>
  Out list(const std::vector<Item>& items) {
    Out out = Out::array();
    for (const Item& item : items) out.push_back(write(item));
    return out;
  }

  Out entities(const std::vector<EntityId>& ids) {
    Out out = Out::array();
    for (const EntityId id : ids) out.push_back(lens_.entities.at(id).name);
    return out;
  }

  // A key is given by its name where that tells it from the others, and else by its index.
  Out with_within(Out out, const std::vector<std::size_t>& within) {
    for (const std::size_t index : within) {
      const bool named = index < keys_.size() && keys_[index].is_string() &&
                         std::count(keys_.begin(), keys_.end(), keys_[index]) == 1;
      out["within"].push_back(named ? keys_[index] : Out(index));
    }
    return out;
  }

  Out write(const Key& key) {
    return key.not_null ? object_of("not_null", write(key.value)) : write(key.value);
  }

  Out write(const Order& order) {
    Out by = write(order.by);
    if (!order.descending) return by;
    return by.is_string() ? Out("-" + by.get<std::string>()) : object_of("descending", by);
  }

  Out write(const Top& top) {
    Out out = object_of("by", write(top.order));
    if (top.count != 1) out["count"] = top.count;
    if (top.cut != Top::Cut::rows) out["cut"] = keyword(keywords().cuts, top.cut);
    return with_within(out, top.within);
  }

  // A name stands bare only where nothing else could be meant, not even a descending order.
  Out write(const Field& field) {
    const std::string text = spell_field(lens_, field);
    if (exact_field(lens_, text) == field) {
      const bool bare =
          exact_metrics(lens_, text).empty() && !is_guarded(lens_, text) && !text.starts_with('-');
      return bare ? Out(text) : object_of("field", text);
    }
    Out parts = Out::object();
    if (!field.via.empty()) parts["via"] = entities(field.via);
    if (field.entity) {
      const lens::Entity& entity = lens_.entities[*field.entity];
      parts["entity"] = entity.name;
      if (field.member) parts["member"] = entity.members[*field.member].name;
    }
    if (field.grain != Grain::none) parts["grain"] = lens::grain_name(lens_, field.grain);
    if (!field.held_by.empty()) parts["held_by"] = entities(field.held_by);
    return object_of("field", parts);
  }

  Out write(const Metric& metric) {
    const std::string text = spell_metric(lens_, metric);
    if (exact_metrics(lens_, text) == std::vector{metric} && !is_guarded(lens_, text)) {
      const bool bare = !exact_field(lens_, text) && !text.starts_with('-');
      return bare ? Out(text) : object_of("metric", text);
    }
    Out out = object_of("metric", lens_.metric(metric).name);
    out["entity"] = lens_.entities[metric.entity].name;
    return out;
  }

  Out write(const Per& per) {
    const Out outer = std::exchange(keys_, list(per.keys));
    Out out = object_of("per", keys_);
    out["of"] = write(*per.of);
    if (per.needs_rows) out["needs_rows"] = true;
    keys_ = outer;
    return out;
  }

  static Out write(const Constant& constant) {
    return as_number(constant.text).value_or(object_of("constant", constant.text));
  }

  Out write(const Arithmetic& sum) {
    return object_of(keyword(keywords().arithmetic, sum.op),
                     array_of(write(*sum.left), write(*sum.right)));
  }

  Out write(const Written& written) {
    return object_of("sql",
                     written.text([&](const Field& field) { return spell_field(lens_, field); }));
  }

  Out write(const Duration& duration) {
    Out out = object_of("duration", array_of(write(*duration.from), write(*duration.to)));
    if (duration.unit != Duration::Unit::day) {
      out["unit"] = keyword(keywords().duration_units, duration.unit);
    }
    return out;
  }

  Out write(const Aggregate& aggregate) {
    const Value rows{Field{aggregate.entity}};
    const Value& of = aggregate.of ? **aggregate.of : rows;
    Out out = object_of(keyword(keywords().functions, aggregate.function), write(of));
    const Field* field = of.as<Field>();
    const bool seems_of_rows = aggregate.of && aggregate.function == Function::count && of == rows;
    if (field == nullptr || field->entity != aggregate.entity || seems_of_rows) {
      out["over"] = lens_.entities.at(aggregate.entity).name;
    }
    if (aggregate.function == Function::percentile) out["fraction"] = aggregate.fraction;
    if (aggregate.by) out["by"] = write(*aggregate.by);
    return out;
  }

  Out write(const Only& only) {
    Out out = object_of("only", write(*only.of));
    out["where"] = write(*only.where);
    return out;
  }

  Out write(const Total& total) {
    return with_within(object_of("total", write(*total.of)), total.within);
  }

  Out write(const Moved& moved) {
    const auto& [kind, span, grain, time] = moved.move;
    Out out = object_of(keyword(keywords().moves, kind), write(*moved.of));
    if (kind == Move::Kind::earlier) out["by"] = spell_span(span);
    if (kind == Move::Kind::rolling) out["window"] = spell_span(span);
    if (kind == Move::Kind::to_date) out["grain"] = lens::grain_name(lens_, grain);
    if (time != Field{}) out["along"] = write(time);
    return out;
  }

  Out write(const Summary& summary) {
    Out out = object_of("summary", keyword(keywords().functions, summary.function));
    if (summary.function == Function::percentile) out["fraction"] = summary.fraction;
    out["of"] = write(*summary.of);
    if (summary.figure && (summary.figure != 0U || summary.function == Function::count)) {
      out["figure"] = *summary.figure;
    }
    return out;
  }

  Out write(const Across& across) {
    Out out = object_of("across", keyword(keywords().functions, across.function));
    out["of"] = write(*across.of);
    return with_within(out, across.within);
  }

  Out write(const Test& test) { return write_node(test.node); }
  Out write(const All& all) { return object_of("all", list(all.tests)); }
  Out write(const Together& all) { return object_of("together", list(all.tests)); }
  Out write(const Any& any) { return object_of("any", list(any.tests)); }
  Out write(const Missing& missing) { return array_of(write(missing.value), "is null"); }

  Out write(const Not& denial) {
    Out out = write(*denial.test);
    if (out.is_array() && denial.test->as<Not>() == nullptr) {
      for (const auto& [plain, denied] :
           {std::pair{"=", "!="}, {"in", "not in"}, {"is null", "is not null"}}) {
        if (out[1] != plain) continue;
        out[1] = denied;
        return out;
      }
    }
    return object_of("not", out);
  }

  // On the right a bare string is a constant, so a name there says what it is.
  Out write(const Compare& compare) {
    const Constant* constant = compare.right.as<Constant>();
    Out right = constant != nullptr ? scalar_of(constant->text) : write(compare.right);
    if (constant == nullptr && right.is_string()) {
      right = object_of(compare.right.as<Field>() != nullptr ? "field" : "metric", right);
    }
    return array_of(write(compare.left), keyword(keywords().comparisons, compare.op), right);
  }

  Out write(const OneOf& one_of) {
    Out values = Out::array();
    for (const std::string& value : one_of.values) values.push_back(scalar_of(value));
    return array_of(write(one_of.field), "in", values);
  }

  static Out write(const Stated& stated) { return stated.condition->text; }

  Out write(const Among& among) {
    return array_of(write(among.field), "in", object_of("query", write(*among.rows)));
  }

  Out write(const Matches& matches) {
    return array_of(write(matches.field), keyword(keywords().parts, matches.part), matches.text);
  }

  Out write(const During& during) {
    return array_of(write(during.time), "during", spell_days(during.period));
  }

  Out write(const Term& term) {
    Out out = object_of("term", lens_.terms.at(term.index).name);
    if (!term.via.empty()) out["via"] = entities(term.via);
    return out;
  }

  Out write(const Some& some) {
    Out out = object_of("some", write(some.rows));
    if (*some.test != Test{}) out["where"] = write(*some.test);
    return out;
  }

  Out write(const Every& every) {
    Out out = object_of("every", write(every.rows));
    if (*every.among != Test{}) out["where"] = write(*every.among);
    out["holds"] = write(*every.test);
    return out;
  }

  const lens::Lens& lens_;
  Out keys_ = Out::array();  // Those that a `within` chooses from, as written.
};

}  // namespace

nlohmann::ordered_json to_json(const lens::Lens& lens, const Query& query) {
  return object_of("query", JsonWriter(lens).write(query));
}

Outcome<Query> from_json(const lens::Lens& lens, std::string_view text) {
  return read_request(lens, *parse_request(text), std::nullopt).result;
}

}  // namespace dst::query
