/* Prints the nanoseconds that a call to libprofmark takes, spills included: mark-cost THREADS */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "profmark.h"

enum {
	RANGES_PER_THREAD = 1000000,
	MOST_THREADS = 16
};

static double now_ns(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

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
