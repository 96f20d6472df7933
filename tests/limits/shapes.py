"""Requests that grow in one way each."""

from program import MIB, THOROUGH

CHAIN = 1_000_000 if THOROUGH else 100_000


def listed(pattern, size, between=" "):
    return between.join(pattern.format(i=i, next=i + 1) for i in range(size))


def counted(pattern):
    return f"SELECT (COUNT(*) AS ?rows) {{ {pattern} }}"


def filtered(condition):
    return counted(f"?s :n ?n FILTER({condition})")


def values(variable, pattern, size):
    return f"VALUES {variable} {{ {listed(pattern, size)} }} "


def wide_row(size, value):
    return f"VALUES ({listed('?v{i}', size)}) {{ ({listed(value, size)}) }} "


def backwards(size):
    return " ".join(f"?v{i}" for i in reversed(range(size)))


FILTERS = "{{ ?s :n ?n " + listed("FILTER(?n != 1{i})", 64) + " }}"
DURATION = '"P{i}D"^^xsd:duration'

# A name, a size, and for any size the query and the last line of its answer. Ten subjects have :n.
SHAPES = [
    ("VALUES", 100_000, lambda n: (counted(f"VALUES ?s {{ {listed(':s{i}', n)} }} ?s :to ?o"), n)),
    ("|| of =", 20_000, lambda n: (filtered(listed("?n = {next}", n, "||")), 9)),
    ("||", 20_000, lambda n: (filtered(listed("?n > {next}", n, "||")), 8)),
    ("&&", 20_000, lambda n: (filtered(listed("?n != {next}", n, "&&")), 1)),
    ("+", 20_000, lambda n: (filtered(listed("?n", n, "+") + f" = {n}"), 1)),
    ("IN", 100_000, lambda n: (filtered(f"?n IN ({listed('{next}.0', n, ',')})"), 9)),
    ("CONCAT", 20_000, lambda n: (filtered(f"STRLEN(CONCAT({listed('STR(?n)', n, ',')}))"), 10)),
    ("FILTER", 20_000, lambda n: (counted("?s :n ?n " + listed("FILTER(?n != {next})", n)), 1)),
    ("UNION", 20_000, lambda n: (counted(listed("{{ :s{i} :to ?o }}", n, "UNION")), n)),
    ("UNION of ?v", 20_000, lambda n: (counted(listed("{{ :s{i} :to ?o{i} }}", n, "UNION")), n)),
    ("alternatives", 20_000, lambda n: (counted(f":s0 :to|{listed(':p{i}', n, '|')} ?o"), 1)),
    ("join", 200, lambda n: (counted("?o0 :n 5 ." + listed("?o{i} :to ?o{next} .", n)), 1)),
    ("long join", 1900, lambda n: (counted("?o0 :n 5 ." + listed("?o{i} :to ?o{next} .", n)), 1)),
    ("star", 1900, lambda n: (counted("?s :n 5 ." + listed("?s :to ?o{i} .", n)), 1)),
    (
        "OPTIONAL",
        900,
        lambda n: (counted("?o0 :n 5 " + listed("OPTIONAL {{ ?o{i} :to ?o{next} }}", n)), 1),
    ),
    (
        "BIND",
        1900,
        lambda n: (
            f"SELECT ?v{n} {{ ?s :n 0, ?v0 {listed('BIND(?v{i} + 1 AS ?v{next})', n)} }}",
            n,
        ),
    ),
    (
        "variables",
        40_000,
        lambda n: (
            f"SELECT * {{ VALUES ({listed('?v{i}', n)}) {{ ({listed('{i}', n)}) }} }}",
            listed("{i}", n, "\t"),
        ),
    ),
    (
        "distinct variables",
        40_000,
        lambda n: (
            f"SELECT DISTINCT * {{ VALUES ({listed('?v{i}', n)}) {{ ({listed('{i}', n)}) }} }} "
            "ORDER BY ?v0",
            listed("{i}", n, "\t"),
        ),
    ),
    ("groups of filters", 990, lambda n: (counted(listed(FILTERS, n)), 10)),
    (
        "UNION of used ?v",
        20_000,
        lambda n: (
            counted(f"SELECT DISTINCT * {{ ?s :n 1 {listed('{{ ?s :no ?o{i} }}', n, 'UNION')} }}"),
            0,
        ),
    ),
    (
        "UNDEF on both sides",
        100_000,
        lambda n: (counted(f"VALUES ?a {{ UNDEF {listed('{i}', n)} }} " * 2), 3 * n + 1),
    ),
    (
        "= of timestamps",
        100_000,
        lambda n: (
            counted(
                values("?a", "17000{i:08}", n) + values("?b", "17000{i:08}", n) + "FILTER(?a = ?b)"
            ),
            n,
        ),
    ),
    (
        "= of Julian dates",
        100_000,
        lambda n: (
            counted(
                values("?a", "2460000.{i:06}", n)
                + values("?b", "2460000.{i:06}", n)
                + "FILTER(?a = ?b)"
            ),
            n,
        ),
    ),
    (
        "hidden variables",
        40_000,
        lambda n: (
            counted(
                wide_row(n, "1")
                + f"{{ SERVICE SILENT ?e {{}} FILTER(COALESCE({listed('?v{i}', n, ',')}, true)) }}"
            ),
            1,
        ),
    ),
    (
        "variables backwards",
        60_000,
        lambda n: (
            counted(wide_row(n, "UNDEF") + f"VALUES ({backwards(n)}) {{ ({'1 ' * n}) }}"),
            1,
        ),
    ),
    (
        "IN of durations",
        20_000,
        lambda n: (
            counted(
                values("?d", '"PT{i}H"^^xsd:duration', n)
                + f"FILTER(?d IN ({listed(DURATION, n, ',')}))"
            ),
            (n + 23) // 24,
        ),
    ),
    (
        "MAX beside a long term",
        100_000,
        lambda n: (
            "SELECT (STRLEN(STR(MAX(?n))) AS ?c) { VALUES ?n {"
            + f"{'9' * 9000} {listed('{i}', n)} }} }}",
            9000,
        ),
    ),
    ("prefixes", 100_000, lambda n: (listed("PREFIX p{i}: <urn:{i}:>", n) + filtered("true"), 10)),
    ("FROM", 20_000, lambda n: (f"SELECT (COUNT(*) AS ?c) {listed('FROM :g{i}', n)} {{}}", 1)),
    ("path", CHAIN, lambda n: (counted(f":s{CHAIN - n} :to+ ?o"), n)),
    ("path back", CHAIN, lambda n: (f"ASK {{ ?s :n 0 . ?s :to* :s{n} }}", "true")),
]
UPDATES = [
    ("INSERT DATA", 100_000, lambda n: f"INSERT DATA {{ {listed(':a{i} :b [] .', n)} }}"),
    ("operations", 4000, lambda n: listed("INSERT DATA {{ :a{i} :b {i} }}", n, ";")),
    ("graphs", 20_000, lambda n: f"INSERT DATA {{ {listed('GRAPH :g{i} {{ :a :b 1 }}', n)} }}"),
]

PAST_LIMITS = {
    "brackets may nest": "ASK " + "{" * 1_000_000,
    "at most 2000 patterns": counted(listed("?o{i} :to ?o{next} .", 20_000)),
    "SERVICE clauses": counted(listed("{{ SERVICE :s{i} {{}} }}", 2000, "UNION")),
    "limit of 8 KiB": "BASE <a/> " * 100_000 + "ASK {}",
    "regular expression passes a limit": f"ASK {{ FILTER(REGEX('{'a' * 60}!', '^(a+)+$')) }}",
    "not enough memory": "SELECT ?t60 { BIND('text' AS ?t0) "
    + listed("BIND(CONCAT(?t{i}, ?t{i}) AS ?t{next})", 60)
    + "}",
    "the query itself": f"PREFIX p: <urn:{'x' * MIB}> ASK {{ ?s ?p {listed('p:{i}', 9000, ',')} }}",
}
