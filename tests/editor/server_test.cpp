#include <segue/editor/server.hpp>

#include <fstream>
#include <thread>

#include <gmock/gmock.h>
#include <httplib.h>

#include <segue/graph/json.hpp>
#include <segue/scenario/json_text.hpp>
#include <segue/scenario/suite.hpp>

#include "folders.hpp"

namespace segue::editor {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;

constexpr int ok = 200;
constexpr int forbidden = 403;

std::string graph_text(const std::string& more = "") {
  return R"({"clips": {"A": {"duration": 1}}, )" + more + R"( "states": [
    {"name": "a", "clip": "A", "loop": true, "transitions": [{"to": "b", "window": [0.5, 0.6]}]},
    {"name": "b", "clip": "A", "loop": true, "transitions": [{"to": "a"}]}]})";
}

/// Each test has a server of its own, on a graph in a folder of its own.
class EditorServer : public testing::Test {
 protected:
  void SetUp() override {
    folder_ = test::build_folder() / "editor-tests" /
              testing::UnitTest::GetInstance()->current_test_info()->name();
    graph_ = folder_ / "graph/g.graph.json";
    fs::remove_all(folder_);
    fs::create_directories(graph_.parent_path());
    std::ofstream{graph_} << graph_text();
    server_ = Server::open(graph_, standard_registry(), 0).value();
    thread_ = std::jthread{[this] { server_->run(); }};
    const std::string url = server_->url();
    const std::size_t path_at = url.find('/', std::strlen("http://"));
    origin_ = url.substr(0, path_at);
    prefix_ = url.substr(path_at);
    ASSERT_EQ(get(prefix_), ok);
  }

  void TearDown() override { server_->stop(); }

  [[nodiscard]] int get(const std::string& path, const httplib::Headers& headers = {}) const {
    return httplib::Client{origin_}.Get(path, headers)->status;
  }

  [[nodiscard]] httplib::Response post(const std::string& path, const std::string& body,
                                       const httplib::Headers& headers = {}) const {
    return httplib::Client{origin_}.Post(path, headers, body, "application/json").value();
  }

  Json call(const std::string& name, std::initializer_list<JsonText::Member> arguments = {}) const {
    return parse_json(post(prefix_ + name, JsonText::object(arguments).text()).body, name).value();
  }

  Json edit(const std::string& text, const fs::path& file = {}) const {
    const JsonText texts = JsonText::object({{(file.empty() ? graph_ : file).string(), text}});
    return call("edit", {{"revision", call("project").find("revision")->number}, {"texts", texts}});
  }

  static std::string refusal(const Json& answer) {
    return answer.find("code") != nullptr ? answer.find("code")->text : "";
  }
  static const Json& first(const Json& object, const char* list) {
    return object.find(list)->items.at(0);
  }
  static double current_state(const Json& tick) {
    return first(*tick.find("frame"), "machines").find("current")->number;
  }
  [[nodiscard]] std::string on_disk() const { return read_file(graph_, max_text_bytes).value(); }

  fs::path folder_;
  fs::path graph_;
  std::unique_ptr<Server> server_;
  std::jthread thread_;
  std::string origin_;
  std::string prefix_;
};

TEST_F(EditorServer, RefusesARequestWithoutTheToken) {
  std::string wrong = prefix_;
  wrong[5] ^= 1;
  EXPECT_EQ(get("/"), forbidden);
  EXPECT_EQ(get(wrong), forbidden);
  EXPECT_EQ(post("/project", "{}").status, forbidden);
  EXPECT_EQ(post(wrong + "project", "{}").status, forbidden);
  EXPECT_EQ(post(prefix_ + "project", "{}").status, ok);
}

TEST_F(EditorServer, RefusesAnotherHostOrOrigin) {
  const std::string port = origin_.substr(origin_.rfind(':'));
  EXPECT_EQ(get(prefix_, {{"Host", "other.example" + port}}), forbidden);
  EXPECT_EQ(get(prefix_, {{"Host", "localhost" + port}}), ok);
  for (const std::string& origin :
       {"http://other.example" + port, origin_ + "0", std::string{"null"}}) {
    EXPECT_EQ(post(prefix_ + "project", "{}", {{"Origin", origin}}).status, forbidden) << origin;
  }
  EXPECT_EQ(post(prefix_ + "project", "{}", {{"Origin", origin_}}).status, ok);
}

TEST_F(EditorServer, KeepsItsPortToItself) {
  EXPECT_THAT(origin_, testing::StartsWith("http://127.0.0.1:"));
  const int port = std::stoi(origin_.substr(origin_.rfind(':') + 1));
  EXPECT_EQ(Server::open(graph_, standard_registry(), port).error().front().code, "port");
}

TEST_F(EditorServer, ServesNoFiles) {
  EXPECT_EQ(get(prefix_ + "g.graph.json"), 404);
  EXPECT_EQ(get(prefix_ + "../graph/g.graph.json"), 404);
}

