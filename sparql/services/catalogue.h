// Every algorithm service, described for people: for help, completion and the reference page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ternion::sparql {

struct PropertyDescription {
  std::string name;           ///< Without the scheme: "damping-factor".
  std::string type;           ///< "variable", "number", "integer", "boolean", "IRI", "term", ...
  std::string range;          ///< "0 to 1", "\"in\", \"out\" or \"both\"", or empty.
  std::string default_value;  ///< Empty where there is none.
  std::string meaning;        ///< Plain sentences, as are all texts here.
  bool required = false;
  bool repeatable = false;
};

struct ServiceDescription {
  std::string name;     ///< Without the scheme: "page_rank".
  std::string summary;  ///< One short line.
  std::string definition;
  std::string cost;
  std::vector<PropertyDescription> bindings;
  std::vector<PropertyDescription> options;        ///< Its own.
  std::vector<PropertyDescription> graph_options;  ///< Those for choosing the graph that it takes.
  std::string example;                             ///< A whole query on the flight sample.
};

/// In the order of the reference page.
const std::vector<ServiceDescription>& service_catalogue();

/// Takes the name with or without its scheme. Throws Fault::invalid with the nearest match.
const ServiceDescription& find_service(std::string_view name);

}  // namespace ternion::sparql
