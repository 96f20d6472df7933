#include "store/formats/turtle/survey.h"

#include "store/formats/turtle/chunk.h"

namespace ternion::store {
namespace {

/// Gathers tokens into statements.
class Surveyor {
 public:
  Surveyor(std::string_view text, bool complete)
      : text_(text), complete_(complete), lexer_(text, complete, survey_.notes) {
    survey_.statements.reserve(text.size() / 64);
  }

  Survey lines() && {
    lexer_.keep_to_lines();
    survey_.codes = std::make_unique<NamespaceCodes>();
    survey_.notes.mends.reserve(text_.size() / 32);
    for (lexer_.read(token_); token_.kind != TokenKind::end;) {
      bool finished = false;
      do {
        if (finished) lexer_.flaw(token_.begin, "expected the end of the line after '.'");
        if (token_.kind == TokenKind::iri) {
          abbreviate_iri();
        } else {
          check_line_token();
        }
        finished = finished || token_.kind == TokenKind::dot;
        take();
      } while (!token_.starts_line && token_.kind != TokenKind::end);
      finish(finished);
    }
    survey_.size = text_.size();
    return std::move(survey_);
  }

  Survey statements(bool has_blocks, bool in_block) && {
    has_blocks_ = has_blocks;
    in_block_ = in_block;
    for (lexer_.read(token_); token_.kind != TokenKind::end;) step();
    if (complete_) {
      finish(false);
      if (in_block_) end_block_unclosed();
      survey_.size = text_.size();
    } else if (tokens_ == 0 && !in_block_) {
      // Whole lines of comments need not be kept, unless a missing '}' may be reported before them.
      const size_t last_line = text_.substr(0, token_.begin).rfind('\n') + 1;
      if (survey_.size == 0 && last_line > 0) survey_.size = last_line;
    }
    return std::move(survey_);
  }

 private:
  void abbreviate_iri() {
    const std::string_view iri(&text_[token_.begin + 1], token_.end - token_.begin - 2);
    survey_.codes->abbreviate(iri, token_.begin + 1, survey_.notes.mends);
  }

