#include "asm/engine/postponed.h"

#include "asm/engine/memo.h"
#include "base/host.h"

// Fewer bytes pack faster than the passes can be made again; and so do many small batches.
enum { FEWEST_BYTES = 2048, LARGEST_BATCH = 16, MOST_BATCHES = 6 };

typedef struct PostponedCall {
    const Generator *generator;
    GeneratorArgument *arguments;
    size_t argument_count;
    GeneratorCache result;
} PostponedCall;

// Joining several arguments would write to memory that they share with other values.
static bool is_large_and_alone(const GeneratorCall *call) {
    const GeneratorArgument *arguments = call->arguments;
    return call->argument_count > 0 && arguments[0].value.kind == VALUE_DATA &&
           arguments[0].value.data->count >= FEWEST_BYTES &&
           (call->argument_count == 1 || arguments[1].key);
}

bool postpone_call(Engine *engine, const Generator *generator, const GeneratorCall *call) {
    static const char maker = 0;
    Pass *pass = &engine->pass;
    if (!engine->options->threads || !generator_packs(generator) ||
        !generator_may_be_slow(generator) || !is_large_and_alone(call) || pass->rules.is_trial ||
        pass->rules.is_finished || engine->batches_run == MOST_BATCHES) {
        return false;
    }
    // A memo holds the batch that has these bytes. If it was an earlier one, it has done all it
    // can.
    MemoKey key = {.maker = &maker, .arguments = &call->arguments[0].value, .count = 1};
    const Memo *earlier = memo_find(engine, key);
    if (earlier) {
        return earlier->result.number == engine->batches_run;
    }
    if (pass->postponed.count == LARGEST_BATCH || cache_knows(engine->cache, generator, call) ||
        host_processor_count(engine->options->threads) < 2) {
        return false;
    }
    memo_add(engine, key)->result = value_of_number(engine->batches_run);
    PostponedCall *postponed = ARENA_NEW(&pass->arena, PostponedCall);
    *postponed = (PostponedCall){
        generator,
        arena_copy(&pass->arena, call->arguments, call->argument_count * sizeof *call->arguments),
        call->argument_count, .result = {.bytes = 0}};
    ARRAY_PUSH(pass->postponed, postponed);
    return true;
}

static void run_alone(void *context) {
    PostponedCall *postponed = context;
    Arena arena = {0};
    GeneratorShared shared = {0};
    GeneratorCall call = {.arguments = postponed->arguments,
                          .argument_count = postponed->argument_count,
                          .arena = &arena,
                          .shared = &shared};
    Value ignored;
    (void)cache_run(&postponed->result, postponed->generator, &call, &ignored);
    arena_free(&arena);
}

bool postponed_calls_run(Engine *engine) {
    enum { WAIT = 1000 };
    size_t count = engine->pass.postponed.count;
    if (count == 0) {
        return false;
    }
    const Host *host = engine->options->threads;
    PostponedCall **calls = engine->pass.postponed.items;
    HostThread threads[LARGEST_BATCH];
    bool started[LARGEST_BATCH] = {false};
    // The system shares the processors out better than a queue that ends on one long call would.
    for (size_t i = 1; i < count; i++) {
        Problem ignored;
        threads[i] = (HostThread){.work = run_alone, .context = calls[i]};
        started[i] = host_start_thread(host, &threads[i], &ignored);
    }
    run_alone(calls[0]);
    for (size_t i = 0; i < count; i++) {
        HostThread *thread = &threads[i];
        while (started[i]) {
            started[i] = host_join_any(host, &thread, 1, WAIT) != 0;
        }
        cache_merge(engine->cache, &calls[i]->result);
    }
    engine->batches_run++;
    return true;
}
