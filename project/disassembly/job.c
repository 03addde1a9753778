#include "project/disassembly/job.h"

#include "base/numerals.h"
#include "base/path.h"
#include "disk/basic.h"
#include "output/disassembler/symbol_file.h"
#include "project/disk/job.h"
#include "project/job/overwrite.h"

enum { ADDRESS_MASK = MEMORY_SIZE - 1, LONGEST_DFS_NAME = 7 };

typedef struct Subject {
    DiskJob disk; // first, so that an action can find the rest; it also serves for a host file
    const DisassemblyJob *job;
    bool has_addresses; // binary.load and binary.exec came with the file
    Binary binary;
} Subject;

// ---- Reading the file

static void take_file(Subject *subject, const VolumeFile *file) {
    subject->binary.file_name = volume_short_name(file->name);
    subject->binary.load = file->load;
    subject->binary.exec = file->exec;
    subject->has_addresses = true;
}

// With no name given, the image must hold only one file besides its !BOOT.
static const VolumeFile *only_file(DiskJob *disk) {
    const VolumeFile *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < disk->volume.files.count; i++) {
        const VolumeFile *file = &disk->volume.files.items[i];
        if (!file->is_directory &&
            !text_equal_nocase(text_of(volume_short_name(file->name)), text_of("!BOOT"))) {
            only = file;
            count++;
        }
    }
    if (count != 1) {
        const char *image = disk->operands.items[0];
        problem_set(&disk->problem, "'%s' holds %zu files; choose one, as in %s:%s", image, count,
                    image, only ? volume_short_name(only->name) : "NAME");
    }
    return count == 1 ? only : NULL;
}

static bool read_from_image(Subject *subject, const char *image, const char *name) {
    DiskJob *disk = &subject->disk;
    ARRAY_PUSH(disk->operands, image);
    ARRAY_PUSH(disk->operands, name);
    const VolumeFile *file = !disk_open(disk, FAULTS_WARN) ? NULL
                             : name                        ? disk_choose_one(disk)
                                                           : only_file(disk);
    if (!file || !disk_check_whole(disk, file)) {
        return false;
    }
    subject->binary.bytes = file->contents;
    take_file(subject, file);
    return !file->is_directory || FAIL(&disk->problem, "'%s' is a directory", file->name);
}

static bool read_from_host(Subject *subject) {
    Import import = {.inputs = &subject->disk.inputs};
    Problem *problem = &subject->disk.problem;
    if (!inputs_read(import.inputs, subject->job->path, &subject->binary.bytes, problem)) {
        return false;
    }
    subject->binary.file_name =
        arena_format(&import.inputs->arena, "%.*s", LONGEST_DFS_NAME,
                     arena_string(&import.inputs->arena, path_stem(subject->job->path)));
    if (!import_sidecar_of(&import, subject->job->path)) {
        return true;
    }
    bool read = import_add(&import, subject->job->path, problem);
    if (read && import.entries.count > 0) {
        take_file(subject, &import.entries.items[0].inf.file);
    }
    import_free(&import);
    return read;
}

static bool is_image(const char *path) {
    VolumeFormat format = VOLUME_FOLDER;
    return volume_format_of_path(path, &format) && format != VOLUME_FOLDER;
}

static bool read_subject(Subject *subject) {
    const char *path = subject->job->path;
    if (subject->job->file_name || is_image(path)) {
        return read_from_image(subject, path, subject->job->file_name);
    }
    for (const char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *image =
            arena_string(&subject->disk.inputs.arena, (Text){path, (size_t)(colon - path)});
        if (is_image(image)) {
            return read_from_image(subject, image, colon + 1);
        }
    }
    return read_from_host(subject);
}

// ---- Where it runs

static bool is_chip8(const Subject *subject) {
    if (subject->job->has_cpu) {
        return subject->job->is_chip8;
    }
    if (path_has_extension(subject->job->path, ".ch8") ||
        path_has_extension(subject->job->output, ".8o")) {
        return true;
    }
    return !subject->job->has_origin && !subject->has_addresses &&
           !is_sideways_rom(subject->binary.bytes) &&
           !path_has_extension(subject->job->output, ".6502") &&
           !path_has_extension(subject->job->output, ".asm");
}

static bool place_chip8(Subject *subject) {
    Binary *binary = &subject->binary;
    bool agrees = !subject->job->has_origin || binary->origin == CHIP8_PROGRAM_START;
    binary->instruction_set = INSTRUCTIONS_CHIP8;
    binary->origin = CHIP8_PROGRAM_START;
    return agrees ||
           FAIL(&subject->disk.problem, "a CHIP-8 ROM starts at 0x200; --org is for the 6502");
}

static void add_own_entry(Subject *subject) {
    Binary *binary = &subject->binary;
    uint32_t offset = (binary->exec - binary->load) & ADDRESS_MASK;
    Buffer listing = {0};
    BasicLosses losses = {0};
    Problem ignored;
    bool is_basic = basic_list(binary->bytes, &listing, &losses, &ignored);
    buffer_free(&listing);
    if (is_basic && offset < binary->bytes.length - losses.trailing) {
        offset = MEMORY_SIZE;
    }
    if (offset < binary->bytes.length) {
        ARRAY_PUSH(binary->entries, binary->origin + offset);
    } else if (subject->job->entries.count == 0) {
        say_warning(
            subject->disk.host,
            is_basic ? "'%s' is BASIC, which 'adder disk cat --basic' lists; it is written as data"
                     : "'%s' does not run from within itself, so it is written as data; --entry "
                       "names its code",
            subject->job->path);
    }
}

