#include "machine/bbc/install.h"

enum { MILLISECONDS_BETWEEN_LOOKS = 100 };

static const char PACKAGE[] = "jsbeeb@" JSBEEB_VERSION;
static const char PACKAGE_FOLDER[] = "node_modules/jsbeeb";

// It is written last, so that an interrupted installation is not taken for a whole one.
static const char FINISHED_MARK[] = "installed";

bool install_explain_no_node(const char *program, Problem *problem) {
    return FAIL(
        problem,
        "cannot run '%s' (%s); the BBC Micro's emulator needs Node.js 20 or later, which on "
        "Debian is 'sudo apt install nodejs npm'; then run 'adder setup bbc'",
        program, problem->text);
}

static const char *installation_folder(const Host *host, Arena *arena, Problem *problem) {
    static const struct {
        const char *variable;
        const char *below;
    } PLACES[] = {{"XDG_DATA_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", "/.local/share"}};
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *folder = host_variable(host, PLACES[i].variable);
        if (folder) {
            return arena_format(arena, "%s%s/adder/jsbeeb-" JSBEEB_VERSION, folder,
                                PLACES[i].below);
        }
    }
    problem_set(problem,
                "there is no data folder for 'adder setup bbc' to put jsbeeb in; set HOME, "
                "XDG_DATA_HOME or ADDER_JSBEEB");
    return NULL;
}

static bool has_file(const Host *host, Arena *arena, const char *folder, const char *name) {
    return host_status(host, path_join(arena, text_of(folder), name)).kind == HOST_FILE;
}

// The folder may also be a node_modules that holds the package, or the folder above that.
static const char *package_in(const Host *host, Arena *arena, const char *folder,
                              Problem *problem) {
    static const char *const BELOW[] = {".", "jsbeeb", PACKAGE_FOLDER};
    for (size_t i = 0; i < COUNT_OF(BELOW); i++) {
        const char *package = path_join(arena, text_of(folder), BELOW[i]);
        if (has_file(host, arena, package, "src/6502.js")) {
            return host_real_path(host, arena, package, problem);
        }
    }
    return NULL;
}

static const char *installed_package(const Host *host, Arena *arena, const char *folder,
                                     Problem *problem) {
    return has_file(host, arena, folder, FINISHED_MARK) ? package_in(host, arena, folder, problem)
                                                        : NULL;
}

const char *install_find_jsbeeb(const Host *host, Arena *arena, Problem *problem) {
    const char *named = host_variable(host, "ADDER_JSBEEB");
    const char *folder = named ? named : installation_folder(host, arena, problem);
    if (!folder) {
        return NULL;
    }
    const char *package = (named ? package_in : installed_package)(host, arena, folder, problem);
    if (!package && named) {
        problem_set(problem,
                    "ADDER_JSBEEB is '%s', and jsbeeb is not there; correct it, or unset it "
                    "and run 'adder setup bbc'",
                    named);
    } else if (!package) {
        problem_set(problem,
                    "the BBC Micro's emulator, jsbeeb, is not installed; run 'adder setup bbc'");
    }
    return package;
}

// The optional packages are for jsbeeb's desktop program, and no script is needed.
static bool run_npm(const Host *host, const char *folder, Problem *problem) {
    const char *arguments[] = {"npm",          "install",          "--prefix",        folder,
                               "--save-exact", "--ignore-scripts", "--omit=optional", "--no-audit",
                               "--no-fund",    "--loglevel=error", PACKAGE,           NULL};
    HostChild npm = {.arguments = arguments, .streams = CHILD_CAPTURED};
    if (!host_start_child(host, &npm, problem)) {
        return install_explain_no_node("npm", problem);
    }
    while (host_attend_child(host, &npm, MILLISECONDS_BETWEEN_LOOKS)) {
    }
    host_stop_child(host, &npm);
    if (npm.status != 0) {
        (void)host_print(host, HOST_ERROR, buffer_bytes(&npm.printed.streams[HOST_ERROR]));
    }
    printed_free(&npm.printed);
    return npm.status == 0 || FAIL(problem, "npm could not install jsbeeb in '%s'", folder);
}

const char *install_jsbeeb(const Host *host, Arena *arena, Problem *problem) {
    const char *folder = installation_folder(host, arena, problem);
    if (!folder) {
        return NULL;
    }
    if (!host_make_folders(host, folder, problem)) {
        problem_set(problem, "cannot make '%s': %s", folder, problem->text);
        return NULL;
    }
    HostLock lock = {0};
    (void)host_lock(host, folder, true, &lock);
    const char *package = installed_package(host, arena, folder, problem);
    if (!package && run_npm(host, folder, problem)) {
        const char *mark = path_join(arena, text_of(folder), FINISHED_MARK);
        (void)host_remove(host, mark);
        (void)host_write_new(host, mark, bytes_of_text(text_of("")), mark, problem);
        package = installed_package(host, arena, folder, problem);
        if (!package) {
            problem_set(problem, "npm has run, but jsbeeb is not in '%s'", folder);
        }
    }
    host_unlock(host, &lock);
    return package;
}
