/* Prints the microseconds that prof_flush() takes for a few new events: flush-cost EARLIER_EVENTS
 */
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "profmark.h"

enum {
	FLUSHES = 100,
	NEW_EVENTS = 100,
	LABEL_SIZE = 32
};

static int mark_and_flush(unsigned long count, const char *label)
{
	for (unsigned long i = 0; i < count; i++)
		prof_mark(label);
	return prof_flush();
}

int main(int count, char **words)
{
	if (count != 2 || mark_and_flush(strtoul(words[1], NULL, 10), "earlier"))
		return 1;

	const double start = now_ns();

	/* Each has a new label too, which must go before the events that are in the file already.
	 */
	for (unsigned i = 0; i < FLUSHES; i++) {
		char label[LABEL_SIZE];

		snprintf(label, sizeof label, "round %u", i);
		if (mark_and_flush(NEW_EVENTS, label))
			return 1;
	}
	printf("%.0f\n", (now_ns() - start) / FLUSHES / 1e3);
	return 0;
}
