#include "server/shell/splitter.h"

#include <algorithm>
#include <utility>

#include "server/shell/prologue.h"
#include "sparql/library/database.h"
#include "store/text/ascii.h"

namespace ternion::shell {
namespace {

/// Without the space around it, and the semicolons that may end it.
std::string_view without_ending(std::string_view line) {
  return trimmed(line.substr(0, line.find_last_not_of(" \t\r;") + 1));
}

/// The command that a newcomer means by a bare word, or nothing.
std::string_view command_meant(std::string_view word) {
  if (word == "help" || word == "\\?") return ".help";
  return word == "quit" || word == "exit" || word == "\\q" ? ".quit" : "";
}

}  // namespace

void Splitter::add_lines(std::string_view text) {
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    add_line(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void Splitter::add_line(std::string_view line) {
  ++line_;
  last_line_empty_ = trimmed(line).empty();
  const std::string_view bare = without_ending(line);
  if (!in_braces_or_string()) {
    if (bare.size() > 1 && bare[0] == '.' && is_letter(bare[1])) {
      return add_command(line);
    }
    if (!started_ && !command_meant(bare).empty()) return add_command(command_meant(bare));
    if (!started_ && last_line_empty_) release_update();
  }
  add_sparql(line);
}

void Splitter::add_command(std::string_view line) {
  finish();
  const std::string_view command = without_ending(line);
  const std::string_view name = command.substr(0, command.find_first_of(" \t\r"));
  const std::string_view rest = trimmed(command.substr(name.size()));
  const bool has_query =
      (name == ".explain" || name == ".profile") && !rest.empty() && rest != "on" && rest != "off";
  ready_.push_back({std::string(has_query ? name : command), line_, true});
  if (!has_query) return;
  add_sparql(line.substr(rest.data() - line.data()));
  if (!in_braces_or_string() && rest.find('}') != std::string_view::npos) finish();
}

void Splitter::add_sparql(std::string_view line) {
  if (piece_.text.empty()) piece_.line = line_;
  std::string_view rest = line;
  while (const std::optional<Token> token = scanner_.next(rest)) {
    if (token->is(";") && braces_ == 0 && parentheses_ == 0) {
      piece_.text += line.substr(0, token->text.data() - line.data());
      end_piece();
      line = rest;
    } else {
      track(*token);
    }
  }
  piece_.text.append(line).push_back('\n');
}

void Splitter::track(const Token& token) {
  started_ = true;
  broken_ |= token.kind == Token::Kind::broken_string;
  if (token.is("{")) {
    ++braces_;
  } else if (token.is("}") && braces_ > 0) {
    --braces_;
    parentheses_ = 0;  // So that a forgotten one gets its error, rather than an endless wait.
  } else if (token.is("(")) {
    ++parentheses_;
  } else if (token.is(")") && parentheses_ > 0) {
    --parentheses_;
  }
}

void Splitter::end_piece() {
  Statement piece = std::exchange(piece_, {.line = line_});
  const bool started = std::exchange(started_, false);
  if (update_ && continues_update(piece, started)) return;
  release_update();
  if (!started) return;
  if (Database::is_update(piece.text)) {
    update_ = {.request = std::move(piece)};
  } else {
    ready_.push_back(std::move(piece));
  }
}

// Only a query ends an update. Were a mistyped operation to end it, the rest would commit alone.
bool Splitter::continues_update(const Statement& piece, bool started) {
  const Prologue prologue(piece.text, "");
  if (prologue.starts_query) return false;
  if (prologue.is_all) {
    update_->gap += piece.text + ' ';
    if (started) update_->declarations.push_back(piece);
  } else {
    update_->request.text += std::exchange(update_->gap, ";") + piece.text;
  }
  return true;
}

void Splitter::release_update() {
  if (!update_) return;
  ready_.push_back(std::move(update_->request));
  std::ranges::move(update_->declarations, std::back_inserter(ready_));
  update_.reset();
}

void Splitter::finish() {
  if (piece_.text.ends_with('\n')) piece_.text.pop_back();
  end_piece();
  release_update();
  parentheses_ = 0;
}

std::optional<Statement> Splitter::next() {
  if (ready_.empty()) return std::nullopt;
  Statement statement = std::move(ready_.front());
  ready_.pop_front();
  return statement;
}

bool Splitter::is_ready(bool pasting) const {
  if (pasting) return !started_ && !update_;
  return !started_ || broken_ || (last_line_empty_ && !in_braces_or_string());
}

}  // namespace ternion::shell
