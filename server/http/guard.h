// Decides who may ask what: by address, Host, Origin and credentials.
#pragma once

#include <string>
#include <vector>

#include "server/http/credentials.h"
#include "server/http/options.h"
#include "server/http/wire/message.h"

namespace ternion::http {

/// The checks throw a Refusal.
class Guard {
 public:
  /// Throws Fault::invalid if the options would let strangers write.
  explicit Guard(const ServerOptions& options);

  /// A page that has pointed its own name at this machine (DNS rebinding) sends that name.
  void check_host(const Request& request) const;

  void check_credentials(const Request& request) const;

  /// A page cannot read the answer of another site, but can time it. Only a link is let through.
  void check_site(const Request& request) const;

  /// For requests that change anything: a browser posts a form of any page to any server.
  void check_origin(const Request& request) const;

  /// Whether the client may see and cancel the requests of others.
  bool is_operator(const Request& request) const;

  /// The answer to a browser that asks whether a page of another origin may send a request.
  Response preflight(const Request& request) const;

  void add_cors_headers(const Request& request, Response& response) const;

 private:
  bool is_listed(std::string_view origin) const;

  Credentials credentials_;
  std::vector<std::string> names_;
  std::vector<std::string> origins_;
  bool any_origin_reads_ = false;
};

}  // namespace ternion::http
