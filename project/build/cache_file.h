// Each target's cache of slow generators' results, kept in .adder/cache/. It only saves time, so
// nothing that goes wrong with it is reported.
#ifndef ADDER_PROJECT_BUILD_CACHE_FILE_H
#define ADDER_PROJECT_BUILD_CACHE_FILE_H

#include "base/host.h"
#include "macros/generators/cache.h"

// `maker` is as for cache_decode. This only reads.
void cache_file_load(const Host *project_host, const char *label, uint64_t maker,
                     GeneratorCache *cache);

void cache_file_save(const Host *project_host, const char *label, uint64_t maker,
                     const GeneratorCache *cache);
void cache_files_erase(const Host *project_host);

#endif
