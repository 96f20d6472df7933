// /sparql and /store beyond the W3C suites: formats, parameters, errors and clients' habits.
#include <fmt/core.h>

#include <boost/json/parse.hpp>

#include "sparql/services/catalogue.h"
#include "store/rdf/iri.h"
#include "tests/server/http/client.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

const std::string select_all = query_target("SELECT * { ?s ?p ?o }");
const std::string construct_all = query_target("CONSTRUCT WHERE { ?s ?p ?o }");
const std::string trig_type = "Content-Type: application/trig";

}  // namespace

TEST_CASE("the format goes by parameters, and then by q-values") {
  const TestServer server;
  const auto [target, accept, expected] = GENERATE(table<std::string, std::string, std::string>({
      {select_all, "", "application/sparql-results+json"},
      {select_all, "*/*", "application/sparql-results+json"},
      {select_all, "application/json", "application/sparql-results+json"},
      {select_all, "Text/CSV", "text/csv; charset=utf-8"},
      {select_all, "text/*;q=0.5, text/csv;q=0.1", "text/tab-separated-values; charset=utf-8"},
      {select_all, "application/sparql-results+json;q=0, */*", "application/sparql-results+xml"},
      {select_all, "text/html, *; q=.2, */*; q=.2", "application/sparql-results+json"},
      {select_all + "&format=csv", "application/xml", "text/csv; charset=utf-8"},
      {select_all + "&output=json", "text/csv", "application/sparql-results+json"},
      {select_all + "&format=application/sparql-results+xml", "", "application/sparql-results+xml"},
      {construct_all, "", "text/turtle; charset=utf-8"},
      {construct_all, "text/turtle;q=0.9, application/n-triples", "application/n-triples"},
      // SPARQLWrapper.
      {construct_all + "&format=xml&output=xml&results=xml", "application/rdf+xml",
       "application/rdf+xml"},
      {construct_all + "&format=json-ld&format=application/ld%2Bjson", "", "application/ld+json"},
      {construct_all + "&format=csv", "*/*", "text/turtle; charset=utf-8"},
      // Comunica's first request.
      {"/sparql", "application/n-quads, application/trig;q=0.95, text/html;q=0.2",
       "application/n-quads"},
      {"/store", "*/*", "application/n-quads"},
  }));
  CAPTURE(target, accept);
  const Reply reply = server.get(target, {"Accept: " + accept});
  CHECK(reply.status == 200);
  CHECK(reply.header("content-type") == expected);
}

