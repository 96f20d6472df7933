// The unit of parallel work: a stretch of a document, and what is in force at its start.
#pragma once

#include <optional>

#include "store/control/memory.h"
#include "store/formats/turtle/chunk.h"
#include "store/formats/turtle/survey.h"

namespace ternion::store {

/// A TriG graph block that has been opened.
struct OpenBlock {
  Term graph;
  std::optional<std::string> error;  ///< Why its start is bad, which spoils all its statements.
};

struct Scope {
  Directives directives;
  std::optional<OpenBlock> block;
};

struct Piece {
  RdfFormat format = RdfFormat::turtle;
  std::string text;
  uint64_t offset = 0;     ///< In the document.
  std::string blank_stem;  ///< The document's.
  Survey survey;
  Scope scope;
  MemoryBudget* budget;

  // These count only what is larger than usual.
  Reservation text_memory{*budget, "a long statement"};
  Reservation prefix_memory{*budget, "the prefixes"};
  Reservation batch_memory{*budget, "the triples of a long statement"};
};

}  // namespace ternion::store
