#include "tests/support/unit.h"

#include "tests/support/volume_checks.h"

static const char *random_name(Volume *volume, uint32_t *seed) {
    static const char *const places[] = {"", "", "A.", "B.", ":2.", "A.B.", "b.C."};
    unsigned place = random_below(seed, COUNT_OF(places));
    return arena_format(&volume->arena, "%s%c", places[place], 'A' + (int)random_below(seed, 12));
}

// False if the volume refuses, as it may when it is full or the name does not suit it.
static bool edit_at_random(Volume *volume, uint32_t *seed) {
    static uint8_t noise[90000];
    for (size_t i = 0; i < sizeof noise; i += 97) {
        noise[i] = (uint8_t)random_below(seed, 256);
    }
    uint32_t lengths[] = {0, 256, random_below(seed, 3000), random_below(seed, sizeof noise)};
    size_t choices = COUNT_OF(lengths) - !volume_is_disc(volume);
    VolumeFile fresh = {.name = random_name(volume, seed),
                        .contents = {noise, lengths[random_below(seed, (uint32_t)choices)]},
                        .load = random_below(seed, 0x20000)};
    Problem problem;
    uint32_t choice = random_below(seed, 12);
    if (choice >= 6 || volume->files.count == 0) {
        VolumeFile *old = volume_namesake(volume, &fresh);
        return old ? volume_replace(volume, old, &fresh, &problem)
                   : volume_add(volume, &fresh, &problem);
    }
    VolumeFile *file = &volume->files.items[random_below(seed, (uint32_t)volume->files.count)];
    switch (choice) {
    case 0:
        return volume_compact(volume, &problem);
    case 1:
        volume_lock(file, random_below(seed, 2));
        return true;
    case 2:
    case 3:
        return volume_rename(volume, file, fresh.name, &problem);
    default:
        volume_remove(volume, file);
        return true;
    }
}

// DFS itself looks for gaps between neighbouring entries, and trusts them to be in order.
static void assert_in_sector_order(const Volume *volume) {
    uint32_t next[2] = {0};
    for (size_t i = 0; i < volume->files.count; i++) {
        const VolumeFile *file = &volume->files.items[i];
        assert_true(file->start >= next[file->side]);
        next[file->side] = file->start + (file->length + SECTOR_BYTES - 1) / SECTOR_BYTES;
    }
}

static void edit_many_times(VolumeFormat format, const char *path) {
    uint32_t seed = 1981 + format;
    Volume volume;
    Buffer image = {0};
    Problem problem;
    assert_true(volume_create(&volume, format, 0, &problem));
    assert_true(volume_write(&volume, &image, &problem));
    volume_free(&volume);
    int accepted = 0;
    for (int round = 0; round < 400; round++) {
        assert_true(volume_read(&volume, buffer_bytes(&image), path, &problem));
        if (edit_at_random(&volume, &seed)) {
            const char *failure = volume_rereading_failure(&volume);
            if (failure) {
                fail_msg("%s, round %d: %s", path, round, failure);
            }
            if (volume_family(&volume) == FAMILY_DFS) {
                assert_in_sector_order(&volume);
            }
            image.length = 0;
            assert_true(volume_write(&volume, &image, &problem));
            accepted++;
        }
        volume_free(&volume);
    }
    assert_true(accepted > 150);
    buffer_free(&image);
}

TEST(any_run_of_edits_leaves_a_sound_image) {
    edit_many_times(VOLUME_SSD, "a.ssd");
    edit_many_times(VOLUME_DSD, "a.dsd");
    edit_many_times(VOLUME_ADF, "a.adf");
    edit_many_times(VOLUME_ADL, "a.adl");
    edit_many_times(VOLUME_UEF, "a.uef");
}

TEST(adfs_refuses_more_gaps_than_its_map_can_list) {
    Volume volume;
    Buffer image = {0};
    Problem problem;
    assert_true(volume_create(&volume, VOLUME_ADF, 0, &problem));
    for (int i = 0; i < 180; i++) {
        const char *name = arena_format(&volume.arena, "D%d.F%d", i / 40, i);
        assert_true(
            volume_add(&volume, &(VolumeFile){.name = name, .contents = BYTES("x")}, &problem));
    }
    bool chosen[200] = {false};
    for (const char *digit = "02468"; *digit; digit++) {
        (void)volume_select(&volume, arena_format(&volume.arena, "D#.F*%c", *digit), chosen);
    }
    for (size_t i = volume.files.count; i-- > 0;) {
        if (chosen[i]) {
            volume_remove(&volume, &volume.files.items[i]);
        }
    }
    assert_false(volume_write(&volume, &image, &problem));
    assert_contains(problem.text, "in 91 pieces, and ADFS can list 82");
    assert_true(volume_compact(&volume, &problem));
    assert_true(volume_write(&volume, &image, &problem));
    buffer_free(&image);
    volume_free(&volume);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_of_edits_leaves_a_sound_image),
        cmocka_unit_test(adfs_refuses_more_gaps_than_its_map_can_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
