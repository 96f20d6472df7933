#include "store/formats/tables/shape.h"

#include <fmt/core.h>

#include <algorithm>

#include "store/control/error.h"
#include "store/formats/tables/header.h"
#include "store/formats/tables/survey.h"
#include "store/rdf/term_checks.h"

namespace ternion::store {
namespace {

/// Whether the first row is plainly a header, over rows of which some are short.
bool heads_all_rows(const Records& rows) {
  size_t widest = 0;
  for (size_t row = 1; row < rows.size(); ++row) {
    if (rows.width(row) < 2) return false;
    widest = std::max(widest, rows.width(row));
  }
  for (size_t column = 0; column < rows.width(0); ++column) {
    if (rows.cell(0, column).find_first_of("\t;,|") != std::string_view::npos) return false;
  }
  return widest == rows.width(0);
}

class ShapeFinder {
 public:
  ShapeFinder(const std::string& name, std::string_view head, bool whole, TableFormat format,
              const TableOptions& options, Job& job)
      : name_(name),
        rest_(head),
        whole_(whole),
        format_(format),
        options_(options),
        job_(job),
        header_line_(counting_number(options.header)) {
    shape_.columns = split_names(options.columns);
    shape_.dialect.separator = separator_named(options.separator);
  }

  TableShape find() {
    if (line_at(rest_, 0).text.substr(0, 4).find('\0') != std::string_view::npos) {
      fail(1, "the text is not UTF-8; name its encoding, as in --encoding UTF-16LE");
    }
    skip_preamble();
    if (shape_.dialect.separator == '\0') shape_.dialect.separator = likeliest_separator();
    const Records rows = sample(shape_.dialect.separator);
    if (header_line_ > 0) {
      if (rows.size() == 0) fail(header_line_, "--header names a line that the file lacks");
      take_header(rows, 0);
    } else if (rows.size() > 0) {
      expects_header() ? find_header(rows) : find_data(rows);
    }
    if (shape_.columns.empty()) shape_.columns.resize(usual_width(rows).first);
    return shape_;
  }

 private:
  [[noreturn]] void fail(uint64_t line, const std::string& cause) const {
    throw Error(Fault::invalid, cause, {.source = name_, .line = line, .column = 0});
  }

  bool expects_header() const {
    if (options_.header == "none" || !options_.columns.empty()) return false;
    return options_.edges.empty() ||
           !std::ranges::all_of(split_names(options_.edges), counting_number);
  }

  /// Passes over comments, Excel's "sep=;", and whatever stands above the line of --header.
  void skip_preamble() {
    for (; !rest_.empty(); ++shape_.first_line) {
      const TextLine line = line_at(rest_, 0);
      if (line.text.starts_with("sep=") && line.text.size() == 5) {
        if (options_.separator.empty()) shape_.dialect.separator = line.text[4];
      } else if (header_line_ > 0) {
        if (shape_.first_line >= header_line_) return;
      } else if (is_comment_line(line.text)) {
        last_comment_ = line.text.substr(1);
        shape_.dialect.has_comments = format_ != TableFormat::csv;
      } else if (!line.text.empty()) {
        return;
      }
      rest_.remove_prefix(line.next);
    }
  }

  Records sample(char separator) const {
    Records rows;
    RecordParser({separator, shape_.dialect.has_comments}, shape_.first_line)
        .parse(rest_, whole_, rows);
    return rows;
  }

