// Turns the parts of a result into text, on several threads where it is long.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sparql/library/result.h"
#include "sparql/library/row_source.h"

namespace ternion {

/// About the most that a term takes as text in any format. Only a long one is looked into.
inline size_t text_bytes(TermView term) {
  constexpr size_t long_term = size_t{16} << 10;
  constexpr size_t longest_escape = 6;
  const auto may_be_escaped = [](unsigned char c) {
    return c < ' ' || c == '"' || c == '&' || c == '<' || c == '>' || c == '\\' || c == 0x7F;
  };
  const std::string_view bytes = term.bytes();
  if (bytes.size() < long_term) return bytes.size();
  return bytes.size() + (longest_escape - 1) * std::ranges::count_if(bytes, may_be_escaped);
}

/// A part on its way to becoming text.
struct PartText {
  void decode_more();

  /// Adds rows to the text until it is long.
  void format(const Layout& layout, MemoryBudget& budget);

  /// Sends the text, and then that of the rows that are left.
  void send(const Layout& layout, MemoryBudget& budget, const OutputSink& sink);

  RowSource::Part part;
  size_t undecoded = 0;  ///< How many of the part's rows follow `rows`.
  Rows rows;
  std::string text;
  std::optional<Reservation> memory;
};

/// Writes the parts that `take` hands over until it gives false, or none if memory is short for
/// many stretches of the size of `typical`. `take` and the sink run on the caller's thread.
void write_in_waves(const std::function<bool(PartText&)>& take, const PartText& typical,
                    const Layout& layout, MemoryBudget& budget, const OutputSink& sink);

}  // namespace ternion
