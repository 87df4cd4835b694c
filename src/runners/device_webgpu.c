/* WGSL on Chromium's WebGPU, which calls the functions of builtins/webgpu.js on request. */
#include "base/embedded.h"
#include "runners/device.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

static struct {
    FILE *commands, *answers;
    json_t *session;
} browser;

static const char *browser_name(void) {
    const char *const name = getenv("FOGMATH_BROWSER");
    return name != NULL && name[0] != '\0' ? name : "chromium";
}

/* It reads commands from descriptor 3 and answers on 4. It keeps its files in `folder`, which goes
 * by a short name since one of them is a socket, and it can resolve no host. */
static _Noreturn void become_browser(const char *folder, int commands, int answers) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const int kept[] = {fcntl(commands, F_DUPFD_CLOEXEC, 5), fcntl(answers, F_DUPFD_CLOEXEC, 5)};
    const int nothing = open("/dev/null", O_WRONLY);
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    dup2(kept[0], 3);
    dup2(kept[1], 4);
    const char *const places[] = {"TMPDIR", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "HOME"};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        setenv(places[i], "/proc/self/cwd", 1);
    }
    if (chdir(folder) == 0) {
        execlp(browser_name(), browser_name(), "--headless", "--remote-debugging-pipe",
               "--user-data-dir=profile", "--no-sandbox", "--no-first-run", "--disable-breakpad",
               "--disable-background-networking", "--disable-component-update",
               "--host-resolver-rules=MAP * ~NOTFOUND", "--use-angle=swiftshader",
               "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader", "about:blank", NULL);
    }
    _exit(127);
}

/* Takes over `parameters`, and returns the result, or NULL. */
static json_t *command(const char *method, json_t *parameters, io_error *error) {
    json_t *const request = json_pack("{s:i, s:s, s:o, s:O*}", "id", 1, "method", method, "params",
                                      parameters, "sessionId", browser.session);
    json_dumpf(request, browser.commands, JSON_COMPACT);
    fputc('\0', browser.commands);
    fflush(browser.commands);
    json_decref(request);
    char *text = NULL;
    size_t capacity = 0;
    json_t *message = NULL;
    while (json_object_get(message, "id") == NULL &&
           getdelim(&text, &capacity, '\0', browser.answers) > 0) {
        json_decref(message);
        message = json_loads(text, 0, NULL);
    }
    json_t *const result = json_incref(json_object_get(message, "result"));
    if (result == NULL) {
        io_fail(error,
                "%s did not answer; --wgsl needs Chromium (on Debian: chromium), which "
                "FOGMATH_BROWSER may name",
                browser_name());
    }
    json_decref(message);
    free(text);
    return result;
}

/* Evaluates JavaScript that gives a string, and returns that for the caller to free; or NULL. */
static char *evaluate(json_t *expression, io_error *error) {
    json_t *const result =
        command("Runtime.evaluate",
                json_pack("{s:o, s:b}", "expression", expression, "awaitPromise", true), error);
    const char *value = NULL, *problem = "it gave no answer";
    if (result != NULL) {
        json_unpack(result, "{s:{s?s, s?s}}", "result", "value", &value, "description", &problem);
        if (value == NULL) {
            io_fail(error, "WebGPU failed: %.*s", (int)strcspn(problem, "\n"), problem);
        }
    }
    char *const copy = value != NULL ? strdup(value) : NULL;
    json_decref(result);
    return copy;
}

static bool run(json_t *expression, io_error *error) {
    char *const value = evaluate(expression, error);
    const bool is_done = value != NULL;
    free(value);
    return is_done;
}

/* WebGPU is offered to a page from a file, which may as well be empty. */
static bool open_page(io_error *error) {
    json_t *const target =
        command("Target.createTarget", json_pack("{s:s}", "url", "about:blank"), error);
    if (target == NULL) {
        return false;
    }
    json_object_set_new(target, "flatten", json_true());
    json_t *const session = command("Target.attachToTarget", target, error);
    browser.session = json_object_get(session, "sessionId");
    json_t *const page =
        command("Page.navigate", json_pack("{s:s}", "url", "file:///proc/self/cwd/"), error);
    const bool is_open = page != NULL;
    json_decref(page);
    return is_open && run(json_sprintf("%s\nopenDevice()",
                                       io_embedded_text("src/runners/builtins/", "webgpu.js")),
                          error);
}

static bool open_browser(check_device_needs needs, io_error *error) {
    int commands[2], answers[2];
    const pid_t child =
        pipe2(commands, O_CLOEXEC) == 0 && pipe2(answers, O_CLOEXEC) == 0 ? fork() : -1;
    if (child < 0) {
        return io_fail(error, "cannot start %s: %s", browser_name(), strerror(errno));
    }
    if (child == 0) {
        become_browser(needs.folder, commands[0], answers[1]);
    }
    signal(SIGPIPE, SIG_IGN);
    close(commands[0]);
    close(answers[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.answers = fdopen(answers[0], "r");
    return open_page(error);
}

/* Calls a function with a list of arguments, the last of which is bytes in hexadecimal. */
static json_t *call_with(const char *start, const void *bytes, size_t size) {
    char *const digits = calloc(2 * size + 1, 1);
    for (size_t i = 0; digits != NULL && i < 2 * size; i++) {
        digits[i] = "0123456789abcdef"[((const uint8_t *)bytes)[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    json_t *const expression = digits != NULL ? json_sprintf("%s'%s')", start, digits) : NULL;
    free(digits);
    return expression;
}

static bool build(const char *text, char **log, io_error *error) {
    char *const messages = evaluate(call_with("buildShader(", text, strlen(text)), error);
    if (messages != NULL && messages[0] == '\0') {
        free(messages);
        return true;
    }
    *log = messages;
    return false;
}

static bool load(check_plane *planes, int32_t count, int32_t rows, io_error *error) {
    bool loaded = true;
    for (int32_t i = 1; i < count && loaded; i++) {
        char start[64];
        snprintf(start, sizeof start, "loadPlane(%d, ", i);
        loaded = run(
            call_with(start, planes[i], (size_t)rows * sizeof(float[CHECK_PLANE_WIDTH][4])), error);
    }
    return loaded;
}

static uint8_t digit_value(char digit) {
    return (uint8_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
}

static bool draw(const float settings[4], int32_t rows, check_plane pixels, io_error *error) {
    char start[64];
    snprintf(start, sizeof start, "drawRows(%d, ", rows);
    char *const digits = evaluate(call_with(start, settings, sizeof(float[4])), error);
    const bool is_drawn = digits != NULL;
    uint8_t *const bytes = (uint8_t *)pixels;
    for (size_t i = 0; is_drawn && digits[2 * i] != '\0' && i < sizeof(check_plane); i++) {
        bytes[i] = (uint8_t)(digit_value(digits[2 * i]) << 4 | digit_value(digits[2 * i + 1]));
    }
    free(digits);
    return is_drawn;
}

const check_device check_device_wgsl = {open_browser, build, load, draw};
