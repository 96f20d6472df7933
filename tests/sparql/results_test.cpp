#include "sparql/results/formats.h"
#include "tests/harness/fixture.h"
#include "tests/support/catch.h"
#include "tests/support/repeated.h"

namespace ternion::tests {
namespace {

constexpr std::string_view awkward_terms = R"(
  :a :p "", " ", "a,\"b\"\t\r\n\\ <&>]]> and more than sixteen bytes", "é😀\uFFFD\u007F", "x"@en-GB, "x"@ar--rtl,
    1, -0.50, +1, 1e0, 1.E+2, true, "1"^^xsd:boolean, "1."^^xsd:decimal, "1"^^xsd:decimal, "1.5"^^xsd:double,
    " 1"^^xsd:integer, ""^^xsd:integer, "true"^^xsd:integer, "<b/>"^^rdf:XMLLiteral, "1"^^<http://e/t?a&b>,
    <http://e/-x>, <http://e/a.>, <http://e/>, <http://e/é#it's>, _:n .
  _:n <http://e/größe> _:n ; <http://e/名前> 1 ; <urn:x:p-1.a> 2 ; rdf:_1 3 ; a :T ;
    <http://e/भाषा> 4 ; <http://e/aȷb> 5 ; <http://e/😀x·1> 6 .)";

constexpr std::string_view triple_terms = R"(:a :q <<( _:n a <<( :b :p "x\n"@en--ltr )>> )>> .)";

}  // namespace

TEST_CASE("results: solutions read back the same") {
  Fixture fixture(std::string(awkward_terms).append(triple_terms));
  const std::string query = "SELECT ?s ?unbound ?o { ?s ?p ?o }";
  for (const char* format : {"json", "xml", "tsv"}) {
    INFO(format);
    CHECK(difference(parse_solutions(fixture.text(query, format), format),
                     table_of(fixture.query(query))) == nothing);
    CHECK(
        parse_solutions(fixture.text("SELECT ?s { ?s :absent ?o }", format), format).rows.empty());
  }
}

TEST_CASE("results: graphs read back the same") {
  for (const store::RdfFormatInfo& format : store::rdf_formats()) {
    std::string data(awkward_terms);
    if (format.format != store::RdfFormat::jsonld) data += triple_terms;
    if (format.has_graphs) data += ":g { :a :p 1 . _:n :p 2 } _:n { :a :p 3 }";
    for (const std::string& trig : {data, std::string()}) {
      Fixture fixture(trig);
      const std::string text = text_of(fixture.dump(), format.name);
      INFO(text);
      CHECK(difference(parse_quads(text, format.format), Fixture::quads(trig)) == nothing);
    }
  }
}

TEST_CASE("results: the deepest triple term reads back, and no update nests it further") {
  const std::string trig =
      ":a :p " + repeated("<<( :a :p ", 500) + "1" + repeated(" )>>", 500) + " .";
  Fixture fixture(trig);
  for (const auto format :
       {store::RdfFormat::nquads, store::RdfFormat::trig, store::RdfFormat::rdfxml}) {
    const std::string text = text_of(fixture.dump(), store::info_of(format).name);
    CHECK(difference(parse_quads(text, format), Fixture::quads(trig)) == nothing);
  }
  CHECK(unless_it_says("500 deep", [&] {
          fixture.update("INSERT { :a :q <<( :a :p ?o )>> } WHERE { :a :p ?o }");
        }) == nothing);
}

TEST_CASE("results: the text of each format") {
  Fixture fixture;
  const auto [query, format, expected] = GENERATE(table<const char*, const char*, const char*>({
      {R"(SELECT * { VALUES (?a ?b) { (:x 'a,"b"') (UNDEF '') (1.50 'c'@en) } })", "csv",
       "a,b\r\nhttp://e/x,\"a,\"\"b\"\"\"\r\n,\"\"\r\n1.50,c\r\n"},
      {"ASK {}", "json", "{\"head\":{},\"boolean\":true}\n"},
      {"ASK { ?s ?p ?o }", "csv", "false\r\n"},
      {"CONSTRUCT { :a a :T ; :p 1, '2020'^^xsd:gYear . <urn:b> :p :a } {}", "turtle",
       "@prefix : <http://e/> .\n@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .\n\n"
       ":a a :T ;\n    :p 1 , \"2020\"^^xsd:gYear .\n<urn:b> :p :a .\n"},
      {"CONSTRUCT { :a :p 'x' ; :q :b ; :p 'y' } {}", "jsonld",
       R"([
{"@id":"http://e/a","http://e/p":[{"@value":"x"},{"@value":"y"}],"http://e/q":[{"@id":"http://e/b"}]}
]
)"},
      {"CONSTRUCT { :a :to :b {| :miles 2 |} {| :miles 0.5 |} ; :near :b . :b :to :a . :c :name "
       "'C' } {}",
       "mtx",
       "%%MatrixMarket matrix coordinate real general\n% 1 http://e/a\n% 2 http://e/b\n% 3 "
       "http://e/c\n"
       "3 3 2\n1 2 3.5\n2 1 1\n"},
      {"SELECT * { VALUES (?name ?Lon ?latitude ?n) { ('a' -71.5 '42' 007) (UNDEF 1 UNDEF true) } "
       "}",
       "geojson",
       R"({"type":"FeatureCollection","features":[
{"type":"Feature","geometry":{"type":"Point","coordinates":[-71.5,42]},"properties":{"name":"a","n":7}},
{"type":"Feature","geometry":null,"properties":{"name":null,"Lon":1,"n":true}}
]}
)"},
      {"SELECT * { VALUES (?wkt ?a ?b ?c) { (UNDEF +12345678901234567891 .10000000000000000001 "
       "'0.1'^^xsd:float) } }",
       "geojson",
       R"({"type":"FeatureCollection","features":[
{"type":"Feature","geometry":null,"properties":{"wkt":null,"a":12345678901234567891,"b":0.10000000000000000001,"c":0.1}}
]}
)"},
  }));
  INFO(query);
  CHECK(fixture.text(query, format) == expected);
}

