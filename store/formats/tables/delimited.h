// Reads CSV, TSV and edge lists as a stream.
#pragma once

#include "store/control/memory.h"
#include "store/formats/reading/input.h"
#include "store/formats/tables/open_table.h"
#include "store/formats/tables/table_format.h"
#include "store/formats/tables/table_options.h"

namespace ternion::store {

/// The table must not outlive the input or the job.
OpenTable open_delimited(Input& input, TableFormat format, const TableOptions& options, Job& job,
                         MemoryBudget& memory);

}  // namespace ternion::store
