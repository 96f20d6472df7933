// Parses any run of a piece's statements, by making a chunk of it for the parser that it needs.
#pragma once

#include "store/control/job.h"
#include "store/formats/turtle/piece.h"

namespace ternion::store {

/// Errors have their offsets in the piece's text.
class RangeParser {
 public:
  /// `scope` is what is in force at the ranges given, and is changed by enter().
  RangeParser(Piece& piece, Scope& scope, const Job& job)
      : piece_(piece), scope_(scope), job_(job) {}

  /// Adds the range's quads, or on an error none. The range is statements inside the open block,
  /// or else statements and whole blocks.
  std::optional<ChunkError> parse(const Statement& range, QuadBatch& batch);

  /// Applies a directive, or the start or end of a block, to the scope.
  std::optional<ChunkError> enter(const Statement& statement);

 private:
  std::optional<ChunkError> parse_between(std::string_view before, const Statement& range,
                                          std::string_view after, QuadBatch& batch);
  std::optional<ChunkError> first_flaw(const Statement& range) const;

  Piece& piece_;
  Scope& scope_;
  const Job& job_;
  std::string chunk_text_;
};

}  // namespace ternion::store
