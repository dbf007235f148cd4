#include "guard/formula/residue.h"

#include <gtest/gtest.h>

#include <random>

namespace dst::guard {
namespace {

TEST(Residue, ReadsEverySpellingOfANumberAlike) {
  EXPECT_EQ(Residue::of_number("1500.00"), Residue(1500));
  EXPECT_EQ(Residue::of_number("1.5e+03"), Residue(1500));
  EXPECT_EQ(Residue::of_number("-0.25") * 4 + 1, Residue(0));
  EXPECT_EQ(Residue::of_number("1e-05") * 100'000, Residue(1));
  EXPECT_NE(Residue::of_number("NaN"), Residue(0));
}

TEST(Residue, ObeysTheLawsOfArithmetic) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 200; ++i) {
    const Residue a = random();
    const Residue b = random();
    const Residue c = random();
    EXPECT_EQ(a * (b - c), a * b - a * c);
    EXPECT_EQ(a / c + b / c, (a + b) / c);
    EXPECT_EQ(a / c * c, a);
  }
}

}  // namespace
}  // namespace dst::guard
