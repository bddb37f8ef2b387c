/* Prints the nanoseconds that a call to libprofmark takes, disk included: mark-cost THREADS */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "profmark.h"

enum {
	RANGES_PER_THREAD = 1000000,
	MOST_THREADS = 16
};

static void *record_ranges(void *id)
{
	for (unsigned i = 0; i < RANGES_PER_THREAD; i++) {
		prof_range_start(*(const unsigned *)id, "decode frame", "from bitstream to pixels");
		prof_range_end(*(const unsigned *)id);
	}
	return NULL;
}

int main(int count, char **words)
{
	const unsigned long thread_count = count > 1 ? strtoul(words[1], NULL, 10) : 1;
	pthread_t threads[MOST_THREADS];
	unsigned ids[MOST_THREADS], started = 0;

	/* The first call replaces the last run's file, which is no cost of a call. */
	prof_mark("start");

	const double start = now_ns();

	for (; started < thread_count && started < MOST_THREADS; started++) {
		ids[started] = started;
		if (pthread_create(&threads[started], NULL, record_ranges, &ids[started]))
			return 1;
	}
	while (started)
		pthread_join(threads[--started], NULL);
	printf("%.0f\n", (now_ns() - start) / (2 * RANGES_PER_THREAD));
	return 0;
}
