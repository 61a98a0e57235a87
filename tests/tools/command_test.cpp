// The `segue` program, run as a user runs it.

#include <cstdlib>
#include <fstream>

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <pugixml.hpp>

#include <segue/graph/file.hpp>
#include <segue/graph/json.hpp>

#include "folders.hpp"

namespace segue {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Each test has an empty folder, with the probe asset and a graph in it.
class Command : public testing::Test {
 protected:
  void SetUp() override {
    folder_ = test::build_folder() / "command-tests" /
              testing::UnitTest::GetInstance()->current_test_info()->name();
    fs::remove_all(folder_);
    fs::create_directories(folder_);
    fs::copy(test::source_folder() / "tests/scenarios/probe.gltf", folder_);
    write("g.graph.json", R"({"assets": ["probe.gltf"], "variables": {"open": true}, "states": [
      {"name": "a", "clip": "Rest", "loop": true, "transitions": [{"to": "b", "window": [0.5, 0.6], "when": "open"}]},
      {"name": "b", "clip": "Base", "once": {"then": "c"}},
      {"name": "c", "clip": "Reach", "loop": true, "transitions": [{"to": "a"}]}]})");
    write("good.scenario", "graph g.graph.json\nrequest c\nwait until c within 2\n");
  }

  void write(const std::string& name, const std::string& text) const {
    std::ofstream{folder_ / name} << text;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    return read_file(folder_ / name, max_text_bytes).value_or("");
  }

  /// Gives the exit code, and keeps what was written. `setup` is for the shell to run first.
  int segue(const std::string& arguments, const std::string& setup = {}) {
    const std::string line = setup + "cd '" + folder_.string() + "' && '" +
                             (test::build_folder() / "bin/segue").string() + "' " + arguments +
                             " >out 2>err";
    const int status = std::system(line.c_str());
    out_ = read("out");
    err_ = read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  fs::path folder_;
  std::string out_;
  std::string err_;
};

TEST_F(Command, ExitsWith2ForWrongUsage) {
  for (const char* arguments :
       {"", "run", "run a b", "run good.scenario --fps 0", "run good.scenario --fps nan",
        "test . --fps 60,x", "route g.graph.json a", "check g.graph.json --max-latency -1",
        "explore g.graph.json --runs 0", "--loud", "chek"}) {
    EXPECT_EQ(segue(arguments), 2) << arguments;
    EXPECT_NE(err_, "") << arguments;
  }
  EXPECT_THAT(err_, HasSubstr(R"(did you mean "check"?)"));
  EXPECT_EQ(segue("run --help"), 0);
}

TEST_F(Command, ExitsWith1ForBadInput) {
  write("bad.json", "{");
  write("bad.glb", "glTF");
  for (const char* arguments :
       {"run none", "run .", "test none", "check bad.json", "check bad.json --json",
        "explore bad.json", "route bad.json a b", "route g.graph.json a z",
        "route g.graph.json a b --set open=1", "inspect bad.glb", "init bad.glb"}) {
    EXPECT_EQ(segue(arguments), 1) << arguments;
    EXPECT_THAT(err_, HasSubstr("error[")) << arguments;
  }
}

