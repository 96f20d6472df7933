#include "store/formats/tables/stretches.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <utility>

#include "store/formats/reading/in_order.h"

namespace ternion::store {
namespace {

uint64_t fingerprint_of(const Records& rows, std::span<const size_t> columns, uint64_t hash) {
  for (size_t row = 0; row < rows.size(); ++row) {
    for (const size_t column : columns) {
      const std::string_view cell = rows.cell(row, column);
      hash = XXH3_64bits_withSeed(cell.data(), cell.size(), hash);
    }
  }
  return hash;
}

}  // namespace

void Stretch::name_row(size_t row, std::string_view stem, Term& out) const {
  std::array<char, 40> end = {};
  out.set_iri(stem);
  out.append({end.data(), fmt::format_to(end.data(), "{:016x}-{}", fingerprint, first_row + row)});
}

void convert_stretches(TableReader& table, std::string_view heading,
                       std::span<const size_t> telling,
                       const std::function<void(Stretch&)>& convert, const QuadSink& sink) {
  uint64_t fingerprint = heading.empty() ? 0 : XXH3_64bits(heading.data(), heading.size());
  const auto read = [&](Stretch& stretch) {
    stretch.first_row = table.rows_read() + 1;
    std::optional<Records> rows = table.next();
    if (!rows) return false;
    stretch.fingerprint = fingerprint = fingerprint_of(*rows, telling, fingerprint);
    stretch.rows = std::move(*rows);
    return true;
  };
  const auto deliver = [&](Stretch& stretch, const std::exception_ptr& failure) {
    table.report(stretch.rows);
    if (failure) std::rethrow_exception(failure);
    if (!stretch.quads.quads.empty()) sink(std::move(stretch.quads));
  };
  // A stretch's quads and terms take tens of megabytes, which nothing counts.
  constexpr size_t limit_for_a_stretch = size_t{160} << 20;
  process_in_order<Stretch>(read, convert, deliver, table.memory().limit() / limit_for_a_stretch);
  table.finish();
}

}  // namespace ternion::store
