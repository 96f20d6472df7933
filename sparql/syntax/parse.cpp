#include "sparql/syntax/parse.h"

#include <fmt/core.h>

#include "sparql/syntax/limits.h"
#include "sparql/syntax/translation/paths.h"
#include "sparql/syntax/translation/requests.h"

namespace ternion::sparql {
namespace {

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (text.empty()) return "";  // A scanner takes a null pointer for a mismatch.
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// About what the nodes take in the algebra and the plan, beside the bytes of their terms.
size_t weight_of(std::span<const Node> nodes, bool are_data = false) {
  constexpr size_t data_weight = 96;
  constexpr size_t other_weight = 320;
  size_t weight = nodes.size() * (are_data ? data_weight : other_weight);
  for (const Node& node : nodes) {
    weight +=
        weight_of(node.from(0), are_data || node.kind == kind::values || node.kind == kind::quads);
  }
  return weight;
}

template <typename Translate>
auto parse_with(syntax::TreeBuilder::Rule rule, std::string_view text, const ParseOptions& options,
                Translate translate) {
  if (text.size() > max_request_bytes) {
    throw Error(Fault::limit, fmt::format("{} is longer than the limit of {} MiB", options.source,
                                          max_request_bytes >> 20));
  }
  text = without_byte_order_mark(text);
  try {
    // The tree is counted first, since the builder resizes the reservation.
    syntax::TreeBuilder builder(max_nesting, rules::path, options.memory);
    Translation translation(text, options.source, options.base, options.prefixes, options.memory);
    const char* at = text.data();
    const std::span<const Node> nodes = builder.parse(rule, at, text.data() + text.size());
    if (!options.memory) return translate(nodes, translation);
    const size_t tree_bytes = options.memory->bytes();
    options.memory->grow(text.size() + weight_of(nodes));
    auto algebra = translate(nodes, translation);
    options.memory->resize(options.memory->bytes() - tree_bytes);
    return algebra;
  } catch (const Mistake& mistake) {
    throw mistake.in(options.source, text);
  }
}

}  // namespace

Query parse_query(std::string_view text, const ParseOptions& options) {
  return parse_with(rules::whole_query, text, options, translate_query);
}

Update parse_update(std::string_view text, const ParseOptions& options) {
  return parse_with(rules::whole_update, text, options, translate_update);
}

Path parse_path(std::string_view text, const ParseOptions& options) {
  return parse_with(rules::whole_path, text, options,
                    [](std::span<const Node> nodes, Translation& translation) {
                      return translate_path(nodes[0], translation);
                    });
}

bool is_update(std::string_view text) {
  text = without_byte_order_mark(text);
  try {
    syntax::TreeBuilder builder(max_nesting);
    const char* at = text.data();
    while (true) {
      const auto nodes = builder.parse(rules::update_start, at, text.data() + text.size());
      if (nodes.empty() || nodes.back().kind == kind::word) return !nodes.empty();
    }
  } catch (const Mistake&) {
    return false;
  }
}

}  // namespace ternion::sparql
