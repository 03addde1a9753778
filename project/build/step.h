// The stages of work.h, for a target that runs a program.
#ifndef ADDER_PROJECT_BUILD_STEP_H
#define ADDER_PROJECT_BUILD_STEP_H

#include "project/build/work.h"

void step_find_inputs(Work *work);

// From here to step_free, an interrupt stops the program but not adder, which puts the files back.
bool step_start(Work *work);

// Takes the Work, on its thread.
void step_await(void *context);
bool step_start_again(Work *work);
void step_finish(Work *work);
void step_free(Work *work);

#endif
