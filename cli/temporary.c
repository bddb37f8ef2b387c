/* The handler removes the file, and then lets the signal end the program as it would have. */
#include "temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/vec.h"

static const int fatal_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU };

/* A handler can be given nothing but a global. */
static const char *_Atomic doomed_file;

static void remove_file_and_end(int number)
{
	const char *name = doomed_file;

	if (name)
		unlink(name);
	signal(number, SIG_DFL);
	raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_unless_ignored(int number)
{
	if (signal(number, remove_file_and_end) == SIG_IGN)
		signal(number, SIG_IGN);
}

int temporary_create(char *name)
{
	sigset_t fatal, before;

	/* They wait while the file exists and the handler does not know its name. */
	sigemptyset(&fatal);
	array_each(number, fatal_signals)
		sigaddset(&fatal, *number);
	sigprocmask(SIG_BLOCK, &fatal, &before);
	array_each(number, fatal_signals)
		catch_unless_ignored(*number);

	const int fd = mkostemp(name, O_CLOEXEC);
	const int error = errno;

	if (fd >= 0)
		doomed_file = name;
	sigprocmask(SIG_SETMASK, &before, NULL);
	errno = error;
	return fd;
}

void temporary_forget(void)
{
	doomed_file = NULL;
}