TEST_F(Command, RunsAScenarioFromStandardInput) {
  EXPECT_EQ(segue("run - --json --fps 7 <good.scenario"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr(R"({"t":1.5,"type":"arrived","graph":"g","state":"c"})"));
  write("bad.scenario", "graph g.graph.json\nexpect state b\n");
  EXPECT_EQ(segue("run - <bad.scenario"), 1);
  EXPECT_THAT(err_, StartsWith("<stdin>:2:1: error[expectation]"));
}

TEST_F(Command, ExplainsEachWaitOfARoute) {
  EXPECT_EQ(segue("route g.graph.json a c --phase 0.7"), 0);
  EXPECT_THAT(out_, StartsWith("a to c: 2 hops, 1.8 s\n"));
  EXPECT_THAT(out_, HasSubstr("a -> b waits for its window [0.5, 0.6], for 0.8 s"));
  EXPECT_THAT(out_, HasSubstr("1.600  b -> c over 0.2 s"));
  EXPECT_EQ(segue("route --set open=false g.graph.json a c"), 1);
  EXPECT_THAT(out_, HasSubstr(R"(its condition "open")"));
}

TEST_F(Command, InspectsAnAsset) {
  EXPECT_EQ(segue("inspect probe.gltf"), 0);
  EXPECT_THAT(out_, HasSubstr("  root\n    arm\n      hand\n"));
  EXPECT_EQ(segue("inspect probe.gltf --json"), 0);
  const Json asset = parse_json(out_, "").value();
  EXPECT_EQ(asset.find("joints")->items.at(1).text, "arm");
  EXPECT_EQ(asset.find("morphs")->items.at(0).text, "smile");
  EXPECT_EQ(asset.find("clips")->items.at(1).find("name")->text, "Base");
  EXPECT_EQ(asset.find("clips")->items.at(1).find("duration")->number, 1);
}

TEST_F(Command, AReportReplacesOnlyAFileOfItsOwnKind) {
  const std::string scenario = read("good.scenario");
  write("other.scenario", scenario);
  for (const char* slip : {"test --junit *.scenario", "run --html *.scenario"}) {
    EXPECT_EQ(segue(slip), 1);
    EXPECT_THAT(err_, StartsWith("good.scenario: error[file-exists]"));
    EXPECT_EQ(read("good.scenario"), scenario);
  }
  write("old.xml", "old");
  write("empty", "");
  for (const std::string report : {"old.xml", "empty"}) {
    EXPECT_EQ(segue("test . --junit " + report), 0);
    EXPECT_THAT(read(report), HasSubstr("<testsuite"));
  }
}

TEST_F(Command, TestsAFolderAndWritesJUnit) {
  write("<b>&.scenario", "graph g.graph.json\nexpect that 1 < 0\n");
  EXPECT_EQ(segue("test . --junit reports/all.xml"), 1);
  EXPECT_THAT(out_, HasSubstr("1 passed, 1 failed, at 1, 7, 60, 144 fps"));
  pugi::xml_document report;
  ASSERT_TRUE(report.load_string(read("reports/all.xml").c_str()));
  const pugi::xml_node suite = report.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("tests").as_int(), 2);
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_THAT(suite.find_child_by_attribute("name", "<b>&").child_value("failure"),
              HasSubstr("1 < 0"));

  EXPECT_EQ(segue("test --fps 30,50 . --filter good --coverage"), 0);
  EXPECT_THAT(out_, HasSubstr("Reached 3 of 3 states and 2 of 3 transitions"));
  EXPECT_THAT(out_, HasSubstr("never reached: transition c -> a"));
  EXPECT_EQ(segue("test . --filter neither"), 1);
}

TEST_F(Command, ChecksASoundGraphInSilence) {
  EXPECT_EQ(segue("check g.graph.json --strict"), 0);
  EXPECT_EQ(out_ + err_, "");
}

TEST_F(Command, FailsOnWarningsOnlyWhenStrict) {
  write("w.json", R"({"variables": {"x": 0}, "states": [{"name": "a", "controllers": []}]})");
  EXPECT_EQ(segue("check w.json"), 0);
  EXPECT_THAT(err_, HasSubstr("warning[unused-variable]"));
  EXPECT_EQ(segue("check w.json --strict --json"), 1);
  EXPECT_EQ(parse_json(out_, "").value().find("code")->text, "unused-variable");
}

TEST_F(Command, FailsOnSlowRoutes) {
  EXPECT_EQ(segue("check g.graph.json --latency --max-latency 1.9"), 0) << err_;
  EXPECT_THAT(out_, HasSubstr("1.000    1.900  a -> c"));
  EXPECT_EQ(segue("check g.graph.json --max-latency 1.8"), 1);
  EXPECT_THAT(err_, HasSubstr(R"(error[slow-route]: a request from "a" to "c" takes up to 1.9 s)"));
  EXPECT_THAT(err_, Not(HasSubstr(R"(to "b")")));
}

