// A small HTTP server for tests of what fetches from other hosts.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "sparql/library/database.h"

namespace ternion::tests {

/// Listens on a free port of 127.0.0.1 while it lives.
class LoopbackServer {
 public:
  struct Request {
    std::string method;
    std::string target;
    std::string query;  ///< The parameter of that name, from the URL or a form.
    std::string authorization;
  };

  struct Reply {
    std::string body;
    std::string media_type = "text/plain";
    int status = 200;
    std::string location;
    bool cut = false;  ///< Whether the connection drops before the body's last chunk.
    std::string encoding;
  };

  using Handler = std::function<Reply(const Request&)>;

  explicit LoopbackServer(Handler handler);
  ~LoopbackServer();

  /// "127.0.0.1:port", as Reach lists hosts.
  std::string host() const;
  std::string url(std::string_view path = "/sparql") const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Answers queries on the database in the named format. The options must outlive the handler.
LoopbackServer::Handler answering_from(const Database& database, const RequestOptions& options,
                                       const std::string& format = "json");

}  // namespace ternion::tests
