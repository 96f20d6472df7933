#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "tests/store/formats/reading.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

constexpr store::RdfFormat rdfxml = store::RdfFormat::rdfxml;
constexpr store::RdfFormat jsonld = store::RdfFormat::jsonld;

/// Starts the content on line 2.
std::string xml_document(std::string_view content, std::string_view prolog = {}) {
  return fmt::format(
      "{}<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#' "
      "xmlns='http://e/'>\n{}</rdf:RDF>",
      prolog, content);
}

std::string with_literal(std::string_view content, std::string_view prolog) {
  return xml_document(
      fmt::format("<rdf:Description rdf:about='s'><p>{}</p></rdf:Description>", content), prolog);
}

/// The node <s> with these members, under a context with these besides @vocab.
std::string json_document(std::string_view context, std::string_view members) {
  return fmt::format(
      "{{\"@context\": [{{\"@vocab\": \"http://e/\"}}, {{{}}}],\n\"@id\": \"s\", {}}}", context,
      members);
}

bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

TEST_CASE("RDF/XML gives the triples of its nodes, lists and literals") {
  const Reading reading = read_all(xml_document(R"(
    <T rdf:about='s' xml:lang='en' xml:base='http://e/b/'>
      <rdf:li>one &amp; <![CDATA[<two>]]></rdf:li>
      <rdf:li rdf:datatype='http://www.w3.org/2001/XMLSchema#int'> x </rdf:li>
      <p rdf:parseType='Collection'><rdf:Description rdf:nodeID='n'/></p>
      <p rdf:parseType='Literal' xmlns:u='u:' xmlns:v='v:'><u:a z='"' u:b='1'><!--c--><u:c/>&lt;</u:a></p>
    </T>)"),
                                   rdfxml);
  CHECK(
      reading.quads ==
      Lines{
          "<b/s> <rdf:type> <T>", R"(<b/s> <rdf:_1> "one & <two>"@en)",
          R"(<b/s> <rdf:_2> " x "^^<xsd:int>)", "<b/s> <p> _:1", "_:1 <rdf:first> _:n",
          "_:1 <rdf:rest> <rdf:nil>",
          R"(<b/s> <p> "<u:a xmlns:u=\"u:\" z=\"&quot;\" u:b=\"1\"><!--c--><u:c></u:c>&lt;</u:a>"^^<rdf:XMLLiteral>)"});
  CHECK(reading.prefixes.size() == 2);
  CHECK(reading.prefixes.at("") == "http://e/");
}

TEST_CASE("RDF/XML is read in the encoding that it declares or marks") {
  const auto declared = [](std::string_view encoding, std::string_view text) {
    return with_literal(text, fmt::format("<?xml version='1.0' encoding='{}'?>", encoding));
  };
  CHECK(read_all(declared("ISO-8859-1", "\xE9"), rdfxml).quads == Lines{R"(<s> <p> "é")"});
  CHECK(read_all(declared("windows-1252", "\x80"), rdfxml).quads == Lines{R"(<s> <p> "€")"});
  std::string wide = "\xFF\xFE";
  for (const char c : declared("UTF-16", "\xE9")) wide += {c, '\0'};
  CHECK(read_all(wide, rdfxml).quads == Lines{R"(<s> <p> "é")"});
}

TEST_CASE("XML entities expand, but not without bound and not to files") {
  CHECK(read_all(with_literal("&a;", "<!DOCTYPE x [<!ENTITY a 'b'>]>"), rdfxml).quads ==
        Lines{R"(<s> <p> "b")"});

  const auto chain = [](int length, int copies) {
    std::string entities = "<!ENTITY e0 'text'>";
    for (int i = 1; i <= length; ++i) {
      entities +=
          fmt::format("<!ENTITY e{} '{}'>", i, repeated(fmt::format("&e{};", i - 1), copies));
    }
    return with_literal(fmt::format("&e{};", length), "<!DOCTYPE x [" + entities + "]>");
  };
  const TemporaryFolder folder;
  const std::string file = folder.write("entity.txt", "text").string();
  const std::vector<std::pair<std::string, const char*>> refused = {
      {chain(12, 10), "entities expand to more than"},
      {chain(50'000, 1), "more than 1000 entities"},
      {with_literal("&a;", "<!DOCTYPE x [<!ENTITY a SYSTEM '" + file + "'>]>"),
       "external entities"},
      {with_literal("&a;", "<!DOCTYPE x SYSTEM '" + file + "'>"), "external DTDs"},
      {xml_document(repeated("<T><p>", 6000)), "nested more than 10000 deep"},
      {xml_document("<T></U>"), "2:6: bad XML: mismatched tag"},
      {"", "1:1: the XML ends"},
  };
  for (const auto& [text, cause] : refused) {
    const std::string error = first_error(text, rdfxml, {.skips_bad = true});
    INFO(error);
    CHECK(has_text(error, cause));
  }
}

TEST_CASE("RDF/XML, sound or damaged, gives the same result wherever it is cut", "[concurrent]") {
  const std::string sound = xml_document(
      "<T rdf:ID='a' rdf:value='/>'><p><T/></p></T><!-- <T> --><T rdf:about=\"s'\" "
      "xml:lang='en'>\r\n"
      "<p>\xE9 &e; <![CDATA[</p></T>]]></p><p rdf:nodeID='n'/></T>\r<?pi <T> ?>&node;\n"
      "<T rdf:nodeID='n'><p rdf:parseType='Literal'><a><b/></a></p></T> <T rdf:ID='b'/>\n"
      "<T><p rdf:parseType='Collection'><T/><T/></p></T><T rdf:ID='c'/><T/>\n",
      "<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE r [<!-- it's > -->"
      "<!ENTITY e '>'><!ENTITY node '<T/>'>]>");
  const auto outcome = [](const std::string& text, size_t piece_size) {
    Lines lines = {first_error(text, rdfxml, {.piece_size = piece_size})};
    const ReadingOptions skipping = {.skips_bad = true, .piece_size = piece_size};
    lines.push_back(first_error(text, rdfxml, skipping));
    if (!lines.back().empty()) return lines;
    const Reading reading = read_all(text, rdfxml, skipping);
    for (const Lines& part : {reading.quads, reading.rejected, reading.causes}) {
      lines.insert(lines.end(), part.begin(), part.end());
    }
    return lines;
  };
  CHECK(first_error(sound, rdfxml).empty());
  CHECK(read_all(sound, rdfxml, {.piece_size = 10}).batches > 5);

  const Lines damage = {"", "<", ">", "/", "'", "</T>", "<T>", "x", " ", "<T rdf:ID='a'/>", "<!--"};
  std::mt19937_64 random(5);
  for (int round = 0; round < 400; ++round) {
    std::string text = sound;
    const size_t place =
        round % 2 ? random() % text.size() : text.rfind('>', 400 + random() % 200) + 1;
    if (round % 8 != 0) text.replace(place, random() % 2, damage[random() % damage.size()]);
    const size_t piece_size = 1 + random() % 90;
    CAPTURE(text, piece_size);
    REQUIRE(outcome(text, piece_size) == outcome(text, 0));
  }
}

TEST_CASE("A long JSON-LD document keeps its order, its nodes and its first error",
          "[concurrent]") {
  std::string nodes;
  Lines expected;
  for (int node = 1; node <= 40; ++node) {
    nodes += fmt::format(R"({{"p": {{"@id": "_:x"}}, "q": {}}},)",
                         node == 20 || node == 30 ? R"({"@id": "a b"})" : "[]");
    nodes += std::string(node == 10 ? 9'000'000 : 200'000, ' ') + '\n';
    expected.push_back(fmt::format("_:{} <p> _:x", node));
  }
  const std::string text = R"({"@context": {"@vocab": "http://e/"}, "@graph": [)" + nodes + "{}]}";
  const Reading reading = read_all(text, jsonld, {.skips_bad = true});
  CHECK(reading.quads == expected);
  CHECK(reading.batches > 10);
  CHECK(reading.rejected == Lines{R"(20: {"@id":"a b"})", R"(30: {"@id":"a b"})"});
  CHECK(first_error(text, jsonld).starts_with("20:"));
}

TEST_CASE("RDF/XML whose root is a node is not cut") {
  CHECK(read_all("<RDF xmlns='http://e/'><p>1</p><p>2</p><p>3</p></RDF>", rdfxml, {.piece_size = 4})
            .quads ==
        Lines{"_:1 <rdf:type> <RDF>", R"(_:1 <p> "1")", R"(_:1 <p> "2")", R"(_:1 <p> "3")"});
}

TEST_CASE("A bad element of RDF/XML is named by its place, and can be skipped") {
  const std::string text = xml_document(
      "<T rdf:about='a b'><p>lost</p></T>\n"
      "<rdf:Description rdf:about='s'>\n"
      "<p xml:lang='en_GB'>x</p>\n"
      "<p><T rdf:nodeID='1'/></p>\n"
      "stray<p>kept</p></rdf:Description>");
  CHECK(first_error(text, rdfxml).starts_with(R"(2:1: "http://e/a b" is no IRI)"));
  const Reading reading = read_all(text, rdfxml, {.skips_bad = true});
  CHECK(reading.quads == Lines{R"(<s> <p> "kept")"});
  REQUIRE(reading.rejected.size() == 4);
  CHECK(reading.rejected[0].ends_with("<p>lost</p></T>"));
  CHECK(reading.rejected[1] == R"(4: <p xmlns="http://e/" xml:lang="en_GB">x</p>)");
  CHECK(reading.causes[2] == R"("1" is no XML name, as an ID must be)");
  CHECK(reading.rejected[3] == "6: stray");
}

TEST_CASE("JSON-LD's features give their quads") {
  const std::vector<std::tuple<const char*, const char*, Lines>> cases = {
      {"",
       R"("@type": "T", "p": [1, 1.0, -2.50, 1e21, 9007199254740993, true, null, "\u00e9\n"])",
       {"<s> <rdf:type> <T>", R"(<s> <p> "1"^^<xsd:integer>)", R"(<s> <p> "1"^^<xsd:integer>)",
        R"(<s> <p> "-2.5E0"^^<xsd:double>)", R"(<s> <p> "1.0E21"^^<xsd:double>)",
        R"(<s> <p> "9007199254740993"^^<xsd:integer>)", R"(<s> <p> "true"^^<xsd:boolean>)",
        R"(<s> <p> "é\n")"}},
      {R"("@base": "b/", "x": "http://e/x/", "id": "@id", "p": {"@type": "@id"},
          "q": {"@id": "x:q", "@type": "@vocab"}, "r": {"@type": "x:t"})",
       R"("p": ["o", "x:o", {"id": "_:n"}], "q": "o", "r": "007")",
       {"<b/s> <p> <b/o>", "<b/s> <p> <x/o>", "<b/s> <p> _:n", "<b/s> <x/q> <o>",
        R"(<b/s> <r> "007"^^<x/t>)"}},
      {R"("@language": "ar", "@direction": "rtl", "q": {"@language": null, "@direction": null},
          "m": {"@container": "@language", "@direction": null})",
       R"("p": ["a", {"@value": "b", "@language": "en"}], "q": "c", "m": {"de": "d", "@none": "e"})",
       {R"(<s> <p> "a"@ar--rtl)", R"(<s> <p> "b"@en)", R"(<s> <q> "c")", R"(<s> <m> "d"@de)",
        R"(<s> <m> "e")"}},
      {R"("l": {"@container": "@list"})",
       R"("l": ["a", []], "p": {"@set": [{"@list": []}]})",
       {R"(_:1 <rdf:first> "a")", "_:1 <rdf:rest> _:2", "_:2 <rdf:first> <rdf:nil>",
        "_:2 <rdf:rest> <rdf:nil>", "<s> <l> _:1", "<s> <p> <rdf:nil>"}},
      {R"("r": {"@reverse": "p"})",
       R"("r": {"@id": "a"}, "@reverse": {"q": {"@id": "b"}, "r": {"@id": "c"}})",
       {"<a> <p> <s>", "<b> <q> <s>", "<s> <p> <c>"}},
      {R"("g": {"@container": "@graph"}, "h": {"@container": ["@graph", "@id"]})",
       R"("@graph": {"@id": "a", "p": "x"}, "g": {"@id": "b", "p": "y"}, "h": {"n": {"@id": "c", "p": "z"}})",
       {R"(<a> <p> "x" <s>)", R"(<b> <p> "y" _:1)", "<s> <g> _:1", R"(<c> <p> "z" <n>)",
        "<s> <h> <n>"}},
      {R"("i": {"@container": "@index"}, "j": {"@container": "@index", "@index": "k"},
          "d": {"@container": "@id"}, "t": {"@container": "@type"})",
       R"("i": {"x": "a"}, "j": {"x": {"@id": "b"}}, "d": {"c": {}}, "t": {"T": "d"})",
       {R"(<s> <i> "a")", R"(<b> <k> "x")", "<s> <j> <b>", "<s> <d> <c>", "<d> <rdf:type> <T>",
        "<s> <t> <d>"}},
      {R"("j": {"@type": "@json"})",
       R"("j": {"b": [1.0, 1e-7, 1e21, 0.01, 120], "a": null})",
       {R"(<s> <j> "{\"a\":null,\"b\":[1,1e-7,1e+21,0.01,120]}"^^<rdf:JSON>)"}},
      {R"("g": {"@container": "@graph"})",
       R"("g": {"@set": [{"@id": "a", "p": "x"}, [{"@id": "b", "p": "y"}]]})",
       {R"(<a> <p> "x" _:1)", "<s> <g> _:1", R"(<b> <p> "y" _:2)", "<s> <g> _:2"}},
      {R"("p": {"@context": {"p": {"@type": "@id"}}})", R"("p": "o")", {"<s> <p> <o>"}},
      {R"("n": "@nest")",
       R"("n": {"p": "a"}, "@included": [{"@id": "b", "p": "c"}])",
       {R"(<s> <p> "a")", R"(<b> <p> "c")"}},
      {R"("T": {"@context": {"p": "http://e/typed"}}, "q": {"@context": {"r": "http://e/scoped"}})",
       R"("@type": "T", "p": {"@id": "a", "p": "x"}, "q": {"@id": "b", "p": {"@id": "c", "r": "y"}})",
       {"<s> <rdf:type> <T>", R"(<a> <p> "x")", "<s> <typed> <a>", R"(<c> <scoped> "y")",
        "<b> <p> <c>", "<s> <q> <b>"}},
  };
  for (const auto& [context, members, quads] : cases) {
    INFO(members);
    const Reading reading = read_all(json_document(context, members), jsonld);
    CHECK(reading.quads == quads);
    CHECK(reading.notices.empty());
  }
  const Reading top = read_all(
      R"({"@context": {"x": "http://e/", "p": "http://e/p"}, "@graph": [{"@id": "x:a", "p": "b"}]})",
      jsonld);
  CHECK(top.quads == Lines{R"(<a> <p> "b")"});
  CHECK(top.prefixes == Prefixes{{"x", "http://e/"}});
}

TEST_CASE("JSON-LD that cannot be loaded is refused by name") {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {R"({"@context": "https://ternion.invalid/c"})",
       R"(1:3: the context "https://ternion.invalid/c" is remote)"},
      {R"({"@context": {"@import": "//ternion.invalid/c"}})", "is remote"},
      {R"({"@context": "c.jsonld"})", "is a file, and this document may read none"},
      {json_document(R"("p": {"@sort": true})", R"("p": 1)"), R"("@sort" is not supported)"},
      {json_document(R"("a": "b:x", "b": "a:x")", R"("p": 1)"), "defined by way of itself"},
      {json_document(R"("@protected": true, "p": "a:p")", R"("q": {"@context": {"p": "a:q"}})"),
       "this term is protected"},
      {json_document("", "\"p\": 1,\n\"p\": 2"), R"(3:2: this object has the key "p" twice)"},
      {json_document("", R"("_:p": 1)"), "a blank node as a property"},
      {json_document("", R"("@reverse": {"p": 1})"), "expected a node"},
      {json_document("", R"("@base": "b/")"), "@base cannot stand in a node"},
      {json_document("", R"("p": {"@value": 1, "@language": "en"})"), "only a string"},
      {json_document("", R"("p": )"), "2:18: bad JSON"},
      {json_document("", "\"p\": \"\xFF\""), "bad JSON"},
      {"{}\n{}", "2:1: expected the end of the JSON"},
      {repeated("[", 100'000), "nested more than 500 deep"},
  };
  for (const auto& [text, cause] : cases) {
    const std::string error = first_error(text, jsonld);
    INFO(error);
    CHECK(has_text(error, cause));
  }
  const std::string deepest = repeated(R"("p": {)", 499) + repeated("}", 499);
  CHECK(read_all(json_document("", deepest), jsonld).quads.size() == 499);
}

TEST_CASE("JSON-LD says what it leaves out") {
  const Reading unmapped =
      read_all(R"({"@context": {"hidden": null}, "name": 1, "hidden": 2})", jsonld);
  REQUIRE(unmapped.notices.size() == 1);
  CHECK(has_text(unmapped.notices[0], R"(key "name" stands for no IRI)"));

  const Reading skipped = read_all(
      json_document("", "\"p\": [\n{\"@id\": \"a b\", \"q\": 1},\n\"kept\",\n{\"@value\": []}]"),
      jsonld, {.skips_bad = true});
  CHECK(skipped.quads == Lines{R"(<s> <p> "kept")"});
  CHECK(skipped.rejected == Lines{R"(3: {"@id":"a b","q":1})", R"(5: {"@value":[]})"});
}

TEST_CASE("A JSON-LD file takes contexts from files, by their paths from its own") {
  const TemporaryFolder folder;
  folder.write("contexts/a b.jsonld", R"({"@context": ["more.jsonld", {"p": "x:p"}]})");
  folder.write("contexts/more.jsonld", R"({"@context": {"x": "http://e/x/"}})");
  folder.write("loop.jsonld", R"({"@context": "loop.jsonld"})");
  const auto file = [&](std::string_view context) {
    return store::Input::file(folder.write(
        "data/a.jsonld", fmt::format(R"({{"@context": "{}", "@id": "s", "p": "o"}})", context)));
  };
  CHECK(read_all(file("../contexts/a%20b.jsonld"), jsonld).quads == Lines{R"(<s> <x/p> "o")"});
  CHECK_THROWS_WITH(
      read_all(file("../loop.jsonld"), jsonld),
      Catch::Matchers::StartsWith(folder.path().string() +
                                  "/loop.jsonld:1:3: these contexts include each other"));
  CHECK_THROWS_AS(read_all(file("absent.jsonld"), jsonld, {.skips_bad = true}), Error);

  folder.write("own.jsonld", R"({"@context": {"@propagate": false, "p": "http://e/own"}})");
  const auto nested = folder.write(
      "b.jsonld",
      R"({"@context": [{"@vocab": "http://e/"}, "own.jsonld"], "@id": "s", "p": {"@id": "o", "p": "x"}})");
  CHECK(read_all(store::Input::file(nested), jsonld).quads ==
        Lines{R"(<o> <p> "x")", "<s> <own> <o>"});

  store::Input confined = file("../contexts/more.jsonld");
  confined.forbid_other_files();
  CHECK_THROWS_AS(read_all(std::move(confined), jsonld), Error);
}

}  // namespace ternion::tests
