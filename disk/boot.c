// The !Boot file, which starts a program on SHIFT+BREAK.
#include "base/suggest.h"
#include "disk/basic.h"
#include "disk/filing.h"

enum { BOOT_BY_EXEC = 3 };

// The name, the text for *RUN and the addresses are BeebAsm's.
bool volume_add_boot(Volume *volume, BootKind kind, const char *name, Problem *problem) {
    if (volume->format == VOLUME_UEF) {
        return true;
    }
    unsigned side = 0;
    name = volume_family(volume) == FAMILY_ADFS ? volume_take_drive(name, &side) : name;
    const char *commands = kind == BOOT_RUN
                               ? arena_format(&volume->arena, "*BASIC\r*RUN %s\r", name)
                               : arena_format(&volume->arena, "*BASIC\rCHAIN \"%s\"\r", name);
    VolumeFile boot = {
        .name = "!Boot", .contents = bytes_of_text(text_of(commands)), .exec = UINT32_MAX};
    volume->sides[0].boot_option = BOOT_BY_EXEC;
    return volume_add(volume, &boot, problem);
}

bool volume_file_is_basic(const VolumeFile *file) {
    size_t entry = (uint16_t)(file->exec - file->load);
    return basic_program_length(file->contents) > 0 &&
           (entry == 0 || entry >= file->contents.length);
}

// *RUN takes a name in quotes, or up to a space, and passes the rest to the program.
static const char *name_in_command(Arena *arena, const char *command) {
    command += strspn(command, " ");
    bool quoted = command[0] == '"';
    return arena_string(arena,
                        (Text){command + quoted, strcspn(command + quoted, quoted ? "\"" : " ")});
}

bool volume_check_boot(Volume *volume, BootKind kind, const char *name, Problem *problem) {
    if (volume->format == VOLUME_UEF) {
        return true;
    }
    name = name_in_command(&volume->arena, name);
    const VolumeFile *file = volume_namesake(volume, &(VolumeFile){.name = name});
    if (!file || file->is_directory) {
        Suggestion suggestion = suggestion_for(text_of(name));
        for (size_t i = 0; i < volume->files.count; i++) {
            suggestion_consider(&suggestion,
                                text_of(volume_short_name(volume->files.items[i].name)));
        }
        return suggestion_refuse(suggestion, "the disc will not boot: it has no file", problem);
    }
    if (kind == BOOT_RUN && volume_file_is_basic(file)) {
        return FAIL(problem,
                    "'%s' is BASIC, which *RUN cannot start; use --chain in place of -boot", name);
    }
    return kind == BOOT_RUN || basic_program_length(file->contents) > 0 ||
           FAIL(problem,
                "'%s' is not BASIC, so CHAIN cannot start it; use -boot in place of --chain", name);
}
