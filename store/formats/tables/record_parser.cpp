#include "store/formats/tables/record_parser.h"

#include <algorithm>
#include <new>

#include "store/text/utf8.h"

namespace ternion::store {
namespace {

constexpr unsigned char lenient_csv = CSV_REPALL_NL | CSV_EMPTY_IS_NULL;
constexpr unsigned char strict_csv = lenient_csv | CSV_STRICT;

/// No UTF-8 has this byte.
constexpr unsigned char no_quote = 0xFF;

}  // namespace

TextLine line_at(std::string_view text, size_t begin) {
  size_t end = begin;
  while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
  const size_t next = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  return {text.substr(begin, end - begin), std::min(next, text.size())};
}

bool is_comment_line(std::string_view line) {
  if (!line.starts_with('#') && !line.starts_with('%')) return false;
  return line.size() == 1 || line[1] == ' ' || line[1] == line[0];
}

RecordParser::RecordParser(Dialect dialect, uint64_t first_line)
    : dialect_(dialect), line_(first_line) {
  csv_init(&parser_, strict_csv);
  csv_set_delim(&parser_, dialect.separator);
  csv_set_blk_size(&parser_, 64 << 10);
}

RecordParser::~RecordParser() { csv_free(&parser_); }

size_t RecordParser::parse(std::string_view text, bool last, Records& out) {
  out_ = &out;
  size_t done = 0;
  while (done < text.size() && !out.full()) {
    const size_t size = parse_row(text.substr(done), last);
    if (size == 0) break;
    done += size;
  }
  return done;
}

size_t RecordParser::parse_row(std::string_view text, bool last) {
  const TextLine first = line_at(text, 0);
  TextLine line = first;
  for (uint64_t lines = 1;; ++lines) {
    if (line.next == text.size() && !last) {
      abandon_row();
      return 0;
    }
    if (lines == 1 && skips(line.text)) {
      if (out_->unsure_comment == 0 && line.text.starts_with('#') && !is_comment_line(line.text)) {
        out_->unsure_comment = line_;
      }
      ++line_;
      return line.next;
    }
    const Fed fed = feed(line.text);
    if (fed == Fed::row_ended) {
      return keep_row({text.data(), line.text.data() + line.text.size()}, line.next, lines);
    }
    if (fed == Fed::stray_quote || line.next == text.size() || line.next > longest_row ||
        line_ < single_lines_until_) {
      return recover(first, fed, lines);
    }
    line = line_at(text, line.next);
  }
}

size_t RecordParser::keep_row(std::string_view source, size_t size, uint64_t lines) {
  if (find_invalid_utf8(source) == std::string_view::npos) {
    out_->end_row(line_, source);
  } else {
    out_->abandon_row();
    out_->bad.push_back({line_,
                         "the text is not UTF-8; name its encoding, as in --encoding "
                         "windows-1252",
                         std::string(source)});
  }
  line_ += lines;
  return size;
}

size_t RecordParser::recover(TextLine first, Fed fed, uint64_t lines) {
  abandon_row();
  single_lines_until_ = std::max(single_lines_until_, line_ + lines - 1);
  if (dialect_.separator == '\t') {  // Spreadsheets quote in TSV; to databases a quote is text.
    csv_set_quote(&parser_, no_quote);
    feed(first.text);
    csv_fini(&parser_, nullptr, nullptr, nullptr);
    csv_set_quote(&parser_, CSV_QUOTE);
    return keep_row(first.text, first.next, 1);
  }
  out_->bad.push_back({line_++,
                       fed == Fed::stray_quote && lines == 1
                           ? "text follows a closing quote; a quote within quotes is written twice"
                           : "a quote is not closed",
                       std::string(first.text)});
  return first.next;
}

bool RecordParser::skips(std::string_view line) const {
  return line.starts_with("```") || (dialect_.has_comments && is_comment_line(line)) ||
         (dialect_.separator == ' ' && line.starts_with('#'));
}

RecordParser::Fed RecordParser::feed(std::string_view line) {
  if (dialect_.separator == ' ' && line.find('\t') != std::string_view::npos) {
    std::ranges::replace(spaced_.assign(line), '\t', ' ');
    line = spaced_;
  }
  for (line.remove_prefix(pass(line)); !line.empty(); line.remove_prefix(pass(line))) {
    if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
    if (parser_.quoted != 0) return Fed::stray_quote;
    csv_set_opts(&parser_, lenient_csv);  // A quote in a cell that began with none: 5" nail.
    line.remove_prefix(pass(line.substr(0, 1)));
    csv_set_opts(&parser_, strict_csv);
  }
  row_ended_ = false;
  pass("\n");
  return row_ended_ ? Fed::row_ended : Fed::row_goes_on;
}

size_t RecordParser::pass(std::string_view bytes) {
  const auto take_cell = [](void* text, size_t size, void* data) {
    auto& self = *static_cast<RecordParser*>(data);
    if (text || self.dialect_.separator != ' ') {
      self.out_->add_cell({static_cast<const char*>(text), size});
    }
  };
  const auto end_row = [](int, void* data) { static_cast<RecordParser*>(data)->row_ended_ = true; };
  return csv_parse(&parser_, bytes.data(), bytes.size(), take_cell, end_row, this);
}

void RecordParser::abandon_row() {
  csv_fini(&parser_, nullptr, nullptr, nullptr);
  out_->abandon_row();
}

}  // namespace ternion::store
