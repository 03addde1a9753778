// A test file: which program it tests, and the running of its tests.
#ifndef ADDER_PROJECT_TEST_TEST_FILE_H
#define ADDER_PROJECT_TEST_TEST_FILE_H

#include "base/yaml.h"
#include "machine/coverage.h"
#include "machine/debug/debugger.h"
#include "project/job/job.h"

enum { TEST_FORMAT_VERSION = 1 };

typedef struct TestSession {
    const Host *host;
    const char *filter; // only tests whose names hold this are run; may be NULL
    const char *name;   // or only the one of this name; may be NULL
    bool verbose;
    bool lists;         // the tests are named, and not run
    bool as_json;       // one object on a line for each test
    Coverage *coverage; // added to, if it is not NULL
    DebugFace debug;    // if it has a function, one test is debugged and none is reported
    size_t passed;
    size_t failed; // a file that cannot be run counts as one
    bool cannot_print;
} TestSession;

// Checks the file's top level, and puts its settings in `job`, with paths taken from `folder`.
bool test_file_settings(const YamlReader *reader, const YamlNode *file, Text folder, Job *job);

bool is_test_file_name(const char *path);

// Adds the test files in or below a folder to `paths`, and any folder that it cannot list to
// `unlisted`.
void test_files_find(const Host *host, Arena *arena, const char *folder, StringList *paths,
                     StringList *unlisted);

// Prints its failures.
void test_file_run(TestSession *session, const char *path);

#endif
