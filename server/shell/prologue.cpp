#include "server/shell/prologue.h"

#include <fmt/core.h>

#include <set>

#include "server/shell/tokens.h"
#include "store/rdf/iri.h"
#include "store/rdf/term_checks.h"
#include "store/rdf/vocabulary.h"

namespace ternion::shell {

Prefixes common_prefixes() {
  return {{"", std::string(default_base)},
          {"csi", std::string(csi::prefix)},
          {"dc", "http://purl.org/dc/elements/1.1/"},
          {"dcat", "http://www.w3.org/ns/dcat#"},
          {"dcterms", "http://purl.org/dc/terms/"},
          {"foaf", "http://xmlns.com/foaf/0.1/"},
          {"geo", "http://www.opengis.net/ont/geosparql#"},
          {"geof", "http://www.opengis.net/def/function/geosparql/"},
          {"math", "http://www.w3.org/2005/xpath-functions/math#"},
          {"owl", "http://www.w3.org/2002/07/owl#"},
          {"prov", "http://www.w3.org/ns/prov#"},
          {"rdf", std::string(rdf::prefix)},
          {"rdfs", "http://www.w3.org/2000/01/rdf-schema#"},
          {"schema", "https://schema.org/"},
          {"sh", "http://www.w3.org/ns/shacl#"},
          {"skos", "http://www.w3.org/2004/02/skos/core#"},
          {"uom", "http://www.opengis.net/def/uom/OGC/1.0/"},
          {"xsd", std::string(xsd::prefix)}};
}

Prologue::Prologue(std::string_view statement, std::string_view outer_base) : base(outer_base) {
  Scanner scanner;
  const auto next = [&] { return scanner.next(statement).value_or(Token{Token::Kind::mark}); };
  Token keyword = next();
  for (; keyword.is("PREFIX") || keyword.is("BASE") || keyword.is("VERSION"); keyword = next()) {
    if (keyword.is("VERSION")) {
      if (next().kind != Token::Kind::string) return;
      continue;
    }
    const std::string_view name = keyword.is("PREFIX") ? next().text : ":";
    const Token reference = next();
    if (!name.ends_with(':') || reference.kind != Token::Kind::iri) return;
    std::string iri = resolve_iri(base.empty() ? default_base : base,
                                  reference.text.substr(1, reference.text.size() - 2));
    if (keyword.is("BASE")) {
      if (base_problem(iri)) return;
      base = std::move(iri);
    } else {
      prefixes[std::string(name.substr(0, name.size() - 1))] = std::move(iri);
    }
  }
  is_all = keyword.text.empty();
  keyword.text = keyword.text.substr(0, keyword.text.find_first_of("?$"));
  starts_query = keyword.is("SELECT") || keyword.is("ASK") || keyword.is("CONSTRUCT") ||
                 keyword.is("DESCRIBE");
}

std::string with_prologue(std::string_view statement, const Prefixes& prefixes,
                          std::string_view base) {
  std::set<std::string_view> used;
  Scanner scanner;
  std::string_view rest = statement;
  while (const std::optional<Token> token = scanner.next(rest)) {
    const size_t colon = token->text.find(':');
    if (token->kind != Token::Kind::word || colon == std::string_view::npos) continue;
    // An operator may cling to the name, as in "?x-math:pi()".
    const std::string_view name = token->text.substr(0, colon);
    used.insert({name, name.substr(name.find_last_of("-.") + 1)});
  }

  std::string text = base.empty() ? "" : fmt::format("BASE <{}> ", base);
  for (const auto& [name, iri] : prefixes) {
    if (used.contains(name) && has_only_iri_characters(iri)) {
      text += fmt::format("PREFIX {}: <{}> ", name, iri);
    }
  }
  return text.append(statement);
}

}  // namespace ternion::shell
