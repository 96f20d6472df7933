#include "tests/harness/loopback_server.h"

#include <httplib.h>

#include "sparql/results/formats.h"
#include "tests/harness/table.h"

namespace ternion::tests {
namespace {

void send_reply(const LoopbackServer::Reply& reply, httplib::Response& response) {
  response.status = reply.status;
  if (!reply.location.empty()) response.set_header("Location", reply.location);
  if (!reply.encoding.empty()) response.set_header("Content-Encoding", reply.encoding);
  if (!reply.cut) return response.set_content(reply.body, reply.media_type);
  response.set_chunked_content_provider(reply.media_type,
                                        [body = reply.body](size_t, httplib::DataSink& sink) {
                                          sink.write(body.data(), body.size());
                                          return false;
                                        });
}

}  // namespace

struct LoopbackServer::State {
  httplib::Server server;
  int port = 0;
  std::thread thread;
};

LoopbackServer::LoopbackServer(Handler handler) : state_(std::make_unique<State>()) {
  const auto serve = [handler = std::move(handler)](const httplib::Request& request,
                                                    httplib::Response& response) {
    send_reply(handler({request.method, request.target, request.get_param_value("query"),
                        request.get_header_value("Authorization")}),
               response);
  };
  httplib::Server& server = state_->server;
  server.new_task_queue = [] { return new httplib::ThreadPool(2); };
  server.Get(".*", serve).Post(".*", serve);
  state_->port = server.bind_to_any_port("127.0.0.1");
  if (state_->port < 0) throw std::runtime_error("cannot listen on 127.0.0.1");
  state_->thread = std::thread([&server] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();
}

LoopbackServer::~LoopbackServer() {
  state_->server.stop();
  state_->thread.join();
}

std::string LoopbackServer::host() const { return "127.0.0.1:" + std::to_string(state_->port); }
std::string LoopbackServer::url(std::string_view path) const {
  return ("http://" + host()).append(path);
}

LoopbackServer::Handler answering_from(const Database& database, const RequestOptions& options,
                                       const std::string& format) {
  return [database, &options,
          format](const LoopbackServer::Request& request) -> LoopbackServer::Reply {
    try {
      Job job;
      return {text_of(database.query(request.query, options, job), format),
              std::string(output_format(format).media_types[0])};
    } catch (const Error& error) {
      return {.body = error.what(), .status = 400};
    }
  };
}

}  // namespace ternion::tests
