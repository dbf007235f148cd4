#include "route/new_words.h"

#include <gmock/gmock.h>

#include "lens/files/new_word.h"
#include "support/shop.h"

namespace dst::route {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class NewWords : public testing::Test {
 protected:
  // Why not, or else nothing.
  std::string accept(const Proposal& proposal) {
    try {
      const Guess guess = meaning_of(lens, proposal);
      if (const std::optional<Error> fault = objection(lens, guess)) return fault->what();
      lens::FileEdit edit = lens::with_word(lens, files, guess);
      files[edit.path] = std::move(edit.text);
      lens = test::load_lens(files);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

  const lens::Entity& entity(const std::string& name) {
    return lens.entities[test::entity_id(lens, name)];
  }

  const lens::Member& member(const std::string& owner, const std::string& name) {
    return entity(owner).members[test::member_id(lens, owner, name)];
  }

  lens::Files files = test::shop_files();
  lens::Lens lens = test::shop_lens();
};

TEST_F(NewWords, BecomeAliases) {
  EXPECT_EQ(accept({"patron", "customer"}), "");
  EXPECT_EQ(accept({"  home\ntown ", "Customer.City"}), "");
  EXPECT_EQ(accept({"takings", "revenue"}), "");
  EXPECT_EQ(accept({"corporate", "business customer"}), "");
  EXPECT_THAT(entity("customer").aliases, Contains("patron"));
  EXPECT_THAT(member("customer", "city").aliases, Contains("home town"));
  EXPECT_THAT(entity("order_line").metrics[0].aliases, Contains("takings"));
  EXPECT_THAT(files["semantic/definitions/business_customer.md"], HasSubstr("[B2B, corporate]"));
}

TEST_F(NewWords, BecomeValueAliasesOfATermThatIsThereOrANewOne) {
  EXPECT_EQ(accept({"hotline", "order.channel", "", "phone"}), "");
  EXPECT_EQ(accept({"void", "order.status", "", "cancelled"}), "");
  EXPECT_EQ(accept({"settled", "order.status", "value", "paid"}), "");
  EXPECT_THAT(member("order", "channel").value_aliases, Contains(Pair("hotline", "phone")));
  EXPECT_EQ(member("order", "status").value_aliases.size(), 2U);
  EXPECT_EQ(files.size(), test::shop_files().size() + 1);
}

TEST_F(NewWords, BecomeVerbsAndTheAliasesOfRoles) {
  files["semantic/relationships/boss.yaml"] =
      "left: staff\nright: staff\nrole: boss\non: staff.boss_id = staff_boss.id\n";
  lens = test::load_lens(files);
  EXPECT_EQ(accept({"submitted", "customer.order"}), "");
  EXPECT_EQ(accept({"chief", "staff_boss"}), "");
  EXPECT_THAT(files["semantic/relationships/order__customer.yaml"],
              HasSubstr("[placed, submitted]"));
  EXPECT_THAT(entity("staff_boss").aliases, Contains("chief"));
}

TEST_F(NewWords, NeverPassAGuard) {
  EXPECT_THAT(accept({"volumes", "revenue"}), HasSubstr("is a contested term"));
  EXPECT_THAT(accept({"gross-throughput for finance", "revenue"}),
              HasSubstr("is a contested term"));
  EXPECT_THAT(accept({"weekly refund rate", "revenue"}), HasSubstr("leaves out"));
  EXPECT_THAT(accept({"bounce", "return_rate"}), HasSubstr("leaves out"));
  EXPECT_THAT(accept({"margins", "revenue"}), HasSubstr("is not computable"));
  EXPECT_THAT(accept({"payroll total", "revenue"}), HasSubstr("is not for"));
  EXPECT_THAT(accept({"salary", "staff.team"}), HasSubstr("is a hidden column"));
  EXPECT_THAT(accept({"pay", "staff.salary"}), HasSubstr("does not exist"));
  EXPECT_THAT(accept({"outlay", "product.cost"}), HasSubstr("is internal"));
}

TEST_F(NewWords, MayShareAWordWithAGuardedNameOrLeadToOne) {
  EXPECT_EQ(accept({"refund desk", "staff.team"}), "");
  EXPECT_EQ(accept({"bulk", "volume"}), "");
}

TEST_F(NewWords, MustBeNamesThatAreFree) {
  EXPECT_THAT(accept({"clients", "staff"}), HasSubstr("has that name already"));
  EXPECT_THAT(accept({"tagged", "tag.product_tag"}), HasSubstr("has that name already"));
  for (const char* words : {"", "not", "last year", "12"})
    EXPECT_THAT(accept({words, "staff"}), HasSubstr("a name needs a word")) << words;
  EXPECT_THAT(accept({std::string(64, 'x'), "staff"}), HasSubstr("at most 63 bytes"));
}

TEST_F(NewWords, MeanOneThing) {
  EXPECT_THAT(accept({"x1", "custmer"}), HasSubstr("does not exist"));
  EXPECT_THAT(accept({"x1", "customer", "metric"}), HasSubstr("does not exist"));
  EXPECT_THAT(accept({"x1", "customer", "table"}), HasSubstr("unrecognized kind"));
  EXPECT_THAT(accept({"x1", "order.status", "value"}), HasSubstr("needs one"));
  lens.terms[0].name = "customer";
  EXPECT_THAT(accept({"x1", "customer"}), HasSubstr("is ambiguous"));
}

TEST_F(NewWords, APickComesBackFromItsTraceAsASuggestion) {
  const std::vector<Guess> picks{{"patrons", Guess::Kind::entity, "customer"},
                                 {"o'brien", Guess::Kind::value, "order", "channel", "web"}};
  EXPECT_EQ(read_picks(picks_json(picks)), picks);
  EXPECT_THAT(read_picks(R"([1, {"kind": 2}, []])"), IsEmpty());
  EXPECT_EQ(suggestion_of(lens, picks[0]).value().change, "alias \"patron\" for entity customer");
  EXPECT_EQ(suggestion_of(lens, picks[1]).value().arguments,
            "'o''brien', 'shop', 'order.channel', value => 'web'");
  EXPECT_FALSE(suggestion_of(lens, {"which patron", Guess::Kind::entity, "customer"}));
  EXPECT_TRUE(suggestion_of(lens, {"faxed in", Guess::Kind::link, "order", "customer"}));
  EXPECT_FALSE(suggestion_of(lens, {"volume", Guess::Kind::entity, "customer"}));
  EXPECT_FALSE(suggestion_of(lens, {"patron", Guess::Kind::member, "gone", "city"}));
}

}  // namespace
}  // namespace dst::route