TEST_CASE("a refused request has its status and says why") {
  const TestServer server;
  server.update("INSERT DATA { GRAPH <g> { <s> <p> <o> } }");
  const auto post = [](std::string_view target, const std::string& type, std::string_view body) {
    return request_text("POST", target, {type}, body);
  };
  const auto [request, status, words] = GENERATE_COPY(table<std::string, int, std::string>({
      {request_text("GET", query_target("SELECT * {\n  ?s ?p }")), 400, "query:2:9:"},
      {request_text("GET", query_target("ASK { SERVICE <csi:pagerank> {} }")), 400, "page_rank"},
      {request_text("GET", query_target("CLEAR ALL")), 405, "needs POST"},
      {request_text("GET", select_all, {"Accept: image/png"}), 406, "text/csv"},
      {request_text("GET", select_all + "&format=excel"), 400, "unknown format excel"},
      {request_text("GET", select_all + "&timeout=soon"), 400, "timeout"},
      {request_text("GET", select_all + "&explain=perhaps"), 400, "true or false"},
      {request_text("GET", query_target(endless_query()) + "&timeout=0.05"), 504, "timed out"},
      {request_text("GET", "/nowhere"), 404, "/sparql"},
      {request_text("PATCH", "/store"), 405, "PUT"},
      {request_text("POST", "/sparql"), 415, "Content-Type"},
      {post("/sparql", form_type, "a=b"), 400, "no field"},
      {post("/sparql", form_type, "query=ASK{}&update=CLEAR+ALL"), 400, "one query or one update"},
      {post("/sparql?explain", update_type, "CLEAR ALL"), 400, "not run"},
      {post("/sparql", "Content-Type: application/sparql-query", "CLEAR ALL"), 400, "query:1:1"},
      {request_text("DELETE", "/store?grpah=g"), 400, "did you mean graph"},
      {request_text("DELETE", "/store?graph="), 400, "empty"},
      {request_text("DELETE", "/store/"), 400, "empty"},
      {request_text("DELETE", "/store?graph=g%3E;DROP+ALL%23"), 400, "IRI"},
      {request_text("DELETE", "/store?graph=g&default"), 400, "one graph"},
      {request_text("GET", "/store", {"Accept: text/turtle"}), 406, "n-quads"},
      {request_text("PUT", "/store", {turtle_type}, "<a> <b> <c> ."), 400, "?default"},
      {request_text("PUT", "/store?graph=g", {turtle_type}, "<a> <b> <c> .\n<a> ."), 400, ":2:"},
      {request_text("PUT", "/store?default", {turtle_type}), 411, "Content-Length: 0"},
      {request_text("PUT", "/store?default", {turtle_type, "Content-Range: bytes 9-9/10"}, "\n"),
       400, "resumed"},
      {request_text("PUT", "/store?default", {turtle_type, "If-None-Match: *"}, "\n"), 501,
       "If-Match"},
      {request_text("DELETE", "/store?default", {"If-Match: \"a\""}), 501, "If-Match"},
      {post("/store?default", "Content-Type: image/png", "x"), 415, "text/turtle"},
      {request_text("POST", "/samples/flihgts"), 404, "flights"},
      {request_text("POST", "/backup"), 403, "--backup-dir"},
      {request_text("DELETE", "/queries/77"), 404, "no query"},
  }));
  const Reply reply = server.exchange(request);
  CAPTURE(request, reply.body);
  CHECK(reply.status == status);
  CHECK(reply.says(words));
  CHECK(server.quads() == 1);
}

TEST_CASE("an error comes as JSON with its place on request") {
  const TestServer server;
  const Reply reply =
      server.get(query_target("ASK {\n 'é' <p> }"), {"Accept: text/csv, application/problem+json"});
  const boost::json::value problem = boost::json::parse(reply.body);
  CHECK(problem.at("status") == 400);
  CHECK(problem.at("line") == 2);
  CHECK(problem.at("column") == 10);
  CHECK_NOTHROW(boost::json::parse(
      server.get("/sparql?query=%FF", {"Accept: application/problem+json"}).body));
}

TEST_CASE("/sparql takes what real clients send") {
  const TestServer server;
  const auto post = [&](const HeaderLines& headers, std::string_view body) {
    return server.send("POST", "/sparql?format=tsv", headers, body);
  };
  const std::string insert = "INSERT DATA { <s> <p> 'a+b%20&query=c' }";
  SECTION("AnzoGraph's clients: an update in the query field") {
    CHECK(post({form_type}, "output=json&query=" + percent_encode(insert)).status == 204);
  }
  SECTION("SPARQLWrapper: an update that accepts only results") {
    CHECK(post({form_type, "Accept: application/sparql-results+xml"},
               "update=" + percent_encode(insert))
              .status == 204);
  }
  SECTION("rdflib: a charset") {
    CHECK(post({update_type + "; charset=UTF-8"}, insert).header("ternion-inserted") == "1");
  }
  SECTION("curl: raw text labelled as a form") { CHECK(post({form_type}, insert).status == 204); }

  const std::string expected = "?o\n\"a+b%20&query=c\"\n";
  CHECK(post({form_type}, "SELECT ?o { ?s ?p ?o FILTER(?o = 'a+b%20&query=c') }").body == expected);
  for (const std::string graph : {"urn:x-rdflib:default", ""}) {
    const std::string target = query_target("SELECT ?o { ?s ?p ?o }") + "&format=tsv";
    CHECK(server.get(fmt::format("{}&default-graph-uri={}", target, graph)).body == expected);
  }
}

