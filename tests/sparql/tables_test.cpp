#include <fmt/core.h>

#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "tests/harness/fixture.h"
#include "tests/support/catch.h"

namespace ternion::tests {
namespace {

using store::TableOptions;
using namespace std::string_literals;

/// Loads tables under the base of the fixture's ':'.
struct TableFixture : Fixture {
  WriteSummary table(const std::string& text, const TableOptions& how = {},
                     const std::string& name = "t.csv") {
    return database.load({{name, text}}, {.base = "http://e/", .rejects = rejects, .table = how},
                         job);
  }

  WriteSummary map(const std::string& text, const std::string& query, TableOptions how = {}) {
    how.mapping = folder.write(
        "m.rq", "PREFIX : <http://e/> PREFIX xsd: <http://www.w3.org/2001/XMLSchema#> " + query);
    return table(text, how);
  }

  /// The rows on one line, with short names.
  std::string brief(const std::string& query) {
    std::string rows = text(query);
    rows.erase(0, rows.find('\n') + 1);
    for (const char* noise : {"<http://e/", "<http://www.w3.org/2001/XMLSchema#",
                              "^^<http://www.opengis.net/ont/geosparql#wktLiteral", ">"}) {
      boost::replace_all(rows, noise, "");
    }
    boost::replace_all(rows, "\t", " ");
    boost::replace_all(rows, "\n", ";");
    return rows;
  }

  std::string cells() { return brief("SELECT ?p ?o { ?s ?p ?o } ORDER BY ?s ?p"); }
  std::string triples() { return brief("SELECT ?s ?p ?o { ?s ?p ?o } ORDER BY ?s ?p ?o"); }
  std::string edges() {
    return brief(
        "SELECT ?s ?o ?w { ?s :edge ?o OPTIONAL { ?s :edge ?o {| :weight ?w |} } } "
        "ORDER BY ?s ?o ?w");
  }
  bool has_notice(const std::string& words) const {
    const std::string all = boost::join(job.notices(), "\n");
    UNSCOPED_INFO(all);
    return all.find(words) != std::string::npos;
  }

