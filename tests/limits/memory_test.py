"""Hungry requests end with their answer or a clear error, and within the memory limit."""

import concurrent.futures
import contextlib
import http.client
import unittest

from peaks import LIMIT, LIMIT_MIB, REFUSAL, WithinLimit, each
from program import MIB, PROLOGUE, THOROUGH, Server, request, run, store_of

NODES = 20_000
ENDLESS_PAIRS = "?a :next ?b . ?c :next ?d"
PAIRS = f"?a :next ?b . ?c :n ?d FILTER(?d < {2 * LIMIT_MIB})"  # Four columns outgrow the limit.
TEXT = "CONCAT(STR(?a), STR(?c))"


def count(pattern):
    return f"SELECT (COUNT(*) AS ?rows) {{ {pattern} }}"


REFUSED = {
    "groups": f"SELECT (SUM(?d) AS ?n) {{ {ENDLESS_PAIRS} }} GROUP BY ?a ?c",
    "hash join": count(" ".join([f"{{ SELECT * {{ {ENDLESS_PAIRS} }} OFFSET 1 }}"] * 2)),
    "GROUP_CONCAT": f"SELECT (GROUP_CONCAT(?c) AS ?all) {{ {ENDLESS_PAIRS} }}",
    "BIND": f"SELECT (MAX(?t) AS ?n) {{ {ENDLESS_PAIRS} BIND({TEXT} AS ?t) }}",
    "window": f"SELECT (RANK() OVER (ORDER BY ?d) AS ?r) {{ {ENDLESS_PAIRS} }}",
}
SLOWER = {
    "COUNT DISTINCT": f"SELECT (COUNT(DISTINCT *) AS ?n) {{ {ENDLESS_PAIRS} }}",
    "paths": "SELECT (COUNT(DISTINCT *) AS ?n) { ?a :next+ ?b }",
    "CONSTRUCT": f"CONSTRUCT {{ ?a :to ?c }} {{ {PAIRS} }}",
    "sort": count(f"SELECT ?a ?c {{ {PAIRS} }} ORDER BY DESC(?b) ?d OFFSET 2000000"),
    "sort by text": f"SELECT ?a ?c {{ {PAIRS} }} ORDER BY ({TEXT}) LIMIT 3",
    "DISTINCT": count(f"SELECT DISTINCT * {{ {PAIRS} }}"),
}

# Sparse graphs, where what a kernel keeps for each vertex weighs most.
ALGORITHMS = {
    "page_rank": "rank",
    "degree": "centrality",
    "connected_components": "id",
    "strongly_connected_components": "id",
    "k_core": "core",
    "label_propagation": "label",
    "louvain": "id",
    "leiden": "id",
    "fast_rp": "embedding",
}


def on_graph(algorithm, vertices):
    return count(
        f"""SERVICE <csi:{algorithm}> {{
            [] <csi:binding-vertex> ?v ; <csi:binding-{ALGORITHMS[algorithm]}> ?result ;
               <csi:edge-source> ?from ; <csi:edge-target> ?to .
            ?a :n ?x . ?b :n ?y FILTER(?y < {vertices // NODES})
            BIND(?y * {NODES} + ?x AS ?from) BIND(?y * {NODES} AS ?to)
        }}"""
    )


def statements():
    yield PROLOGUE
    for i in range(NODES):
        yield f":s{i} :next :s{(i + 1) % NODES} ; :n {i} .\n"
    for i in range(LIMIT_MIB * 24):
        yield f':s{i} :long "{i}{"x" * 60_000}" .\n'


