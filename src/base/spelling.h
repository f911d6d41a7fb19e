/* Names and values are stored in British spelling, and accepted in American spelling too. */
#pragma once

/* Compares as strings after replacing each American spelling, such as "color", in `input`. */
bool mh_spelling_matches(const char *british_name, const char *input);