TEST_CASE("results: GeoJSON takes each kind of WKT") {
  const auto [wkt, geometry] = GENERATE(table<std::string, std::string>({
      {"POINT(1 2.5)", R"({"type":"Point","coordinates":[1,2.5]})"},
      {"<http://www.opengis.net/def/crs/EPSG/0/4326> POINT(1 2)",
       R"({"type":"Point","coordinates":[2,1]})"},
      {"LINESTRING(0 0, 1 1)", R"({"type":"LineString","coordinates":[[0,0],[1,1]]})"},
      {"POLYGON((0 0, 0 1, 1 0, 0 0))",
       R"({"type":"Polygon","coordinates":[[[0,0],[1,0],[0,1],[0,0]]]})"},
      {"MULTIPOINT((0 0), (1 1))", R"({"type":"MultiPoint","coordinates":[[0,0],[1,1]]})"},
      {"POINT EMPTY", "null"},
  }));
  CHECK(Fixture().text("SELECT ?place { BIND('" + wkt + "'^^geo:wktLiteral AS ?place) }",
                       "geojson") ==
        "{\"type\":\"FeatureCollection\",\"features\":[\n{\"type\":\"Feature\",\"geometry\":" +
            geometry + ",\"properties\":{}}\n]}\n");
}

TEST_CASE("results: GraphML has literals and annotations as attributes") {
  const std::string text = Fixture().text(
      "CONSTRUCT { :a :to :b {| :miles 5 ; :by 'air' |} ; :rank 0.5 ; :tag 'x', '<y>' . :b :rank 1 "
      "} {}",
      "graphml");
  INFO(text);
  for (
      const char* part :
      {R"(for="node" attr.type="double" attr.name="rank")",
       R"(for="node" attr.type="string" attr.name="tag")",
       R"(for="edge" attr.type="long" attr.name="miles")", ">x; &lt;y&gt;</data></node>",
       R"(<edge source="http://e/a" target="http://e/b"><data key="predicate">http://e/to</data><data key="weight">5</data>)"}) {
    CHECK(text.find(part) != std::string::npos);
  }
  CHECK(text.find("_:") == std::string::npos);
}

TEST_CASE("results: GraphML keeps a weight that is no number, and tells of what it drops") {
  Fixture fixture;
  const std::string text = fixture.text(
      "CONSTRUCT { :a :p :b {| :weight 1, 'heavy' |} ; :q 1 {| :by :c |} } {}", "graphml");
  CHECK(text.find("heavy") != std::string::npos);
  CHECK(fixture.job.notices().size() == 1);
}

TEST_CASE("results: what a format cannot hold is an error") {
  const auto [query, format, words] = GENERATE(table<std::string, std::string, std::string>({
      {R"(SELECT ('\u0001' AS ?x) {})", "xml", "U+0001"},
      {R"(CONSTRUCT { :a :p '\uFFFF' } {})", "rdfxml", "U+FFFF"},
      {"CONSTRUCT { :a <http://e/1> 1 } {}", "rdfxml", "predicate <http://e/1>"},
      {"CONSTRUCT { :a rdf:li 1 } {}", "rdfxml", "predicate"},
      {"CONSTRUCT { :a :p\u0237 1 } {}", "rdfxml", "predicate"},
      {"CONSTRUCT { :a :p 1 {| :q 2 |} } {}", "jsonld", "triple term"},
      {"CONSTRUCT { :a :p :b {| :x 1 ; :y 2 |} } {}", "mtx", "one weight"},
      {"CONSTRUCT { :a :p :b {| :weight 1, 'heavy' |} } {}", "mtx", "heavy"},
      {"SELECT (1 AS ?x) {}", "geojson", "longitude"},
      {"SELECT ('POINT(1)'^^geo:wktLiteral AS ?x) {}", "geojson", "POINT(1)"},
      {"ASK {}", "geojson", "SELECT"},
      {"ASK {}", "turtle", "use json, xml"},
      {"DESCRIBE :a", "csv", "use turtle"},
      {"ASK {}", "jsno", "did you mean json"},
  }));
  INFO(query);
  CHECK(unless_it_says(words, [text = query, name = format] { Fixture().text(text, name); }) ==
        nothing);
}

}  // namespace ternion::tests
