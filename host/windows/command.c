// Finding a program, and joining its arguments into the one line that Windows passes.
#include "host/windows/windows.h"

static const char *const EXTENSIONS[] = {".com", ".exe", ".bat", ".cmd"};

static const char *find_in(Arena *arena, Text folder, const char *name) {
    const char *path = path_join(arena, folder, name);
    Problem ignored;
    // npm, for one, has a shell script with no extension beside its .cmd.
    if (path_extension(name).length > 0 && system_status(path).kind == HOST_FILE) {
        return system_real_path(arena, path, &ignored);
    }
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        const char *extended = arena_format(arena, "%s%s", path, EXTENSIONS[i]);
        if (system_status(extended).kind == HOST_FILE) {
            return system_real_path(arena, extended, &ignored);
        }
    }
    return NULL;
}

// A bare name is looked for along PATH, then in the folder, then beside adder.
static const char *find_program(Arena *arena, const char *name, Text folder) {
    bool bare = path_folder(name).length == 0;
    const char *found = NULL;
    for (const char *rest = bare ? system_variable("PATH") : NULL; rest && !found;) {
        Text each = {rest, strcspn(rest, ";")};
        rest = rest[each.length] ? rest + each.length + 1 : NULL;
        if (each.length >= 2 && each.chars[0] == '"') {
            each = (Text){each.chars + 1, each.length - 2};
        }
        found = each.length > 0 ? find_in(arena, each, name) : NULL;
    }
    found = found ? found : find_in(arena, folder, name);
    const char *adder = bare && !found ? system_program_path(arena) : NULL;
    return adder ? find_in(arena, path_folder(adder), name) : found;
}

static char *with_backslashes(Arena *arena, const char *path) {
    char *copy = arena_string(arena, text_of(path));
    for (char *at = strchr(copy, '/'); at; at = strchr(at, '/')) {
        *at = '\\';
    }
    return copy;
}

// By the C library's rules: backslashes are doubled only before a quote. For cmd.exe a quote is
// doubled and not escaped, so that no part of the argument is ever outside quotes.
static void add_quoted(Buffer *line, const char *argument, bool for_cmd) {
    size_t backslashes = 0;
    buffer_byte(line, '"');
    for (const char *at = argument; *at; at++) {
        if (*at == '"') {
            buffer_fill(line, '\\', backslashes);
            buffer_byte(line, for_cmd ? '"' : '\\');
        }
        buffer_byte(line, (uint8_t)*at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    buffer_fill(line, '\\', backslashes);
    buffer_byte(line, '"');
}

static bool needs_quotes(const char *argument, bool for_cmd) {
    for (const char *at = argument; *at; at++) {
        bool plain = ascii_is_letter(*at) || ascii_is_digit(*at) || strchr("#$+-./:@\\_", *at);
        if (for_cmd ? !plain : ascii_is_space(*at) || *at == '"') {
            return true;
        }
    }
    return argument[0] == '\0';
}

static void add_arguments(Buffer *line, const char *const *arguments, bool for_cmd) {
    for (; *arguments; arguments++) {
        buffer_byte(line, ' ');
        if (needs_quotes(*arguments, for_cmd)) {
            add_quoted(line, *arguments, for_cmd);
        } else {
            buffer_string(line, *arguments);
        }
    }
}

static const char *command_interpreter(Arena *arena) {
    wchar_t folder[MAX_PATH];
    UINT length = GetSystemDirectoryW(folder, COUNT_OF(folder));
    return arena_format(arena, "%s\\cmd.exe", windows_narrow(arena, folder, length));
}

bool windows_command(Arena *arena, const char *const *arguments, const char *folder,
                     WindowsCommand *command, Problem *problem) {
    const char *found = find_program(arena, arguments[0], text_of(folder ? folder : ""));
    if (!found) {
        return windows_fail(problem, ERROR_FILE_NOT_FOUND);
    }
    const char *program = with_backslashes(arena, found);
    bool for_cmd = path_has_extension_among(program, ".bat .cmd");
    // cmd.exe fills in %NAME% even within quotes, and may do so again inside the file.
    for (size_t i = 0; for_cmd && arguments[i]; i++) {
        if (strpbrk(i == 0 ? program : arguments[i], "%\r\n")) {
            return FAIL(problem, "a .bat file cannot safely be given '%%' or a line end, in its "
                                 "path or in an argument");
        }
    }
    Buffer line = {0};
    // No start-up commands, no !NAME!, and only the outermost quotes are taken off.
    buffer_string(&line, for_cmd ? "cmd.exe /d /v:off /s /c \"" : "");
    add_quoted(&line, program, for_cmd);
    add_arguments(&line, arguments + 1, for_cmd);
    buffer_string(&line, for_cmd ? "\"" : "");
    *command = (WindowsCommand){for_cmd ? command_interpreter(arena) : program,
                                buffer_keep(&line, arena).chars};
    return true;
}
