"""Long requests and long terms take little time, and those past a limit are refused at once.

Each runs under a cap on processor time that quadratic work would pass many times over.
TERNION_TEST_ALL also prints how each grows from a quarter of its size.
"""

import gzip
import itertools
import socket
import threading
import unittest

from program import (
    FOLDER,
    MIB,
    PROLOGUE,
    SANITIZED,
    THOROUGH,
    Server,
    request,
    run,
    store_of,
    write,
)
from shapes import CHAIN, PAST_LIMITS, SHAPES, UPDATES, counted, listed

LITERAL = 100_000_000 if THOROUGH else 8_000_000
UPDATE = "application/sparql-update"
WKT = "^^<http://www.opengis.net/ont/geosparql#wktLiteral>"


def comb(teeth, point):
    """A polygon of long thin teeth. `point(along, across)` places its corners."""
    corners = [point(i, 2 * teeth + 1 if i % 2 else -1) for i in range(2 * teeth + 1)]
    corners += [point(2 * teeth, -2), point(0, -2), corners[0]]
    return '"POLYGON((' + ",".join(f"{x} {y}" for x, y in corners) + '))"' + WKT


def intersects(a, b):
    return (
        f"ASK {{ FILTER(<http://www.opengis.net/def/function/geosparql/sfIntersects>({a}, {b})) }}"
    )


