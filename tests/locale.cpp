// Makes a test program run in the locale that SEGUE_TEST_LOCALE names, as a game may.

#include <clocale>
#include <cstdlib>
#include <locale>

#include <gtest/gtest.h>

namespace {

class DecimalCommas : public testing::Environment {
  void SetUp() override {
    const char* name = std::getenv("SEGUE_TEST_LOCALE");
    if (name == nullptr) return;
    std::locale::global(std::locale{name});
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  }
};

[[maybe_unused]] const auto* const environment =
    testing::AddGlobalTestEnvironment(new DecimalCommas);

}  // namespace
