#include "junit.hpp"

#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

namespace segue::command {

std::string junit(std::span<const scenario::TestResult> results) {
  const auto passed = std::ranges::count_if(results, &scenario::TestResult::passed);
  const auto add_suite = [&](pugi::xml_node parent, const char* element) {
    pugi::xml_node suite = parent.append_child(element);
    suite.append_attribute("name") = "segue";
    suite.append_attribute("tests") = results.size();
    suite.append_attribute("failures") = std::ssize(results) - passed;
    suite.append_attribute("errors") = 0;
    return suite;
  };
  pugi::xml_document document;
  pugi::xml_node suite = add_suite(add_suite(document, "testsuites"), "testsuite");

  // XML cannot hold control characters, even escaped.
  const auto shown = [](const std::filesystem::path& path) {
    return printable(path.generic_string());
  };
  for (const scenario::TestResult& result : results) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = shown(result.file.parent_path()).c_str();
    test.append_attribute("name") = shown(result.file.stem()).c_str();
    test.append_attribute("file") = shown(result.file).c_str();
    test.append_attribute("assertions") = result.expectations;
    if (result.passed()) continue;
    const auto first = std::ranges::find(result.problems, Severity::error, &Diagnostic::severity);
    pugi::xml_node failure = test.append_child("failure");
    failure.append_attribute("type") = first->code.c_str();
    failure.append_attribute("message") = to_string(*first).c_str();
    failure.text() = result.report().c_str();
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace segue::command
