/* Files that take their place only once they are complete. */
#include "io/disk.h"

#include "core/support.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_AND_WRITE_FOR_ALL = 0666, PERMISSION_BITS = 0777 };

static draft *drafts;

void billow_remove_all_drafts(void) {
    for (const draft *file = drafts; file; file = file->next) {
        if (file->writer) {
            kill(file->writer, SIGKILL);
            waitpid(file->writer, NULL, 0);
        }
        unlink(file->hidden_path);
    }
}

bool billow_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0) {
            return false;
        }
        done += (size_t)written;
    }
    return true;
}

static billow_status cannot_write(const char *path, billow_error *error) {
    bool misnamed = errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG;
    return FAIL(error, misnamed ? BILLOW_BAD_INPUT : BILLOW_FAILED, "cannot write %s: %s", path,
                errno == ENOENT ? "there is no such folder" : g_strerror(errno));
}

/* Follows a link, so that the link survives. */
static char *destination_of(const char *path) {
    g_autofree char *here = g_get_current_dir();
    char *real = realpath(path, NULL);
    return real ? real : g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(here, path, NULL);
}

draft *billow_draft_create(const char *path, const void *bytes, size_t size, billow_error *error) {
    struct stat earlier;
    bool replacing = !stat(path, &earlier);
    if (replacing && !S_ISREG(earlier.st_mode)) {
        describe_failure(error, BILLOW_BAD_INPUT, "cannot write %s: it is a folder or a device", path);
        return NULL;
    }
    /* Renaming over it would succeed, but whoever made it read-only meant to keep it. */
    if (replacing && access(path, W_OK)) {
        cannot_write(path, error);
        return NULL;
    }
    draft *file = g_new0(draft, 1);
    file->path = destination_of(path);
    g_autofree char *folder = g_path_get_dirname(file->path);
    file->hidden_path = g_build_filename(folder, ".billow-XXXXXX", NULL);
    billow_hold_interrupts();
    file->descriptor = g_mkstemp_full(file->hidden_path, O_WRONLY | O_CLOEXEC, READ_AND_WRITE_FOR_ALL);
    file->next = drafts;
    drafts = file;
    billow_allow_interrupts();
    if (file->descriptor < 0 || !billow_write_all(file->descriptor, bytes, size) || fsync(file->descriptor)) {
        cannot_write(path, error);
        billow_draft_discard(file);
        return NULL;
    }
    if (billow_check_replacing(path, size ? file->hidden_path : NULL, error)) {
        billow_draft_discard(file);
        return NULL;
    }
    if (replacing) {
        fchmod(file->descriptor, earlier.st_mode & PERMISSION_BITS);
    }
    return file;
}

billow_status billow_draft_commit(draft *file, billow_error *error) {
    assert(file->descriptor >= 0 && !file->writer);
    return fsync(file->descriptor) || rename(file->hidden_path, file->path) ? cannot_write(file->path, error)
                                                                            : BILLOW_OK;
}

void billow_draft_discard(draft *file) {
    billow_hold_interrupts();
    draft **link = &drafts;
    while (*link != file) {
        assert(*link); /* every draft is in the list until it is discarded */
        link = &(*link)->next;
    }
    *link = file->next;
    if (file->descriptor >= 0) {
        close(file->descriptor);
        unlink(file->hidden_path);
    }
    billow_allow_interrupts();
    g_free(file->path);
    g_free(file->hidden_path);
    g_free(file);
}

static billow_status try_draft(const char *path, const void *bytes, size_t size, bool commit, billow_error *error) {
    billow_error cause;
    draft *file = billow_draft_create(path, bytes, size, &cause);
    if (!file) {
        return FAIL(error, cause.status, "%s", cause.message);
    }
    billow_status status = commit ? billow_draft_commit(file, error) : BILLOW_OK;
    billow_draft_discard(file);
    return status;
}

billow_status billow_check_writable(const char *path, billow_error *error) {
    return try_draft(path, NULL, 0, false, error);
}

billow_status billow_write_file(const char *path, const void *bytes, size_t size, billow_error *error) {
    return try_draft(path, bytes, size, true, error);
}
