#include "sparql/services/catalogue.h"

#include <fmt/core.h>

#include <array>

#include "sparql/services/calls/properties.h"
#include "sparql/services/declared/registry.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {
namespace {

PropertyDescription describe_property(const Property& property) {
  return {.name = std::string(property.name),
          .type = std::string(type_text(property)),
          .range = range_text(property),
          .default_value = property.type == ValueType::choice
                               ? fmt::format("\"{}\"", property.default_value)
                               : std::string(property.default_value),
          .meaning = std::string(property.meaning),
          .required = property.required,
          .repeatable = property.repeatable};
}

/// Adds the prefixes that the example uses, and the sample's graph.
std::string whole_example(std::string_view example) {
  constexpr std::array<std::array<std::string_view, 2>, 4> prefixes = {{
      {"airport:", "http://anzograph.com/flights/airport/"},
      {"fl:", "http://anzograph.com/flights/"},
      {"geo:", "http://www.opengis.net/ont/geosparql#"},
      {"skos:", "http://www.w3.org/2004/02/skos/core#"},
  }};
  std::string query;
  for (const auto& [prefix, iri] : prefixes) {
    if (example.find(prefix) != std::string_view::npos) {
      query += fmt::format("PREFIX {} <{}>\n", prefix, iri);
    }
  }
  const size_t where = example.find("WHERE");
  return fmt::format("{}{}FROM <http://anzograph.com/airline_flight_network>\n{}\n", query,
                     example.substr(0, where), example.substr(where));
}

ServiceDescription describe_service(const Declaration& service) {
  ServiceDescription description = {.name = std::string(service.name),
                                    .summary = std::string(service.summary),
                                    .definition = std::string(service.definition),
                                    .cost = std::string(service.cost),
                                    .example = whole_example(service.example)};
  for (const Property& property : service.properties) {
    (property.type == ValueType::binding ? description.bindings : description.options)
        .push_back(describe_property(property));
  }
  for (const Property& property : graph_properties(service)) {
    description.graph_options.push_back(describe_property(property));
  }
  return description;
}

}  // namespace

const std::vector<ServiceDescription>& service_catalogue() {
  static const std::vector<ServiceDescription> catalogue = [] {
    std::vector<ServiceDescription> all;
    for (const Declaration& service : declared_services()) all.push_back(describe_service(service));
    return all;
  }();
  return catalogue;
}

const ServiceDescription& find_service(std::string_view name) {
  if (name.starts_with(csi::prefix)) name.remove_prefix(csi::prefix.size());
  return service_catalogue()[&find_declaration(name) - declared_services().data()];
}

}  // namespace ternion::sparql
