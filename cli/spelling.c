/* The distance between two words, in letters added, dropped, changed or swapped. */
#include "spelling.h"

enum {
	LONGEST_WORD = 32,
	SHORTEST_START = 3,     /* that stands for a longer word */
	LETTERS_FOR_A_SLIP = 3, /* so that "run" is not taken for "top" */
	MOST_SLIPS = 2
};

static size_t distance(struct span a, struct span b)
{
	size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = { 0 }; /* for each pair of starts */

	for (size_t i = 0; i <= a.size; i++)
		for (size_t j = 0; j <= b.size; j++) {
			if (!i || !j) {
				cost[i][j] = i + j;
				continue;
			}

			const size_t changed = cost[i - 1][j - 1] + (a.at[i - 1] != b.at[j - 1]);
			const size_t added_or_dropped = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;

			cost[i][j] = MIN(changed, added_or_dropped);
			if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] &&
			    a.at[i - 2] == b.at[j - 1])
				cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
		}
	return cost[a.size][b.size];
}

const char *nearest_word(struct span word, const string_vec *choices)
{
	size_t least = MIN(MOST_SLIPS, word.size / LETTERS_FOR_A_SLIP) + 1;
	const char *nearest = NULL;

	vec_each(choice, choices) {
		const struct span known = span_of(*choice);

		if (word.size > LONGEST_WORD || known.size > LONGEST_WORD)
			continue;

		const bool is_start =
			word.size >= SHORTEST_START && strncmp(known.at, word.at, word.size) == 0;
		const size_t slips = is_start ? 1 : distance(word, known);

		if (slips < least) {
			nearest = *choice;
			least = slips;
		}
	}
	return nearest;
}
