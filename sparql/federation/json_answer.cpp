#include <algorithm>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/stream_parser.hpp>

#include "sparql/federation/answer_builder.h"

namespace ternion::sparql {
namespace json = boost::json;
namespace {

class JsonAnswerReader {
 public:
  explicit JsonAnswerReader(AnswerBuilder& builder) : builder_(builder) {}

  void read(const json::value& root) {
    if (const json::value* boolean = object_of(root).if_contains("boolean")) {
      if (!boolean->is_bool()) builder_.fail("\"boolean\" is neither true nor false");
      return builder_.set_boolean(boolean->get_bool());
    }
    for (const json::value& name : array_of(member(member(root, "head"), "vars"))) {
      builder_.add_variable(text_of(name));
    }
    for (const json::value& row : array_of(member(member(root, "results"), "bindings"))) {
      builder_.add_row();
      for (const auto& binding : object_of(row))
        builder_.bind(binding.key(), term_of(binding.value()));
    }
  }

 private:
  Term term_of(const json::value& term) const {
    const std::string_view type = text_of(member(term, "type"));
    const json::value& value = member(term, "value");
    if (type == "uri") return builder_.iri(text_of(value));
    if (type == "bnode") return builder_.blank(text_of(value));
    if (type == "triple") {
      return builder_.triple(term_of(member(value, "subject")), term_of(member(value, "predicate")),
                             term_of(member(value, "object")));
    }
    // Virtuoso still sends the draft's "typed-literal".
    if (type != "literal" && type != "typed-literal") builder_.fail("a term has an unknown type");
    const auto optional = [&](std::string_view key) {
      const json::value* found = term.get_object().if_contains(key);
      return found ? text_of(*found) : std::string_view();
    };
    return builder_.literal(text_of(value), optional("datatype"), optional("xml:lang"),
                            optional("its:dir"));
  }

  const json::value& member(const json::value& object, std::string_view key) const {
    const json::value* found = object_of(object).if_contains(key);
    if (!found) builder_.fail('"' + std::string(key) + "\" is missing");
    return *found;
  }

  const json::object& object_of(const json::value& value) const {
    if (!value.is_object()) builder_.fail("expected an object");
    return value.get_object();
  }

  const json::array& array_of(const json::value& value) const {
    if (!value.is_array()) builder_.fail("expected an array");
    return value.get_array();
  }

  std::string_view text_of(const json::value& value) const {
    if (!value.is_string()) builder_.fail("expected a string");
    return value.get_string();
  }

  AnswerBuilder& builder_;
};

}  // namespace

void read_json_answer(std::string_view text, AnswerBuilder& builder) {
  json::monotonic_resource arena;
  json::parse_options options;
  options.max_depth = AnswerBuilder::deepest_nesting;
  json::stream_parser parser({}, options);
  parser.reset(&arena);
  json::error_code error;
  constexpr size_t piece_size = 1 << 18;
  for (size_t at = 0; at < text.size() && !error; at += piece_size) {
    builder.job().check();
    const std::string_view piece = text.substr(at, piece_size);
    constexpr size_t bytes_of_a_value = 80;  // On the parser's stack, and then in the arena.
    builder.count_while_parsing(bytes_of_a_value * std::ranges::count_if(piece, [](char c) {
                                  return c == ',' || c == '{' || c == '[';
                                }));
    parser.write(piece, error);
  }
  if (!error) parser.finish(error);
  if (error) builder.fail(error.message());
  JsonAnswerReader(builder).read(parser.release());
}

}  // namespace ternion::sparql
