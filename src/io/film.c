/* Pipes raw frames to ffmpeg, which writes a draft. */
#include "io/disk.h"
#include "io/images.h"

#include "core/support.h"

#include <assert.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Frames are sRGB; left alone, ffmpeg would convert them with the matrix of standard-definition television. */
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp"
/* On the frames: from version 7.1 on, ffmpeg takes the encoder's tags from there and passes over its own flags. */
#define COLOUR_TAGS ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

/* A GIF times its frames in hundredths of a second, up to 65,535, and players show a delay of 1 as one of 10. */
#define FASTEST_GIF 50.0
#define SLOWEST_GIF (100.0 / 65535)

/* H.264 as players take it has even sides, so an odd one repeats its last pixel. The rates are generous and the
 * quantisers favour flat areas, so that the dither that hides banding survives. */
static const char *const encodings[] = {
    [FORMAT_MP4] =
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,fillborders=right=ODD_WIDTH:bottom=ODD_HEIGHT:mode=smear," TO_BT709
        ",format=yuv420p" COLOUR_TAGS " -c:v libx264 -crf 14 -tune film -aq-mode 3 -movflags +faststart -f mp4",
    [FORMAT_WEBM] = "-vf " TO_BT709 ",format=yuv420p|yuva420p" COLOUR_TAGS
                    " -c:v libvpx-vp9 -crf 12 -b:v 0 -aq-mode 1 -cpu-used 4 -row-mt 1 -f webm",
    [FORMAT_GIF] = "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=3 -f gif",
};

struct billow_film {
    draft *file;
    int pipe;
    size_t frame_bytes;
    double fps, kept_fps; /* frames are dropped to keep the pace, if the format cannot play them all */
    int given, kept;
};

/* Only our own words are split; the path stays one argument, and no shell sees any of it. */
static char **ffmpeg_arguments(format_id format, const billow_raster *layout, double fps, const char *path) {
    static const char *const pixel_formats[] = {[1] = "gray", [3] = "rgb24", [4] = "rgba"};
    char rate[G_ASCII_DTOSTR_BUF_SIZE];
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "ffmpeg -v error -xerror -y -f rawvideo -pix_fmt %s -s %dx%d -framerate %s -i - %s OUTPUT",
                    pixel_formats[layout->channels], layout->width, layout->height,
                    g_ascii_dtostr(rate, sizeof rate, fps), encodings[format]);
    g_string_replace(words, "ODD_WIDTH", layout->width % 2 ? "1" : "0", 1);
    g_string_replace(words, "ODD_HEIGHT", layout->height % 2 ? "1" : "0", 1);
    char **arguments = g_strsplit(words->str, " ", 0);
    char **last = &arguments[g_strv_length(arguments) - 1];
    g_free(*last);
    *last = g_strconcat("file:", path, NULL);
    return arguments;
}

billow_film *billow_film_start(const char *path, const billow_raster *layout, double fps, billow_error *error) {
    if (billow_check_raster(path, layout, true, error)) {
        return NULL;
    }
    const format_id format = billow_format_id(billow_format_of(path, error));
    if (format == FORMAT_GIF && fps < SLOWEST_GIF) {
        describe_failure(error, BILLOW_BAD_INPUT, "%s: a GIF shows a frame for at most 655 seconds; raise --fps", path);
        return NULL;
    }
    draft *file = billow_draft_create(path, NULL, 0, error);
    if (!file) {
        return NULL;
    }
    billow_film *film = g_new(billow_film, 1);
    *film = (billow_film){file, -1, billow_raster_bytes(layout), fps,
                          .kept_fps = format == FORMAT_GIF ? MIN(fps, FASTEST_GIF) : fps};
    g_auto(GStrv) arguments = ffmpeg_arguments(format, layout, film->kept_fps, file->hidden_path);
    g_autoptr(GError) cause = NULL;
    billow_hold_interrupts();
    bool started = g_spawn_async_with_pipes(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                            NULL, NULL, &file->writer, &film->pipe, NULL, NULL, &cause);
    billow_allow_interrupts();
    if (!started) {
        describe_failure(error, BILLOW_FAILED, "%s needs ffmpeg; install it, or write name-%%04d.png: %s", path,
                         cause->message);
        billow_film_abandon(film);
        return NULL;
    }
    return film;
}

billow_status billow_film_add(billow_film *film, const billow_raster *frame, billow_error *error) {
    if (billow_raster_bytes(frame) != film->frame_bytes) {
        return REFUSE(error, "all frames of a film must be of one size");
    }
    if (film->kept * film->fps >= ++film->given * film->kept_fps) {
        return BILLOW_OK;
    }
    film->kept++;
    return billow_write_all(film->pipe, frame->samples, film->frame_bytes)
               ? BILLOW_OK
               : FAIL(error, BILLOW_FAILED, "cannot write %s: ffmpeg stopped early", film->file->path);
}

/* Whether it succeeded. It is reaped last, so that an interrupt can never signal a stranger with its number. */
static bool await_ffmpeg(billow_film *film) {
    assert(film->file->writer > 0);
    close(film->pipe);
    siginfo_t end = {0};
    waitid(P_PID, (id_t)film->file->writer, &end, WEXITED | WNOWAIT);
    billow_hold_interrupts();
    waitpid(film->file->writer, NULL, 0);
    film->file->writer = 0;
    billow_allow_interrupts();
    return end.si_code == CLD_EXITED && end.si_status == 0;
}

billow_status billow_film_finish(billow_film *film, billow_error *error) {
    bool written = await_ffmpeg(film) && lseek(film->file->descriptor, 0, SEEK_END) > 0;
    billow_status status = written ? billow_draft_commit(film->file, error)
                                   : FAIL(error, BILLOW_FAILED, "cannot write %s: ffmpeg failed", film->file->path);
    billow_film_abandon(film);
    return status;
}

void billow_film_abandon(billow_film *film) {
    if (film->file->writer) {
        kill(film->file->writer, SIGKILL);
        await_ffmpeg(film);
    }
    billow_draft_discard(film->file);
    g_free(film);
}
