#include <segue/draw/draw.hpp>

#include <numbers>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <pugixml.hpp>

#include "folders.hpp"
#include "tools/files.hpp"

namespace segue::draw {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::UnorderedElementsAre;

constexpr const char* park = R"({
  "clips": {"A": {"duration": 1}}, "triggers": {"hit": 0.1}, "states": [
    {"name": "idle", "clip": "A", "loop": true, "transitions": [{"to": "walk"}, {"to": "bench"}]},
    {"name": "walk", "clip": "A", "loop": true, "transitions": [{"to": "idle", "auto": true}]},
    {"name": "bench", "states": [
      {"name": "sit", "clip": "A", "once": {"then": "read"}},
      {"name": "read", "clip": "A", "loop": true,
       "transitions": [{"to": "idle", "window": [0.2, 0.4]}]}]},
    {"name": "flinch", "clip": "A", "once": {}}],
  "transitions": [{"from": "*", "except": ["walk"], "to": "flinch", "when": "hit", "auto": true,
                   "interrupt": true}]})";

struct Rectangle {
  double left = 0, top = 0, right = 0, bottom = 0;

  [[nodiscard]] bool overlaps(const Rectangle& other) const {
    return left < other.right && other.left < right && top < other.bottom && other.top < bottom;
  }
};

/// A drawing, read back by an XML parser.
class Svg {
 public:
  explicit Svg(const Graph& graph, Options options = {}) {
    options.legend = false;
    EXPECT_TRUE(document_.load_string(to_svg(graph, options).value().c_str()));
  }

  [[nodiscard]] pugi::xpath_node_set select(const std::string& path) const {
    return document_.select_nodes(path.c_str());
  }

  [[nodiscard]] std::vector<std::string> texts(const std::string& path) const {
    std::vector<std::string> found;
    for (const pugi::xpath_node& each : select(path)) {
      found.emplace_back(each.node() ? each.node().text().get() : each.attribute().value());
    }
    return found;
  }

  [[nodiscard]] std::vector<std::string> boxes() const {
    return texts("//g[@data-state]/text[@class='title']");
  }
  [[nodiscard]] std::vector<std::string> badges(const std::string& title) const {
    return texts("//g[text[@class='title']='" + title + "']/g/text");
  }
  [[nodiscard]] std::vector<std::string> arrows() const {
    return texts("/svg/g[path[@class='stroke']]/@class");
  }

  /// Of the states, and of the lines' captions at a little under their real width.
  [[nodiscard]] std::vector<Rectangle> lettered_areas() const {
    std::vector<Rectangle> areas;
    for (const auto& box : select("//g[contains(@class,'node state')]/rect[@class='frame']")) {
      areas.push_back(area_of(box));
    }
    for (const auto& text : select("/svg/g/text[@class='caption']")) {
      const auto width = 4.0 * static_cast<double>(std::strlen(text.node().text().get()));
      const double x = number(text, "x");
      areas.push_back({x, number(text, "y") - 10, x + width, number(text, "y") + 2});
    }
    return areas;
  }

  /// The labels of a route's times that lie over the middle of an arrowhead.
  [[nodiscard]] int times_over_heads() const {
    int count = 0;
    for (const auto& label : select("//g[@class='time']/rect")) {
      for (const std::string& place : texts("/svg/g/path[@class='head']/@transform")) {
        double x = 0;
        double y = 0;
        double degrees = 0;
        char skipped = 0;
        (std::istringstream{place.substr(place.find('(') + 1)} >> x >> y >> skipped)
                .ignore(99, '(') >>
            degrees;
        x -= 5 * std::cos(degrees * std::numbers::pi / 180);
        y -= 5 * std::sin(degrees * std::numbers::pi / 180);
        count += area_of(label).overlaps({x - 2, y - 2, x + 2, y + 2}) ? 1 : 0;
      }
    }
    return count;
  }

 private:
  static double number(const pugi::xpath_node& each, const char* name) {
    return each.node().attribute(name).as_double();
  }

  static Rectangle area_of(const pugi::xpath_node& rect) {
    const double x = number(rect, "x");
    const double y = number(rect, "y");
    return {x, y, x + number(rect, "width"), y + number(rect, "height")};
  }

  pugi::xml_document document_;
};