  /// Serd reads N-Triples with its Turtle rules, and lets abbreviations through.
  void check_line_token() {
    const std::string_view text = lexer_.text_of(token_);
    switch (token_.kind) {
      case TokenKind::label:
      case TokenKind::tag:
      case TokenKind::carets:
      case TokenKind::dot: return;
      case TokenKind::string:
        if (text[0] == '"' && !text.starts_with(R"(""")")) return;
        break;
      default:
        if (token_.is_rdf12 || current_.is_rdf12 || is_version()) return;
    }
    lexer_.flaw(token_.begin,
                "N-Triples and N-Quads take only <IRIs>, _:labels and \"literals\"; "
                "is this Turtle or TriG?");
  }

  bool is_version() const {
    return lexer_.spells(token_, "version") || lexer_.spells(token_, "@version");
  }

  void step() {
    switch (token_.kind) {
      case TokenKind::dot:
        check_not_bare_node();
        take();
        return finish(true);
      case TokenKind::word: return word();
      case TokenKind::open_block: return open_block();
      case TokenKind::close_block: return close_block();
      default: return take();
    }
  }

  /// Serd takes "[]" for a whole statement.
  void check_not_bare_node() {
    if (tokens_ != 2 || text_[current_.begin] != '[' || text_[current_.end - 1] != ']') return;
    lexer_.flaw(current_.end - 1, "expected a predicate and an object, inside or after '[]'");
  }

  void word() {
    const bool version = is_version();
    const bool prefix = lexer_.spells(token_, "prefix") || lexer_.spells(token_, "@prefix");
    if (!version && !prefix && !lexer_.spells(token_, "base") && !lexer_.spells(token_, "@base")) {
      return take();
    }
    // In the middle of a line, it is more likely a stray word in a bad statement.
    if (tokens_ > 0 && !token_.starts_line) return take();
    finish(false);
    lexer_.start_statement();
    if (in_block_) lexer_.flaw(token_.begin, "a directive cannot stand inside a graph's braces");
    const bool needs_dot = text_[token_.begin] == '@';
    take();
    current_.is_rdf12 = version;
    // One of another shape goes on as an ordinary statement, which fails to parse.
    if (prefix && !take_if(TokenKind::name)) return;
    if (token_.kind != (version ? TokenKind::string : TokenKind::iri)) return;
    lexer_.start_statement();
    take();
    if (token_.kind == TokenKind::end && !complete_) return;
    current_.kind = StatementKind::directive;
    finish(!needs_dot || take_if(TokenKind::dot));
  }

  void open_block() {
    // More than a name before it: an earlier line lacks its dot, or this one is damaged.
    const bool well_named = tokens_ <= 1 || (tokens_ <= 3 && may_be_long_name_);
    const size_t after = text_.find_first_not_of(" \t", token_.end);
    const bool ends_line = after < text_.size() && (text_[after] == '\n' || text_[after] == '\r');
    const bool plausible = well_named || ends_line || tokens_on_line_ <= 2;
    if (!has_blocks_ || !plausible) {
      lexer_.flaw(token_.begin, has_blocks_ ? "expected only a graph's name before '{'"
                                            : "Turtle has no graphs in braces; is this TriG?");
      return take();
    }
    if (after > text_.size() && !complete_) return take();  // To be surveyed again with more text.
    if (!well_named && line_begin_ > current_.begin) split_at_line();
    if (in_block_) end_block_unclosed();
    current_.kind = StatementKind::block_start;
    take();
    finish(true);
    in_block_ = true;
  }

  void close_block() {
    if (!in_block_) {
      lexer_.flaw(token_.begin, "this '}' closes no graph");
      const bool alone = tokens_ == 0;
      take();
      if (alone) finish(true);
      return;
    }
    check_not_bare_node();
    finish(true);
    current_.kind = StatementKind::block_end;
    take();
    finish(true);
    in_block_ = false;
  }

  void end_block_unclosed() {
    const auto at = static_cast<uint32_t>(survey_.size);
    survey_.statements.push_back(
        {.begin = at, .end = at, .kind = StatementKind::block_end, .is_unfinished = true});
  }

  /// Ends the statement before the line of its last token, and starts another there.
  void split_at_line() {
    const Statement rest{.begin = line_begin_, .end = current_.end};
    current_.end = before_line_;
    finish(false);
    current_ = rest;
    tokens_ = tokens_on_line_;
  }

  /// Adds the token to the statement, and reads the next.
  void take() {
    if (tokens_ == 0 || token_.starts_line) {
      line_begin_ = token_.begin;
      before_line_ = current_.end;
      tokens_on_line_ = 0;
    }
    if (tokens_++ == 0) {
      current_.begin = token_.begin;
      may_be_long_name_ =
          has_blocks_ && (text_[token_.begin] == '[' || lexer_.spells(token_, "graph"));
    }
    ++tokens_on_line_;
    current_.end = token_.end;
    current_.is_rdf12 |= token_.is_rdf12;
    // The brackets of RDF 1.2 never reach Serd, and their own parser counts them.
    if (token_.kind == TokenKind::close && !token_.is_rdf12) depth_ -= depth_ > 0;
    if (token_.kind == TokenKind::open && !token_.is_rdf12 && ++depth_ > deepest_turtle_nesting) {
      static_assert(deepest_turtle_nesting == 500);
      const bool ends_sign = text_.substr(0, token_.end).ends_with("<<(");
      lexer_.flaw(token_.begin - (ends_sign ? 2 : 0), "brackets are nested more than 500 deep",
                  Fault::limit);
    }
    if (token_.kind == TokenKind::dot || token_.kind == TokenKind::open_block ||
        token_.kind == TokenKind::close_block) {
      lexer_.start_statement();
    }
    lexer_.read(token_);
  }

  bool take_if(TokenKind kind) {
    if (token_.kind != kind) return false;
    take();
    return true;
  }

  /// Ends the statement, if it has a token.
  void finish(bool finished) {
    if (tokens_ == 0) return;
    const std::vector<Flaw>& flaws = survey_.notes.flaws;
    for (; flaws_placed_ < flaws.size() && flaws[flaws_placed_].offset < current_.end;
         ++flaws_placed_) {
      current_.has_flaw = true;
    }
    survey_.statements.emplace_back(current_).is_unfinished = !finished;
    survey_.size = current_.end;
    current_ = {};
    tokens_ = 0;
    depth_ = 0;
  }

  std::string_view text_;
  bool complete_;
  bool has_blocks_ = false;
  bool in_block_ = false;
  Survey survey_;
  Lexer lexer_;
  Token token_;  ///< The next, which is in no statement yet.
  size_t flaws_placed_ = 0;

  // The statement so far.
  Statement current_;
  size_t tokens_ = 0;
  size_t depth_ = 0;
  bool may_be_long_name_ = false;  ///< It starts with GRAPH or '['.
  uint32_t line_begin_ = 0;        ///< The first token on its last line.
  uint32_t before_line_ = 0;       ///< The end of the token before that.
  size_t tokens_on_line_ = 0;
};

}  // namespace

Survey survey_lines(std::string_view text) { return Surveyor(text, true).lines(); }

Survey survey_statements(std::string_view text, RdfFormat format, bool in_block, bool complete) {
  // No name or number goes on past one of these.
  if (!complete) text = text.substr(0, text.find_last_of(" \t\n\r>,;") + 1);
  return Surveyor(text, complete).statements(format == RdfFormat::trig, in_block);
}

}  // namespace ternion::store
