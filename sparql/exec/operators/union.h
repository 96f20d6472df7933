// UNION, at the start of a pipeline and within one.
#pragma once

#include "sparql/exec/pipeline.h"

namespace ternion::sparql {

/// The rows of each branch in turn. `brought` has the variables that each may bind.
SourcePointer make_union(std::vector<Pipeline> branches, std::vector<VariableSet> brought,
                         Context& context);

/// Sends every row through each branch. `brought` leaves out what its input may bind.
StepPointer make_union(std::vector<Steps> branches, std::vector<VariableSet> brought,
                       Context& context);

}  // namespace ternion::sparql
