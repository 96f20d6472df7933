// From blocks and formulas to operators.
#pragma once

#include "sparql/algebra/builders.h"
#include "sparql/plan/schedule.h"

namespace ternion::sparql {

/// Joins the flow with the block's solutions. The flow's rows run through the block's operators
/// where that means the same and costs less; otherwise the block runs on its own.
void attach(Block& block, Flow& flow, const Demand& demand = {});

/// Binds the results of the formula's tests, and returns the expression that reads them.
Expression attach_tests(Formula& formula, Flow& flow);

std::vector<Formula*> pointers_to(std::vector<Formula>& formulas);

/// Those with EXISTS come last, since they cost the most.
void attach_filters(std::span<Formula* const> filters, Flow& flow);

/// Binds a variable that is unbound so far.
void attach_bind(Expression expression, Variable variable, Flow& flow);

/// A variable that holds the expression's value.
Variable variable_for(Expression expression, Flow& flow);

}  // namespace ternion::sparql
