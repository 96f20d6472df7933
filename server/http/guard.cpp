#include "server/http/guard.h"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>

#include "store/rdf/iri.h"
#include "store/text/ascii.h"

namespace ternion::http {
namespace {

enum class AddressKind : uint8_t { none, loopback, other };

AddressKind kind_of_address(std::string_view text) {
  const std::string terminated(text);
  if (terminated.find('\0') != std::string::npos) return AddressKind::none;
  const auto kind = [](bool local) { return local ? AddressKind::loopback : AddressKind::other; };
  if (in_addr v4{}; inet_pton(AF_INET, terminated.c_str(), &v4) == 1) {
    return kind(ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET);
  }
  if (in6_addr v6{}; inet_pton(AF_INET6, terminated.c_str(), &v6) == 1) {
    return kind(IN6_IS_ADDR_LOOPBACK(&v6) ||
                (IN6_IS_ADDR_V4MAPPED(&v6) && v6.s6_addr[12] == IN_LOOPBACKNET));
  }
  return AddressKind::none;
}

/// "a" of "a:80", and "::1" of "[::1]:80".
std::string_view without_port(std::string_view authority) {
  const size_t last = authority.find_last_not_of("0123456789");
  if (last != std::string_view::npos && authority[last] == ':') {
    authority = authority.substr(0, last);
  }
  const bool bracketed = authority.starts_with('[') && authority.ends_with(']');
  return bracketed ? authority.substr(1, authority.size() - 2) : authority;
}

/// Empty unless the text is "scheme://authority".
std::string_view authority_of_origin(std::string_view origin) {
  const size_t scheme_end = origin.find("://");
  if (scheme_end == std::string_view::npos) return {};
  const std::string_view authority = origin.substr(scheme_end + 3);
  return authority.find_first_of("/*") == std::string_view::npos ? authority : "";
}

bool holds_ignoring_case(const std::vector<std::string>& list, std::string_view text) {
  return std::ranges::any_of(list,
                             [&](const auto& entry) { return equals_ignoring_case(entry, text); });
}

}  // namespace

Guard::Guard(const ServerOptions& options)
    : credentials_(options.credentials_file), names_{"localhost", options.host} {
  for (const std::string& name : options.server_names) names_.emplace_back(without_port(name));
  for (std::string_view origin : options.cors_origins) {
    if (origin.ends_with('/')) origin.remove_suffix(1);
    if (origin == "*") {
      any_origin_reads_ = true;
    } else if (authority_of_origin(origin).empty()) {
      throw Error(Fault::invalid,
                  fmt::format("--cors takes an origin, as in https://example.org, not {}", origin));
    } else {
      origins_.emplace_back(origin);
    }
  }

  const bool local =
      options.host == "localhost" || kind_of_address(options.host) == AddressKind::loopback;
  if (local || !credentials_.empty()) return;
  if (!options.read_only || !options.backup_dir.empty()) {
    throw Error(Fault::invalid,
                fmt::format("on {} anyone on the network could write; give --credentials FILE, or "
                            "--read-only without --backup-dir",
                            options.host));
  }
}

void Guard::check_host(const Request& request) const {
  const std::string_view host = request.header("Host");
  const std::string_view name = without_port(host);
  if (host.empty() || holds_ignoring_case(names_, name)) return;
  if (kind_of_address(name) != AddressKind::none) return;
  throw Refusal(403, fmt::format("the server does not answer to the name {0}; to allow it, start "
                                 "it with --server-name {0}",
                                 percent_encode(name)));
}

void Guard::check_credentials(const Request& request) const {
  if (credentials_.empty() || credentials_.accept(request.header("Authorization"))) return;
  Headers challenges;
  // Basic would open the browser's own dialog over a page that asks by itself.
  if (request.header("X-Requested-With").empty()) {
    challenges.emplace_back("WWW-Authenticate", R"(Basic realm="Ternion", charset="UTF-8")");
  }
  challenges.emplace_back("WWW-Authenticate", R"(Bearer realm="Ternion")");
  throw Refusal(401, "the credentials are missing or wrong", std::move(challenges));
}

void Guard::check_site(const Request& request) const {
  const std::string_view site = request.header("Sec-Fetch-Site");
  if (site != "cross-site" && site != "same-site") return;
  if (request.header("Sec-Fetch-Dest") == "document") return;
  if (any_origin_reads_ || is_listed(request.header("Origin"))) return;
  throw Refusal(403, "a page of another origin may not ask anything, unless --cors names it");
}

void Guard::check_origin(const Request& request) const {
  const std::string_view origin = request.header("Origin");
  if (origin.empty() || is_listed(origin)) return;
  const std::string_view authority = authority_of_origin(origin);
  if (!authority.empty() && equals_ignoring_case(authority, request.header("Host"))) return;
  throw Refusal(403, "a page of another origin may not change anything, unless --cors names it");
}

bool Guard::is_operator(const Request& request) const {
  return !credentials_.empty() ||
         kind_of_address(request.client_address()) == AddressKind::loopback;
}

Response Guard::preflight(const Request& request) const {
  if (!any_origin_reads_ && !is_listed(request.header("Origin"))) {
    throw Refusal(403, "pages of this origin may not use the server, unless --cors names it");
  }
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST, PUT, DELETE"},
                      {"Access-Control-Allow-Headers",
                       "Accept, Authorization, Content-Encoding, Content-Type, X-Requested-With"},
                      {"Access-Control-Max-Age", "600"}}};
}

void Guard::add_cors_headers(const Request& request, Response& response) const {
  if (origins_.empty() && !any_origin_reads_) return;
  Headers& headers = response.headers;
  headers.emplace_back("Vary", "Origin");
  const std::string_view origin = request.header("Origin");
  if (is_listed(origin)) {
    headers.emplace_back("Access-Control-Allow-Origin", origin);
    headers.emplace_back("Access-Control-Allow-Credentials", "true");
  } else if (any_origin_reads_) {
    headers.emplace_back("Access-Control-Allow-Origin", "*");
  } else {
    return;
  }
  headers.emplace_back("Access-Control-Expose-Headers",
                       "Location, Ternion-Erased, Ternion-Inserted, Ternion-Notice");
}

bool Guard::is_listed(std::string_view origin) const {
  return holds_ignoring_case(origins_, origin);
}

}  // namespace ternion::http