/// `count` states in nested groups, with transitions of every kind between any of them.
std::string random_graph(unsigned seed, std::size_t count) {
  std::mt19937 random{seed};
  std::vector<std::string> names;
  std::vector<int> open;
  std::string states;
  const auto path = [&](const std::string& name) {
    std::string full;
    for (const int group : open) full += fmt::format("g{}/", group);
    return full + name;
  };
  for (std::size_t i = 0; i < count; ++i) {
    if (open.size() < 3 && random() % 4 == 0) {
      names.push_back(path(fmt::format("g{}", i)));
      open.push_back(static_cast<int>(i));
      states += fmt::format(R"({{"name": "g{}", "states": [)", i);
    }
    names.push_back(path(fmt::format("s{}", i)));
    states += fmt::format(R"({{"name": "s{}", "clip": "A"}},)", i);
    for (; !open.empty() && (random() % 4 == 0 || i + 1 == count); open.pop_back()) states += "]},";
  }
  constexpr std::array extras{"", R"(,"auto":true)", R"(,"interrupt":true)", R"(,"when":"x > 1")",
                              R"(,"window":[0.25,0.5])"};
  std::string transitions;
  for (std::size_t i = 0; i < 2 * count; ++i) {
    const std::string from = random() % 12 == 0 ? "*" : names[random() % names.size()];
    const std::string to = names[random() % names.size()];
    transitions += fmt::format(R"({{"from": "{}", "to": "{}" {}}},)", from, to,
                               extras[random() % extras.size()]);
  }
  return fmt::format(R"({{"clips": {{"A": {{"duration": 1}}}}, "variables": {{"x": 0}},
      "states": [{}], "transitions": [{}]}})",
                     states, transitions);
}

TEST(Draw, ARoutesTimesHideNoArrowhead) {
  for (const char* file : {"examples/visitor/body.graph.json", "examples/hero/hero.graph.json"}) {
    const Graph graph = load(test::source_folder() / file).value().graph;
    Route route{graph.machine(GraphId::root).start, graph.machine(GraphId::root).start};
    for (std::uint32_t i = 0; i < graph.states().size(); ++i) {
      route.hops.push_back({.to = id_at<StateId>(i), .starts = 1.25});
    }
    const Svg svg{graph, {.route = route}};
    EXPECT_GE(svg.select("//g[@class='time']").size(), 7U);
    EXPECT_EQ(svg.times_over_heads(), 0) << file;
  }
}

TEST(Draw, ATwoWayPairIsOneLineWithAHeadOfEachKind) {
  const Actor pair = test::load_text(R"({"states": [
      {"name": "a", "controllers": [], "transitions": [{"to": "b"}]},
      {"name": "b", "controllers": [], "transitions": [{"to": "a", "auto": true}]}]})");
  const Svg svg{pair.graph};
  EXPECT_THAT(svg.arrows(), ElementsAre("way request", "way automatic"));
  const auto strokes = svg.texts("//path[@class='stroke']/@d");
  const auto heads = svg.texts("//path[@class='head']/@d");
  EXPECT_THAT(strokes.at(1), StartsWith(strokes[0].substr(0, strokes[0].find('C'))));
  EXPECT_NE(heads.at(0), heads.at(1));
}

TEST(Draw, AnyStateIsABadgeThatNamesItsExceptions) {
  const Svg svg{test::load_text(park).graph};
  EXPECT_THAT(svg.badges("flinch"),
              UnorderedElementsAre("goes back", "* any state · hit · except walk"));
  EXPECT_THAT(svg.arrows(), testing::Not(Contains("way interrupt")));
}

TEST(Draw, AStateSaysWhereItLeadsOutOfItsGroup) {
  EXPECT_THAT(Svg{test::load_text(park).graph}.badges("read"), ElementsAre("to idle · [0.2, 0.4]"));
}

TEST(Draw, ManyWaysBackToOneStateAreBadges) {
  std::string states;
  for (int i = 0; i < 8; ++i) {
    states += fmt::format(R"({{"name": "s{}", "controllers": [],
        "transitions": [{{"to": "s{}"}}, {{"to": "s0"}}]}},)",
                          i, (i + 1) % 8);
  }
  const Svg svg{test::load_text(R"({"states": [)" + states + "]}").graph};
  EXPECT_THAT(svg.badges("s5"), ElementsAre("to s0"));
  EXPECT_THAT(svg.badges("s1"), IsEmpty());
  EXPECT_EQ(svg.arrows().size(), 8);
}

