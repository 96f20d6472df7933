#include "sparql/functions/regex/translate.h"

#include <fmt/core.h>
#include <unicode/uniset.h>

#include <vector>

#include "store/text/scanner.h"

namespace ternion::sparql {
namespace {

/// XML's NameStartChar and the rest of its NameChar, in ICU's syntax.
constexpr std::string_view name_start_set =
    R"(\:A-Z_a-z\u00C0-\u00D6\u00D8-\u00F6\u00F8-\u02FF\u0370-\u037D\u037F-\u1FFF\u200C\u200D)"
    R"(\u2070-\u218F\u2C00-\u2FEF\u3001-\uD7FF\uF900-\uFDCF\uFDF0-\uFFFD\U00010000-\U000EFFFF)";
constexpr std::string_view name_rest_set = R"(\-.0-9\u00B7\u0300-\u036F\u203F\u2040)";

/// No text holds a surrogate, so their category stands for the empty set.
constexpr std::string_view no_character = R"(\p{Cs})";

/// The characters of a set in ICU's syntax, or all others, as the inside of a PCRE2 class.
std::optional<std::string> ranges_of(std::string_view members, bool complement) {
  UErrorCode status = U_ZERO_ERROR;
  icu::UnicodeSet set(icu::UnicodeString::fromUTF8(fmt::format("[{}]", members)), status);
  if (U_FAILURE(status)) return std::nullopt;
  if (complement) set.complement();
  set.remove(0xD800, 0xDFFF);
  std::string ranges(set.isEmpty() ? no_character : "");
  for (int32_t i = 0; i < set.getRangeCount(); ++i) {
    ranges += fmt::format(R"(\x{{{:X}}}-\x{{{:X}}})", set.getRangeStart(i), set.getRangeEnd(i));
  }
  return ranges;
}

class RegexTranslator : TextScanner {
 public:
  RegexTranslator(std::string_view pattern, const RegexFlags& flags)
      : TextScanner{pattern}, flags_(flags) {}

  std::optional<std::string> translate() {
    std::string out;
    while (valid_ && !rest.empty()) {
      const char c = next();
      if (c == '[') {
        out += character_class();
      } else if (c == '\\') {
        out += lone_escape();
      } else if (c == '.' && !flags_.dot_all) {
        out += R"([^\n\r])";
      } else if (!flags_.ignore_space || (c != ' ' && c != '\t' && c != '\n' && c != '\r')) {
        // "(*" would open one of PCRE2's own settings.
        if (c == '*' && opened_group_) valid_ = false;
        out += c;
        if (c == '(') out += open_group();
        if (c == ')') close_group();
      } else {
        continue;
      }
      opened_group_ = c == '(';
    }
    return valid_ ? std::optional(out) : std::nullopt;
  }

 private:
  char next() {
    valid_ &= !rest.empty();
    if (!valid_) return '\0';
    const char c = rest[0];
    rest.remove_prefix(1);
    return c;
  }

  /// After its "(". Follows Perl's "(?s)" and "(?i-s:", and returns what it takes of them.
  std::string_view open_group() {
    const size_t end = rest.starts_with('?') ? rest.find_first_not_of("imsx-", 1) : 0;
    const bool has_flags = end != 0 && end < rest.size() && (rest[end] == ')' || rest[end] == ':');
    const std::string_view setting = rest.substr(0, has_flags ? end + 1 : 0);
    rest.remove_prefix(setting.size());
    if (!setting.ends_with(')')) outer_flags_.push_back(flags_);
    for (size_t i = 0; i < setting.size(); ++i) {
      if (setting[i] == 's') flags_.dot_all = setting.find('-') > i;
      if (setting[i] == 'i') flags_.ignore_case = setting.find('-') > i;
    }
    return setting;
  }

  void close_group() {
    if (outer_flags_.empty()) return;
    flags_ = outer_flags_.back();
    outer_flags_.pop_back();
  }

