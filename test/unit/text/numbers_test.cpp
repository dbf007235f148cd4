#include "text/numbers.h"

#include <gtest/gtest.h>

#include "base/strings.h"
#include "text/format.h"

namespace dst::text {
namespace {

// Every span, as "value", "value USD", "value%" or "value.".
std::string numbers(std::string_view text) {
  std::vector<std::string> shown;
  for (const NumberSpan& number : find_numbers(tokenize(text))) {
    shown.push_back(number.value + (number.currency.empty() ? "" : " " + number.currency) +
                    (number.percent ? "%" : "") + (number.ordinal ? "." : ""));
  }
  return join(shown, ", ");
}

TEST(Numbers, InDigits) {
  EXPECT_EQ(numbers("1,000 and .5 and 12345678901234567890.25"),
            "1000, 0.5, 12345678901234567890.25");
  EXPECT_EQ(numbers("10k, 1.25m, 1.2 million, 3bn"), "10000, 1250000, 1200000, 3000000000");
  EXPECT_EQ(numbers("the 90th"), "90.");
}

TEST(Numbers, InWords) {
  EXPECT_EQ(numbers("twenty-five or a hundred or a dozen"), "25, 100, 12");
  EXPECT_EQ(numbers("two hundred and five thousand three hundred"), "205300");
  EXPECT_EQ(numbers("between one hundred and two hundred"), "100, 200");
  EXPECT_EQ(numbers("between one thousand and five thousand"), "1000, 5000");
  EXPECT_EQ(numbers("half a million"), "500000");
  EXPECT_EQ(numbers("third, twenty-first"), "3., 21.");
}

TEST(Numbers, ARangeSharesItsScale) {
  EXPECT_EQ(numbers("between 2 and 5 million"), "2000000, 5000000");
  EXPECT_EQ(numbers("between two and five thousand"), "2000, 5000");
  EXPECT_EQ(numbers("1.5-4k"), "1500, 4000");
  EXPECT_EQ(numbers("from $9 to $10m"), "9000000, 9000000 USD, 10000000, 10000000 USD");
  EXPECT_EQ(numbers("between 800 and 5 million"), "800, 5000000");
  EXPECT_EQ(numbers("between 2k and 5000m"), "2000, 5000000000");
  EXPECT_EQ(numbers("over 2 and 5 million"), "2, 5000000");
}

TEST(Numbers, UnitsGiveASecondSpan) {
  EXPECT_EQ(numbers("$45"), "45, 45 USD");
  EXPECT_EQ(numbers("10 euros"), "10, 10 EUR");
  EXPECT_EQ(numbers("CHF 5"), "5, 5 CHF");
  EXPECT_EQ(numbers("35% or ten per cent"), "35, 35%, 10, 10%");
}

TEST(Numbers, ASignIsNeverLostAndAHyphenIsNoSign) {
  EXPECT_EQ(numbers("below -2.5"), "-2.5");
  EXPECT_EQ(numbers("<-2"), "-2");
  EXPECT_EQ(numbers("minus five"), "-5");
  EXPECT_EQ(numbers("-$5"), "-5 USD");
  EXPECT_EQ(numbers("top-5, 5-10"), "5, 5, 10");
  EXPECT_EQ(numbers("$5-$10"), "5, 5 USD, 10, 10 USD");
}

TEST(Numbers, WhatCouldBeMisreadGivesNothing) {
  for (const char* text : {"1,5", "1,00,000", "1/2", "10:30", "1.2.3", "1e5", "5x", "\"5\""}) {
    EXPECT_EQ(numbers(text), "") << text;
  }
}

TEST(Format, Numbers) {
  EXPECT_EQ(format_number("1234567"), "1,234,567");
  EXPECT_EQ(format_number("5.6519417475728155"), "5.65");
  EXPECT_EQ(format_number("-999.995"), "-1,000");
  EXPECT_EQ(format_number("0.0012345"), "0.00123");
  EXPECT_EQ(format_number("0.000"), "0");
  EXPECT_EQ(format_number("1e+20"), "100,000,000,000,000,000,000");
  EXPECT_EQ(format_number("9007199254740993"), "9,007,199,254,740,993");
  EXPECT_EQ(format_number("NaN"), "NaN");
  EXPECT_EQ(format_fixed("1234.5", 2), "1,234.50");
  EXPECT_EQ(format_fixed("-0.004", 2), "0.00");
}

TEST(Format, Money) {
  EXPECT_EQ(format_money("1234.5", "USD"), "$1,234.50");
  EXPECT_EQ(format_money("-3", "EUR"), "-€3.00");
  EXPECT_EQ(format_money("1234.5", "JPY"), "¥1,235");
  EXPECT_EQ(format_money("12", "CHF"), "CHF 12.00");
  EXPECT_EQ(format_money("0.056", ""), "0.06");
  EXPECT_EQ(format_money("0.00042", "USD"), "$0.00042");
  EXPECT_EQ(format_money("0", "USD"), "$0.00");
}

TEST(Format, APercentageIsNeverRoundedToAllOrNothing) {
  EXPECT_EQ(format_percent("0.1234"), "12.3%");
  EXPECT_EQ(format_percent("1.000"), "100%");
  EXPECT_EQ(format_percent("0.99996"), "99.996%");
  EXPECT_EQ(format_percent("-0.000012"), "-0.0012%");
}

TEST(Format, Widths) {
  EXPECT_EQ(display_width("東京 e\u0301"), 6);
  EXPECT_EQ(truncate("Zürich", 6), "Zürich");
  EXPECT_EQ(truncate("東京都千代田区", 8), "東京...");
  EXPECT_EQ(truncate("abcdef", 2), "..");
}

}  // namespace
}  // namespace dst::text
