// SPARQL's grammar, and the nodes that it adds to those of store/syntax/tree.h.
#pragma once

#include "store/syntax/tree_builder.h"

namespace ternion::syntax::kind {

/// After a colon, the node's children.
enum : uint8_t {
  symbol = first_of_queries,  ///< An operator, a path's modifier or COUNT's star.
  word,                       ///< The name of a built-in function.

  // Paths.
  alternative,  ///< : paths.
  sequence,     ///< : paths.
  inverse,      ///< : a path.
  repetition,   ///< : a path, a symbol.
  negated,      ///< : IRIs and inverses of IRIs.

  // Expressions.
  disjunction,  ///< : operands.
  conjunction,  ///< : operands.
  comparison,   ///< : an operand, then a symbol and an operand, or `in`, or `not_in`.
  in,           ///< : expressions.
  not_in,       ///< : expressions.
  arithmetic,   ///< : operands with a symbol between each two.
  unary,        ///< : a symbol, an operand.
  negation,     ///< : an operand.
  call,         ///< : a word or IRI, arguments, perhaps `over`.
  arguments,    ///< : perhaps distinct, expressions or a symbol, perhaps a separator.
  separator,    ///< : a string.
  over,         ///< : perhaps a partition, perhaps an order.
  partition,    ///< : expressions.
  exists,       ///< : a group.
  not_exists,   ///< : a group.

  // Patterns.
  group,     ///< : one query, or triples, groups and the kinds down to `values`.
  branches,  ///< UNION: groups.
  optional,  ///< : a group.
  minus,     ///< : a group.
  graph,     ///< : a name, a group.
  service,   ///< : a name, a group. Perhaps silent before them.
  filter,    ///< : an expression.
  bind,      ///< Also AS in other clauses: an expression, a variable.
  values,    ///< : a variable and terms, or a row of variables and rows of terms.
  row,
  undefined,

  // Queries. Each clause that is present is a child of the query; its WHERE is a group.
  query,
  select,  ///< : perhaps distinct or reduced, then a symbol, or variables and binds.
  ask,
  construct,   ///< : quads, or nothing in the short form.
  describe,    ///< : a symbol, or variables and IRIs.
  from,        ///< Also USING: an IRI.
  from_named,  ///< : an IRI.
  group_by,    ///< : expressions and binds.
  having,      ///< : expressions.
  order,       ///< : expressions and descendings.
  descending,  ///< : an expression.
  limit,       ///< : a number.
  offset,      ///< : a number.
  distinct,
  reduced,
  quads,  ///< : triples, and graphs that hold quads instead of a group.

  // Updates. Those from `load` on have perhaps silent, then IRIs or the last three kinds.
  modify,  ///< : with, erase, insert, from and from_named as present, a group.
  with,    ///< : an IRI.
  erase,   ///< : quads, as have the next four.
  insert,
  erase_data,
  insert_data,
  erase_where,
  load,
  clear,
  drop,
  create,
  add,
  move,
  copy,
  silent,
  default_graph,
  named_graphs,
  all_graphs,
};

}  // namespace ternion::syntax::kind

namespace ternion::sparql {

namespace kind = syntax::kind;
using syntax::Mistake;
using syntax::Node;

/// Rules for a TreeBuilder whose verb extension is `path`.
namespace rules {
extern const syntax::TreeBuilder::Rule path;
extern const syntax::TreeBuilder::Rule whole_path;
extern const syntax::TreeBuilder::Rule whole_query;   ///< Directives, then a query.
extern const syntax::TreeBuilder::Rule whole_update;  ///< Directives and operations.
extern const syntax::TreeBuilder::Rule update_start;  ///< A directive, or an update's word.
}  // namespace rules

}  // namespace ternion::sparql
