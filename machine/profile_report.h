// A profile as a table, or in speedscope's format. Either ends it.
#ifndef ADDER_MACHINE_PROFILE_REPORT_H
#define ADDER_MACHINE_PROFILE_REPORT_H

#include "machine/profile.h"

void profile_write_text(Profile *profile, Buffer *out);
void profile_write_speedscope(Profile *profile, Buffer *out);

#endif
