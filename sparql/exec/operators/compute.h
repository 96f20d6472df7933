// Steps that look at one row at a time.
#pragma once

#include "sparql/exec/operator.h"

namespace ternion::sparql {

StepPointer make_filter(Expression condition, Context& context);

/// Binds each variable, which is unbound so far, in turn.
StepPointer make_bind(std::vector<Bind> binds, Context& context);

/// Pairs of a variable and its new name. No variable stands in it twice.
using Renaming = std::vector<std::pair<Variable, Variable>>;

/// Joins each new name with the value of its variable, and then unbinds that.
StepPointer make_rename(Renaming renaming, Context& context);

}  // namespace ternion::sparql
