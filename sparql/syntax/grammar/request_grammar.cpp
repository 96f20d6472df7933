// Whole queries and updates.
#include "sparql/syntax/grammar/shared_rules.h"

namespace ternion::syntax {

constexpr x3::rule<class SelectId> select_clause = "SELECT";
constexpr x3::rule<class ModifiersId> modifiers = "solution modifiers";
constexpr x3::rule<class QuadsId> quads = "quads";
constexpr x3::rule<class OperationId> operation = "update operation";

constexpr auto select_clause_def =
    node(kind::select, keyword("SELECT") >> -(distinct | node(kind::reduced, keyword("REDUCED"))) >>
                           (symbol("*") | +(variable | alias)));

constexpr auto group_key =
    variable | chain(kind::bind, between("(", expression >> -(keyword("AS") >> variable), ")")) |
    (!sign("(") >> constraint);
constexpr auto row_count = token<scan_digits>(kind::number, "a whole number");
constexpr auto limit = node(kind::limit, keyword("LIMIT") >> row_count);
constexpr auto offset = node(kind::offset, keyword("OFFSET") >> row_count);

constexpr auto modifiers_def = -node(kind::group_by,
                                     keyword("GROUP") >> keyword("BY") >> +group_key) >>
                               -node(kind::having, keyword("HAVING") >> +constraint) >>
                               -order_clause >> -((limit >> -offset) | (offset >> -limit)) >>
                               -values;

constexpr auto where_clause = -keyword("WHERE") >> group;
constexpr auto subquery_def = node(kind::query, select_clause >> where_clause >> modifiers);

constexpr auto plain_quads =
    node(kind::quads, between("{", -(triples % sign(".") >> -sign(".")), "}"));
constexpr auto quads_def = node(
    kind::quads,
    between("{",
            triples_around(node(kind::graph, keyword("GRAPH") >> (variable | iri) >> plain_quads)),
            "}"));

constexpr auto dataset(std::string_view word) {
  return *(keyword(word) >>
           (node(kind::from_named, keyword("NAMED") >> iri) | node(kind::from, iri)));
}

// The short form of CONSTRUCT has quads where the others have a group.
constexpr auto query =
    ((select_clause | node(kind::ask, keyword("ASK"))) >> dataset("FROM") >> where_clause) |
    (keyword("CONSTRUCT") >>
     ((node(kind::construct, quads) >> dataset("FROM") >> where_clause) |
      (node(kind::construct, x3::eps) >> dataset("FROM") >> keyword("WHERE") >> plain_quads))) |
    (node(kind::describe, keyword("DESCRIBE") >> (symbol("*") | +(variable | iri))) >>
     dataset("FROM") >> -where_clause);
constexpr auto whole_query = *directive >> node(kind::query, query >> modifiers) >> the_end;

constexpr auto graph_name = keyword("GRAPH") >> iri;
constexpr auto default_graph = node(kind::default_graph, keyword("DEFAULT"));
constexpr auto graph_set = graph_name | default_graph | node(kind::named_graphs, keyword("NAMED")) |
                           node(kind::all_graphs, keyword("ALL"));
constexpr auto one_graph = default_graph | graph_name | iri;

constexpr auto clearing(uint8_t kind, std::string_view word) {
  return node(kind, keyword(word) >> silent >> graph_set);
}

constexpr auto transfer(uint8_t kind, std::string_view word) {
  return node(kind, keyword(word) >> silent >> one_graph >> keyword("TO") >> one_graph);
}

constexpr auto insert_clause = node(kind::insert, keyword("INSERT") >> quads);
constexpr auto modify =
    node(kind::modify,
         -node(kind::with, keyword("WITH") >> iri) >>
             (insert_clause | (node(kind::erase, keyword("DELETE") >> quads) >> -insert_clause)) >>
             dataset("USING") >> keyword("WHERE") >> group);

constexpr auto operation_def =
    node(kind::insert_data, keyword("INSERT") >> keyword("DATA") >> quads) |
    node(kind::erase_data, keyword("DELETE") >> keyword("DATA") >> quads) |
    node(kind::erase_where, keyword("DELETE") >> keyword("WHERE") >> quads) | modify |
    node(kind::load, keyword("LOAD") >> silent >> iri >> -(keyword("INTO") >> graph_name)) |
    node(kind::create, keyword("CREATE") >> silent >> graph_name) | clearing(kind::clear, "CLEAR") |
    clearing(kind::drop, "DROP") | transfer(kind::add, "ADD") | transfer(kind::move, "MOVE") |
    transfer(kind::copy, "COPY");

constexpr auto whole_update = *directive >>
                              *(operation >> (the_end | (sign(";") >> *directive))) >> the_end;

BOOST_SPIRIT_DEFINE(select_clause, modifiers, subquery, quads, operation)
BOOST_SPIRIT_INSTANTIATE(SubqueryRule, Iterator, Context)

constexpr auto update_start =
    directive |
    -node(kind::word, keyword("INSERT") | keyword("DELETE") | keyword("WITH") | keyword("LOAD") |
                          keyword("CREATE") | keyword("CLEAR") | keyword("DROP") | keyword("ADD") |
                          keyword("MOVE") | keyword("COPY"));

}  // namespace ternion::syntax

namespace ternion::sparql::rules {

const syntax::TreeBuilder::Rule whole_query = syntax::as_rule<syntax::whole_query>;
const syntax::TreeBuilder::Rule whole_update = syntax::as_rule<syntax::whole_update>;
const syntax::TreeBuilder::Rule update_start = syntax::as_rule<syntax::update_start>;

}  // namespace ternion::sparql::rules