  /// After its backslash, outside a class.
  std::string lone_escape() {
    if (rest.starts_with('Q')) {
      const std::string_view quoted = rest.substr(0, rest.find("\\E"));
      rest.remove_prefix(quoted.size());
      return '\\' + std::string(quoted);
    }
    const bool keeps_case = at_block_that_keeps_case();
    const auto set = set_escape();
    if (!set) return plain_escape();
    return keeps_case ? "(?-i:[" + *set + "])" : '[' + *set + ']';
  }

  /// A block is written out as ranges, which would take in the other case of their letters.
  bool at_block_that_keeps_case() const {
    return flags_.ignore_case && (rest.starts_with("p{Is") || rest.starts_with("P{Is"));
  }

  /// After its "[". A subtraction [a-[b]] becomes (?:[a](?<![b])).
  std::string character_class() {
    std::string out;
    size_t subtractions = 0;
    while (true) {
      const std::string members = class_members();
      if (!take("-[")) {
        out += members;
        break;
      }
      out += "(?:" + members + "(?<!";
      ++subtractions;
    }
    valid_ &= take("]");
    for (; subtractions > 0; --subtractions) {
      valid_ &= take("]");
      out += "))";
    }
    return out;
  }

  std::string class_members() {
    std::string out = take("^") ? "[^" : "[";
    std::string blocks;
    valid_ &= !rest.starts_with(']');
    bool after_set = false;
    while (valid_ && !rest.starts_with(']') && !rest.starts_with("-[")) {
      const char c = next();
      const bool keeps_case = at_block_that_keeps_case();
      const auto set = c == '\\' ? set_escape() : std::nullopt;
      if (set && keeps_case) {
        blocks += *set;
        out += no_character;
      } else if (set) {
        out += *set;
      } else if (c == '\\') {
        out += plain_escape();
      } else {
        // PCRE2 would read these as parts of a POSIX class, or of a range that starts at a set.
        if (c == '[' || c == ':' || c == '.' || c == '=' || (c == '-' && after_set)) out += '\\';
        out += c;
      }
      after_set = set.has_value();
    }
    out += ']';
    if (blocks.empty()) return out;
    if (out[1] == '^') return fmt::format("(?:(?!(?-i:[{}])){})", blocks, out);
    return fmt::format("(?>(?-i:[{}])|{})", blocks, out);
  }

  /// After its backslash: an escape that means another set than in PCRE2, as the inside of a class.
  std::optional<std::string> set_escape() {
    if (take("s")) return R"(\t\n\r\x20)";
    if (take("S")) return R"(\x00-\x08\x0B\x0C\x0E-\x1F\x21-\x{10FFFF})";
    if (take("w")) return R"(\p{L}\p{M}\p{N}\p{S})";
    if (take("W")) return R"(\p{P}\p{Z}\p{C})";
    const bool complement = !rest.empty() && rest[0] < 'a';
    if (take("i") || take("I")) return ranges_of(name_start_set, complement);
    if (take("c") || take("C")) {
      return ranges_of(std::string(name_start_set).append(name_rest_set), complement);
    }
    if (!take("p{Is") && !take("P{Is")) return std::nullopt;
    const std::string_view block = rest.substr(0, rest.find('}'));
    rest.remove_prefix(block.size());
    auto ranges = ranges_of(fmt::format(R"(\p{{Block={}}})", block), complement);
    valid_ &= ranges && take("}");
    return ranges;
  }

  std::string plain_escape() { return {'\\', next()}; }

  RegexFlags flags_;
  std::vector<RegexFlags> outer_flags_;
  bool opened_group_ = false;
  bool valid_ = true;
};

}  // namespace

std::optional<RegexFlags> RegexFlags::parse(std::string_view letters) {
  if (letters.find_first_not_of("smixq") != std::string_view::npos) return std::nullopt;
  const auto has = [&](char letter) { return letters.find(letter) != std::string_view::npos; };
  return RegexFlags{has('s'), has('m'), has('i'), has('x'), has('q')};
}

std::optional<std::string> translate_regex(std::string_view pattern, const RegexFlags& flags) {
  if (flags.literal) return std::string(pattern);
  return RegexTranslator(pattern, flags).translate();
}

}  // namespace ternion::sparql
