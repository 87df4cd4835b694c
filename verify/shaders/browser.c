#include "shaders/browser.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Chromium reads commands from descriptor 3 and answers on 4, and quits when 3 is closed. */
static const char launch[] =
    "profile=$(mktemp -d) || exit\n"
    "[ \"$(id -u)\" = 0 ] && set -- --no-sandbox\n"
    "timeout 900 \"$FOGMATH_BROWSER\" \"$@\" --headless --remote-debugging-pipe "
    "--user-data-dir=\"$profile\" --no-first-run --disable-quic --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1400,1200 --use-angle=swiftshader "
    "--enable-unsafe-swiftshader --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader "
    "3<&0 4>&1 >/dev/null 2>&1\n"
    "rm -rf \"$profile\"";

static struct {
    pid_t process;
    FILE *commands, *answers;
    char session[64]; /* of the open page */
} browser;

bool browser_is_enabled(void) {
    return getenv("FOGMATH_BROWSER") != NULL;
}

static void stop(void) {
    fclose(browser.commands);
    fclose(browser.answers);
    waitpid(browser.process, NULL, 0);
}

static bool start(io_error *const error) {
    int commands[2], answers[2];
    if (!browser_is_enabled() || pipe2(commands, O_CLOEXEC) != 0 ||
        pipe2(answers, O_CLOEXEC) != 0) {
        return io_fail(error, "cannot start the browser that FOGMATH_BROWSER should name");
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, commands[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, answers[1], STDOUT_FILENO);
    char *const arguments[] = {"sh", "-c", (char *)launch, NULL};
    const int failure = posix_spawnp(&browser.process, "sh", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(commands[0]);
    close(answers[1]);
    browser.commands = fdopen(commands[1], "w");
    browser.answers = fdopen(answers[0], "r");
    signal(SIGPIPE, SIG_IGN);
    atexit(stop);
    return failure == 0 || io_fail(error, "cannot start sh: %s", strerror(failure));
}

/* Skips messages up to the event called `event`, or if that is NULL, up to an answer. */
static json_t *receive(const char *const event, io_error *const error) {
    char *text = NULL;
    size_t capacity = 0;
    json_t *message = NULL;
    while (!message && getdelim(&text, &capacity, '\0', browser.answers) > 0) {
        message = json_loads(text, 0, NULL);
        const char *const method = json_string_value(json_object_get(message, "method"));
        if (event ? !method || strcmp(method, event) != 0 : method != NULL) {
            json_decref(message);
            message = NULL;
        }
    }
    free(text);
    if (!message) {
        io_fail(error, "%s did not answer; is it installed?", getenv("FOGMATH_BROWSER"));
    }
    return message;
}

/* The part of `whole` under `key`, or NULL with `whole` itself as the error. */
static json_t *extract(json_t *const whole, const char *const key, io_error *const error) {
    json_t *const part = json_incref(json_object_get(whole, key));
    if (whole && !part) {
        char *const text = json_dumps(whole, 0);
        io_fail(error, "the browser said %s", text);
        free(text);
    }
    json_decref(whole);
    return part;
}

json_t *browser_command(const char *const method, json_t *const parameters, io_error *const error) {
    json_t *const request =
        json_pack("{s:i, s:s, s:o*, s:s*}", "id", 1, "method", method, "params", parameters,
                  "sessionId", *browser.session ? browser.session : NULL);
    const bool is_running = browser.commands || start(error);
    if (is_running) {
        json_dumpf(request, browser.commands, JSON_COMPACT);
        fputc('\0', browser.commands);
        fflush(browser.commands);
    }
    json_decref(request);
    return is_running ? extract(receive(NULL, error), "result", error) : NULL;
}

static bool succeeded(json_t *const result) {
    json_decref(result);
    return result != NULL;
}

static bool attach_to_new_tab(io_error *const error) {
    json_t *const target =
        browser_command("Target.createTarget", json_pack("{s:s}", "url", "about:blank"), error);
    if (!target) {
        return false;
    }
    json_object_set_new(target, "flatten", json_true());
    json_t *const session =
        extract(browser_command("Target.attachToTarget", target, error), "sessionId", error);
    snprintf(browser.session, sizeof browser.session, "%s",
             session ? json_string_value(session) : "");
    return succeeded(session) && succeeded(browser_command("Page.enable", NULL, error));
}

bool browser_open(const char *const path, io_error *const error) {
    char *const full = realpath(path, NULL);
    if (!full) {
        return io_fail(error, "there is no page %s", path);
    }
    json_t *const address = json_pack("{s:s+}", "url", "file://", full);
    free(full);
    if (!*browser.session && !attach_to_new_tab(error)) {
        json_decref(address);
        return false;
    }
    return succeeded(browser_command("Page.navigate", address, error)) &&
           succeeded(receive("Page.loadEventFired", error));
}

json_t *browser_call(const char *const name, json_t *const argument, io_error *const error) {
    char *const text = json_dumps(argument, JSON_ENCODE_ANY | JSON_COMPACT);
    json_t *const parameters =
        json_pack("{s:o, s:b, s:b}", "expression", json_sprintf("(%s)(%s)", name, text ? text : ""),
                  "awaitPromise", true, "returnByValue", true);
    free(text);
    json_decref(argument);
    json_t *const answer = browser_command("Runtime.evaluate", parameters, error);
    return extract(extract(answer, "result", error), "value", error);
}
