// The English that matching a certified question knows. Stored keys are made with it, so a change
// to a list changes them, and those of 0.1.0 must still be found.
#pragma once

#include <string_view>
#include <utility>

namespace dst::en::phrases {

// Where one phrase begins or ends with another, the longer comes first.
inline constexpr std::string_view openers[] = {"can you",
                                               "could you",
                                               "would you",
                                               "will you",
                                               "do you know",
                                               "let me know",
                                               "let me see",
                                               "tell me",
                                               "show me",
                                               "give me",
                                               "get me",
                                               "can i see",
                                               "can i get",
                                               "can i have",
                                               "could i see",
                                               "could i get",
                                               "could i have",
                                               "may i see",
                                               "may i have",
                                               "i would like to know",
                                               "i would like to see",
                                               "i would like",
                                               "i want to know",
                                               "i want to see",
                                               "i need to know",
                                               "excuse me",
                                               "thank you",
                                               "good morning",
                                               "good afternoon",
                                               "what is",
                                               "what are"};
inline constexpr std::string_view closers[] = {
    "thank you very much", "thank you so much", "thank you", "thanks a lot", "thanks in advance",
    "thanks so much",      "many thanks",       "thanks",    "thx",          "cheers"};
inline constexpr std::string_view greetings = "hi hello hey thanks ok okay";
inline constexpr std::string_view pleas = "please pls plz kindly";
inline constexpr std::string_view question_words =
    "what who which how when where why can could would";

inline constexpr std::pair<std::string_view, std::string_view> contractions[] = {
    {"'d", "would"},        {"'m", "am"},           {"'re", "are"},         {"'ve", "have"},
    {"'ll", "will"},        {"whats", "what is"},   {"whos", "who is"},     {"hows", "how is"},
    {"wheres", "where is"}, {"cannot", "can not"},  {"cant", "can not"},    {"wont", "will not"},
    {"dont", "do not"},     {"doesnt", "does not"}, {"didnt", "did not"},   {"isnt", "is not"},
    {"arent", "are not"},   {"wasnt", "was not"},   {"werent", "were not"}, {"hasnt", "has not"},
    {"havent", "have not"}, {"hadnt", "had not"},   {"weve", "we have"},    {"&", "and"}};
inline constexpr std::string_view subjects_of_is = "what who how where when why it that there here";

inline constexpr std::string_view follow_up_openers[] = {"and",  "what about", "how about", "now",
                                                         "then", "same",       "but"};
inline constexpr std::string_view follow_up_closer = "instead";

inline constexpr std::string_view article = "the";
inline constexpr std::string_view possessive = "'s";  // Or "is", after one of `subjects_of_is`.
inline constexpr std::string_view is = "is";

// "Tell me what the total is" asks what "the total" does.
inline constexpr std::string_view indirect_opener = "what";
inline constexpr std::string_view indirect_closers = "is are";

// With a word of each list in a question, its brackets group.
inline constexpr std::string_view loose_connectives = "or";
inline constexpr std::string_view tight_connectives = "and not";

// They only lead into a period, and say nothing of it. A template's key leaves them out.
inline constexpr std::string_view time_prepositions = "in on for during over of";
// A question may have one of these in their place.
inline constexpr std::string_view other_time_prepositions = "within throughout across from";

}  // namespace dst::en::phrases