TEST_F(Command, WritesAFailingScenarioForWhatItExplores) {
  write("cut.graph.json",
        R"({"assets": ["probe.gltf"], "states": [{"name": "a", "clip": "Slide", "loop": true}]})");
  EXPECT_EQ(segue("explore cut.graph.json --runs 2 -o found"), 1);
  EXPECT_THAT(err_, StartsWith("cut.graph.json:1:"));
  EXPECT_EQ(segue("run found/cut-pose-jump.scenario"), 1);
  EXPECT_THAT(err_, HasSubstr("error[expectation]: expect joint"));
  EXPECT_EQ(segue("explore cut.graph.json --runs 2 -o found"), 1);
  EXPECT_THAT(out_, HasSubstr("cut-pose-jump-2.scenario"));
  EXPECT_EQ(segue("explore g.graph.json --runs 2"), 0) << err_;
}

TEST_F(Command, StartsAGraphThatPassesAndChecksClean) {
  for (const fs::path& asset :
       {folder_ / "probe.gltf", test::source_folder() / "examples/hero/hero.glb"}) {
    const std::string stem = "new/" + asset.stem().string();
    ASSERT_EQ(segue("init -o new '" + asset.string() + "'"), 0) << err_;
    EXPECT_EQ(segue("test --coverage " + stem + ".scenario"), 0) << err_;
    EXPECT_THAT(out_, Not(HasSubstr("never reached")));
    EXPECT_EQ(segue("check --strict " + stem + ".graph.json"), 0) << err_;
  }
  EXPECT_THAT(
      read("new/hero.graph.json"),
      HasSubstr(R"("name": "run_left", "clip": "RunLeft", "loop": true, "rootMotion": true)"));
}

TEST_F(Command, BenchesAGraphWithOrWithoutARig) {
  write("bare.graph.json",
        R"({"clips": {"A": {"duration": 1}}, "states": [{"name": "a", "clip": "A"}]})");
  for (const std::string graph : {"g", "bare"}) {
    ASSERT_EQ(
        segue("bench --json --characters 40 --threads 3 --seconds 0 " + graph + ".graph.json"), 0)
        << err_;
    EXPECT_EQ(err_, "");
    const Json costs = parse_json(out_, "out").value();
    EXPECT_EQ(costs.find("characters")->number, 40);
    EXPECT_EQ(costs.find("joints")->number > 0, graph == "g");
    for (const char* key : {"frame_ns", "update_ns", "pose_ns", "bytes", "state_bytes"}) {
      EXPECT_GT(costs.find(key)->number, 0) << key;
    }
  }
  EXPECT_EQ(segue("bench g.graph.json --characters 1 --seconds 0.01 --set open=false"), 0) << err_;
  EXPECT_THAT(out_, StartsWith("1 character of "));
  EXPECT_EQ(segue("bench g.graph.json --characters 10000000"), 1);
  EXPECT_THAT(err_, HasSubstr("error[limit]"));
  EXPECT_EQ(segue("bench g.graph.json --threads 0"), 2);
}

TEST_F(Command, StartsNothingOverAFileThatExists) {
  write("probe.scenario", "mine");
  EXPECT_EQ(segue("init probe.gltf"), 1);
  EXPECT_THAT(err_, HasSubstr("file-exists"));
  EXPECT_EQ(read("probe.scenario"), "mine");
  EXPECT_FALSE(fs::exists(folder_ / "probe.graph.json"));
}

TEST_F(Command, RefusesASettingThatWouldChangeNothing) {
  EXPECT_EQ(segue("check g.graph.json --set open=false"), 2);
  EXPECT_THAT(err_, HasSubstr("--latency"));
}

#ifdef SEGUE_DRAW
TEST_F(Command, DrawsInTheFormatThatTheFileNames) {
  ASSERT_EQ(segue("draw g.graph.json --route a c -o g.svg"), 0) << err_;
  EXPECT_THAT(read("g.svg"), HasSubstr("after 2 hops"));
  ASSERT_EQ(segue("draw g.graph.json --focus b --radius 0 -o g.dot"), 0) << err_;
  EXPECT_THAT(read("g.dot"), testing::AllOf(StartsWith("digraph"), Not(HasSubstr("->"))));
  ASSERT_EQ(segue("draw g.graph.json -o g.png"), 0) << err_;
  EXPECT_THAT(read("g.png"), StartsWith("\x89PNG"));
  EXPECT_EQ(segue("draw g.graph.json -o g.graph.json"), 2);
  EXPECT_EQ(segue("draw g.graph.json --route a"), 2);
  EXPECT_EQ(segue("draw g.graph.json --phase 0.5"), 2);
}

