/* drop-files WINDOW PATH...: drops files on an X window as a file manager does, by the XDND protocol. */
#include <X11/Xlib.h>
#include <glib.h>

enum { XDND_VERSION = 5 };

static Display *display;

static Atom atom(const char *name) {
    return XInternAtom(display, name, False);
}

static void tell(Window target, const char *message, Window source, long first, long second) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = target,
                                .message_type = atom(message),
                                .format = 32,
                                .data.l = {(long)source, first, second, 0, (long)atom("XdndActionCopy")}}};
    XSendEvent(display, target, False, NoEventMask, &event);
}

static void hand_over(const XSelectionRequestEvent *request, const GString *uris) {
    XChangeProperty(display, request->requestor, request->property, request->target, 8, PropModeReplace,
                    (const unsigned char *)uris->str, (int)uris->len);
    XEvent answer = {.xselection = {.type = SelectionNotify,
                                    .requestor = request->requestor,
                                    .selection = request->selection,
                                    .target = request->target,
                                    .property = request->property,
                                    .time = request->time}};
    XSendEvent(display, request->requestor, False, NoEventMask, &answer);
}

int main(int argc, char **argv) {
    display = XOpenDisplay(NULL);
    if (!display || argc < 3) {
        g_printerr("drop-files needs a display, a window's number and files\n");
        return 1;
    }
    g_autoptr(GString) uris = g_string_new(NULL);
    for (int i = 2; i < argc; i++) {
        g_autofree char *path = g_canonicalize_filename(argv[i], NULL);
        g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
        g_string_append_printf(uris, "%s\r\n", uri);
    }
    const Window target = g_ascii_strtoull(argv[1], NULL, 10);
    const Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    tell(target, "XdndEnter", source, (long)XDND_VERSION << 24, (long)atom("text/uri-list"));
    tell(target, "XdndDrop", source, 0, CurrentTime);
    XEvent event = {0};
    while (event.type != ClientMessage || event.xclient.message_type != atom("XdndFinished")) {
        XNextEvent(display, &event);
        if (event.type == SelectionRequest) {
            hand_over(&event.xselectionrequest, uris);
        }
    }
    XCloseDisplay(display);
    return 0;
}