static bool place_6502(Subject *subject) {
    Binary *binary = &subject->binary;
    bool is_rom = is_sideways_rom(binary->bytes);
    if (binary->bytes.length == 0) {
        return FAIL(&subject->disk.problem, "'%s' is empty", subject->job->path);
    }
    if (!subject->job->has_origin) {
        uint32_t seen = 0;
        bool is_seen = !is_rom && guess_origin(binary->bytes, &seen);
        if (!is_rom && !subject->has_addresses) {
            return FAIL(&subject->disk.problem, "'%s' does not say where it runs; give --org%s",
                        subject->job->path,
                        is_seen ? arena_format(&subject->disk.inputs.arena,
                                               " (its calls suggest 0x%X)", seen)
                                : "");
        }
        if (is_seen && seen != (binary->load & ADDRESS_MASK)) {
            say_warning(subject->disk.host,
                        "'%s' seems to move itself before it runs; try --org 0x%X",
                        subject->job->path, seen);
        }
        binary->origin = is_rom ? SIDEWAYS_START : binary->load & ADDRESS_MASK;
        // Text and data files often have &FFFFFFFF, or another address that means none.
        binary->origin = binary->origin + binary->bytes.length > MEMORY_SIZE ? 0 : binary->origin;
    }
    if (!subject->has_addresses) {
        binary->load = binary->origin;
        binary->exec = binary->entries.count > 0 ? binary->entries.items[0] : binary->origin;
    }
    if (!(is_rom && binary->origin == SIDEWAYS_START) &&
        (subject->has_addresses || binary->entries.count == 0)) {
        add_own_entry(subject);
    }
    return true;
}

// ---- Knowledge

static bool read_symbols(Subject *subject, const char *path) {
    Inputs *inputs = &subject->disk.inputs;
    Problem *problem = &subject->disk.problem;
    Bytes file;
    size_t before = subject->binary.names.count;
    bool read = inputs_read(inputs, path, &file, problem) &&
                (symbol_file_read(&inputs->arena, file, &subject->binary.names, problem) ||
                 FAIL(problem, "in '%s', %s", path, problem->text));
    if (read && subject->binary.names.count == before) {
        say_warning(subject->disk.host, "'%s' names no addresses", path);
    }
    return read;
}

static bool add_entry(Subject *subject, const char *where) {
    Binary *binary = &subject->binary;
    for (size_t i = 0; i < binary->names.count; i++) {
        if (strcmp(binary->names.items[i].name, where) == 0) {
            ARRAY_PUSH(binary->entries, binary->names.items[i].address);
            return true;
        }
    }
    int64_t address = 0;
    if (!numeral_parse_whole(where, 0, ADDRESS_MASK, &address, &subject->disk.problem)) {
        return FAIL(&subject->disk.problem,
                    "the entry '%s' is neither an address nor a name in a symbol file", where);
    }
    ARRAY_PUSH(binary->entries, (uint32_t)address);
    return true;
}

static bool take_each(Subject *subject, StringList list, bool (*take)(Subject *, const char *)) {
    for (size_t i = 0; i < list.count; i++) {
        if (!take(subject, list.items[i])) {
            return false;
        }
    }
    return true;
}

// `adder disassemble *.ch8` names a second program where the output belongs.
static bool check_output_name(const char *path, Problem *problem) {
    return !(is_image(path) ||
             path_has_extension_among(path, ".ch8 .c8 .sc8 .xo8 .rom .bin .inf")) ||
           FAIL(problem,
                "'%s' is named like a program, but the output is source; name one file to "
                "disassemble at a time",
                path);
}

static void check_output_syntax(const Subject *subject) {
    const char *path = subject->job->output;
    bool is_octo = subject->binary.instruction_set == INSTRUCTIONS_CHIP8;
    if (is_octo ? is_beebasm_source_name(path) : path_has_extension(path, ".8o")) {
        say_warning(subject->disk.host, "'%s' will hold %s source, whatever its name says", path,
                    is_octo ? "Octo" : "BeebAsm");
    }
}

static bool write_disassembly(DiskJob *disk) {
    Subject *subject = (Subject *)disk;
    const DisassemblyJob *job = subject->job;
    if (!check_output_name(job->output, &disk->problem) || !read_subject(subject) ||
        !take_each(subject, job->symbol_files, read_symbols) ||
        !take_each(subject, job->entries, add_entry) ||
        !(is_chip8(subject) ? place_chip8 : place_6502)(subject)) {
        return false;
    }
    check_output_syntax(subject);
    Buffer source = {0};
    bool done = disassemble(&subject->binary, &source, &disk->problem);
    (void)outputs_add(&disk->outputs, job->output, buffer_bytes(&source));
    buffer_free(&source);
    return done ||
           FAIL(&disk->problem, "cannot disassemble '%s': %s", job->path, disk->problem.text);
}

bool disassembly_perform(const DisassemblyJob *job, const Host *host) {
    Subject subject = {
        .disk.host = host, .job = job, .binary = {.origin = job->origin, .cpu = job->cpu}};
    bool done = disk_perform(&subject.disk, write_disassembly);
    ARRAY_FREE(subject.binary.entries);
    ARRAY_FREE(subject.binary.names);
    ARRAY_FREE(subject.disk.operands);
    return done;
}