TEST_F(Command, DrawsNothingForABadOption) {
  EXPECT_EQ(segue("draw g.graph.json --fold a --focus d --route a c --set open=false -o g.svg"), 1);
  for (const char* code : {"not-a-group", "unknown-state", "no-route"}) {
    EXPECT_THAT(err_, HasSubstr(code));
  }
  EXPECT_FALSE(fs::exists(folder_ / "g.svg"));
}
#endif

TEST_F(Command, BakesAFileThatStandsInForItsSources) {
  ASSERT_EQ(segue("run good.scenario"), 0);
  const std::string timeline = out_.substr(out_.find("request c"));
  ASSERT_EQ(segue("bake g.graph.json"), 0) << err_;
  EXPECT_THAT(out_, StartsWith("Wrote g.segue ("));
  fs::remove(folder_ / "g.graph.json");
  fs::remove(folder_ / "probe.gltf");

  write("good.scenario", "graph g.segue\nrequest c\nwait until c within 2\n");
  ASSERT_EQ(segue("run good.scenario"), 0) << err_;
  EXPECT_THAT(out_, testing::EndsWith(timeline));
  for (const char* arguments : {"test good.scenario", "route g.segue a c", "check g.segue",
                                "explore g.segue --runs 2", "bench g.segue --seconds 0.01"}) {
    EXPECT_EQ(segue(arguments), 0) << arguments << err_;
  }
  EXPECT_EQ(segue("inspect g.segue"), 0);
  EXPECT_THAT(out_, HasSubstr("1.000 s  Reach"));
#ifdef SEGUE_DRAW
  EXPECT_EQ(segue("draw g.segue -o g.svg"), 0) << err_;
#endif
  EXPECT_EQ(segue("init g.segue"), 1);
  EXPECT_THAT(err_, HasSubstr("baked-file"));
}

TEST_F(Command, BakesInWhatMotionMessagesNeed) {
  fs::copy(test::source_folder() / "tests/scenarios/messages/raise.gltf", folder_);
  write("m.scenario", R"(graph new/m.segue
    MOTION_ADD|m|lift|raise.gltf|FULL|ONCE|OFF
    MOTION_ADD|m|walk|Travel|FULL|LOOP|OFF|ON
    reload
    wait 1.5
    expect time Lift 1.5
    expect root 0 0 3)");
  ASSERT_EQ(segue("bake g.graph.json -o new/m.segue"), 0) << err_;
  EXPECT_EQ(segue("run m.scenario"), 1);
  EXPECT_THAT(err_, HasSubstr("name it with --asset"));
  ASSERT_EQ(segue("bake g.graph.json -o new/m.segue --asset raise.gltf --root-motion Travel"), 0);
  fs::remove(folder_ / "raise.gltf");
  EXPECT_EQ(segue("run m.scenario"), 0) << err_;
}

TEST_F(Command, BakeLeavesTheOldFileWholeWhenItFails) {
  fs::create_directory(folder_ / "baked");
  write("baked/g.segue", "old");
  write("bad.graph.json", "{}");
  EXPECT_EQ(segue("bake bad.graph.json -o baked/g.segue"), 1);
  // No file may grow past one block, as on a full disk.
  EXPECT_EQ(segue("bake g.graph.json -o baked/g.segue", "trap '' XFSZ; ulimit -f 1;"), 1);
  EXPECT_THAT(err_, HasSubstr("unwritable-file"));
  EXPECT_EQ(read("baked/g.segue"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator{folder_ / "baked"}, {}), 1);
}

TEST_F(Command, BakeNeverWritesOverItsSources) {
  const std::string asset = read("probe.gltf");
  fs::create_symlink("probe.gltf", folder_ / "link.segue");
  EXPECT_EQ(segue("bake g.graph.json -o link.segue"), 1);
  EXPECT_THAT(err_, HasSubstr("probe.gltf, one of the sources"));
  EXPECT_EQ(segue("bake g.graph.json -o probe.gltf"), 2);
  EXPECT_EQ(read("probe.gltf"), asset);
}

}  // namespace
}  // namespace segue
