#include "server/http/router.h"

#include <fmt/core.h>

#include <array>

#include "server/http/handlers.h"
#include "server/http/json.h"
#include "server/http/wire/fields.h"

namespace ternion::http {
namespace {

struct Route {
  std::string_view path;  ///< With a last '*', every path that starts with the rest.
  std::string_view methods;
  Response (*handler)(Call& call);
  bool is_public = false;  ///< It tells nothing about the data, and so needs no credentials.
};

constexpr std::array<Route, 14> routes = {{
    {"/sparql", "GET, HEAD, POST", answer_sparql},
    {"/sparql/", "GET, HEAD, POST", answer_sparql},
    {"/store", "GET, HEAD, POST, PUT, DELETE", answer_graph_store},
    {"/store/*", "GET, HEAD, POST, PUT, DELETE", answer_graph_store},
    {"/queries", "GET, HEAD", list_queries},
    {"/queries/*", "DELETE", cancel_query},
    {"/health", "GET, HEAD", report_health, true},
    {"/metrics", "GET, HEAD", report_metrics},
    {"/backup", "POST", write_backup},
    {"/statistics", "GET, HEAD", report_statistics},
    {"/catalogue", "GET, HEAD", report_catalogue},
    {"/samples/*", "POST", load_sample},
    {"/", "GET, HEAD", send_workbench_file, true},
    {"/web/*", "GET, HEAD", send_workbench_file, true},
}};

/// The route, and the part of the path that its '*' stands for.
std::pair<const Route&, std::string_view> find_route(std::string_view path) {
  for (const Route& route : routes) {
    const std::string_view stem = route.path.substr(0, route.path.find('*'));
    if (stem == route.path ? path == stem : path.starts_with(stem)) {
      return {route, path.substr(stem.size())};
    }
  }
  throw Refusal(404, "nothing is at this path; queries go to /sparql");
}

int status_of(Fault fault) {
  switch (fault) {
    case Fault::syntax:
    case Fault::invalid: return 400;
    case Fault::forbidden: return 403;
    case Fault::not_found: return 404;
    case Fault::limit: return 422;
    case Fault::remote: return 502;
    case Fault::busy:
    case Fault::cancelled: return 503;
    case Fault::timeout: return 504;
    case Fault::storage: break;
  }
  return 500;
}

Response failure_response(const Request& request, int status, const std::exception& error) {
  if (Preferences(request.header("Accept")).of("application/problem+json") > 0) {
    return problem_json(status, error);
  }
  return text_response(fmt::format("{}\n", error.what()), status);
}

}  // namespace

Router::Router(Site& site) : site_(site) {
  if (site.options.log_requests) log_.emplace();
}

Response Router::answer(Request& request) {
  Response response;
  try {
    response = dispatch(request);
  } catch (const Refusal& refusal) {
    response = failure_response(request, refusal.status, refusal);
    response.headers = refusal.headers;
  } catch (const Error& error) {
    response = failure_response(request, status_of(error.fault()), error);
  } catch (const std::exception& error) {
    response = failure_response(request, 500, error);
  }
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  site_.guard.add_cors_headers(request, response);
  return response;
}

Response Router::dispatch(Request& request) {
  const Guard& guard = site_.guard;
  request.check();
  guard.check_host(request);
  const auto [route, subpath] = find_route(request.path());
  if (route.methods.find(request.method()) == std::string_view::npos) {
    Headers allowed = {{"Allow", fmt::format("{}, OPTIONS", route.methods)}};
    if (request.method() != "OPTIONS") {
      throw Refusal(405, fmt::format("this path takes {}", route.methods), std::move(allowed));
    }
    if (!request.header("Access-Control-Request-Method").empty()) return guard.preflight(request);
    return {.status = 204, .headers = std::move(allowed)};
  }
  if (!route.is_public) {
    guard.check_site(request);
    guard.check_credentials(request);
  }

  Call call = {.site = site_, .request = request, .subpath = subpath};
  call.add_parameters(request.query());
  return route.handler(call);
}

void Router::finished(const Request& request, const Outcome& outcome) {
  site_.metrics.record(outcome);
  if (log_) log_->add(request, outcome);
}

}  // namespace ternion::http
