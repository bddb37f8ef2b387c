/*
 * The yardstick for the speed of reading: digit-loop FILE prints the sum of every number in the
 * file, parsed a byte at a time and with no check of any kind.
 */
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
	CHUNK = 256 * 1024
};

struct tally {
	uint64_t total, number;
};

/* The byte at `stop` is no digit, so the inner loop needs no other bound. */
static struct tally add_chunk(struct tally tally, const unsigned char *next,
			      const unsigned char *stop)
{
	for (;; next++) {
		while (*next >= '0' && *next <= '9')
			tally.number = 10 * tally.number + (*next++ - (unsigned)'0');
		if (next == stop)
			return tally;
		tally = (struct tally){ tally.total + tally.number, 0 };
	}
}

int main(int count, char **words)
{
	static unsigned char chunk[CHUNK + 1];
	const int fd = count == 2 ? open(words[1], O_RDONLY) : -1;
	struct tally tally = { 0, 0 };
	ssize_t got;

	while ((got = read(fd, chunk, CHUNK)) > 0) {
		chunk[got] = '\0';
		tally = add_chunk(tally, chunk, chunk + got);
	}
	printf("%" PRIu64 "\n", tally.total + tally.number);
	return got < 0;
}
