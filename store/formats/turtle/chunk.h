// A stretch of Turtle, TriG, N-Triples or N-Quads that can be parsed by itself.
#pragma once

#include <string>
#include <string_view>

#include "store/control/error.h"
#include "store/control/memory.h"
#include "store/formats/reading/rdf_format.h"
#include "store/rdf/quad_batch.h"

namespace ternion::store {

/// How deep brackets of all kinds may nest in one statement.
inline constexpr size_t deepest_turtle_nesting = 500;

/// What the directives so far have declared. All IRIs here are absolute.
struct Directives {
  std::string base;
  Prefixes prefixes;
};

struct Chunk {
  /// Whole statements, directives and graph blocks, in valid UTF-8 with no byte order mark, and
  /// within the limit on nesting. A NUL follows it in memory.
  std::string_view text;

  RdfFormat format = RdfFormat::turtle;

  /// The label of a node that the text leaves unnamed is this and a number. No other chunk of the
  /// document has this stem, and no written label starts with it. Written labels stay as they are.
  std::string_view blank_stem;

  Reservation* memory = nullptr;       ///< For the batch, if that grows large.
  Reservation* tree_memory = nullptr;  ///< For the syntax of a long statement of RDF 1.2.
};

struct ChunkError {
  size_t offset = 0;  ///< In the chunk's text.
  std::string cause;
  Fault fault = Fault::syntax;
};

}  // namespace ternion::store
