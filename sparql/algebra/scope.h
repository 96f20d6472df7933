// Which variables a pattern may bind.
#pragma once

#include <string_view>
#include <vector>

#include "sparql/algebra/pattern.h"
#include "store/rdf/vocabulary.h"

namespace ternion::sparql {

/// Whether a SERVICE of this name is one of the built-in algorithms.
inline bool names_algorithm(std::string_view iri) { return iri.starts_with(csi::prefix); }

/// Whether the objects of this property in an algorithm's block are in scope outside of it.
inline bool names_algorithm_result(std::string_view iri) {
  return iri.starts_with("csi:binding-") || iri == "csi:group-by";
}

/// The variables that are in scope after a group, hidden ones too. Ascending, each once.
std::vector<Variable> in_scope(const Group& group);

}  // namespace ternion::sparql