class Sizes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        chain = (f":s{i} :to :s{i + 1} .\n" for i in range(CHAIN))
        cls.store = store_of(
            "chain", itertools.chain([PROLOGUE, listed(":s{i} :n {i} .", 10)], chain)
        )

    def check_growth(self, name, size, attempt):
        with self.subTest(name):
            seconds = [attempt(n).seconds for n in ([size // 4, size] if THOROUGH else [size])]
            if THOROUGH:
                print(f"{name:20} {size:9} {seconds[0]:6.2f} s {seconds[1]:6.2f} s", flush=True)

    def succeeds(self, outcome):
        self.assertEqual(outcome.status, 0, outcome.error)
        return outcome

    def refuses(self, outcome, words):
        self.assertEqual(outcome.status, 1)
        self.assertIn(words, outcome.error)
        if not SANITIZED:
            self.assertLess(outcome.peak, 320 * MIB)

    def test_long_queries(self):
        for name, size, make in SHAPES:

            def attempt(n, make=make):
                text, answer = make(n)
                outcome = self.succeeds(request("query", self.store, text, seconds=3))
                self.assertTrue(outcome.text.splitlines()[-1] == str(answer), outcome.text[-80:])
                return outcome

            self.check_growth(name, size, attempt)

    def test_long_updates(self):
        for name, size, make in UPDATES:

            def attempt(n, name=name, make=make):
                store = FOLDER / f"{name} {n}"
                outcome = self.succeeds(request("update", store, make(n), seconds=3))
                pattern = "{ ?s :b ?o } UNION { GRAPH ?g { ?s :b ?o } }"
                self.assertEqual(request("query", store, counted(pattern)).text, f"?rows\n{n}\n")
                return outcome

            self.check_growth(name, size, attempt)

    def test_a_long_literal(self):
        def spelt(n):
            return itertools.chain('"', ["word \\n<&>" * (n // 900)] * 100, '"')

        def length(n):
            return n // 900 * 900

        def load(n):
            file = write("literal.nt", ["<urn:s> <urn:p> ", *spelt(n), " .\n"])
            return self.succeeds(run("load", "--db", FOLDER / f"literal {n}", file, seconds=9))

        def update(n):
            file = write("literal.ru", ["INSERT DATA { <urn:t> <urn:p> ", *spelt(n), "}"])
            store = FOLDER / f"literal {n}"
            return self.succeeds(run("update", "--db", store, "-f", file, seconds=9))

        def functions(n):
            text = """SELECT (STRLEN(REPLACE(UCASE(SUBSTR(?o, 2)), "[<&]", "")) AS ?n) {
                <urn:t> ?p ?o FILTER(STRLEN(MD5(ENCODE_FOR_URI(?o))) = 32)
                FILTER(!REGEX(?o, "x$") && !CONTAINS(?o, "x"))
            }"""
            outcome = self.succeeds(request("query", FOLDER / f"literal {n}", text, seconds=30))
            self.assertEqual(outcome.text, f"?n\n{length(n) // 9 * 7 - 1}\n")
            return outcome

        def written(*arguments):
            def attempt(n):
                outcome = self.succeeds(run(*arguments, "--db", FOLDER / f"literal {n}", seconds=9))
                self.assertGreater(outcome.output.stat().st_size, length(n))
                return outcome

            return attempt

        for attempt in (load, update, functions):
            self.check_growth(attempt.__name__, LITERAL, attempt)
        for name in ("tsv", "csv", "json", "xml"):
            select = written("query", "--format", name, "SELECT * { <urn:s> ?p ?o }")
            self.check_growth(name, LITERAL, select)
        for name in ("nquads", "trig", "rdfxml", "jsonld", "graphml"):
            self.check_growth(name, LITERAL, written("dump", "--format", name))
        with Server() as server:
            self.assertEqual(server.ask((FOLDER / "literal.ru").read_bytes(), UPDATE)[0], 204)
            status, body = server.ask("SELECT ?o { ?s ?p ?o }", Accept="text/csv")
            self.assertEqual((status, len(body)), (200, length(LITERAL) + len('o\r\n""\r\n')))

    def test_a_query_past_a_limit(self):
        for words, text in PAST_LIMITS.items():
            with self.subTest(words):
                outcome = request("query", self.store, text, "--memory-limit", "256M", seconds=3)
                self.refuses(outcome, words)
        self.refuses(run("query", "-f", "/dev/zero", seconds=3), "longer than the limit of 256 MiB")

    def test_a_body_that_unpacks_past_its_limit(self):
        with Server("--max-body", "8M") as server:
            bomb = gzip.compress(b" " * MIB) * 4000
            self.assertEqual(server.ask(bomb, **{"Content-Encoding": "gzip"})[0], 413)
            if not SANITIZED:
                self.assertLess(server.peak, 100 * MIB)

    def test_an_endpoint_whose_headers_never_end(self):
        def answer(listener, start, filling):
            with listener.accept()[0] as connection:
                connection.recv(1 << 16)
                try:
                    connection.sendall(start)
                    for _ in range(1000):
                        connection.sendall(filling * (MIB // len(filling)))
                except ConnectionError:
                    pass

        for start, filling in [
            (b"HTTP/1.1 200 OK\r\n", b"A: b\r\n"),
            (b"HTTP/1.1 200 OK\r\nA: ", b"b"),
            (b"HTTP/1.1 200 " + b"O" * 200_000 + b"\r\n", b"A: b\r\n"),
            (b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", b"0"),
        ]:
            with self.subTest(start[:30]), socket.create_server(("127.0.0.1", 0)) as listener:
                threading.Thread(
                    target=answer, args=(listener, start, filling), daemon=True
                ).start()
                text = f"ASK {{ SERVICE <http://127.0.0.1:{listener.getsockname()[1]}/> {{}} }}"
                self.refuses(run("query", text, seconds=3), "headers")

    def test_a_costly_relation_of_polygons(self):
        crossing = intersects(comb(3000, lambda x, y: (x, y)), comb(3000, lambda x, y: (y, x)))
        outcome = request("query", self.store, crossing, "--memory-limit", "256M", seconds=3)
        self.refuses(outcome, "where two geometries meet")

        # These never cross, but the boxes of all their edges overlap.
        near = comb(20_000, lambda x, y: (x + y, y))
        far = comb(20_000, lambda x, y: (x + y + 40_001, y))
        limit = ("--memory-limit", "100000G", "--timeout", "0.5")
        self.refuses(
            request("query", self.store, intersects(near, far), *limit, seconds=3), "timed out"
        )
