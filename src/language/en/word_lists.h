// The closed lists of small words. Each takes a folded word.
#pragma once

#include <string_view>

namespace dst::en {

// It can be dropped from any question without changing it: "please", "the".
bool is_filler(std::string_view word);

// A filler or grammar, which says nothing of a question's subject.
bool is_function_word(std::string_view word);

// "did", "were", "we": what may part the words of a name in a question.
bool is_auxiliary(std::string_view word);

bool is_preposition(std::string_view word);
bool is_conjunction(std::string_view word);
bool is_form_of_be(std::string_view word);
bool is_denial(std::string_view word);

// It may say how great a figure is, with no number.
bool is_word_of_degree(std::string_view word);

// It only joins other words, so a decline never blames it.
bool is_connective(std::string_view word);

// It shows that the word before it is a verb: "return *the* names".
bool is_determiner(std::string_view word);

// It stands for other words, so no lens could lack it.
bool is_pointer(std::string_view word);

// What the names of tables have for their makers' sake: "tbl", "hdr".
bool is_table_jargon(std::string_view word);

bool says_all_together(std::string_view word);
bool starts_a_description(std::string_view word);

}  // namespace dst::en
