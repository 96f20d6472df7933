#include "sparql/federation/network.h"

#include <fmt/core.h>

#include <algorithm>

#include "store/control/error.h"
#include "store/rdf/iri.h"
#include "store/rdf/vocabulary.h"
#include "store/text/ascii.h"
#include "store/text/utf8.h"

namespace ternion::sparql {
namespace fs = std::filesystem;
namespace {

constexpr int most_redirects = 10;

constexpr std::string_view accepted_documents =
    "text/turtle, application/n-triples, application/n-quads, application/trig, "
    "application/rdf+xml;q=0.8, application/ld+json;q=0.5, */*;q=0.1";

bool is_redirect(const HttpResponse& response) {
  return response.status / 100 == 3 && !response.location.empty();
}

/// The start of another server's message, made fit for a terminal.
std::string words_of(const HttpResponse& response) {
  constexpr size_t most_bytes = 2000;
  if (response.media_type == "text/html") return {};
  std::string words = response.body.substr(0, most_bytes);
  words.resize(std::min(words.size(), find_invalid_utf8(words)));
  std::ranges::replace_if(
      words, [](unsigned char c) { return (c < ' ' && c != '\n') || c == 0x7F; }, ' ');
  words.erase(words.find_last_not_of(" \n") + 1);
  return words.empty() ? words : ": " + words;
}

void follow(const HttpResponse& redirect, HttpRequest& request) {
  Url next(resolve_iri(request.url.text, redirect.location));
  if (next.origin() != request.url.origin()) {
    request.authorization.clear();
  } else if (next.user.empty()) {
    next.user = request.url.user;
    next.password = request.url.password;
  }
  request.url = std::move(next);
  if (redirect.status == 303) {
    request.method = "GET";
    request.media_type.clear();
    request.body.clear();
  }
}

bool lies_under(const fs::path& file, const fs::path& folder) {
  std::error_code absent;
  const fs::path root = fs::canonical(folder, absent);
  return !absent &&
         std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first == root.end();
}

}  // namespace

Url Network::locate(std::string_view iri) const {
  const auto mirror = reach_.mirrors.find(iri);
  return Url(mirror == reach_.mirrors.end() ? iri : mirror->second);
}

void Network::check_host(const Url& url) const {
  if (!url.is_http() || url.host.empty()) {
    throw Error(Fault::remote, fmt::format("<{}> is not an http: or https: URL", url.text));
  }
  if (url.text.starts_with(default_base)) {
    throw Error(
        Fault::remote,
        fmt::format("<{}> is a relative IRI without a base; write a whole http:, https: or, "
                    "for LOAD, file: IRI",
                    url.text.substr(default_base.size())));
  }
  const auto allows = [&](const std::string& entry) {
    return equals_ignoring_case(entry, url.host) || equals_ignoring_case(entry, url.authority());
  };
  if (reach_.everything || std::ranges::any_of(reach_.hosts, allows)) return;
  throw Error(
      Fault::forbidden,
      fmt::format("the host {} may not be reached; the operator allows it with --allow-host",
                  url.authority()));
}

HttpResponse Network::send(HttpRequest& request, const Job& job, Reservation& memory) const {
  for (int redirects = 0; redirects <= most_redirects; ++redirects) {
    check_host(request.url);
    HttpResponse response = exchange(request, reach_.patience, job, memory);
    constexpr int partial_content = 206;
    if (response.status / 100 == 2 && response.status != partial_content) return response;
    if (!is_redirect(response)) {
      throw Error(Fault::remote, fmt::format("{} answered with status {}{}", request.url.text,
                                             response.status, words_of(response)));
    }
    follow(response, request);
  }
  throw Error(Fault::remote,
              fmt::format("{}: more than {} redirects", request.url.text, most_redirects));
}

RemoteDocument Network::open(std::string_view iri, const Job& job, Reservation& memory) const {
  HttpRequest request = {.url = locate(iri), .accept = std::string(accepted_documents)};
  if (request.url.scheme == "file") return open_file(request.url);
  HttpResponse response = send(request, job, memory);
  const Url& url = request.url;
  auto format = store::rdf_format_of_media_type(response.media_type);
  if (!format) format = store::rdf_format_of_file(url.path);
  if (!format) {
    throw Error(Fault::remote, fmt::format("{} is no RDF document: its media type is \"{}\"",
                                           url.text, percent_encode(response.media_type, "/+")));
  }
  return {store::Input::download(url.text, std::move(response.body)), *format,
          reach_.mirrors.contains(iri) ? std::string(iri) : url.text};
}

RemoteDocument Network::open_file(const Url& url) const {
  std::error_code unresolved;
  const fs::path file = fs::weakly_canonical(fs::path(url.path).lexically_normal(), unresolved);
  const bool allowed =
      reach_.everything || std::ranges::any_of(reach_.folders, [&](const auto& folder) {
        return lies_under(file, folder);
      });
  if (!allowed) {
    throw Error(
        Fault::forbidden,
        fmt::format("{} may not be read; the operator allows its folder with --allow-folder",
                    url.text));
  }
  const bool is_local = (url.host.empty() || url.host == "localhost") && url.path.starts_with('/');
  if (!is_local || url.path.find('\0') != std::string::npos ||
      !fs::is_regular_file(file, unresolved)) {
    throw Error(Fault::not_found, fmt::format("{}: there is no such file", url.text));
  }
  const auto format = store::rdf_format_of_file(url.path);
  if (!format) throw Error(Fault::invalid, fmt::format("{}: its ending names no format", url.text));
  store::Input input = store::Input::file(file);
  if (!reach_.everything) input.forbid_other_files();
  return {std::move(input), *format, url.text};
}

bool attempt_silently(std::string_view keyword, Job& job, const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    constexpr std::array own = {Fault::cancelled, Fault::timeout, Fault::limit, Fault::storage};
    if (std::ranges::count(own, error.fault()) != 0) throw;
    job.notice(fmt::format("{} SILENT failed: {}", keyword, error.what()));
    return false;
  }
}

}  // namespace ternion::sparql
