#include "store/formats/turtle/splitter.h"

#include <algorithm>

#include "store/formats/reading/blank_stem.h"
#include "store/formats/turtle/range_parser.h"

namespace ternion::store {
namespace {

/// A long literal is held by the piece, its mended copy and the parser.
constexpr size_t copies_of_text = 3;

}  // namespace

Splitter::Splitter(Input& input, const ReadOptions& options, size_t piece_size, Job& job)
    : input_(input),
      format_(options.format),
      piece_size_(piece_size),
      job_(job),
      memory_(*options.memory),
      blank_stem_(new_blank_stem()),
      scope_{.directives = {.base = options.base_of(input)}} {}

std::optional<Piece> Splitter::next() {
  Piece piece{.format = format_, .offset = offset_, .blank_stem = blank_stem_, .budget = &memory_};
  prefix_bytes_ = 0;
  for (const auto& [name, iri] : scope_.directives.prefixes)
    prefix_bytes_ += name.size() + iri.size();
  count_prefixes(piece);
  piece.scope = scope_;
  // Each piece copies the prefixes, so it must not be small beside them.
  const size_t least = std::max(piece_size_, 64 * scope_.directives.prefixes.size());
  if (offset_ > 0) piece.text.reserve(carried_.size() + std::max(least, carried_.size()));
  piece.text = carried_;

  size_t size = 0;
  while (size == 0 && !at_end_) {
    const size_t held = piece.text.size();
    if (held > longest_statement + least) return std::nullopt;
    // Doubling keeps the time linear in the length of a long statement.
    const size_t wanted = std::clamp(held, least, longest_statement + 2 * least - held);
    if (held > least) piece.text_memory.resize(copies_of_text * (held + wanted));
    at_end_ = input_.append_to(piece.text, wanted, job_) < wanted;
    size = whole_statements(piece);
  }
  carried_ = std::string_view(piece.text).substr(size);
  piece.text.resize(size);
  offset_ += size;
  follow_scope(piece);
  return piece;
}

/// How many bytes of the piece's text they take.
size_t Splitter::whole_statements(Piece& piece) const {
  if (is_line_based(format_)) {
    return at_end_ ? piece.text.size() : piece.text.find_last_of("\n\r") + 1;
  }
  piece.survey = survey_statements(piece.text, format_, scope_.block.has_value(), at_end_);
  return piece.survey.size;
}

/// The piece and the splitter each have a copy.
void Splitter::count_prefixes(Piece& piece) const {
  constexpr size_t usual_bytes = size_t{1} << 20;
  if (prefix_bytes_ > usual_bytes) piece.prefix_memory.resize(2 * prefix_bytes_);
}

/// Errors are left for the thread that parses the piece to find again.
void Splitter::follow_scope(Piece& piece) {
  RangeParser parser(piece, scope_, job_);
  const Statement* last_brace = nullptr;
  for (const Statement& statement : piece.survey.statements) {
    if (statement.kind == StatementKind::directive) {
      prefix_bytes_ += statement.end - statement.begin + scope_.directives.base.size();
      count_prefixes(piece);
      parser.enter(statement);
    } else if (statement.kind != StatementKind::triples) {
      last_brace = &statement;
    }
  }
  if (last_brace) parser.enter(*last_brace);
}

}  // namespace ternion::store
