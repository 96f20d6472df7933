#include "store/formats/turtle/range_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "store/formats/turtle/rdf12_chunk.h"
#include "store/formats/turtle/serd_chunk.h"
#include "store/text/utf8.h"

namespace ternion::store {
namespace {

std::span<const Mend> mends_within(const std::vector<Mend>& mends, size_t begin, size_t end) {
  const auto first = std::ranges::lower_bound(mends, begin, {}, &Mend::offset);
  return {first, std::ranges::lower_bound(first, mends.end(), end, {}, &Mend::offset)};
}

/// Appends the text from `begin` on, with the mends made.
void append_mended(std::string& out, std::string_view text, size_t begin,
                   std::span<const Mend> mends) {
  const size_t start = out.size();
  out.resize(start + text.size() - begin + mends.size() * longest_insertion);
  char* to = &out[start];
  for (const Mend& mend : mends) {
    to += text.copy(to, mend.offset - begin, begin);
    for (const char c : mend.inserted) *to++ = c;
    begin = std::min<size_t>(mend.offset + mend.removed, text.size());
  }
  to += text.copy(to, text.size() - begin, begin);
  out.resize(to - out.data());
}

/// The offset in the written text of one in its mended copy, which starts at `begin`.
size_t unmended_offset(size_t offset, size_t begin, std::span<const Mend> mends) {
  for (const Mend& mend : mends) {
    if (offset < mend.offset - begin) break;
    offset -= mend.offset - begin;
    if (offset < mend.inserted.size()) return mend.offset;
    offset -= mend.inserted.size();
    begin = mend.offset + mend.removed;
  }
  return begin + offset;
}

/// Where the last token ends that lies wholly before the one with byte `offset`.
size_t end_of_tokens_before(std::string_view text, size_t begin, size_t offset) {
  LexicalNotes notes;
  Lexer lexer(text.substr(begin, offset + 1 - begin), false, notes);
  size_t end = begin;
  for (Token token = lexer.next(); token.kind != TokenKind::end && begin + token.end <= offset;
       token = lexer.next()) {
    end = begin + token.end;
  }
  return end;
}

}  // namespace

std::optional<ChunkError> RangeParser::parse(const Statement& range, QuadBatch& batch) {
  const size_t quads_before = batch.quads.size();
  const std::optional<OpenBlock>& block = scope_.block;
  if (block && block->error) {
    return ChunkError{range.begin, "this is in a graph whose start is bad: " + *block->error};
  }
  // The block's own start may lie in another piece, so its graph is filled in afterwards.
  auto error = block ? parse_between("{", range, "}", batch) : parse_between("", range, "", batch);
  if (error) {
    batch.quads.resize(quads_before);
  } else if (block) {
    const uint32_t graph = batch.terms.intern(block->graph);
    for (auto& quad : std::span(batch.quads).subspan(quads_before)) quad[3] = graph;
  }
  return error;
}

std::optional<ChunkError> RangeParser::enter(const Statement& statement) {
  if (statement.kind == StatementKind::block_end) {
    scope_.block.reset();
    if (!statement.is_unfinished) return std::nullopt;
    return ChunkError{statement.end, "expected '}' to close the graph"};
  }
  QuadBatch probe;
  if (statement.kind == StatementKind::directive) return parse_between("", statement, "", probe);

  // A made-up triple shows which graph the block's statements go to.
  auto error = parse_between("", statement, "<a:> <a:> <a:> }", probe);
  scope_.block = error ? OpenBlock{.error = error->cause}
                       : OpenBlock{.graph = Term(probe.terms[probe.quads.back()[3]])};
  return error;
}

std::optional<ChunkError> RangeParser::parse_between(std::string_view before,
                                                     const Statement& range, std::string_view after,
                                                     QuadBatch& batch) {
  // What precedes a flaw is still parsed, as it may hold an earlier error.
  std::optional<ChunkError> known = first_flaw(range);
  const std::string_view text = piece_.text;
  const size_t end = known ? end_of_tokens_before(text, range.begin, known->offset) : range.end;
  if (!known && range.is_unfinished) known = {range.end, "expected '.' to end the statement"};
  if (known) after = {};
  std::span<const Mend> mends;
  if (!range.is_rdf12) mends = mends_within(piece_.survey.notes.mends, range.begin, end);

  const std::string stem = fmt::format("{}{:x}_", piece_.blank_stem, piece_.offset + range.begin);
  Reservation tree_memory(*piece_.budget, "a long statement");
  Chunk chunk{text.substr(range.begin, end - range.begin), piece_.format, stem,
              &piece_.batch_memory, &tree_memory};
  if (range.is_rdf12 || !mends.empty() || !before.empty() || !after.empty()) {
    chunk_text_ = before;
    append_mended(chunk_text_, text.substr(0, end), range.begin, mends);
    chunk.text = chunk_text_.append(after);
  }

  auto error = range.is_rdf12 ? parse_rdf12_chunk(chunk, scope_.directives, batch)
                              : parse_serd_chunk(chunk, piece_.survey.codes.get(),
                                                 scope_.directives, batch, job_);
  if (!error) return known;
  const size_t offset = error->offset - std::min(error->offset, before.size());
  error->offset = std::min(unmended_offset(offset, range.begin, mends), end);
  return known && error->offset == end ? known : error;
}

std::optional<ChunkError> RangeParser::first_flaw(const Statement& range) const {
  const std::vector<Flaw>& flaws = piece_.survey.notes.flaws;
  const auto flaw = std::ranges::lower_bound(flaws, range.begin, {}, &Flaw::offset);
  const bool is_flawed = flaw != flaws.end() && flaw->offset < range.end;

  const std::string_view text = std::string_view(piece_.text).substr(0, range.end);
  const size_t invalid = find_invalid_utf8(text.substr(range.begin));
  if (invalid != std::string_view::npos && (!is_flawed || range.begin + invalid <= flaw->offset)) {
    return ChunkError{range.begin + invalid, "these bytes are not UTF-8; save the file as UTF-8"};
  }
  if (is_flawed) return ChunkError{flaw->offset, flaw->cause, flaw->fault};
  return std::nullopt;
}

}  // namespace ternion::store
