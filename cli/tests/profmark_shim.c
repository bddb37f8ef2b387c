/* Preloaded into a host, this stands in for a file system that can neither lock nor map its files.
 */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */
int flock(int fd, int operation)
{
	(void)fd;
	(void)operation;
	errno = ENOLCK;
	return -1;
}

void *mmap64(void *address, size_t size, int protection, int flags, int fd, off64_t offset)
{
	const void *symbol = dlsym(RTLD_NEXT, "mmap64");
	__typeof__(mmap64) *real_mmap;
	struct stat status;

	/* A file without a name is on another file system. */
	if (fstat(fd, &status) == 0 && status.st_nlink) {
		errno = ENODEV;
		return MAP_FAILED;
	}
	memcpy(&real_mmap, &symbol, sizeof real_mmap);
	return real_mmap(address, size, protection, flags, fd, offset);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
