#include <segue/editor/server.hpp>

#include <mutex>
#include <random>

#include <fmt/core.h>
#include <httplib.h>

#include "live/session.hpp"
#include "page.hpp"

namespace segue::editor {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int forbidden = 403;
constexpr int unprocessable = 422;

std::string make_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

/// Takes as long wherever the two differ.
bool same_secret(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < a.size(); ++i) difference |= a[i] ^ b[i];
  return difference == 0;
}

/// Through a provider, since cpp-httplib would spend far longer compressing a body than sending it.
void send(httplib::Response& response, std::string body, const char* type) {
  const std::size_t size = body.size();
  response.set_content_provider(
      size, type, [body = std::move(body)](std::size_t at, std::size_t count, auto& sink) {
        const std::string_view part =
            std::string_view{body}.substr(std::min(at, body.size()), count);
        return !part.empty() && sink.write(part.data(), part.size());
      });
}

class HttpServer final : public Server {
 public:
  explicit HttpServer(Session session) : session_{std::move(session)} {
    http_.set_tcp_nodelay(true);
    http_.set_keep_alive_max_count(10'000);
    http_.set_keep_alive_timeout(1);
    http_.set_payload_max_length(2 * max_text_bytes);
    // The library's own default would let another program listen on the same port.
    http_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"X-Frame-Options", "DENY"}});
    http_.set_pre_routing_handler([this](const auto& request, auto& response) {
      const std::string_view why = refusal(request);
      if (why.empty()) return httplib::Server::HandlerResponse::Unhandled;
      response.status = forbidden;
      send(response, fmt::format("Refused: {}.\n", why), "text/plain");
      return httplib::Server::HandlerResponse::Handled;
    });
    http_.Get(prefix_, [](const auto& /*request*/, auto& response) {
      send(response, std::string{page_html()}, "text/html; charset=utf-8");
    });
    http_.Post(prefix_ + "([a-zA-Z]{1,20})",
               [this](const auto& request, auto& response) { answer(request, response); });
  }

  bool bind(int port) {
    port_ = port == 0 ? http_.bind_to_any_port(loopback) : port;
    return port == 0 ? port_ > 0 : http_.bind_to_port(loopback, port);
  }

  [[nodiscard]] std::string url() const override {
    return fmt::format("http://{}:{}{}", loopback, port_, prefix_);
  }
  void run() override { http_.listen_after_bind(); }
  void stop() override { http_.stop(); }

 private:
  /// Any site in the user's browser can send requests here, under this host's name or its own.
  [[nodiscard]] std::string_view refusal(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    if (host != fmt::format("{}:{}", loopback, port_) &&
        host != fmt::format("localhost:{}", port_)) {
      return "the Host is not this server";
    }
    if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
      return "the request comes from another site";
    }
    if (!same_secret(std::string_view{request.path}.substr(0, prefix_.size()), prefix_)) {
      return "the token is wrong; open the address that segue edit printed";
    }
    return {};
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock{mutex_};
    const Result<JsonText> result = parse_json(request.body, {}).and_then([&](const Json& json) {
      return session_.call(request.matches.str(1), json);
    });
    if (result) return send(response, result->text(), "application/json");
    const Diagnostic& problem = result.error().front();
    response.status = unprocessable;
    const JsonText report = JsonText::object(
        {{"file", problem.file}, {"code", problem.code}, {"message", problem.message}});
    send(response, report.text(), "application/json");
  }

  std::mutex mutex_;  ///< Guards the session.
  Session session_;
  std::string prefix_ = '/' + make_token() + '/';
  int port_ = 0;
  httplib::Server http_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::open(const std::filesystem::path& graph,
                                             const Registry& registry, int port) {
  Workspace workspace{graph.lexically_normal(), registry};
  Result<Actor> actor = workspace.load();
  if (!actor) return tl::make_unexpected(std::move(actor.error()));
  auto server = std::make_unique<HttpServer>(Session{std::move(workspace), std::move(*actor)});
  if (!server->bind(port)) {
    return failure({}, "port", fmt::format("cannot listen on port {}; is it in use?", port));
  }
  return server;
}

}  // namespace segue::editor