  TemporaryFolder folder;
  std::filesystem::path rejects;
};

struct TableCase {
  std::string text;
  std::string expected;
  TableOptions options;
};

TEST_CASE("tables: every way of saving a table gives the same result in each form") {
  const std::string text = GENERATE(
      "from,to,miles\na,é,1234.5\né,c,-2.5\n"s, "from,to,miles\r\na,é,1234.5\r\né,c,-2.5"s,
      "from,to,miles\ra,é,1234.5\ré,c,-2.5\r"s, "\uFEFFfrom,to,miles\na,é,1234.5\né,c,-2.5\n"s,
      "from;to;miles\na;é;1234,5\né;c;-2,5\n"s, "from;to;miles\na;é;1.234,5\né;c;(2,5)\n"s,
      "sep=;\nfrom;to;miles\na;é;1\u00A0234,5\né;c;2,5-\n"s,
      "from\tto\tmiles\na\té\t1,234.5\né\tc\t\u22122.5\n"s,
      "from|to|miles\na|é|1234.5\né|c|-2.5\n"s,
      "\"from\",\"to\",\"miles\"\n\"a\",\" é \",\"1,234.5\"\n\"é\",\"c\",\"-2.5\"\n"s,
      "from , to , miles \n a ,e\u0301, 1234.5\né\u00A0,c\0,-2.5\n"s,
      "Routes, 2024\n\nfrom,to,miles\na,é,1234.5\n\n  \n,,\né,c,-2.5\n,,\n"s,
      "Routes,,\nBy:,me,\n,,\nfrom,to,miles\na,é,1234.5\né,c,-2.5\n"s,
      "Ends,,Length\nfrom,to,miles\na,é,1234.5\né,c,-2.5\n"s,
      "# An \"export\n# of routes\nfrom,to,miles,\na,é,1234.5,\né,c,-2.5,\n"s,
      "```csv\nmiles,to,from\n1234.5,é,a\n-2.5,c,é\n```\n"s);
  CAPTURE(text);
  TableFixture plain;
  CHECK(plain.table(text).rows == 2);
  CHECK(plain.cells() == R"(from "a";miles 1234.5;to "é";from "é";miles -2.5;to "c";)");

  TableFixture edges;
  edges.table(text, {.edges = "From, TO,Miles"});
  CHECK(edges.edges() == "%C3%A9 c -2.5;a %C3%A9 1234.5;");

  TableFixture mapped;
  mapped.map(text,
             "CONSTRUCT { ?s :to ?To ; :is ?m } { BIND(IRI(?FROM) AS ?s) "
             "BIND(xsd:decimal(?miles) AS ?m) }");
  CHECK(mapped.triples() == R"(a is 1234.5;a to "é";é is -2.5;é to "c";)");
}

TEST_CASE("tables: the plain form gives columns their types") {
  const TableCase cases[] = {
      {"a\n1\n-2\n", "a 1;a -2;"},
      {"a\n1\n.5\n", R"(a "1"^^decimal;a 0.5;)"},
      {"a\n1.5E+3\n", "a 1.5e3;"},
      {"a\n007\n12\n", R"(a "007";a "12";)"},
      {"a\n+351212\n+49301\n", R"(a "+351212";a "+49301";)"},
      {"a\n192.168.100.200\n", R"(a "192.168.100.200";)"},
      {"a\n1\nn/a\n2\nabout 3\n4\n", R"(a 1;a 2;a "about 3";a 4;)"},
      {"a\nNA\nDE\n", R"(a "NA";a "DE";)"},
      {"a\nTRUE\nFalse\n", "a true;a false;"},
      {"a,b\n\\N,\"\"\nx,\n", R"(a "x";)"},
      {"a;b\n1,234;0,5\n", "a 1.234;b 0.5;"},
      {"a;b\n1.234;0.5\n", "a 1.234;b 0.5;"},
      {"a;b\n1.234;1.000,5\n", "a 1234;b 1000.5;"},
      {"a,b\n\"1,234\",0.5\n", "a 1234;b 0.5;"},
      {"a;b\n1.234;0,5\n", "a 1234;b 0.5;", {.decimal = "comma"}},
      {"a;b\n1,234;0.5\n", "a 1234;b 0.5;", {.decimal = "point"}},
      {"a,b\n1,01/02/2024\n", R"(a "1";b "01/02/2024";)", {.text = "a,B"}},
      {"a\n01/02/2024\n31/01/2024\n", R"(a "2024-02-01"^^date;a "2024-01-31"^^date;)"},
      {"a\n1/2/2024\n1/31/2024\n", R"(a "2024-01-02"^^date;a "2024-01-31"^^date;)"},
      {"a\n01/02/2024\n", R"(a "2024-01-02"^^date;)", {.dates = "mdy"}},
      {"a\n01.02.2024\n2024/02/01\n", R"(a "2024-02-01"^^date;a "2024-02-01"^^date;)"},
      {"a\n1 Feb 2024\n\"March 3, 2024\"\n", R"(a "2024-02-01"^^date;a "2024-03-03"^^date;)"},
      {"a\n2024-02-01 9:05\n", R"(a "2024-02-01T09:05:00"^^dateTime;)"},
      {"a\n1/31/2024 12:05:07 AM\n", R"(a "2024-01-31T00:05:07"^^dateTime;)"},
      {"a\n2024-02-01 09:05:00.5+01\n", R"(a "2024-02-01T09:05:00.5+01:00"^^dateTime;)"},
      {"date\n45322\n", "date 45322;"},
      {"a,b\n45322.0,45322\n", R"(a "2024-01-31"^^date;b 45322;)", {.serial_dates = "a"}},
      {"a;b\n45322,395833;x\n61;y\n",
       R"(a "2024-01-31T09:30:00"^^dateTime;b "x";a "1900-03-01T00:00:00"^^dateTime;b "y";)",
       {.serial_dates = "a"}},
      {"a\n45322\n2024-02-01\n60\n3e6\n",
       R"(a "2024-01-31"^^date;a "2024-02-01"^^date;a "60";a "3e6";)",
       {.serial_dates = "a"}},
      {"a\n2023-02-29\n", R"(a "2023-02-29";)"},
      {"a,b\r\n\"x\r\n\"\"y\"\"\",5\" nail\r\n", R"(a "x\n\"y\"";b "5\" nail";)"},
      {"a\tb\n\"Hi\" you\tx\n\"open\ty\n", R"(a "\"Hi\" you";b "x";a "\"open";b "y";)"},
      {",a b,a b\n0,x,y\n", R"(a%20b "x";a%20b_2 "y";column1 0;)"},
      {"city\nNew York\nSan Jose\n", R"(city "New York";city "San Jose";)"},
      {"a,b,c\nx\ny\n", R"(a "x";a "y";)"},
      {"land,2019,2020\nx,1,2\n", R"(2019 1;2020 2;land "x";)"},
      {"By,me\nOn,2024-01-31\n\na,b\nx,1\n", R"(a "x";b 1;)"},
      {"a,b\nx,\"1\n2\"\ny,z\nu,3\n", R"(a "x";b "1\n2";a "y";b "z";a "u";b "3";)", {.text = "b"}},
      {"a,b,c\nx,1;2\ny,3;4,z\nu,5;6\n", R"(a "x";b "1;2";a "y";b "3;4";c "z";a "u";b "5;6";)"},
      {"a\n01.02.2024\n", R"(a "2024-01-02"^^date;)", {.dates = "mdy"}},
      {"a\n01.02.2024\n12.31.2024\n", R"(a "2024-01-02"^^date;a "2024-12-31"^^date;)"},
      {"a,b\n01.02.2024,1/31/2024\n", R"(a "2024-02-01"^^date;b "2024-01-31"^^date;)"},
      {"a\n+4915112345678\n4915112345679\n", R"(a "+4915112345678";a "4915112345679";)"},
      {"a\n+1500000000\n-2\n3\n", "a 1500000000;a -2;a 3;"},
      {"a\n2024-01-31 09:30-05:00\n", R"(a "2024-01-31T09:30:00-05:00"^^dateTime;)"},
      {"a,b\n31.01.2024,01/02/2024\n",
       R"(a "2024-01-31"^^date;b "2024-01-02"^^date;)",
       {.dates = "mdy"}},
      {"a,b,c\nx,1,\nx,2,\n\ny,far,u\nz,3,\n",
       R"(a "x";b 1;a "x";b 2;a "y";b "far";c "u";a "z";b 3;)"},
      {"Station,Oslo\nNorth,59.9\nEast,10.7\n\na,b\nx,1\n", R"(a "x";b 1;)"},
      {"Prices, Berlin, May\na;b, EUR\nx;1,5\ny;2,5\n",
       R"(a "x";b%2C%20EUR 1.5;a "y";b%2C%20EUR 2.5;)"},
      {"a\n1\n2\n12E3\n", "a 1;a 2;a 12e3;"},
      {"x,y\n1,2\nu,v\n", R"(1 "u";2 "v";)", {.header = "2"}},
      {"x,1\n", R"(a "x";b 1;)", {.columns = "a,b"}},
      {"old,older\nx,1\n", R"(a "x";b 1;)", {.columns = "a,b"}},
      {"x,1\n", R"(column1 "x";column2 1;)", {.header = "none"}},
      {"a:b\nx:y\n", R"(a "x";b "y";)", {.separator = ":"}},
      {"a\nZo\xEB\n", R"(a "Zoë";)", {.encoding = "windows-1252"}},
      {"\xFF\xFE\x61\0\n\0\xEB\0"s, R"(a "ë";)"},
      {"", ""}};
  for (const auto& [text, expected, options] : cases) {
    CAPTURE(text);
    TableFixture fixture;
    fixture.table(text, options);
    CHECK(fixture.cells() == expected);
  }
}

TEST_CASE("tables: what is ambiguous or damaged stops the load, with its line") {
  const TableCase cases[] = {
      {"a\n05/05/2024\n01/02/2024\n", R"(t.csv:3: "01/02/2024" in the column "a" leaves open)"},
      {"a\n13/01/2024\n01/13/2024\n01/02/2024\n", "--dates dmy or --dates mdy"},
      {"a;b\n2,5;x\n1.234;y\n", R"(t.csv:3: "1.234" in the column "a" leaves the decimal mark)"},
      {"a;b\n1.234;0,5\n", "--decimal point or --decimal comma"},
      {"a;b\n1,234;x\n", "--decimal"},
      {"a,b\n31.01.2024,01/02/2024\n", "--dates"},
      {"a,b\n\"x\ny\",1\nZo\xEB,2\n", "t.csv:4: the text is not UTF-8; name its encoding"},
      {"\xE9,b\nx,y\nu,v\n", "t.csv:1: the text is not UTF-8"},
      {"a\0,\0b\0"s, "--encoding UTF-16LE"},
      {"a,b\nx,y\nx,y\nx,y,z\n", "t.csv:4: the row has 3 cells and the table 2 columns"},
      {"a,b\nx,y\nx,y,z\n", "t.csv:3: the row has 3 cells"},
      {"a,b\nx,y,z\n", "t.csv:2: the row has 3 cells"},
      {"a,b\nx,\"y\nu,v\n", "t.csv:2: a quote is not closed"},
      {"a,b\nx,\"y\"z\n", "t.csv:2: text follows a closing quote"},
      {"x,1\ny,2\n", "--columns"},
      {"from,to\n1,2\n", "did you mean from?", {.edges = "form,to"}},
      {"1,2\n", "names the column \"3\"", {.edges = "1,3"}},
      {"a,b,w\n1,2,far\n", "t.csv:2: the weight \"far\" is no number", {.edges = "a,b,w"}},
      {"a\n", "two or three columns", {.edges = "a"}},
      {"a\n", "not both", {.edges = "a,b", .mapping = "m.rq"}},
      {"a\n", "--dates takes dmy or mdy", {.dates = "us"}},
      {std::string(20000, ',') + "a\n", "more columns than the limit"}};
  for (const TableCase& one : cases) {
    CAPTURE(one.text.substr(0, 80));
    TableFixture fixture;
    CHECK(unless_it_says(one.expected, [&] { fixture.table(one.text, one.options); }).empty());
    CHECK(fixture.database.statistics().quads == 0);
  }
}

TEST_CASE("tables: a notice tells of what is passed over or odd") {
  const TableCase cases[] = {
      {"Title\na,b\nx,1\n", "t.csv:2: the table starts here"},
      {"a,b\nx,1\ny\nz,2\n", "t.csv:3: a row has fewer than 2 cells"},
      {"a,b\nx,1\nTotal,1\n", "t.csv:3: this looks like totals"},
      {"a\n1\n2\n3\nkg\nmg\n",
       R"(t.csv:5: "kg" in the column "a" is no number, and stays text (2)"},
      {"a\n2024-01-31 09:00-10:00\n", "not as the end of a range"},
      {"a\n1/2/24\n", "have no century"},
      {"pay,Due date\n45000,45322\n", R"("Due date" may be a spreadsheet's)"},
      {"# of legs,animal\n,snake\n4,cat\n", "t.csv:2: the table starts here"},
      {"a b\n#c d\n", "t.csv:2: lines that start with #", {.edges = "1,2"}},
      {"a,b\n", "has no rows"},
      {"a,b,w\nx,y,\n", "its edge has no weight", {.edges = "a,b,w"}}};
  for (const auto& [text, expected, options] : cases) {
    TableFixture fixture;
    fixture.table(text, options);
    CHECK(fixture.has_notice(expected));
  }
}

TEST_CASE("tables: edge lists") {
  const TableCase cases[] = {
      {"# A graph, directed\n# From\tTo\n1\t2\n# more\n2\t3\n", "1 2 ;2 3 ;", {.edges = "1,2"}},
      {"# A graph\n# FromNodeId\tToNodeId\n1\t2\n", "2 1 ;", {.edges = "ToNodeId,FromNodeId"}},
      {"% sym\n 1  2 0,5\n2\t3 1e2 \n3 4 1\n", "1 2 0.5;2 3 100;3 4 1;", {.edges = "1,2,3"}},
      {"a b\nb c\n", "a b ;b c ;", {.edges = "1,2"}},
      {"Source,Target\na,b\n", "a b ;", {.edges = "1,2"}},
      {"Source,Target\n", "Source Target ;", {.edges = "1,2", .header = "none"}},
      {"u,v\n1,2\n", "1 2 ;", {.edges = "1,2"}},
      {"My graph\n1,2\n2,3\n", "1 2 ;2 3 ;", {.edges = "1,2"}},
      {"#a,#b\n#b,#c\n", "%23a %23b ;%23b %23c ;", {.edges = "1,2"}},
      {"1;2;0,5\n2;3;1,5\n", "1 2 0.5;2 3 1.5;", {.edges = "1,2,3"}},
      {"a,b\n007,7\nNew York,a/b\n", "007 7 ;New%20York a%2Fb ;", {.edges = "a,b"}},
      {"a,b,w\nx,y,-1.25E-2\n", "x y -0.0125;", {.edges = "a,b,w"}}};
  for (const auto& [text, expected, options] : cases) {
    CAPTURE(text);
    TableFixture fixture;
    fixture.table(text, options, "t.txt");
    CHECK(fixture.edges() == expected);
  }
}

TEST_CASE("tables: repeated rows keep a weight each, and a second load adds nothing") {
  TableFixture fixture;
  const std::string january = "a,b,w\nx,y,1\nx,y,1\n,y,2\nx,\\N,2\ny,x,3\n";
  const WriteSummary summary = fixture.table(january, {.edges = "a,b,w"});
  CHECK(summary.repeated_edges == 1);
  CHECK(summary.empty_keys == 2);
  CHECK(fixture.edges() == "x y 1;x y 1;y x 3;");
  CHECK(fixture.table(january, {.edges = "a,b,w"}, "copy.csv").inserted == 0);
  fixture.table("a,b,w\nx,y,1\n", {.edges = "a,b,w"});
  CHECK(fixture.edges() == "x y 1;x y 1;x y 1;y x 3;");

  CHECK(fixture.table("a\nx\nx\n").inserted == 2);
  CHECK(fixture.table("a\nx\nx\n").inserted == 0);
  CHECK(fixture.table("a\nx\n").inserted == 1);
  fixture.table("b\nx\n");
  CHECK(fixture.brief("SELECT * { ?row :b 'x' ; :a 'x' }").empty());
}

TEST_CASE("tables: names follow the base, but never run into its host") {
  const std::pair<std::string, std::string> cases[] = {
      {"http://e", "a edge b;"},
      {"http://e/n-", "n-a n-edge n-b;"},
      {"http://e#", "<http://e#a <http://e#edge <http://e#b;"},
      {"urn:", "<urn:a <urn:edge <urn:b;"}};
  for (const auto& [base, expected] : cases) {
    TableFixture fixture;
    fixture.database.load({{"t.csv", "x,y\na,b\n"}}, {.base = base, .table = {.edges = "x,y"}},
                          fixture.job);
    CHECK(fixture.triples() == expected);
  }
}

TEST_CASE("tables: short rows do not make commas the separator of a .tsv") {
  TableFixture fixture;
  fixture.table("a\tb\tc\nx, y\tu\ny, z\tv\tw\nz, x\tu\n", {}, "t.tsv");
  CHECK(fixture.brief("SELECT ?o { ?s :a ?o } ORDER BY ?o") == R"("x, y";"y, z";"z, x";)");
}

TEST_CASE("tables: a workbook is refused as one") {
  TableFixture fixture;
  CHECK(unless_it_says("save its sheet as CSV", [&] {
          fixture.table("PK", {.edges = "a,b"}, "t.xlsx");
        }).empty());
}

TEST_CASE("tables: bad rows are set aside, and no good one is lost") {
  TableFixture fixture;
  fixture.rejects = fixture.folder.path() / "rejects";
  const WriteSummary summary = fixture.table(
      "a,b,w\n1,\"2,1\n2,3,1\n3,\"4\",1\n4,5,far\n5,6,1,1\n6,\xFF,1\n7,8,1\n", {.edges = "a,b,w"});
  CHECK(summary.rejected == 4);
  CHECK(fixture.edges() == "2 3 1;3 4 1;7 8 1;");
  CHECK(read_file(fixture.rejects)
            .starts_with("# t.csv:2: a quote is not closed\n1,\"2,1\n"
                         "# t.csv:5: the weight \"far\" is no number\n4,5,far\n# t.csv:6: "));
}

TEST_CASE("tables: rows and lines stay right across stretches and rounds", "[concurrent]") {
  constexpr int rows = 150'000;
  std::string text = "n,note,more\r\n";
  const std::string more(100, '.');
  for (int row = 1; row <= rows; ++row) text += fmt::format("{},\"x\r\ny\",{}\r\n", row, more);
  TableFixture fixture;
  fixture.map(text,
              "CONSTRUCT { :sum :of ?ROWNUM } { FILTER(xsd:integer(?n) = ?ROWNUM && "
              "?note = 'x\\ny') }");
  CHECK(fixture.database.statistics().quads == rows);
  CHECK(unless_it_says(fmt::format("t.csv:{}: a quote", 2 * rows + 2), [&] {
          fixture.table(text + "\"", {.edges = "n,note"});
        }).empty());
}

TEST_CASE("tables: mappings") {
  const std::string people = "First name,Born,town\nAda,1815,L\nBo,,\nCy,1900.0,L\n";
  const std::pair<std::string, std::string> cases[] = {
      {"{ :a :b ?First_name, ?Born } { FILTER(?ROWNUM < 3) }", R"(a b "1815";a b "Ada";a b "Bo";)"},
      {"{ :a :b ?firstName } { FILTER(!BOUND(?born)) }", R"(a b "Bo";)"},
      {"{ :a :b ?born } { BIND(xsd:integer(?Born) AS ?born) }", "a b 1815;a b 1900;"},
      {"{ ?x :has ?First_name } FROM :g { ?x :code ?town }", R"(l has "Ada";l has "Cy";)"},
      {"{ :a :b ?First_name } {} ORDER BY DESC(?ROWNUM) LIMIT 1", R"(a b "Cy";)"},
      {"{ :a :b ?n } { { SELECT (COUNT(*) AS ?n) {} GROUP BY ?town } }", "a b 1;a b 2;"},
      {"{ :a :b ?n } { SELECT (LEAD(?First_name) OVER (ORDER BY ?ROWNUM) AS ?n) {} }",
       R"(a b "Bo";a b "Cy";)"},
      {"{ ?x :b ?Born } FROM :g { { SELECT ?x { ?x :code 'M' } } }",
       R"(m b "1815";m b "1900.0";)"}};
  for (const auto& [query, expected] : cases) {
    CAPTURE(query);
    TableFixture fixture;
    fixture.load(":g { :l :code 'L' . :m :code 'M' }");
    fixture.map(people, "CONSTRUCT " + query);
    CHECK(fixture.triples() == expected);
  }

  TableFixture fixture;
  fixture.map("x;y;on;day\n1,5;2,25;True;01/02/2024\n",
              "CONSTRUCT { :a :b ?p, ?on, ?day, ?dya } { BIND(CONCAT(?x, ' ', ?y) AS ?p) }");
  CHECK(fixture.triples() == R"(a b "01/02/2024";a b "1.5 2.25";a b "True";)");
  CHECK(fixture.has_notice("no column for ?dya; did you mean day?"));
  CHECK(fixture.map(people, "CONSTRUCT { ?x :b :c } { ?x :code ?town }").empty_keys == 1);

  TableFixture serial;
  const std::string cast = "CONSTRUCT { :a :b ?day } { BIND(xsd:date(?n) AS ?day) }";
  CHECK(serial.map("n,m\n45322,x\n", cast).inserted == 0);
  CHECK(serial.has_notice("--serial-dates converts them"));
  serial.map("n,m\n45322,x\n", cast, {.serial_dates = "n"});
  CHECK(serial.triples() == R"(a b "2024-01-31"^^date;)");

  const std::pair<std::string, std::string> refused[] = {
      {"SELECT * {}", "must be a CONSTRUCT"},
      {"CONSTRUCT { :a :b ?c } {}", "no column for ?c: its columns are First_name, Born, town"},
      {"CONSTRUCT { :a :b ?town } { BIND(LCASE(?town) AS ?town) }", "cannot be bound again"}};
  for (const auto& one : refused) {
    CHECK(unless_it_says(one.second, [&] { fixture.map(people, one.first); }).empty());
  }
}

TEST_CASE("tables: GeoJSON") {
  const std::pair<std::string, std::string> geometries[] = {
      {R"("Point", "coordinates": [1.50, -2, 30])", "POINT (1.50 -2)"},
      {R"("MultiPoint", "coordinates": [[1, 2], ["3", "4"]])", "MULTIPOINT ((1 2), (3 4))"},
      {R"("LineString", "coordinates": [])", "LINESTRING EMPTY"},
      {R"("MultiPolygon", "coordinates": [[[[0, 0], [1, 0], [1, 1]]]])",
       "MULTIPOLYGON (((0 0, 1 0, 1 1, 0 0)))"},
      {R"("GeometryCollection", "geometries": [{"type": "Point", "coordinates": [1, 2]}])",
       "GEOMETRYCOLLECTION (POINT (1 2))"}};
  for (const auto& [json, wkt] : geometries) {
    TableFixture fixture;
    fixture.table("{\"type\": " + json + "}", {}, "t.geojson");
    CHECK(fixture.brief("SELECT ?o { ?s geo:asWKT ?o }") == '"' + wkt + "\";");
  }

  TableFixture fixture;
  fixture.table(R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "id": 7, "properties": {"a": "007", "b": null}, "geometry": null},
    {"type": "Feature", "properties": {"b": [1, 2], "c": true}, "geometry": null}]})",
                {}, "t.geojson");
  CHECK(fixture.cells() == R"(a "007";id 7;b "[1,2]";c true;)");

  TableFixture numbers;
  numbers.table(R"({"type": "Feature", "properties": {"a": 1.234, "b": "1.234,5", "c": 1e5}})", {},
                "t.geojson");
  CHECK(numbers.cells() == "a 1.234;b 1234.5;c 1e5;");

  const std::pair<std::string, std::string> refused[] = {
      {"[\n{\"type\": \"Point\", \"coordinates\": [1]}]", "t.geojson:2: a position must be"},
      {R"({"type": "Point", "coordinates": [500000, 4000000]})", "off the globe"},
      {R"({"features": [], "crs": {"properties": {"name": "EPSG:3857"}}})", "WGS 84"},
      {R"({"a": 1})", "FeatureCollection"}};
  for (const auto& one : refused) {
    CHECK(unless_it_says(one.second, [&] { fixture.table(one.first, {}, "t.geojson"); }).empty());
  }
}

}  // namespace
}  // namespace ternion::tests
