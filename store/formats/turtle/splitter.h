// Cuts a document into pieces between its statements. The serial part of reading.
#pragma once

#include "store/formats/reading/read_options.h"
#include "store/formats/turtle/piece.h"

namespace ternion::store {

class Splitter {
 public:
  /// Pieces are of about `piece_size` bytes, or as long as a longer statement needs.
  Splitter(Input& input, const ReadOptions& options, size_t piece_size, Job& job);

  bool at_end() const { return at_end_; }

  /// The next piece, which is not yet surveyed if the format is line-based. None if the next
  /// statement is longer than the limit.
  std::optional<Piece> next();

  /// The prefixes in force after the last piece.
  Prefixes take_prefixes() { return std::move(scope_.directives.prefixes); }

 private:
  size_t whole_statements(Piece& piece) const;
  void count_prefixes(Piece& piece) const;
  void follow_scope(Piece& piece);

  Input& input_;
  RdfFormat format_;
  size_t piece_size_;
  Job& job_;
  MemoryBudget& memory_;
  std::string blank_stem_;
  Scope scope_;
  size_t prefix_bytes_ = 0;  ///< At most.
  std::string carried_;      ///< What followed the last piece's last statement.
  uint64_t offset_ = 0;
  bool at_end_ = false;
};

}  // namespace ternion::store
