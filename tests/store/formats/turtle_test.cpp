#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <random>

#include "tests/store/formats/reading.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

using namespace std::string_literals;
using Catch::Matchers::StartsWith;
using store::RdfFormat;

constexpr RdfFormat turtle = RdfFormat::turtle;
constexpr RdfFormat trig = RdfFormat::trig;
constexpr RdfFormat ntriples = RdfFormat::ntriples;
constexpr RdfFormat nquads = RdfFormat::nquads;

/// The result must not depend on where the document is cut.
constexpr size_t piece_sizes[] = {0, 1, 7, 40};

struct TurtleCase {
  const char* name;
  RdfFormat format;
  std::string text;
  Lines quads;
  Lines rejected;
};

void check_turtle_cases(const std::vector<TurtleCase>& cases) {
  for (const TurtleCase& one : cases) {
    for (const size_t piece_size : piece_sizes) {
      INFO(one.name << ", in pieces of " << piece_size);
      const Reading reading = read_all(one.text, one.format, {true, piece_size});
      CHECK(reading.quads == one.quads);
      CHECK(reading.rejected == one.rejected);
      CHECK(first_error(one.text, one.format, {false, piece_size}).empty() == one.rejected.empty());
    }
  }
}

}  // namespace

TEST_CASE("Turtle that Serd alone would misread loads as it is written") {
  check_turtle_cases({
      {"a number before the dot",
       turtle,
       "<s> <p> 1.<s> <p> 1.5. <s> <p> 1.e0, +01, true.",
       {R"(<s> <p> "1"^^<xsd:integer>)", R"(<s> <p> "1.5"^^<xsd:decimal>)",
        R"(<s> <p> "1.e0"^^<xsd:double>)", R"(<s> <p> "+01"^^<xsd:integer>)",
        R"(<s> <p> "true"^^<xsd:boolean>)"}},
      {"labels like its own",
       turtle,
       "_:B1 <p> _:b1 . _:b1 <p> _:B1, [], _:Zb1 .",
       {"_:B1 <p> _:b1", "_:b1 <p> _:B1", "_:b1 <p> _:1", "_:b1 <p> _:Zb1"}},
      {"dot segments",
       turtle,
       "@base <a/b/c?q> . <x/./y/../z> <..> <>, <#f>, <d>, <?r>, <//h/p>, <.x> .",
       {"<a/b/x/z> <a/> <a/b/c?q>", "<a/b/x/z> <a/> <a/b/c?q#f>", "<a/b/x/z> <a/> <a/b/d>",
        "<a/b/x/z> <a/> <a/b/c?r>", "<a/b/x/z> <a/> <http://h/p>", "<a/b/x/z> <a/> <a/b/.x>"}},
      {"a label before the dot",
       nquads,
       "<a:s> <a:p> _:o _:g.\n<a:s> <a:p> _:o.",
       {"<a:s> <a:p> _:o _:g", "<a:s> <a:p> _:o"}},
      {"prefixes like keywords",
       turtle,
       "PREFIX true.x: <t/> PREFIX false: <f/> PREFIX Zfalse: <z/>\n"
       "true.x:s false:p true.x:o, false:o, Zfalse:o .",
       {"<t/s> <f/p> <t/o>", "<t/s> <f/p> <f/o>", "<t/s> <f/p> <z/o>"}},
      {"subjects like keywords",
       trig,
       "<graph> <p> <o> . <BASE> <p> <o> . _:prefix <p> <o> .",
       {"<graph> <p> <o>", "<BASE> <p> <o>", "_:prefix <p> <o>"}},
      {"an escape after a quote",
       turtle,
       R"(<s> <p> """a"\n""\t"\"""", '''b'\\''' .)",
       {R"(<s> <p> "a\"\n\"\"\t\"\"")", R"(<s> <p> "b'\\")"}},
      {"space inside a literal",
       turtle,
       "<s> <p> 'a' @en, 'b' ^^ # c\n <t> .",
       {R"(<s> <p> "a"@en)", R"(<s> <p> "b"^^<t>)"}},
      {"a byte order mark and NULs",
       turtle,
       "\xEF\xBB\xBF<s> <p> 'a\0b' . # \0 <x> <y> <z> .\n<s> <p> <o> ."s,
       {R"(<s> <p> "a\u0000b")", "<s> <p> <o>"}},
      {"dots, quotes and hashes that end nothing",
       turtle,
       "PREFIX : <#>\n:a.b :c\\. \". #\", <x.#'>, '''\n. ''' . # \" .\n",
       {R"(<#a.b> <#c.> ". #")", "<#a.b> <#c.> <x.#'>", R"(<#a.b> <#c.> "\n. ")"}},
      {"ill-typed and uncanonical literals",
       ntriples,
       "<a:s> <a:p> \"x\"^^<http://www.w3.org/2001/XMLSchema#integer> .\r<a:s> <a:p> \"\"@EN-gb .",
       {R"(<a:s> <a:p> "x"^^<xsd:integer>)", R"(<a:s> <a:p> ""@EN-gb)"}},
      {"namespaces that are abbreviated, and IRIs that look so",
       nquads,
       "<http://e/a/s> <http://e/a#> <http://e/\\u0061/o> <Zaa:g> .\n"
       "<ZZ://host/s> <Zab:p> \"\"^^<http://e/a/t> <Z:> .",
       {"<a/s> <a#> <a/o> <Zaa:g>", R"(<ZZ://host/s> <Zab:p> ""^^<a/t> <Z:>)"}},
      {"a directive on the line of a version",
       turtle,
       "VERSION '1.2' @prefix : <x/> . :s :p :o .",
       {"<x/s> <x/p> <x/o>"}},
      {"nothing", turtle, "", {}},
      {"only a comment", nquads, "# \xFF", {}},
  });
}

TEST_CASE("Directives and graph blocks hold across the pieces of a document") {
  check_turtle_cases({
      {"a prefix and the base change",
       turtle,
       "@prefix p: <a/> . p:s p:p <o> . BASE <b/> p:s p:p <o> . PREFIX p: <c/> p:s p:p <o> .",
       {"<a/s> <a/p> <o>", "<a/s> <a/p> <b/o>", "<b/c/s> <b/c/p> <b/o>"}},
      {"named, default and unnamed graphs",
       trig,
       "GRAPH <g> { <a> <p> [] . <b> <p> [] } <c> <p> 'x' . { <d> <p> <o> . <e> <p> <o> }\n"
       "[] { <f> <p> <o> . <g> <p> <o> . } GRAPH\n[ ]\n{ <h> <p> <o> } <empty> {}",
       {"<a> <p> _:1 <g>", "<b> <p> _:2 <g>", R"(<c> <p> "x")", "<d> <p> <o>", "<e> <p> <o>",
        "<f> <p> <o> _:3", "<g> <p> <o> _:3", "<h> <p> <o> _:4"}},
      {"RDF 1.2 among RDF 1.1",
       trig,
       "VERSION '1.2' PREFIX : <> :g { _:b1 :p 1. _:b1 :p 'x'@en--rtl ~ :r . _:b1 :p 2 }",
       {R"(_:b1 <p> "1"^^<xsd:integer> <g>)", R"(_:b1 <p> "x"@en--rtl <g>)",
        R"(<r> <rdf:reifies> <<( _:b1 <p> "x"@en--rtl )>> <g>)",
        R"(_:b1 <p> "2"^^<xsd:integer> <g>)"}},
  });
  CHECK(read_all("PREFIX a: <1> PREFIX true: <2> PREFIX a: <3>", turtle, {.piece_size = 5})
            .prefixes == Prefixes{{"a", "http://e/3"}, {"true", "http://e/2"}});
}

TEST_CASE("An error in Turtle has its line, column and cause") {
  const std::vector<std::tuple<RdfFormat, std::string, const char*>> cases = {
      {turtle, "<s> <p> <o> .\n<s> <p> 'é' ; <q> x:o .", "2:19: the prefix 'x:' is not declared"},
      {turtle, "<s> <p> <o> . <s> <p> <o> <o> .", "1:27: expected '.', ';' or ','"},
      {turtle, "<s> <p> <o>\n<s> <p> <o> .", "1:12: this statement is not finished"},
      {turtle, "<s> <p> <o>\n  <s> <p> <o> .", "1:12: this statement is not finished"},
      {turtle, "<s> <p> <o> . [] .", "1:16: expected a predicate and an object"},
      {trig, "<a:s> <a:p> <a:o> . x:g { } <a:s> <a:p> 1 .", "1:21: the prefix 'x:' is not"},
      {trig, "[] { [ ] }", "1:8: expected a predicate and an object"},
      {turtle, "_:a <p> _:b, _:c ; <q> .", "1:24: expected an object"},
      {turtle, "<s> 'p' <o> .", "1:5: expected a predicate"},
      {turtle, "'s' <p> <o> .", "1:1: expected a subject"},
      {turtle, "<s> <p> <o>", "1:12: expected '.'"},
      {turtle, "<s> <p> [ <q> ] .", "1:15: expected an object"},
      {turtle, "<s> <p> (1. 2) .", "1:11: expected an object"},
      {turtle, "<s> <p> 'open .\n", "1:9: this string has no closing quote"},
      {turtle, "<s> <p> <a b> .", "1:11: an IRI cannot hold a space"},
      {turtle, "<s> <p> <\\u007B> .", "1:10: an IRI cannot hold this character"},
      {turtle, "<s> <p> 'a b \\uD800' .", "1:14: this escape is half of a surrogate pair"},
      {turtle, "<s> <p> '\\U00110000' .", "1:10: this escape is beyond"},
      {turtle, "<s> <p> 'C:\\data' .", "1:13: this is no escape"},
      {turtle, "<s> <p> 'x'@en- .", "1:12: expected a language tag"},
      {turtle, "<s> <p> 'x'@en_GB .", "1:12: expected a language tag"},
      {turtle, "<s> <p> _:-a .", "1:10: expected a letter"},
      {turtle, "<s> <p> [ == <x> ; <p> <o> ] .", "1:11: this character cannot stand"},
      {turtle, "<s> <p> 'caf\xE9' .", "1:13: these bytes are not UTF-8"},
      {turtle, "<s> <p> '\xC0\xAF' .", "1:10: these bytes are not UTF-8"},
      {turtle, "<s> <p> '\xED\xA0\x80' .", "1:10: these bytes are not UTF-8"},
      {turtle, "<s> <p> <o> . \0"s, "1:15: this character cannot stand"},
      {turtle, "<s> <p> <o> <o> 'and later\n", "1:13: expected '.', ';' or ','"},
      {turtle, "<g> { <s> <p> <o> }", "1:5: Turtle has no graphs in braces"},
      {turtle, "<s> <p> <o> .\n<s> <p> <<( <s> <p> )>> .", "2:21: expected"},
      {trig, "<g> { <s> <p> <o> .\n", "1:20: expected '}'"},
      {ntriples, "<a:s> a <a:o> .", "1:7: N-Triples and N-Quads take only"},
      {ntriples, "<a:s> <a:p> <a:o> ; <a:p> <a:o> .", "1:19: N-Triples and N-Quads take only"},
      {ntriples, "<a:s> <a:p> <a:o> <a:g> .", "1:19: expected '.' after the object; if this names"},
      {ntriples, "<http://e/s> <http://e/p> <http://e/a b> .", "1:38: an IRI cannot hold a space"},
      {ntriples, "<http://e/s> <http://e/p> <http://e /a> .", "1:36: an IRI cannot hold a space"},
      {ntriples, "<a:s> <a:p> <relative/o> .", "1:22: expected an absolute IRI"},
      {ntriples, "<a:s> <a:p> <o> .", "1:15: expected an absolute IRI"},
      {nquads, "<a:s> <a:p> <a:o> .\n\"junk\" .\n", "2:1: expected a statement"},
      {nquads, "<a:s> <a:p> <a:o>\n<a:g> .", "1:18: expected '.'"},
      {nquads, "<a:s> <a:p> <a:o> . <a:s> <a:p> <a:o> .", "1:21: expected the end of the line"},
  };
  for (const auto& [format, text, error] : cases) {
    for (const size_t piece_size : piece_sizes) {
      INFO(text << ", in pieces of " << piece_size);
      CHECK_THAT(first_error(text, format, {.piece_size = piece_size}), StartsWith(error));
    }
  }
  CHECK_THROWS_WITH(
      read_all("<s> <p> <o> .\n<s> <p> oops .", turtle),
      StartsWith("test:2:9: ") && Catch::Matchers::EndsWith("\n  <s> <p> oops .\n          ^"));
}

TEST_CASE("Skipping bad statements loses no good one, and loads no part of a bad one") {
  const Lines good = {"<a> <p> <o>", "<z> <p> <o>"};
  const auto between = [&](const char* name, const std::string& bad, int line = 2) {
    return TurtleCase{name,
                      turtle,
                      "<a> <p> <o> .\n" + bad + "\n<z> <p> <o> .\n",
                      good,
                      {fmt::format("{}: {}", line, bad)}};
  };
  check_turtle_cases({
      between("a late error", "<s> <p> <o>, <o2> ;\n  <q> [ <r> 1 ] ;\n  <q> x:y .", 4),
      between("a missing dot", "<s> <p> <o>"),
      between("a cut statement", "<s> <p>"),
      between("a lone subject", "<s>"),
      between("a semicolon for the dot", "<s> <p> <o> ;"),
      between("a missing semicolon", "<s> <p> <o>\n  <q> <o> .", 3),
      between("a term too many", "<s>\n  <p> <o> <o2> .", 3),
      between("missing commas", "<s> <p> <o>\n  <o2>\n  <o3>\n  <o4> .", 3),
      between("a missing comma before a bracket", "<s> <p> <o>\n  [ <q> <o> ] .", 3),
      between("a term too many after a semicolon", "<s> <p> <o> ;\n  <q> <o> <o2> .", 3),
      between("a blank node alone", "[] ."),
      between("unindented lines", "<s> <p> ?o ;\n<q> <o> ;\n<r> <o> ."),
      between("an open string", "<s> <p> \"text ."),
      between("an open string, and more lines", "<s> <p> \"text ;\n  <q> <o> ."),
      between("a line break in a string", "<s> <p> \"two\nlines\" ."),
      between("an open long string", "<s> <p> '''text ."),
      between("an open IRI", "<s> <p> <http://o ."),
      between("an open bracket", "<s> <p> [ <q> <o> ."),
      between("an open list", "<s> <p> ( <o>"),
      between("a stray brace", "}"),
      between("junk", "\x01\xFE junk"),
      between("a broken directive", "@prefix x: http://x/ ."),
      between("bad RDF 1.2", "<s> <p> <o> {| <q> |} ."),
      between("deep nesting", "<s> <p> " + repeated("(", 20'000) + " ."),
      {"an open long string before a closed one",
       turtle,
       "<s> <p> '''open .\n<a> <p> <o> .\n<b> <p> '''two\nlines''' .\n<z> <p> <o> .",
       {"<a> <p> <o>", R"(<b> <p> "two\nlines")", "<z> <p> <o>"},
       {"1: <s> <p> '''open ."}},
      {"missing dots in a row, then a directive",
       turtle,
       "<s> <p> 1\n<s> <p> 2\nPREFIX : <>\n:a :p :o .",
       {"<a> <p> <o>"},
       {"1: <s> <p> 1", "2: <s> <p> 2"}},
      {"missing dots above indented statements",
       turtle,
       "<s> <p> 1\n  <s> <p> 'x'\n  <a> <p> <o> .\n<s> <p> <o> {| <q> 1 |}\n\t<z>\n\t\t<p> <o> .",
       good,
       {"1: <s> <p> 1", "2: <s> <p> 'x'", "4: <s> <p> <o> {| <q> 1 |}"}},
      {"a cut file",
       turtle,
       "PREFIX : <>\n:a :p :o .\n:s :p :car",
       {"<a> <p> <o>"},
       {"3: :s :p :car"}},
      {"a cut graph",
       trig,
       "<g> {\n  <a> <p> <o> .\n  <s> <p> 'x\n  <z> <p> <o> .\n  <s> <p> 12",
       {"<a> <p> <o> <g>", "<z> <p> <o> <g>"},
       {"3: <s> <p> 'x", "5: <s> <p> 12", "5: "}},
      {"a missing brace, and a missing dot before a graph",
       trig,
       "<g> { <a> <p> <o> .\n<h> { <b> <p> <o> }\n<s> <p> <o>\n<i> { <c> <p> <o> }",
       {"<a> <p> <o> <g>", "<b> <p> <o> <h>", "<c> <p> <o> <i>"},
       {"1: ", "3: <s> <p> <o>"}},
      {"a graph with a bad name",
       trig,
       "x:g {\n<s> <p> <o> .\n}\n<a> <p> <o> .",
       {"<a> <p> <o>"},
       {"1: x:g {", "2: <s> <p> <o> ."}},
      {"bad lines",
       nquads,
       "junk\n<a:a> <a:p> <a:o> .\n<a:s> <a:p> \"x .\n<a:s> <a:p> <a:o>\n<a:s> <p> <a:o> .\n"
       "<a:z> <a:p> <a:o> <a:g> .\n<a:s> <a:",
       {"<a:a> <a:p> <a:o>", "<a:z> <a:p> <a:o> <a:g>"},
       {"1: junk", "3: <a:s> <a:p> \"x .", "4: <a:s> <a:p> <a:o>", "5: <a:s> <p> <a:o> .",
        "7: <a:s> <a:"}},
  });
}

TEST_CASE("A damaged line costs only its own statement") {
  std::mt19937 random(7);
  const Lines objects = {"<a:o>", "\"a. b\"", R"("x\"y"@en)", "_:b1", "\"1\"^^<a:t>"};
  for (int round = 0; round < 400; ++round) {
    std::string text;
    Lines expected;
    for (int line = 0; line < 12; ++line) {
      const std::string quad =
          fmt::format("<a:s{}> <a:p> {}", line, objects[random() % objects.size()]);
      const bool is_cut = random() % 3 == 0;
      text += (is_cut ? quad.substr(0, 1 + random() % quad.size()) : quad + " .") + '\n';
      if (!is_cut) expected.push_back(quad);
    }
    const RdfFormat format = std::array{turtle, trig, ntriples, nquads}[round % 4];
    INFO(text);
    const Reading reading = read_all(text, format, {true, random() % 100});
    REQUIRE(reading.quads == expected);
    REQUIRE(reading.rejected.empty() == (expected.size() == 12));
  }
}

TEST_CASE("Triple quotes in N-Triples take no good line with them") {
  const std::string text =
      "<a:s> <a:p> '''x .\n<a:s> <a:p> \"\"\"x .\r<a:s> <a:p> <a:o> .\n"
      "<a:s> <a:p> y\"\"\" .\n<a:s> <a:p> y''' .\n<a:s> <a:p> \"\"\"z\"\"\" .";
  for (const RdfFormat format : {ntriples, nquads}) {
    const Reading reading = read_all(text, format, {.skips_bad = true});
    CHECK(reading.quads == Lines{"<a:s> <a:p> <a:o>"});
    CHECK(reading.rejected.size() == 5);
  }
}

TEST_CASE("Damage of any kind gives the same result wherever the document is cut") {
  const std::string sound =
      "@prefix : <x/> .\n:g { :a :b 1.5, 'c'@en, [ :d ( 1 _:b1 ) ] .\n  :e a '''f\n\"g\"''' }\n"
      "BASE <y/>\n<h> :i \"j\"^^:k ; # note\n  :l true.\n[] { :m :n :o ~ :r {| :p :q |} . }\n";
  constexpr std::string_view bytes = "\"'<>{}[]().,;#@\\\n ^_:e1\xC3";
  std::mt19937 random(11);
  for (int round = 0; round < 1000; ++round) {
    std::string text = sound;
    for (int edit = 0; edit < 3; ++edit) {
      const size_t at = random() % text.size();
      const size_t removed = random() % 2;
      text.replace(at, removed, 1, bytes[random() % bytes.size()]);
    }
    INFO(text);
    const Reading whole = read_all(text, trig, {.skips_bad = true});
    const Reading cut = read_all(text, trig, {true, 1 + random() % 50});
    REQUIRE(cut.quads == whole.quads);
    REQUIRE(cut.rejected == whole.rejected);
  }
}

TEST_CASE("Turtle nests up to its limit") {
  const auto nested = [](size_t depth) {
    return "<s> <p> " + repeated("[ <p> ", depth) + "<o>" + repeated(" ]", depth) + " .";
  };
  CHECK(read_all(nested(500), turtle).quads.size() == 501);
  CHECK(first_error(nested(20'000), turtle) == "1:3009: brackets are nested more than 500 deep");

  const auto quoted = [](size_t depth) {
    return "<s> <p> " + repeated("<<( <s> <p> ", depth) + "1" + repeated(" )>>", depth);
  };
  CHECK(first_error(quoted(501) + " .", turtle) ==
        "1:6009: brackets are nested more than 500 deep");
  CHECK(first_error(quoted(500) + " ~ <r> .", turtle) ==
        "1:1: triple terms nest more than 500 deep");
}

TEST_CASE("A large graph block is read in order, in many batches", "[concurrent]") {
  std::string text = "<g> {\n";
  Lines expected;
  for (int i = 0; i < 5000; ++i) {
    text += fmt::format("<s{}> <p> [] .\n", i);
    expected.push_back(fmt::format("<s{}> <p> _:{} <g>", i, i + 1));
  }
  const Reading reading = read_all(text + "}", trig, {.piece_size = 4096});
  CHECK(reading.quads == expected);
  CHECK(reading.batches > 15);
  CHECK_THAT(first_error(text + "<s> }", trig, {.piece_size = 4096}), StartsWith("5002:4: "));
}

TEST_CASE("Terms of any length keep their places among short ones") {
  std::string text;
  Lines expected;
  for (size_t size = 1; size < 10'000; size += 1 + size / 8) {
    const std::string name(size, 'x');
    for (const char* line :
         {"<a:{}> <a:p> <a:o>", "<a:s> <a:{}> <a:o>", "<a:s> <a:p> \"{}\"", "<a:s> <a:p> \"{}\"@en",
          "<a:/namespace/{0}> <a:p> <a:/namespace/{0}/>"}) {
      expected.push_back(fmt::format(fmt::runtime(line), name));
      text += expected.back() + " .\n";
    }
  }
  CHECK(read_all(text, turtle).quads == expected);
  CHECK(read_all(text, store::RdfFormat::ntriples).quads == expected);
}

TEST_CASE("Each of very many bad statements is reported") {
  CHECK(read_all(repeated("<s> <p> <o>\n", 20'000), turtle, {true}).rejected.size() == 20'000);
  CHECK(read_all(repeated("<s> <p> .", 20'000), turtle, {true}).rejected.size() == 20'000);
}

TEST_CASE("Reading stops when the job is cancelled, and passes on what the sink throws",
          "[concurrent]") {
  const std::string text = repeated("<a:s> <a:p> <a:o> .\n", 1'000'000);
  Job job;
  size_t quads = 0;
  store::Input input = store::Input::text("test", text);
  const QuadSink cancel = [&](QuadBatch&& batch) {
    quads += batch.quads.size();
    job.cancel();
  };
  tbb::task_arena(2).execute([&] {
    CHECK_THROWS_WITH(store::read_rdf(input, {.format = ntriples}, job, cancel), "cancelled");
  });
  CHECK(quads < 1'000'000);

  Job other;
  input = store::Input::text("test", text);
  const QuadSink fail = [](QuadBatch&&) { throw Error(Fault::storage, "disk full"); };
  CHECK_THROWS_WITH(store::read_rdf(input, {.format = ntriples}, other, fail), "disk full");
}

}  // namespace ternion::tests