TEST(Draw, AFoldedGroupIsOneBoxWithItsTransitions) {
  const Graph graph = test::load_text(park).graph;
  const Svg svg{graph, {all_groups(graph)}};
  EXPECT_THAT(svg.boxes(), ElementsAre("idle", "walk", "bench", "flinch"));
  EXPECT_THAT(svg.texts("//text[@class='detail']"), Contains("2 states"));
  EXPECT_EQ(svg.arrows().size(), 4);
}

TEST(Draw, FocusShowsNeighboursEitherWay) {
  const Graph graph = test::load_text(park).graph;
  const StateId walk = *graph.find_state("walk");
  EXPECT_THAT((Svg{graph, {.focus = walk}}.boxes()), ElementsAre("idle", "walk"));
  EXPECT_THAT((Svg{graph, {.focus = walk, .radius = 2}}.boxes()),
              ElementsAre("idle", "walk", "bench", "sit", "read", "flinch"));
}

TEST(Draw, ARouteIsLitWithItsTimes) {
  const Graph graph = test::load_text(park).graph;
  const Character character{graph};
  const Plan plan = character.plan("bench/read");
  const Route route{
      character.current(), plan.target, {plan.hops.begin(), plan.hops.end()}, plan.eta, true};
  const Svg svg{graph, {.route = route}};
  EXPECT_THAT(svg.texts("//g[@class='time']/text"), ElementsAre("from", "0 s", "0.8 s"));
  EXPECT_THAT(svg.texts("//text[@class='detail']"), Contains("arrives in 1 s, after 2 hops"));
  EXPECT_THAT(svg.arrows(), Contains(HasSubstr("on-route")).Times(2));
}

TEST(Draw, ParallelGraphsShowWhatDrivesWhat) {
  const Svg svg{load(test::source_folder() / "examples/visitor/visitor.graph.json")->graph};
  EXPECT_THAT(svg.arrows(), Contains("way drives").Times(1));
  EXPECT_THAT(svg.texts("//text[@class='detail']"), Contains("drives body:sitting"));
  EXPECT_THAT(svg.badges("walk"), ElementsAre("for stroll, approach"));
}

TEST(Draw, NamesStayText) {
  const Graph graph =
      test::load_text(R"({"states": [{"name": "<script>&lt;\"\\N", "controllers": []}]})").graph;
  EXPECT_THAT(Svg{graph}.boxes(), ElementsAre(R"(<script>&lt;"\N)"));
  EXPECT_THAT(Svg{graph}.select("//script"), IsEmpty());
  EXPECT_THAT(to_dot(graph), HasSubstr(R"(<script>&amp;lt;\"\\N")"));
}

TEST(Draw, PaintsAPngAtTwiceTheSize) {
  const Graph graph = test::load_text(park).graph;
  const std::string png = to_png(graph, {.legend = false}).value();
  ASSERT_THAT(png, StartsWith("\x89PNG"));
  const int width = static_cast<unsigned char>(png[18]) * 256 + static_cast<unsigned char>(png[19]);
  EXPECT_EQ(width, 2 * std::stoi(Svg{graph}.texts("/svg/@width").at(0)));
}

TEST(Draw, RefusesWhatIsTooLargeButDrawsAPartOfIt) {
  std::string states;
  for (int i = 0; i < 601; ++i)
    states += fmt::format(R"({{"name": "s{}", "controllers": []}},)", i);
  const Graph graph = test::load_text(R"({"states": [)" + states + "]}").graph;
  EXPECT_EQ(to_svg(graph).error().front().code, "too-large");
  EXPECT_THAT((Svg{graph, {.focus = *graph.find_state("s7")}}.boxes()), ElementsAre("s7"));
}

TEST(Draw, RandomGraphsShowEveryTransitionAndNothingOverlaps) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const Graph graph = test::load_text(random_graph(seed, 1 + seed)).graph;
    const Svg svg{graph};
    const std::string drawn = fmt::format(" {} ", fmt::join(svg.texts("//@data-transitions"), " "));
    for (const State& state : graph.states()) {
      if (state.is_built_in) continue;
      for (const TransitionId exit : state.exits) {
        EXPECT_THAT(drawn, HasSubstr(fmt::format(" {} ", index(exit))));
      }
    }
    const std::vector<Rectangle> areas = svg.lettered_areas();
    for (std::size_t i = 0; i < areas.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) EXPECT_FALSE(areas[i].overlaps(areas[k]));
    }
  }
}

}  // namespace
}  // namespace segue::draw
