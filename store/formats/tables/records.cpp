#include "store/formats/tables/records.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>

namespace ternion::store {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

std::string_view without_padding(std::string_view text) {
  const auto pads = [](char c) { return c == ' ' || c == '\t' || c == '\0'; };
  while (!text.empty() && (pads(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(pads(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (pads(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(pads(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

void append_composed(std::string& out, std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  icu::StringByteSink<std::string> sink(&out);
  icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
}

}  // namespace

size_t Records::bytes() const {
  return text_.size() + sources_.size() + bounds_.size() * sizeof(uint32_t) + size() * sizeof(Row);
}

bool Records::full() const {
  constexpr size_t most_rows = 64 << 10;
  constexpr size_t most_text = 1 << 20;
  constexpr size_t most_source = 16 << 20;
  return size() + bad.size() >= most_rows || text_.size() + bounds_.size() >= most_text ||
         sources_.size() >= most_source;
}

uint64_t Records::last_line(size_t row) const {
  uint64_t last = line(row);
  for (size_t column = 0; column < width(row); ++column)
    last += std::ranges::count(cell(row, column), '\n');
  return last;
}

size_t Records::reach(size_t row) const {
  size_t cells = width(row);
  while (cells > 0 && cell(row, cells - 1).empty()) --cells;
  return cells;
}

void Records::add_cell(std::string_view text) {
  text = without_padding(text);
  if (std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; })) {
    append_composed(text_, text);
  } else if (text != "\\N") {
    text_.append(text);
  }
  bounds_.push_back(text_.size());
}

void Records::end_row(uint64_t line, std::string_view source) {
  if (bounds_[open_cell_] == text_.size()) return abandon_row();
  const uint32_t end = bounds_.size() - 1;
  rows_.push_back({line, open_cell_, end - open_cell_, static_cast<uint32_t>(sources_.size()),
                   static_cast<uint32_t>(source.size())});
  sources_.append(source);
  open_cell_ = end;
}

void Records::abandon_row() {
  bounds_.resize(open_cell_ + 1);
  text_.resize(bounds_.back());
}

void Records::reject(size_t row, std::string cause) {
  bad.push_back({line(row), std::move(cause),
                 sources_.substr(rows_[row].source_begin, rows_[row].source_size)});
}

void Records::reject_wider_than(size_t columns) {
  size_t kept = 0;
  for (size_t row = 0; row < size(); ++row) {
    if (width(row) <= columns || reach(row) <= columns) {
      rows_[kept++] = rows_[row];
      continue;
    }
    reject(row, fmt::format("the row has {} cells and the table {} columns; a cell that holds the "
                            "separator must be in quotes",
                            reach(row), columns));
  }
  rows_.resize(kept);
}

}  // namespace ternion::store
