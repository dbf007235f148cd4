#include "lens/context.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "lens/compiled.h"
#include "support/shop.h"

namespace dst::lens {
namespace {

TEST(StoredContext, ComesBackFromItsJson) {
  const StoredContext context{
      "\"Caf\xC3\xA9\", pg_temp", {"public.vat(numeric)"}, {"a.b"}, {"one", "two"}};
  EXPECT_EQ(read_context(context_json(context)), context);
}

TEST(StoredContext, BlocksOnlyTheJoinThatWasBlockedAndIsStillUnproven) {
  Lens compiled = test::shop_lens();
  for (Join& join : compiled.joins) join.right_unproven = true;
  Lens probed = compiled;
  for (const std::size_t i : {0, 1}) {
    probed.joins[i].blocked = block_of(probed, probed.joins[i], probed.joins[i].left);
  }
  compiled.joins[1].right_unproven = false;
  restore_blocks(context_of(probed), compiled);
  EXPECT_THAT(context_of(compiled).blocks, testing::ElementsAre(probed.joins[0].blocked));
  EXPECT_EQ(compiled.joins[0].blocked, probed.joins[0].blocked);
}

TEST(StoredContext, IsFoundInWhatTheFirstReleaseCompiled) {
  const std::string compiled =
      "dst lens 1;port;;A%3bB;;3;UTC;\"Old Port\", pg_temp;lens.yaml;1;public.levy(integer);2;ship;"
      "semantic/entities/ship.yaml;Old Port;ship;"
      "some rows of ship match several rows of berth;0;";
  const StoredContext expected{"\"Old Port\", pg_temp",
                               {"public.levy(integer)"},
                               {"Old Port.ship"},
                               {"some rows of ship match several rows of berth"}};
  EXPECT_EQ(context_in_0_1_0(compiled), expected);
  EXPECT_FALSE(context_in_0_1_0("dst lens 1;port;"));
}

}  // namespace
}  // namespace dst::lens
