#include "asm/syntax.h"

#include "asm/beeb/beeb.h"
#include "asm/octo/octo.h"

const Dialect *syntax_dialect(Syntax syntax) {
    return syntax == SYNTAX_OCTO ? &OCTO_DIALECT : &BEEB_DIALECT;
}

InstructionSet syntax_instruction_set(Syntax syntax) {
    return syntax_dialect(syntax)->instruction_set;
}

double syntax_truth(Syntax syntax) {
    return syntax_dialect(syntax)->truth;
}
