"""Files and remote answers are read, or refused, within the memory limit."""

import shutil
import unittest

from peaks import LIMIT, LIMIT_MIB, WithinLimit, each
from program import FOLDER, MIB, PROLOGUE, THOROUGH, answering, run, write

XML = '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://e/" xmlns:e="http://e/">'
ATTRIBUTE = 'e:a{}="" '
TERM = '"a{}":{{}},'
LONG_IRI = "http://e/" + "x" * 60_000


# Small files that stand for much, and files of one long statement.
DENSE_FILES = {
    "prefix.ttl": lambda n: f"@prefix : <{LONG_IRI}> . " + each(":s{} :p 1 .\n", 50 * n),
    "prefixes.ttl": lambda n: (
        f"@base <{LONG_IRI[:8000]}/> . " + each("@prefix p{}: <a> .\n", 400 * n)
    ),
    "list.ttl": lambda n: "<s> <p> (" + "1 " * 16_000 * n + ") .",
    "annotated.ttl": lambda n: "<s> <p> (" + "1 " * 16_000 * n + ") {| <q> 1 |} .",
    "literal.rdf": lambda n: f"{XML}<T><p>{'x' * (n * MIB // 2)}</p></T></r:RDF>",
    "attributes.rdf": lambda n: f"{XML}<T {each(ATTRIBUTE, 6000 * n)}/></r:RDF>",
    "terms.jsonld": lambda n: f'{{"@context":{{{each(TERM, 50 * n)}"@vocab":"{LONG_IRI}"}}}}',
    "keys.jsonld": lambda n: f'{{{each(TERM, 50 * n)}"@context":{{"@vocab":"{LONG_IRI}"}}}}',
    "cell.csv": lambda n: f"a\n{'x' * (n * MIB // 3)}\n",
    "commas.csv": lambda n: f"a\n{',' * (n * MIB // 4)}\n",
}


class Reading(WithinLimit):
    def test_dense_files(self):
        for name, make in DENSE_FILES.items():
            file = write(name, make(LIMIT_MIB))
            self.check(name, run("load", "--db", FOLDER / f"{name}.db", file, *LIMIT))
            file.unlink()

    def test_one_large_node_of_rdfxml_streams(self):
        links = each('<p r:resource="http://e/{}"/>\n', 3000 * LIMIT_MIB)
        file = write("node.rdf", f"{XML}<T>{links}</T></r:RDF>")
        self.check("node", run("load", "--db", FOLDER / "node.db", file, *LIMIT), 0)

    def test_remote_answers(self):
        results = '<sparql xmlns="http://www.w3.org/2005/sparql-results#">'
        size = LIMIT_MIB * 12_000
        answers = {
            "numbers.json": f'{{"link":[{"0," * 5 * size}0]}}',
            "rows.json": '{"head":{"vars":[]},"results":{"bindings":[' + "{}," * 3 * size + "{}]}}",
            "names.xml": results + each("<a{}/>", size) + "<results/></sparql>",
            "attributes.xml": results + "<results " + each('a{}="" ', size) + "/></sparql>",
            "entity.xml": f'<!DOCTYPE a [<!ENTITY e "{"x" * 2 * size}">]>{results}<results>'
            + "&e;" * 90
            + "</results></sparql>",
        }
        for name, body in answers.items():
            with answering(body, "application/" + name.split(".")[1]) as url:
                self.check(name, run("query", f"ASK {{ SERVICE <{url}> {{}} }}", *LIMIT))

    @unittest.skipUnless(THOROUGH, "TERNION_TEST_ALL is not set")
    def test_loads(self):
        rows = range(LIMIT_MIB * 12_000)
        feature = '{{"type":"Feature","geometry":null,"properties":{{"p":"text {0}"}}}},'
        formats = {
            "nt": ("", '<http://e/s{0}> <http://e/p> "text {0}" .\n', ""),
            "ttl": (PROLOGUE, ':s{0} :p "text {0}" .\n', ""),
            "rdf": (XML, '<T r:about="http://e/s{0}"><p>text {0}</p></T>\n', "</r:RDF>"),
            "jsonld": ("[", '{{"@id":"http://e/s{0}","http://e/p":"text {0}"}},\n', "{}]"),
            "csv": ("a,b\n", "{0},text {0}\n", ""),
            "geojson": (
                '{"type":"FeatureCollection","features":[',
                feature,
                feature.format(0)[:-1] + "]}",
            ),
        }
        for ending, (head, line, tail) in formats.items():
            pieces = (text for part in ([head], map(line.format, rows), [tail]) for text in part)
            file = write("data." + ending, pieces)
            outcome = run("load", "--db", FOLDER / "loaded", file, *LIMIT, seconds=600)
            self.check("load " + ending, outcome, None if "json" in ending else 0)
            shutil.rmtree(FOLDER / "loaded", ignore_errors=True)
            file.unlink()