TEST_CASE("union-default-graph is the server's unless the request says otherwise") {
  const bool by_default = GENERATE(false, true);
  const TestServer server({.union_default_graph = by_default});
  server.update("INSERT DATA { GRAPH <g> { <s> <p> 'found' } }");
  CHECK(server.get(select_all).says("found") == by_default);
  CHECK(server.get(select_all + "&union-default-graph").says("found"));
  CHECK_FALSE(server.get(select_all + "&union-default-graph=false").says("found"));
}

TEST_CASE("notices come in headers, and stay text there") {
  const TestServer server;
  server.update("INSERT DATA { GRAPH <g> { <s> <p> <o> } }");
  CHECK(server.get(select_all).header("ternion-notice").find("named") != std::string::npos);

  const Reply reply = server.get(
      query_target("SELECT * FROM <g> { SERVICE <csi:page_rank> { [] <csi:binding-vertex> ?v ; "
                   "<csi:binding-rank> ?r ; <csi:edge-label> <http://e/é,%0D%0A> } }"));
  const std::string notice = reply.header("ternion-notice");
  CAPTURE(notice);
  CHECK(notice.find("http://e/%C3%A9%2C%250D%250A") != std::string::npos);
}

TEST_CASE("explain runs nothing, and profile counts rows") {
  const TestServer server;
  const Reply explained = server.get(query_target(endless_query()) + "&explain");
  CHECK(explained.header("content-type").starts_with("text/plain"));
  CHECK(explained.says("estimate"));

  const std::string target = query_target("SELECT * " + many_solutions(3));
  const auto plan = [&](const std::string& more, const HeaderLines& headers) {
    return boost::json::parse(server.get(target + more, headers).body).as_object();
  };
  CHECK_FALSE(plan("&explain=true&format=json", {}).contains("rows"));
  CHECK(plan("&profile=true", {"Accept: application/json"}).at("rows") == 1000);
}

TEST_CASE("the service description lists every algorithm") {
  const bool read_only = GENERATE(false, true);
  const TestServer server({.read_only = read_only});
  const Reply reply = server.get("/sparql?format=ntriples");
  for (const auto& service : sparql::service_catalogue()) {
    CHECK(reply.says(fmt::format("#feature> <csi:{}>", service.name)));
  }
  CHECK(reply.says("SPARQL11Update") != read_only);
  CHECK(server.get("/sparql", {"Accept: text/html,*/*;q=0.8"}).header("location") == "./");
}

TEST_CASE("/store holds the whole data set as quads") {
  const TestServer server;
  CHECK(server.send("POST", "/store", {trig_type}, "<s> <p> 1 . <g> { <s> <p> 2 }").status == 204);
  const Reply dump = server.get("/store");
  CHECK(dump.says("integer> <http://ternion.invalid/g> .\n"));
  CHECK(server.get("/store?graph=g&format=turtle").says("2"));

  const Reply replaced = server.send("PUT", "/store", {trig_type}, "<h> { <s> <p> 3 }");
  CHECK(replaced.header("ternion-erased") == "2");
  CHECK(server.get("/store?graph=g").status == 404);

  CHECK(server.send("DELETE", "/store").status == 204);
  CHECK(server.quads() == 0);
  CHECK(server.send("POST", "/store?format=nquads", {form_type}, dump.body).status == 204);
  CHECK(server.quads() == 2);
}

TEST_CASE("the files of a multipart body load together or not at all") {
  const TestServer server;
  const auto upload = [&](std::string_view second) {
    constexpr std::string_view part =
        "--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"{}\"\r\n"
        "Content-Type: {}\r\n\r\n{}\r\n";
    const std::string body = fmt::format(part, "a.trig", "text/plain", "<g> { <s> <p> 1 }") +
                             fmt::format(part, "blob", "text/turtle", second) + "--B--\r\n";
    return server.send("POST", "/store?default", {"Content-Type: multipart/form-data; boundary=B"},
                       body);
  };
  CHECK(upload("<s> <p> .").says("blob.ttl:1:"));
  CHECK(server.quads() == 0);
  CHECK(upload("<s> <p> 2 .").header("ternion-inserted") == "2");
}

}  // namespace ternion::tests
