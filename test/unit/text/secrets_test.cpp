#include "text/secrets.h"

#include <gtest/gtest.h>

namespace dst::text {
namespace {

TEST(Secrets, ByName) {
  for (const char* name :
       {"pw", "admin_pass", "PassHash", "refreshtoken", "otp_seed", "cc_no", "CardNumber",
        "userpassword", "stripe_api_key", "client_secret", "passport_no", "NationalID"}) {
    EXPECT_TRUE(names_secret(name, false)) << name;
  }
  for (const char* name :
       {"pass_rate", "season_pass", "passenger", "secretary", "token_type", "card_brand", "geohash",
        "commit_hash", "acc_number", "hashtag", "seed", "bypass_code", "author_key"}) {
    EXPECT_FALSE(names_secret(name, false)) << name;
  }
}

TEST(Secrets, FewerNumbersAre) {
  for (const char* name : {"pin", "ssn", "credit_card_number", "social_security_no"}) {
    EXPECT_TRUE(names_secret(name, true)) << name;
  }
  for (const char* name : {"salt", "pass", "credit_card", "social_security_tax", "session_key"}) {
    EXPECT_FALSE(names_secret(name, true)) << name;
  }
}

TEST(Secrets, OneCredentialIsEnough) {
  const std::string filler(24, 'Q');
  for (const std::string& value : std::vector<std::string>{
           "$2b$10$" + filler, "pbkdf2_sha256$9$" + filler, "use sk_test_" + filler,
           "eyJ" + filler + ".a.b", "-----BEGIN PRIVATE KEY-----",
           "postgres://ann:opensesame@db/shop", R"({"theme": "dark", "apiKey": "k"})",
           "host=db password=opensesame"}) {
    EXPECT_TRUE(holds_secrets("note_id", {"plain", "words", value})) << value;
  }
  for (const char* value : {"$1$ off", "sk-telecom-annual-report-2024", "https://a.test:8080/@ann",
                            "Password: reset it", R"({"token_type": "a", "password": ""})",
                            "risk-Assessment-For-The-Whole-Year"}) {
    EXPECT_FALSE(holds_secrets("note", {value})) << value;
  }
}

TEST(Secrets, NumbersByTheirCheckDigits) {
  EXPECT_TRUE(holds_secrets("ref", {"4242424242424242", "5555-5555-5555-4444", "378282246310005"}));
  EXPECT_TRUE(holds_secrets("memo", {"call back", "paid by 4242 4242 4242 4242 today"}));
  EXPECT_TRUE(holds_secrets("payee", {"GB82 WEST 1234 5698 7654 32"}));
  EXPECT_TRUE(holds_secrets("ref", {"000-12-3456"}));
  EXPECT_FALSE(
      holds_secrets("parcel", {"4242424242424242", "4242424242424243", "4242424242424244"}));
  EXPECT_FALSE(holds_secrets("barcode", {"4006381333931"}));
  EXPECT_FALSE(holds_secrets("ratio", {"0.4242424242424242"}));
  EXPECT_FALSE(holds_secrets("payee", {"GB83 WEST 1234 5698 7654 32"}));
  EXPECT_FALSE(holds_secrets("phone", {"555-123-4567"}));
}

TEST(Secrets, RandomTextUnlessItIsAnIdentifier) {
  for (const char* value : {"9e107d9d372bb6826bd81d3542a419d6", "q8Zr2LmX0vTb7KpW4sNy",
                            "JB5WY3DP2HPK3PXP7B4WY3DP6HPK3PXP"}) {
    EXPECT_TRUE(holds_secrets("check", {value})) << value;
    EXPECT_TRUE(holds_secrets("session_id", {value})) << value;
    EXPECT_FALSE(holds_secrets("guest_key", {value})) << value;
  }
  for (const char* value : {"123e4567-e89b-12d3-a456-426614174000", "QuarterlyReport2024Final",
                            "AB-1234-CD-5678-EF-9012"}) {
    EXPECT_FALSE(holds_secrets("label", {value})) << value;
  }
}

TEST(Secrets, EmailAddresses) {
  EXPECT_TRUE(has_email_address("ann@a.test"));
  EXPECT_TRUE(has_email_address("Ann <ann@mail.a.test>"));
  for (const char* value : {"@ann", "3 @ 1.50", "lib@1.2", "ann@home", "a@"}) {
    EXPECT_FALSE(has_email_address(value)) << value;
  }
}

}  // namespace
}  // namespace dst::text
