// The SPARQL 1.1 Service Description. It is the result of a query, and so comes in every format.
#include <fmt/core.h>

#include "server/http/handlers.h"
#include "server/http/result_response.h"
#include "sparql/services/catalogue.h"
#include "store/rdf/term_text.h"
#include "store/rdf/vocabulary.h"

namespace ternion::http {
namespace {

constexpr std::string_view description_query = R"(
  PREFIX sd: <http://www.w3.org/ns/sparql-service-description#>
  PREFIX formats: <http://www.w3.org/ns/formats/>
  PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
  CONSTRUCT {{
    <{0}> a sd:Service ;
      sd:endpoint <{0}> ;
      sd:supportedLanguage sd:SPARQL10Query, sd:SPARQL11Query ;
      sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML,
        formats:SPARQL_Results_CSV, formats:SPARQL_Results_TSV, formats:Turtle, formats:TriG,
        formats:N-Triples, formats:N-Quads, formats:RDF_XML, formats:JSON-LD ;
      sd:defaultEntailmentRegime <http://www.w3.org/ns/entailment/Simple> .
    {1}
  }} WHERE {{}})";

}  // namespace

Response describe_service(Call& call) {
  const ServerOptions& options = call.site.options;
  const std::string url = call.origin() + "/sparql";
  std::string more;
  const auto state = [&](std::string_view property, std::string_view value) {
    more += fmt::format("<{}> sd:{} {} .\n", url, property, value);
  };

  if (!options.read_only) state("supportedLanguage", "sd:SPARQL11Update");
  if (options.union_default_graph) state("feature", "sd:UnionDefaultGraph");
  if (!options.reach.hosts.empty()) state("feature", "sd:BasicFederatedQuery");
  for (const sparql::ServiceDescription& service : sparql::service_catalogue()) {
    const std::string iri = fmt::format("<{}{}>", csi::prefix, service.name);
    state("feature", iri);
    more += fmt::format("{} a sd:Feature ; rdfs:comment {} .\n", iri,
                        to_string(Term::string(service.summary)));
  }

  return result_response(call, call.start("query", "the service description"), [&](Job& job) {
    return call.site.database.query(fmt::format(description_query, url, more), {}, job);
  });
}

}  // namespace ternion::http
