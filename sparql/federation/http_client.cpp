#include "sparql/federation/http_client.h"

#include <fmt/core.h>
#include <httplib.h>
#include <pthread.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <csignal>
#include <future>
#include <optional>
#include <system_error>
#include <utility>

#include "sparql/federation/socket_watch.h"
#include "store/control/error.h"
#include "store/formats/bytes/unpack.h"
#include "store/text/ascii.h"

namespace ternion::sparql {
namespace {

/// A template, so that only the call that this version of cpp-httplib has is compiled.
template <class Client>
void send_paths_as_they_are(Client& client) {
  if constexpr (requires { client.set_path_encode(false); }) {
    client.set_path_encode(false);
  } else {
    client.set_url_encode(false);
  }
}

/// An exchange on a thread of its own. Looking up a host cannot be interrupted, so the thread may
/// outlive the request; once it is abandoned, it touches nothing of the request's.
class BackgroundExchange {
 public:
  explicit BackgroundExchange(Reservation& memory) : memory_(&memory) {}

  HttpResponse run(HttpRequest request, std::chrono::milliseconds patience) {
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

    const Url url = request.url;
    httplib::Client client(url.origin());
    client.set_connection_timeout(std::min<std::chrono::milliseconds>(patience, connecting_time));
    client.set_read_timeout(patience);
    client.set_write_timeout(patience);
    client.set_tcp_nodelay(true);
    client.set_decompress(false);
    send_paths_as_they_are(client);
    client.set_socket_options([this](socket_t socket) { watch(socket); });
    if (request.authorization.empty() && !url.user.empty()) {
      client.set_basic_auth(url.user, url.password);
    }

    httplib::Request message = message_of(std::move(request));
    message.content_receiver = [this](const char* bytes, size_t size, uint64_t, uint64_t) {
      return receive({bytes, size});
    };
    httplib::Response head;
    auto error = httplib::Error::Success;
    if (!client.send(message, head, error)) {
      if (failure_) std::rethrow_exception(failure_);
      throw Error(Fault::remote, fmt::format("{}: {}", url.text, cause_of(error)));
    }
    return response_of(head);
  }

  /// Undoes the Content-Encoding of what run() has returned.
  void unpack(HttpResponse& response, const Url& url, const Job& job) const {
    if (response.body.empty() && response.status != 200) return;
    if (encoding_ == "deflate" || encoding_ == "br" || encoding_ == "zstd") {
      throw Error(Fault::remote,
                  fmt::format("{}: it was asked for gzip, and answers in {}", url.text, encoding_));
    }
    if (!encoding_.ends_with("gzip")) return;  // Some hosts put a charset here.
    const auto take = [&](std::string_view piece) {
      job.check();
      memory_->grow(2 * piece.size());
      response.body += piece;
    };
    if (store::gunzip(std::exchange(response.body, {}), take)) return;
    throw Error(Fault::remote, url.text + ": its answer is packed, and is no whole gzip stream");
  }

  void abandon() {
    const std::lock_guard lock(mutex_);
    memory_ = nullptr;
    if (socket_) socket_->cut();
  }

  /// cpp-httplib would collect headers, or a chunk's size line, without end.
  void check_framing(const Url& url) {
    constexpr uint64_t most_framing = uint64_t{256} << 10;
    const std::lock_guard lock(mutex_);
    const uint64_t read = socket_ ? socket_->bytes_read() : 0;
    if (std::exchange(content_came_, false)) read_at_content_ = read;
    if (read <= read_at_content_ + most_framing) return;
    throw Error(Fault::remote, fmt::format("{}: the headers of its answer are longer than {} KiB",
                                           url.text, most_framing >> 10));
  }

 private:
  static constexpr std::chrono::seconds connecting_time{30};

  static httplib::Request message_of(HttpRequest request) {
    httplib::Request message;
    message.method = request.method;
    message.path = request.url.target;
    message.body = std::move(request.body);
    message.set_header("Accept", request.accept);
    message.set_header("Accept-Encoding", "gzip");
    message.set_header("User-Agent", "Ternion");
    if (!request.media_type.empty()) message.set_header("Content-Type", request.media_type);
    if (!request.authorization.empty()) message.set_header("Authorization", request.authorization);
    return message;
  }

  HttpResponse response_of(const httplib::Response& head) {
    const std::string type = head.get_header_value("Content-Type");
    HttpResponse response = {
        .status = head.status,
        .media_type = boost::to_lower_copy(std::string(without_parameters(type))),
        .location = head.get_header_value("Location"),
        .body = std::move(body_)};
    encoding_ = boost::to_lower_copy(head.get_header_value("Content-Encoding"));
    for (auto [at, end] = head.headers.equal_range("Ternion-Notice"); at != end; ++at) {
      response.notices.push_back(at->second);
    }
    return response;
  }

  static std::string cause_of(httplib::Error error) {
    switch (error) {
      case httplib::Error::Connection: return "cannot connect";
      case httplib::Error::ConnectionTimeout: return "cannot connect in time";
      case httplib::Error::Read: return "the answer broke off, or did not come in time";
      case httplib::Error::Write: return "the server stopped reading the request";
      case httplib::Error::SSLServerVerification: return "its certificate is not trusted";
      default: return "the request failed: " + httplib::to_string(error);
    }
  }

  void watch(int socket) {
    const std::lock_guard lock(mutex_);
    socket_.emplace(socket);
    if (!memory_) socket_->cut();
  }

  bool receive(std::string_view bytes) {
    const std::lock_guard lock(mutex_);
    if (!memory_) return false;
    content_came_ = true;
    try {
      memory_->grow(2 * bytes.size());  // A growing string may be half empty.
      body_ += bytes;
      return true;
    } catch (...) {
      failure_ = std::current_exception();
      return false;
    }
  }

  std::mutex mutex_;
  Reservation* memory_;  ///< Null once it is abandoned.
  std::optional<SocketWatch> socket_;
  bool content_came_ = false;  ///< Since the last check_framing().
  uint64_t read_at_content_ = 0;
  std::string body_;
  std::string encoding_;
  std::exception_ptr failure_;
};

/// cpp-httplib matches the status line by recursion, at hundreds of bytes for each character.
void detach_with_deep_stack(std::packaged_task<HttpResponse()> task) {
  using Task = decltype(task);
  constexpr size_t stack_bytes = size_t{512} << 20;
  const auto run = [](void* argument) -> void* {
    (*std::unique_ptr<Task>(static_cast<Task*>(argument)))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  auto* const owned = new Task(std::move(task));
  pthread_t thread = {};
  const int failure = pthread_create(&thread, &attributes, run, owned);
  pthread_attr_destroy(&attributes);
  if (failure == 0) return;
  delete owned;
  throw std::system_error(failure, std::generic_category(), "cannot start a thread");
}

}  // namespace

HttpResponse exchange(const HttpRequest& request, std::chrono::milliseconds patience,
                      const Job& job, Reservation& memory) {
  constexpr std::chrono::milliseconds check_interval(5);
  job.check();
  const auto background = std::make_shared<BackgroundExchange>(memory);
  std::packaged_task<HttpResponse()> task([=] { return background->run(request, patience); });
  std::future<HttpResponse> response = task.get_future();
  detach_with_deep_stack(std::move(task));
  try {
    while (response.wait_for(check_interval) == std::future_status::timeout) {
      job.check();
      background->check_framing(request.url);
    }
  } catch (const Error&) {
    background->abandon();
    response.wait_for(check_interval);
    throw;
  }
  HttpResponse answer = response.get();
  background->unpack(answer, request.url, job);
  return answer;
}

}  // namespace ternion::sparql
