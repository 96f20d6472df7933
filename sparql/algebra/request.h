// Whole queries and updates.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sparql/algebra/pattern.h"
#include "store/rdf/quad_batch.h"

namespace ternion::sparql {

/// What a request's text declares.
struct Declarations {
  std::string base;
  Prefixes prefixes;

  /// Names by number, without the '?'. A hidden variable's name starts with '.'.
  std::vector<std::string> variables;
};

/// FROM and FROM NAMED, or USING and USING NAMED.
struct DatasetClause {
  std::vector<Term> default_graphs;
  std::vector<Term> named_graphs;
};

/// In a template, a blank node is a term, and stands for a new node in each solution.
struct QuadTemplate {
  TriplePattern triple;
  TermPattern graph = Term();  ///< No term for the default graph.
};

struct Query {
  enum class Form : uint8_t { select, ask, construct, describe };

  Form form = Form::select;
  Declarations declarations;
  std::optional<DatasetClause> dataset;

  /// For CONSTRUCT and DESCRIBE it projects the variables that they use, and for ASK none.
  Select select;
  std::vector<QuadTemplate> construct;
  std::vector<TermPattern> describe;
};

/// DELETE and INSERT in all their forms. The DATA forms have an empty `where`.
struct Modify {
  Term with;
  std::vector<QuadTemplate> erase;
  std::vector<QuadTemplate> insert;
  std::optional<DatasetClause> dataset;
  Select where;      ///< Projects the variables that the templates use.
  std::string base;  ///< That in force at `where`.
};

struct Load {
  Term source;
  Term graph;  ///< No term for the default graph.
  bool silent = false;
};

/// CLEAR and DROP.
struct Clear {
  enum class Scope : uint8_t { one_graph, named, all };

  Scope scope = Scope::one_graph;
  Term graph;  ///< No term for the default graph.
  bool drop = false;
  bool silent = false;
};

struct Create {
  Term graph;
  bool silent = false;
};

/// ADD, COPY and MOVE. No term for the default graph.
struct Transfer {
  enum class Kind : uint8_t { add, copy, move };

  Kind kind = Kind::add;
  Term from;
  Term to;
  bool silent = false;
};

struct Update {
  using Operation = std::variant<Modify, Load, Clear, Create, Transfer>;

  Declarations declarations;
  std::vector<Operation> operations;
};

}  // namespace ternion::sparql
