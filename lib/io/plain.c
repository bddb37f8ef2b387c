/* Telling what a crash, an editor or Git has made of a file, so that the message can name it. */
#include "io/plain.h"

/* iconv's name for it, or NULL. */
static const char *utf16_encoding(struct span head)
{
	if (span_starts(head, "\xff\xfe") || span_starts(head, "\xfe\xff"))
		return "UTF-16";
	if (head.size < 16)
		return NULL;
	for (size_t i = 0; i < 16; i += 2)
		if (!head.at[i] == !head.at[i + 1] || !head.at[i] != !head.at[0])
			return NULL;
	return head.at[0] ? "UTF-16LE" : "UTF-16BE";
}

static bool refuse_utf16(const struct input *input, const char *encoding)
{
	struct log *log = input->log;
	const char *path = input->given_fd < 0 ? input->name : "FILE";

	log_error(log, PROBLEM_UTF16, at_file(input->name),
		  "is UTF-16 text, as PowerShell and Notepad can save it");
	(*vec_last(&log->entries))->remedy = clean_string(
		log->pool,
		pool_printf(log->pool, "Convert it: iconv -f %s -t UTF-8 '%s' > '%s.utf8'",
			    encoding, path, path));
	return false;
}

bool input_check_plain(const struct input *input)
{
	const struct place place = at_file(input->name);
	const char *encoding = utf16_encoding(input->head);

	if (!span_trim(span_without_bom(input->head)).size && input->head.size < 4096)
		return refuse(input->log, PROBLEM_EMPTY_FILE, place, "is empty");
	if (span_is_all_nul(input->head))
		return refuse(input->log, PROBLEM_EMPTY_FILE, place,
			      "is empty but for NUL bytes, as after a power cut");
	if (span_starts(input->head, "version https://git-lfs"))
		return refuse(input->log, PROBLEM_GIT_LFS, place,
			      "is a Git LFS pointer, not the file that it stands for");
	return !encoding || refuse_utf16(input, encoding);
}
