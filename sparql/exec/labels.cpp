#include "sparql/exec/labels.h"

#include <cctype>

#include "store/rdf/term_text.h"
#include "store/rdf/vocabulary.h"
#include "store/text/utf8.h"

namespace ternion::sparql {
namespace {

constexpr size_t longest_label = 100;

std::string shortened(std::string_view text) { return cut_short(text, longest_label); }

std::string label_of_iri(std::string_view iri, const Context& context) {
  if (iri == rdf::type) return "a";
  constexpr size_t longest_iri = 300;
  size_t tries_left = 256;
  for (const auto& [prefix, name_space] : context.declarations.prefixes) {
    if (tries_left-- == 0) break;
    if (iri.starts_with(name_space) &&
        iri.find_first_of("/#", name_space.size()) == std::string_view::npos) {
      return shortened(prefix) + ":" + shortened(iri.substr(name_space.size()));
    }
  }
  return "<" + cut_short(iri, longest_iri) + ">";
}

/// The arguments from `first` on, with `gap(i)` before argument i.
template <class Gap>
std::string label_of_list(std::span<const Expression> arguments, const Context& context, Gap gap) {
  std::string text;
  for (size_t i = 0; i < arguments.size() && text.size() <= longest_label; ++i) {
    text += (i == 0 ? "" : gap(i)) + label_of(arguments[i], context);
  }
  return "(" + text + ")";
}

std::string label_of_arguments(std::span<const Expression> arguments, const Context& context) {
  return label_of_list(arguments, context, [](size_t) { return std::string(", "); });
}

std::string label_of_call(const Expression& call, const Context& context) {
  const std::span arguments(call.arguments);
  if (call.name == "IN") {
    return label_of(arguments[0], context) + " IN " +
           label_of_arguments(arguments.subspan(1), context);
  }
  if (std::isalpha(static_cast<unsigned char>(call.name[0]))) {
    const bool is_iri = call.name.find(':') != std::string::npos;
    return (is_iri ? label_of_iri(call.name, context) : call.name) +
           label_of_arguments(arguments, context);
  }
  if (arguments.size() == 1) return call.name + label_of(arguments[0], context);
  return label_of_list(arguments, context, [&](size_t) { return " " + call.name + " "; });
}

}  // namespace

std::string label_of(Variable variable, const Context& context) {
  const auto& names = context.declarations.variables;
  const bool named = variable < names.size() && !names[variable].starts_with('.');
  return named ? "?" + names[variable] : "?_" + std::to_string(variable);
}

std::string label_of(std::span<const Variable> variables, const Context& context) {
  std::string text;
  for (const Variable variable : variables) {
    text += (text.empty() ? "" : " ") + label_of(variable, context);
  }
  return shortened(text);
}

std::string label_of(TermView term, const Context& context) {
  if (term.is_iri()) return label_of_iri(term.value(), context);
  const std::string_view type = term.datatype();
  const bool bare =
      type == xsd::integer || type == xsd::decimal || type == xsd::float64 || type == xsd::boolean;
  return shortened(bare ? std::string(term.value()) : to_string(term));
}

std::string label_of(const Expression& expression, const Context& context) {
  switch (expression.kind) {
    case Expression::Kind::variable: return label_of(expression.variable, context);
    case Expression::Kind::constant: return label_of(expression.constant, context);
    case Expression::Kind::call: return shortened(label_of_call(expression, context));
    case Expression::Kind::arithmetic:
      return shortened(label_of_list(expression.arguments, context, [&](size_t i) {
        return std::string{' ', expression.name[i - 1], ' '};
      }));
    case Expression::Kind::exists: break;
  }
  return "EXISTS";
}

std::string label_of(const Aggregate& aggregate, const Context& context) {
  std::string arguments = label_of_arguments(aggregate.arguments, context);
  if (aggregate.arguments.empty() && aggregate.name == "COUNT") arguments = "(*)";
  if (aggregate.distinct) arguments.insert(1, "DISTINCT ");
  return label_of(aggregate.result, context) + " = " + aggregate.name + arguments;
}

}  // namespace ternion::sparql