  /// That which gives the most rows one width. Commas lose a tie, since they may be decimal.
  char likeliest_separator() const {
    const char own = format_ == TableFormat::tsv ? '\t' : ',';
    char best = own;
    double best_share = 0;
    for (const char separator : {'\t', ';', ',', '|', ' '}) {
      const bool has_one_column =
          format_ != TableFormat::text && options_.edges.empty() && shape_.columns.size() < 2;
      if (separator == ' ' && (has_one_column || best_share > 0.5)) break;
      if (rest_.find(separator) == std::string_view::npos) continue;
      const Records rows = sample(separator);
      auto [width, count] = usual_width(rows);
      if (width < 2 && rows.size() > 0 && separator == best) {  // Short rows under a header.
        width = rows.width(0);
        count = 1;
      }
      if (width < 2) continue;
      if (separator == own && heads_all_rows(rows)) count = rows.size();
      const double share = static_cast<double>(count) / (rows.size() + rows.bad.size()) +
                           (width == shape_.columns.size() ? 1 : 0);
      if (share > best_share) {
        best = separator;
        best_share = share;
      }
    }
    return best;
  }

  void find_header(const Records& rows) {
    const size_t first = first_table_row(rows);
    Records comment;  // As SNAP's "# FromNodeId ToNodeId".
    RecordParser({shape_.dialect.separator}, 1).parse(last_comment_, true, comment);
    const bool comment_fits = comment.size() == 1 && comment.width(0) == rows.width(first);
    if (!looks_like_data(rows, first)) {
      if (comment_fits && first == 0 && rows.width(0) > 1) {
        tell_of_titles(rows, 0, "--header LINE names another header");
      }
      return take_header(rows, first);
    }
    if (comment_fits) return take_names(comment, 0);

    refuse_bad_rows_above(rows, first);
    size_t column = 0;
    while (!is_value(rows.cell(first, column))) ++column;
    fail(rows.line(first),
         fmt::format("{} is no name for a column, so the table seems to have no header; name its "
                     "columns with --columns a,b,c{}, or give the header's line with --header {}",
                     quoted_start(rows.cell(first, column)),
                     options_.edges.empty() ? "" : ", number them in --edges", rows.line(first)));
  }

  void find_data(const Records& rows) {
    if (options_.header == "none") return;
    if (const size_t first = first_table_row(rows);
        looks_like_header(rows, first, shape_.columns)) {
      job_.notice(fmt::format("{}:{}: taken as the header; --header none reads it as a row", name_,
                              rows.line(first)));
      return take_header(rows, first);
    }
    size_t first = 0;
    while (first < rows.size() && rows.width(first) == 1 && !is_value(rows.cell(first, 0))) ++first;
    if (first == 0 || first == rows.size() || usual_width(rows).first == 1) return;
    tell_of_titles(rows, first, "--header none reads them as rows");
    shape_.first_line = rows.line(first);
  }

  void take_header(const Records& rows, size_t row) {
    refuse_bad_rows_above(rows, row);
    if (row > 0) tell_of_titles(rows, row, "--header LINE names another header");
    if (shape_.columns.empty()) take_names(rows, row);
    shape_.first_line = rows.last_line(row) + 1;
  }

  void take_names(const Records& rows, size_t row) {
    for (size_t column = 0; column < rows.width(row); ++column) {
      shape_.columns.emplace_back(rows.cell(row, column));
    }
  }

  /// One of them may be the header.
  void refuse_bad_rows_above(const Records& rows, size_t row) const {
    if (rows.bad.empty() || rows.bad[0].line > rows.line(row)) return;
    fail(rows.bad[0].line, rows.bad[0].cause);
  }

  void tell_of_titles(const Records& rows, size_t first, std::string_view advice) const {
    job_.notice(fmt::format("{}:{}: the table starts here, and the lines above are skipped; {}",
                            name_, rows.line(first), advice));
  }

  const std::string& name_;
  std::string_view rest_;
  bool whole_;
  TableFormat format_;
  const TableOptions& options_;
  Job& job_;
  uint64_t header_line_;
  std::string_view last_comment_;
  TableShape shape_;
};

}  // namespace

TableShape find_shape(const std::string& name, std::string_view head, bool whole,
                      TableFormat format, const TableOptions& options, Job& job) {
  return ShapeFinder(name, head, whole, format, options, job).find();
}

}  // namespace ternion::store
