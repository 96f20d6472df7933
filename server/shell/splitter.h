// Cuts the shell's input into statements.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/shell/tokens.h"

namespace ternion::shell {

struct Statement {
  std::string text;   ///< Without the semicolon that ended it.
  uint64_t line = 1;  ///< Where `text` starts.
  bool is_command = false;
};

/// SPARQL ends at a semicolon outside all brackets, at a dot command, or with the input. Update
/// operations that follow one another with no empty line between them stay one request, and so one
/// transaction. A dot command is one line, though a query may follow .explain and .profile.
class Splitter {
 public:
  /// A line without its line end.
  void add_line(std::string_view line);

  /// Adds each line of a text.
  void add_lines(std::string_view text);

  /// Ends the statement at hand, as the end of the input does.
  void finish();

  std::optional<Statement> next();

  /// Whether Enter after the last line should run the input rather than start another line: every
  /// statement has ended, the last line is empty and no bracket is open, or a string is broken.
  /// While more is being pasted, only an end that no later line can change counts.
  bool is_ready(bool pasting) const;

 private:
  /// It has ended, unless another operation follows.
  struct OpenUpdate {
    Statement request;
    std::string gap = ";";                ///< What would stand before that operation.
    std::vector<Statement> declarations;  ///< Those among its operations, which also outlast it.
  };

  bool in_braces_or_string() const { return braces_ > 0 || scanner_.in_long_string(); }
  void add_command(std::string_view line);
  void add_sparql(std::string_view line);
  void track(const Token& token);
  void end_piece();
  bool continues_update(const Statement& piece, bool started);
  void release_update();

  Scanner scanner_;
  uint64_t line_ = 0;
  bool last_line_empty_ = false;
  bool broken_ = false;

  Statement piece_;  ///< Since the last semicolon.
  bool started_ = false;
  size_t braces_ = 0;
  size_t parentheses_ = 0;

  std::optional<OpenUpdate> update_;
  std::deque<Statement> ready_;
};

}  // namespace ternion::shell
