// The tests of faults take a store through the same steps. The store says which step it is at, and
// must then hold exactly that step's quads.
#pragma once

#include <filesystem>

#include "tests/store/frail_files.h"
#include "tests/store/stored_quads.h"

namespace ternion::tests {

/// Every third step is a load whose pages are staged before its commit. From step 11 on, every
/// other load also spills its sorts.
QuadSet quads_of_step(int step);

/// Adds the step's graph, and drops that of the step before the last.
void take_step(store::Store& store, int step);

int last_step(const store::Store& store);
bool holds_step(const store::Store& store, int step);

/// The last step. Throws unless the store checks, and holds all of that step.
int verified_step(const store::Store& store);

store::Store open_frail(const std::filesystem::path& folder, const FrailFiles& files,
                        size_t memory = scant_memory);

void require_no_temporary_file(const std::filesystem::path& folder);

}  // namespace ternion::tests
