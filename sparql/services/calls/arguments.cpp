#include "sparql/services/calls/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sparql/algebra/scope.h"
#include "sparql/services/calls/properties.h"
#include "sparql/syntax/parse.h"
#include "store/control/spelling.h"
#include "store/rdf/term_text.h"
#include "store/xsd/floating.h"
#include "store/xsd/integer_types.h"

namespace ternion::sparql {
namespace {

/// The name of the property that this element of a block sets, if it sets one.
std::optional<std::string_view> property_name(const Pattern& element) {
  const auto* triple = std::get_if<TriplePattern>(&element.node);
  const Term* predicate = triple ? std::get_if<Term>(&triple->predicate) : nullptr;
  return predicate ? csi_name(*predicate) : std::nullopt;
}

bool is_number_in_range(TermView term, const Property& property) {
  const std::string_view datatype = term.datatype();
  const bool integer = datatype == xsd::integer || xsd::find_integer_type(datatype);
  const bool fractional =
      datatype == xsd::decimal || datatype == xsd::float64 || datatype == xsd::float32;
  if (!integer && !(fractional && property.type == ValueType::number)) return false;
  const std::optional<double> value = xsd::parse_double(term.value());
  return value && std::isfinite(*value) && (!integer || *value == std::trunc(*value)) &&
         *value >= property.least && *value <= property.greatest;
}

bool accepts(const Property& property, const TermPattern& value, const Declarations& declarations) {
  const Variable* variable = as_variable(value);
  const bool named = variable && !declarations.variables[*variable].starts_with('.');
  const Term* held = std::get_if<Term>(&value);
  const TermView term = held ? held->view() : TermView();
  const bool string = term.mark() == TermMark::string;
  const std::string_view text = term.value();
  switch (property.type) {
    case ValueType::binding:
    case ValueType::variable: return named;
    case ValueType::boolean:
      return term.datatype() == xsd::boolean &&
             (text == "true" || text == "false" || text == "1" || text == "0");
    case ValueType::integer:
    case ValueType::number: return is_number_in_range(term, property);
    case ValueType::choice: return string && std::ranges::count(property.choices, text);
    case ValueType::iri: return term.is_iri();
    case ValueType::vertex: return named || held;
    case ValueType::iri_or_variable: return named || term.is_iri();
    case ValueType::iri_or_path: return string || term.is_iri();
  }
  return false;
}

std::string expectation(const Property& property) {
  std::string range = range_text(property);
  if (property.type == ValueType::choice) return range;
  if (property.type == ValueType::boolean) return "true or false";
  const std::string_view type = type_text(property);
  const bool vowel = type.starts_with('i') || type.starts_with('I');
  return fmt::format("{} {}{}", vowel ? "an" : "a", type, range.empty() ? "" : " (" + range + ")");
}

}  // namespace

std::optional<std::string_view> csi_name(TermView term) {
  if (!term.is_iri() || !names_algorithm(term.value())) return std::nullopt;
  return term.value().substr(term.value().find(':') + 1);
}

Arguments::Arguments(const Declaration& service, const Service& block,
                     const Declarations& declarations)
    : service_(service), location_(block.location), declarations_(declarations) {
  for (const Property& property : service.properties) entries_.push_back({property});
  for (const Property& property : graph_properties(service)) entries_.push_back({property});

  Group rest = {.filters = block.group.filters};
  for (const Pattern& element : block.group.elements) {
    if (const auto name = property_name(element)) {
      take(*name, std::get<TriplePattern>(element.node).object);
    } else {
      rest.elements.push_back(element);
    }
  }
  if (!rest.elements.empty() || !rest.filters.empty()) pattern_ = std::move(rest);

  for (const auto& [property, given] : entries_) {
    if (property.required && given.empty()) refuse(fmt::format("needs <csi:{}>", property.name));
  }
  check_graph_choice();
  check_variables();
  if (service.weights == Weights::label && has("edge-label")) read_label_path();
  if (service.check) service.check(*this);
}

const Arguments::Entry* Arguments::find(std::string_view name) const {
  const auto found =
      std::ranges::find(entries_, name, [](const Entry& entry) { return entry.property.name; });
  return found == entries_.end() ? nullptr : &*found;
}

void Arguments::take(std::string_view name, const TermPattern& value) {
  const Entry* const found = find(name);
  if (!found) {
    if (name == "weight") refuse("cannot use weights: remove <csi:weight>");
    std::vector<std::string> names;
    for (const Entry& entry : entries_) names.emplace_back(entry.property.name);
    const auto nearest = nearest_match(name, names);
    refuse(fmt::format("has no property <csi:{}>; {}", name,
                       nearest ? fmt::format("did you mean <csi:{}>?", *nearest)
                               : fmt::format("see `ternion algorithms {}`", service_.name)));
  }
  auto& [property, given] = entries_[found - entries_.data()];
  if (!accepts(property, value, declarations_)) {
    const std::vector<std::string> choices(property.choices.begin(), property.choices.end());
    const Term* term = std::get_if<Term>(&value);
    refuse(fmt::format("needs <csi:{}> to be {}, not {}{}", name, expectation(property),
                       spell(value), term ? did_you_mean(term->view().value(), choices) : ""));
  }
  if (!given.empty() && !property.repeatable) refuse(fmt::format("takes one <csi:{}>", name));
  given.push_back(value);
}

void Arguments::check_graph_choice() const {
  require_with("edge-source", "edge-target");
  require_with("edge-target", "edge-source");
  const bool from_pattern = has("edge-source");
  if (from_pattern && has("edge-label")) {
    refuse("takes <csi:edge-label> or <csi:edge-source> and <csi:edge-target>, not both");
  }
  if (!from_pattern && !has("edge-label") && service_.weights != Weights::label) {
    refuse("needs <csi:edge-label>, or <csi:edge-source> and <csi:edge-target>");
  }
  if (has("weight") && variable("weight").has_value() != from_pattern) {
    refuse(from_pattern ? "needs <csi:weight> to be a variable where the edges are a pattern's"
                        : "needs <csi:weight> to be an annotation's IRI beside <csi:edge-label>");
  }
}

void Arguments::check_variables() const {
  const std::vector<Variable> in_pattern = pattern_ ? in_scope(*pattern_) : std::vector<Variable>();
  std::map<Variable, std::string_view> outputs;
  bool reads_pattern = false;
  for (const auto& [property, given] : entries_) {
    for (const TermPattern& value : given) {
      const Variable* variable = as_variable(value);
      if (!variable) continue;
      if (property.type != ValueType::binding) {
        reads_pattern = true;
        if (!std::ranges::count(in_pattern, *variable)) {
          refuse(fmt::format("has {} as <csi:{}>, but no pattern inside its block binds that",
                             spell(value), property.name));
        }
        if (property.name != "group-by") continue;
      }
      if (const auto [other, fresh] = outputs.emplace(*variable, property.name); !fresh) {
        refuse(fmt::format("has {} as both <csi:{}> and <csi:{}>", spell(value), other->second,
                           property.name));
      }
    }
  }
  if (pattern_ && !reads_pattern) {
    refuse(
        "makes no use of the other patterns inside its block; move them outside to filter its "
        "rows, or name their variables as <csi:edge-source> and <csi:edge-target>");
  }
}

void Arguments::read_label_path() {
  const ParseOptions options = {"csi:edge-label", declarations_.base, declarations_.prefixes};
  label_path_ = {.kind = Path::Kind::alternative};
  constexpr size_t most_path_bytes = size_t{64} << 10;
  size_t path_bytes = 0;
  for (const TermPattern& value : values("edge-label")) {
    const Term& label = std::get<Term>(value);
    if (!label.view().is_iri() && (path_bytes += label.view().value().size()) > most_path_bytes) {
      refuse("takes at most 64 KiB of paths as its <csi:edge-label>");
    }
    label_path_->parts.push_back(label.view().is_iri() ? Path{.iris = {label}}
                                                       : parse_path(label.view().value(), options));
  }
}

std::span<const TermPattern> Arguments::values(std::string_view name) const {
  const Entry* const entry = find(name);
  return entry ? entry->values : std::span<const TermPattern>();
}

std::optional<Variable> Arguments::variable(std::string_view name) const {
  const Variable* variable = has(name) ? as_variable(values(name)[0]) : nullptr;
  return variable ? std::optional(*variable) : std::nullopt;
}

std::string_view Arguments::text(std::string_view name) const {
  const auto& [property, given] = *find(name);
  return given.empty() ? property.default_value : std::get<Term>(given[0]).view().value();
}

double Arguments::number(std::string_view name) const {
  return xsd::parse_double(text(name)).value();
}

void Arguments::refuse(const std::string& cause) const {
  throw Error(Fault::invalid, fmt::format("<csi:{}> {}", service_.name, cause), location_);
}

void Arguments::notice(Job& job, const std::string& text) const {
  job.notice(fmt::format("<csi:{}>: {}", service_.name, text));
}

void Arguments::require_with(std::string_view name, std::string_view needed) const {
  if (has(name) && !has(needed))
    refuse(fmt::format("needs <csi:{}> beside <csi:{}>", needed, name));
}

std::string Arguments::spell(const TermPattern& value) const {
  if (const Variable* variable = as_variable(value)) {
    const std::string& name = declarations_.variables[*variable];
    return name.starts_with('.') ? "a blank node" : "?" + name;
  }
  const Term* term = std::get_if<Term>(&value);
  if (!term) return "a triple pattern";
  const std::string_view datatype = term->view().datatype();
  const bool bare = datatype == xsd::integer || datatype == xsd::decimal ||
                    datatype == xsd::float64 || datatype == xsd::boolean;
  return bare ? std::string(term->view().value()) : to_string(*term);
}

}  // namespace ternion::sparql
