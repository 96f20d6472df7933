#include "server/shell/completion.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/replace.hpp>

#include "server/shell/dot_commands.h"
#include "server/shell/tokens.h"
#include "server/terminal/term_display.h"
#include "sparql/functions/built_ins.h"
#include "sparql/functions/registry.h"
#include "sparql/services/catalogue.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"

namespace ternion::shell {
namespace {

constexpr size_t most_offered_terms = 10'000;

constexpr std::string_view keywords =
    "ADD ALL AS ASC ASK BASE BIND BY CLEAR CONSTRUCT COPY CREATE DATA DEFAULT DELETE DESC DESCRIBE "
    "DISTINCT DROP EXISTS FILTER FROM GRAPH GROUP HAVING IN INSERT INTO LIMIT LOAD MINUS MOVE "
    "NAMED NOT OFFSET OPTIONAL ORDER OVER PARTITION PREFIX REDUCED SELECT SEPARATOR SERVICE SILENT "
    "TO UNDEF UNION USING VALUES WHERE WITH";

Completion matching(std::string_view start, Words candidates) {
  std::erase_if(candidates, [&](const std::string& word) { return !word.starts_with(start); });
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  return {start.size(), std::move(candidates)};
}

Completion complete_command(std::string_view line) {
  size_t begin = line.size();
  while (begin > 0 && (line[begin - 1] != ' ' || line[begin - 2] == '\\')) --begin;
  const std::string start(line.substr(begin));
  Words candidates;
  for (const DotCommand& command : dot_commands()) {
    if (begin == 0 && !command.summary.empty()) candidates.emplace_back(command.name);
    if (begin > 0 && command.choices && line.substr(0, line.find(' ')) == command.name) {
      candidates = command.choices(start);
    }
  }
  for (std::string& word : candidates) boost::replace_all(word, " ", "\\ ");
  return matching(start, std::move(candidates));
}

/// The unfinished IRI or word at the end of the text.
std::string_view last_word(std::string_view text) {
  const size_t bracket = text.rfind('<');
  if (bracket != std::string_view::npos && has_only_iri_characters(text.substr(bracket + 1)) &&
      !text.substr(bracket).starts_with("<?")) {
    return text.substr(bracket);
  }
  size_t begin = text.size();
  while (begin > 0 && is_word_character(text[begin - 1])) --begin;
  return text.substr(begin);
}

/// The algorithm service whose block is open after these tokens, if any.
const sparql::ServiceDescription* open_service(std::span<const Token> tokens) {
  std::vector<std::string_view> openers;  // The token before each open brace.
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is("{")) openers.push_back(tokens[i - 1].text);
    if (tokens[i].is("}") && !openers.empty()) openers.pop_back();
  }
  for (const sparql::ServiceDescription& service : sparql::service_catalogue()) {
    const std::string iri = fmt::format("{}{}", csi::prefix, service.name);
    if (!openers.empty() && (openers.back() == iri || openers.back() == '<' + iri + '>')) {
      return &service;
    }
  }
  return nullptr;
}

/// Collects candidates. An IRI is spelt in full after a '<', and otherwise as short as it can be.
class Offers {
 public:
  Offers(const Session& session, std::string_view start)
      : session_(session), display_(start.starts_with('<') ? Prefixes() : session.prefixes()) {}

  void add_services() {
    for (const auto& service : sparql::service_catalogue()) add_in_scheme(service.name);
  }

  void add_properties(const sparql::ServiceDescription& service) {
    for (const auto* group : {&service.bindings, &service.options, &service.graph_options}) {
      for (const sparql::PropertyDescription& property : *group) add_in_scheme(property.name);
    }
  }

  void add_stored(std::vector<Statistics::Count> Statistics::*list) {
    try {
      Job job(Job::Seconds(2));
      const Statistics statistics = session_.backend->statistics(most_offered_terms, job);
      for (const Statistics::Count& count : statistics.*list) {
        if (count.name.view().is_iri()) words.push_back(display_.iri(count.name.view().value()));
      }
    } catch (const std::exception&) {
      // A server that does not tell is no reason to interrupt the typing.
    }
  }

  void add_language(bool lower_case) {
    const auto cased = [&](const std::string& word) {
      return lower_case ? boost::to_lower_copy(word) : word;
    };
    for (const std::string& word : split_words(keywords)) words.push_back(cased(word));
    for (const auto& function : sparql::built_ins())
      words.push_back(cased(std::string(function.name)) + '(');
    for (const std::string& name : sparql::function_names()) {
      if (is_absolute_iri(name)) words.push_back(display_.iri(name) + '(');
    }
  }

  Words words;

 private:
  void add_in_scheme(const std::string& name) {
    words.push_back(display_.iri(std::string(csi::prefix) + name));
  }

  const Session& session_;
  terminal::TermDisplay display_;
};

Words words_of(std::string_view text) {
  Words words;
  for (const Token& token : tokens_of(text)) {
    if (token.kind == Token::Kind::word && token.text.size() > 1) words.emplace_back(token.text);
  }
  return words;
}

}  // namespace

Completion complete(const Session& session, std::string_view before, std::string_view after) {
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const bool holds_query = line.starts_with(".explain ") || line.starts_with(".profile ");
  if (line.starts_with('.') && !holds_query) return complete_command(line);

  const std::string_view start = last_word(before);
  before.remove_suffix(start.size());
  if (start.starts_with('?') || start.starts_with('$')) {
    return matching(start, words_of(fmt::format("{} {}", before, after)));
  }

  const std::vector<Token> tokens = tokens_of(before);
  const auto follows = [&](std::string_view word) {
    return !tokens.empty() && tokens.back().is(word);
  };
  Offers offers(session, start);
  if (follows("SERVICE")) {
    offers.add_services();
  } else if (std::ranges::any_of(std::array{"FROM", "NAMED", "GRAPH", "WITH", "USING"}, follows)) {
    offers.add_stored(&Statistics::graphs);
  } else {
    if (const auto* service = open_service(tokens)) offers.add_properties(*service);
    const bool in_iri = start.find_first_of("<:") != std::string_view::npos;
    if (in_iri || (start.empty() && offers.words.empty()))
      offers.add_stored(&Statistics::predicates);
  }
  if (!start.empty() && !follows("SERVICE")) {
    offers.add_language(start[0] >= 'a');
    for (const auto& prefix : session.prefixes()) {
      if (prefix.first.size() >= start.size()) offers.words.push_back(prefix.first + ':');
    }
  }
  return matching(start, std::move(offers.words));
}

}  // namespace ternion::shell