TEST_F(EditorServer, RefusesBadCalls) {
  EXPECT_EQ(post(prefix_ + "step", "{").status, 422);
  EXPECT_EQ(refusal(call("dance")), "unknown-call");
  EXPECT_EQ(refusal(call("request", {{"name", "c"}})), "unknown-state");
  EXPECT_NE(refusal(call("step", {{"seconds", -1}})), "");
  EXPECT_EQ(refusal(call("edit", {{"revision", 99}})), "stale");
}

TEST_F(EditorServer, EditsOnlyTheGraphsOwnFiles) {
  EXPECT_EQ(refusal(edit("{}", graph_.parent_path() / "other.json")), "not-editable");
}

TEST_F(EditorServer, AnEditCannotReadOutsideTheGraphsFolder) {
  std::ofstream{folder_ / "private.json"} << R"({"states": [{"name": "hush", "controllers": []}]})";
  fs::create_symlink(folder_ / "private.json", graph_.parent_path() / "link.json");
  fs::copy(folder_ / "private.json", graph_.parent_path() / "own.json");
  const auto run_beside = [&](const std::string& file) {
    return edit(graph_text(R"("graphs": [{"name": "x", "file": ")" + file + R"("}],)"));
  };
  for (const char* file : {"../private.json", "link.json"}) {
    EXPECT_EQ(first(run_beside(file), "findings").find("code")->text, "outside-folder");
    EXPECT_THAT(post(prefix_ + "project", "{}").body, Not(HasSubstr("hush")));
    EXPECT_EQ(refusal(call("save")), "has-errors");
  }
  EXPECT_TRUE(run_beside("own.json").find("loads")->boolean);
}

TEST_F(EditorServer, SavingReplacesTheFileAndKeepsItsPermissions) {
  const fs::perms permissions =
      fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
  fs::permissions(graph_, permissions);
  std::ifstream reader{graph_};
  edit("// new\n" + graph_text());
  EXPECT_EQ(on_disk(), graph_text());
  EXPECT_FALSE(first(call("save"), "documents").find("isEdited")->boolean);
  EXPECT_EQ(on_disk(), "// new\n" + graph_text());
  EXPECT_EQ(std::string(std::istreambuf_iterator{reader}, {}), graph_text());
  EXPECT_EQ(fs::status(graph_).permissions(), permissions);
  EXPECT_EQ(std::distance(fs::directory_iterator{graph_.parent_path()}, {}), 1);
}

TEST_F(EditorServer, NeverSavesOverAChangeOnDisk) {
  edit("// mine\n" + graph_text());
  std::ofstream{graph_} << "// theirs\n" + graph_text();
  EXPECT_EQ(refusal(call("save")), "conflict");
  call("look");
  EXPECT_TRUE(first(call("project"), "documents").find("conflict")->boolean);
  EXPECT_EQ(refusal(call("save")), "conflict");
  EXPECT_EQ(on_disk(), "// theirs\n" + graph_text());
  EXPECT_EQ(first(call("discard"), "documents").find("text")->text, on_disk());
}

TEST_F(EditorServer, PlaysOnWhileTheFileIsBrokenOrGone) {
  call("request", {{"name", "b"}});
  const auto loads = [&] {
    call("look");
    return call("project").find("loads")->boolean;
  };
  std::ofstream{graph_} << "{";
  EXPECT_FALSE(loads());
  fs::remove(graph_);
  EXPECT_FALSE(loads());
  EXPECT_EQ(current_state(call("step", {{"seconds", 1}})), 1);
  std::ofstream{graph_} << graph_text();
  EXPECT_TRUE(loads());
  EXPECT_EQ(current_state(call("look")), 1);
}

TEST_F(EditorServer, AScenarioHoldsWhatWasPlayedAndNotWhatWasRewound) {
  call("step", {{"seconds", 0.25}});
  call("request", {{"name", "b"}});
  call("step", {{"seconds", 0.125}});
  call("step", {{"seconds", 0.5}});
  call("request", {{"name", "a"}});
  EXPECT_EQ(current_state(call("step", {{"seconds", 0.5}})), 0);
  EXPECT_EQ(current_state(call("rewind", {{"seconds", 0.9}})), 1);
  call("step", {{"seconds", 1}});
  const std::string file = call("saveScenario", {{"name", "walk"}}).text;
  EXPECT_EQ(
      read_file(file, max_text_bytes).value(),
      "graph g.graph.json\nwait 0.25\nexpect state a\nrequest b\nwait 1.625\nexpect state b\n");
  EXPECT_TRUE(scenario::test_scenario(file).passed());
}

TEST_F(EditorServer, RefusesABakedFile) {
  EXPECT_EQ(Server::open("g.segue", standard_registry(), 0).error().front().code, "baked-file");
}

TEST_F(EditorServer, WritesOnlyNewScenariosBesideTheGraph) {
  for (const char* name : {"../out", "a/b", "a\\b", "", "..", "a\nb"}) {
    EXPECT_EQ(refusal(call("saveScenario", {{"name", name}})), "bad-name") << name;
  }
  EXPECT_EQ(call("saveScenario", {{"name", "g.graph.json"}}).text, graph_.string() + ".scenario");
  EXPECT_EQ(refusal(call("saveScenario", {{"name", "g.graph.json"}})), "unwritable-file");
}

}  // namespace
}  // namespace segue::editor
