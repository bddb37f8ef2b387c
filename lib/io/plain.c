/* Telling what a crash, an editor or Git has made of a file, so that the message can name it. */
#include "io/plain.h"

enum {
	UTF16_SAMPLE_BYTES = 16,
	LONGEST_BLANK_FILE = 4095 /* after more white space than this, something may yet follow */
};

/* Whether it starts as ASCII does in UTF-16: with a NUL at this place in each pair of bytes. */
static bool has_nul_in_each_pair(struct span head, size_t place)
{
	if (head.size < UTF16_SAMPLE_BYTES)
		return false;
	for (size_t i = 0; i < UTF16_SAMPLE_BYTES; i++) {
		const bool should_be_nul = i % 2 == place;
		const bool is_nul = head.at[i] == '\0';

		if (is_nul != should_be_nul)
			return false;
	}
	return true;
}

/* iconv's name for it, or NULL. */
static const char *utf16_encoding(struct span head)
{
	if (span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff"))
		return "UTF-16";
	if (has_nul_in_each_pair(head, 1))
		return "UTF-16LE";
	if (has_nul_in_each_pair(head, 0))
		return "UTF-16BE";
	return NULL;
}

static bool refuse_utf16(const struct input *input, const char *encoding)
{
	struct log *log = input->log;
	const char *path = input->given_fd < 0 ? input->name : "FILE";

	log_error(log, PROBLEM_UTF16, at_file(input->name),
		  "is UTF-16 text, as PowerShell and Notepad can save it");
	log_set_remedy(log, "Convert it: iconv -f %s -t UTF-8 %s > %s.utf8", encoding,
		       shell_word(log->pool, path), shell_word(log->pool, path));
	return false;
}

struct span plain_ascii_of(struct pool *pool, struct span head)
{
	if (!utf16_encoding(head))
		return head;

	char *ascii = pool_array(pool, char, head.size);
	size_t size = 0;

	for (size_t i = 0; i < head.size; i++)
		if ((signed char)head.at[i] > 0)
			ascii[size++] = head.at[i];
	return (struct span){ ascii, size };
}

const char *plain_other_packer(struct span head)
{
	static const struct {
		const char *magic, *name;
	} packers[] = {
		{ "\3757zXZ", "xz" }, { "\x28\xb5\x2f\xfd", "zstd" }, { "BZh", "bzip2" },
		{ "PK\3\4", "zip" },  { "\x1f\x8b", "gzip twice" },
	};

	array_each(packer, packers)
		if (span_starts(head, packer->magic))
			return packer->name;
	return NULL;
}

bool input_check_plain(const struct input *input)
{
	const struct place place = at_file(input->name);
	const char *encoding = utf16_encoding(input->head);
	const bool is_blank = span_trim(input->head).size == 0;

	if (is_blank && input->head.size <= LONGEST_BLANK_FILE)
		return refuse(input->log, PROBLEM_EMPTY_FILE, place, "is empty");
	if (span_is_all_nul(input->head))
		return refuse(input->log, PROBLEM_EMPTY_FILE, place,
			      "is empty but for NUL bytes, as after a power cut");
	if (span_starts(input->head, "version https://git-lfs"))
		return refuse(input->log, PROBLEM_GIT_LFS, place,
			      "is a Git LFS pointer, not the file that it stands for");
	if (encoding)
		return refuse_utf16(input, encoding);
	return true;
}
