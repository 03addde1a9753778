// A VGM file, retuned for the BBC Micro and packed.
#include "macros/generators/vgm.h"

#include "disk/gzip.h"
#include "macros/generators/families.h"
#include "macros/generators/sound.h"

static bool is_heard(const VgmFrame *frame, size_t index) {
    return frame->registers[index + 1] != SN76489_SILENT;
}

// Periodic noise that follows the third tone is a common bass. Its pitch is that tone's, divided by
// the length of the shift register, which is not the same in every chip.
static bool drives_bass(const VgmFrame *frame, size_t index) {
    return index == VGM_THIRD_TONE && frame->registers[VGM_NOISE] == SN76489_NOISE_FROM_TONE &&
           !is_heard(frame, index);
}

// Gives the number of frames in which a note that is heard had to go up by octaves.
static size_t retune(VgmTune *tune) {
    size_t raised = 0;
    for (size_t i = 0; i < tune->frames.count; i++) {
        VgmFrame *frame = &tune->frames.items[i];
        bool any_raised = false;
        for (size_t index = 0; index < VGM_NOISE; index += 2) {
            bool is_bass = drives_bass(frame, index);
            double scale = SN76489_BBC_CLOCK / tune->clock *
                           (is_bass ? (double)tune->noise_bits / SN76489_BBC_NOISE_BITS : 1);
            double period = frame->registers[index];
            // The BBC Micro's chip takes a period of 0 as the longest.
            if (period == 0 && tune->zero_is_longest) {
                continue;
            }
            for (period *= scale; round(period) > SN76489_LONGEST_PERIOD;) {
                period /= 2;
                any_raised |= is_heard(frame, is_bass ? VGM_NOISE : index);
            }
            frame->registers[index] = (uint16_t)fmax(1, round(period));
        }
        raised += any_raised;
    }
    return raised;
}

static const Sound *sound_of(BoundCall *call, const VgmTune *tune, double rate) {
    SoundEvent *events =
        ARENA_ARRAY(call->arena, SoundEvent, tune->frames.count * VGM_REGISTERS / 2);
    Sound sound = {.events = events, .seconds = (double)tune->frames.count / rate};
    for (size_t i = 0; i < tune->frames.count; i++) {
        const uint16_t *registers = tune->frames.items[i].registers;
        for (size_t index = 0; index < VGM_REGISTERS; index += 2) {
            unsigned period = registers[index == VGM_NOISE ? VGM_THIRD_TONE : index];
            period = period > 0 ? period : SN76489_LONGEST_PERIOD + 1;
            SoundEvent event = index == VGM_NOISE
                                   ? sn76489_noise(registers[index], period)
                                   : (SoundEvent){.rate = sn76489_reciprocal(period)};
            event.attenuation = registers[index + 1];
            event.start = (double)i / rate;
            event.end = (double)(i + 1) / rate;
            events[sound.count] = event;
            sound.count += event.attenuation != SN76489_SILENT;
        }
    }
    return arena_copy(call->arena, &sound, sizeof sound);
}

static bool read_tune(BoundCall *call, GeneratorFile file, unsigned rate, VgmTune *tune) {
    enum { WORK_PER_FILE_BYTE = 20 };
    Buffer unpacked = {0};
    Problem problem;
    bool is_packed = gzip_recognise(file.contents);
    bool whole = !is_packed || gzip_unpack(file.contents, &unpacked, &problem);
    Bytes bytes = is_packed ? buffer_bytes(&unpacked) : file.contents;
    if (call_spend(call, WORK_PER_FILE_BYTE * (double)bytes.length) &&
        !(whole && vgm_read(bytes, rate, tune, &problem))) {
        call_fail(call, "path", "cannot read the music '%s': %s", file.path, problem.text);
    }
    buffer_free(&unpacked);
    return !call->failed;
}

Value generate_vgm(BoundCall *call) {
    GeneratorFile file = call_file(call, "path");
    unsigned rate = (unsigned)call_size(call, "rate", 1, 1000);
    VgmTune tune = {0};
    Buffer packed = {0};
    Data *list = NULL;
    if (read_tune(call, file, rate, &tune)) {
        size_t raised = retune(&tune);
        if (raised > 0 && !call_switch(call, "raise")) {
            call_warn(call,
                      "'%s' goes below the BBC Micro's lowest note, 122 Hz, in %zu of its %zu "
                      "frames, and those notes are "
                      "raised by octaves; raise=1 does that without a warning",
                      file.path, raised, tune.frames.count);
        }
        if (call_spend(call, vgm_pack(&tune, &packed)) && packed.length > UINT16_MAX) {
            call_fail(call, "path", "'%s' passes the limit of 64 KB when it is packed", file.path);
        }
        list = data_of_bytes(call->arena, buffer_bytes(&packed));
        list->sound = sound_of(call, &tune, rate);
    }
    buffer_free(&packed);
    ARRAY_FREE(tune.frames);
    return value_of_data(list);
}