class Requests(WithinLimit):
    @classmethod
    def setUpClass(cls):
        cls.store = store_of("hungry", statements())

    def query(self, text, *options):
        return request("query", self.store, text, *LIMIT, *options, seconds=600)

    def test_what_must_be_held_is_refused(self):
        for name, text in REFUSED.items():
            self.check(name, self.query(text), 1)
        insert = f"INSERT {{ ?a :to ?c }} WHERE {{ {ENDLESS_PAIRS} }}"
        self.check("INSERT WHERE", request("update", self.store, insert, *LIMIT))

    def test_long_terms_stream(self):
        self.check("long results", self.query("SELECT * { ?s :long ?t }", "--format", "json"), 0)
        self.check("long keys", self.query("SELECT ?s { ?s :long ?t } ORDER BY DESC(?t)"), 0)
        self.check("long filter", self.query(count("?s :long ?t FILTER(STRLEN(?t) > 9)")), 0)

    def test_a_request_itself_counts(self):
        for size in (1000, 4000, 16_000) if THOROUGH else (8000,):
            size *= LIMIT_MIB
            numbers = ",".join(f"{i}" for i in range(size))
            self.check(f"IN {size}", self.query(count(f"?s :n ?n FILTER(?n IN ({numbers}))")))
            values = numbers.replace(",", " ")
            self.check(f"VALUES {size}", self.query(count(f"VALUES ?n {{ {values} }} ?s :n ?n")))
            data = f"DELETE DATA {{ :absent :n {numbers} }}"
            self.check(f"DATA {size}", request("update", self.store, data, *LIMIT))

    def test_wide_results_stream(self):
        names = each("?v{} ", 4000)
        self.check(
            "many columns", self.query(f"SELECT {names} {{ ?s :n ?n FILTER(?n < 5000) }}"), 0
        )
        name = "?" + "v" * 50_000
        text = f"SELECT {name} {{ ?s :n {name} FILTER({name} < 5000) }}"
        self.check("long names", self.query(text, "--format", "json"), 0)

    def test_escapes_count(self):
        store = store_of("escapes", [PROLOGUE, ':s :p "', "\x01" * (LIMIT_MIB * MIB // 8), '" .'])
        for name in ("json", "table"):
            self.check(
                name, request("query", store, "SELECT * { ?s ?p ?o }", "--format", name, *LIMIT)
            )

    def test_a_deep_triple_term_of_a_long_text(self):
        text = "TRIPLE(:a, :p, " * 200 + f"'{'x' * (LIMIT_MIB * MIB // 64)}'" + ")" * 200
        self.check("deep term", self.query(f"SELECT ?t {{ BIND({text} AS ?t) }}"), 0)

    def test_a_reifier_of_many_edges(self):
        line = ":s{0} :p :o ~ :r . :r :k {0} .\n"
        store = store_of("reifier", [PROLOGUE, each(line, 50 * LIMIT_MIB)])
        self.check(
            "mtx", run("dump", "--db", store, "--default-graph", "--format", "mtx", *LIMIT), 1
        )

    def check_server(self, name, work):
        with self.subTest(name), Server("--db", self.store, *LIMIT) as server:
            note = work(server)
            self.check_peak(name, server.peak, note)
            self.assertEqual(server.ask("ASK {}")[0], 200)

    def test_hungry_requests_at_once(self):
        def work(server):
            with concurrent.futures.ThreadPoolExecutor(20) as pool:
                texts = [PROLOGUE + text for text in REFUSED.values()] * 4
                for status, body in pool.map(server.ask, texts):
                    self.assertEqual(status, 422)
                    self.assertIn(REFUSAL, body.decode())

        self.check_server("requests at once", work)

    def test_large_bodies_at_once(self):
        def work(server):
            body = b"ASK {} #" + b"x" * (min(LIMIT_MIB, 512) * MIB // 8)
            with concurrent.futures.ThreadPoolExecutor(16) as pool:
                statuses = [status for status, _ in pool.map(server.ask, [body] * 16)]
            self.assertLessEqual(set(statuses), {200, 422, 503})
            return statuses

        self.check_server("bodies at once", work)

    def test_readers_that_stall(self):
        def work(server):
            texts = [f"SELECT * {{ {ENDLESS_PAIRS} }}"] * (120 if THOROUGH else 30)
            texts += ["SELECT * { ?s :long ?t }"] * 4
            statuses = []
            with contextlib.ExitStack() as connections:
                for text in texts:
                    connection = server.send(PROLOGUE + text)
                    response = connections.enter_context(connection.getresponse())
                    connections.callback(connection.close)
                    statuses.append(response.status)
                    with contextlib.suppress(http.client.IncompleteRead):
                        response.read(2 * MIB)
            self.assertEqual(statuses[0], 200)
            return f"{statuses.count(200)} of {len(texts)} served"

        self.check_server("stalled readers", work)

    @unittest.skipUnless(THOROUGH, "TERNION_TEST_ALL is not set")
    def test_slower_queries(self):
        for name, text in SLOWER.items():
            spills = name.startswith(("sort", "DISTINCT"))
            self.check(name, self.query(text), 0 if spills else None)

    @unittest.skipUnless(THOROUGH, "TERNION_TEST_ALL is not set")
    def test_algorithms(self):
        for name in ALGORITHMS:
            self.check(name, self.query(on_graph(name, 5000 * LIMIT_MIB)))
