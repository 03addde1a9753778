#include "editor/lsp/reference.h"

#include "asm/beeb/keywords.h"
#include "asm/ir/at_statements.h"
#include "macros/generators/generator.h"

// clang-format off
#define MNEMONIC(word, summary, flags)     {word, ROLE_OF_MNEMONIC, "", summary, flags}
#define DIRECTIVE(word, summary)           {word, ROLE_OF_STATEMENT, NULL, summary, NULL}
#define FUNCTION(word, operands, summary)  {word, ROLE_OF_OPERAND, operands, summary, NULL}
#define KEYWORD(word, operands, summary)   {word, ROLE_OF_STATEMENT, operands, summary, NULL}

static const WordHelp BEEB_WORDS[] = {
    MNEMONIC("ADC", "Add to A, with the carry", "N V Z C"),
    MNEMONIC("AND", "AND with A", "N Z"),
    MNEMONIC("ASL", "Shift left, into the carry", "N Z C"),
    MNEMONIC("BCC", "Branch if the carry is clear", ""),
    MNEMONIC("BCS", "Branch if the carry is set", ""),
    MNEMONIC("BEQ", "Branch if equal, or zero", ""),
    MNEMONIC("BIT", "Test memory against A; the immediate form sets only Z", "N V Z"),
    MNEMONIC("BMI", "Branch if negative", ""),
    MNEMONIC("BNE", "Branch if not equal, or not zero", ""),
    MNEMONIC("BPL", "Branch if not negative", ""),
    MNEMONIC("BRA", "Branch always", ""),
    MNEMONIC("BRK", "Interrupt; on the BBC Micro, raise the error that follows", "I"),
    MNEMONIC("BVC", "Branch if overflow is clear", ""),
    MNEMONIC("BVS", "Branch if overflow is set", ""),
    MNEMONIC("CLC", "Clear the carry", "C"),
    MNEMONIC("CLD", "Leave decimal mode", "D"),
    MNEMONIC("CLI", "Allow interrupts", "I"),
    MNEMONIC("CLR", "Store zero, as STZ does", ""),
    MNEMONIC("CLV", "Clear overflow", "V"),
    MNEMONIC("CMP", "Compare with A", "N Z C"),
    MNEMONIC("CPX", "Compare with X", "N Z C"),
    MNEMONIC("CPY", "Compare with Y", "N Z C"),
    MNEMONIC("DEA", "Subtract one from A", "N Z"),
    MNEMONIC("DEC", "Subtract one", "N Z"),
    MNEMONIC("DEX", "Subtract one from X", "N Z"),
    MNEMONIC("DEY", "Subtract one from Y", "N Z"),
    MNEMONIC("EOR", "Exclusive OR with A", "N Z"),
    MNEMONIC("INA", "Add one to A", "N Z"),
    MNEMONIC("INC", "Add one", "N Z"),
    MNEMONIC("INX", "Add one to X", "N Z"),
    MNEMONIC("INY", "Add one to Y", "N Z"),
    MNEMONIC("JMP", "Jump", ""),
    MNEMONIC("JSR", "Call a routine", ""),
    MNEMONIC("LDA", "Load A", "N Z"),
    MNEMONIC("LDX", "Load X", "N Z"),
    MNEMONIC("LDY", "Load Y", "N Z"),
    MNEMONIC("LSR", "Shift right, into the carry", "N Z C"),
    MNEMONIC("NOP", "Do nothing", ""),
    MNEMONIC("ORA", "OR with A", "N Z"),
    MNEMONIC("PHA", "Push A", ""),
    MNEMONIC("PHP", "Push the flags", ""),
    MNEMONIC("PHX", "Push X", ""),
    MNEMONIC("PHY", "Push Y", ""),
    MNEMONIC("PLA", "Pull A", "N Z"),
    MNEMONIC("PLP", "Pull the flags", "N V D I Z C"),
    MNEMONIC("PLX", "Pull X", "N Z"),
    MNEMONIC("PLY", "Pull Y", "N Z"),
    MNEMONIC("ROL", "Rotate left, through the carry", "N Z C"),
    MNEMONIC("ROR", "Rotate right, through the carry", "N Z C"),
    MNEMONIC("RTI", "Return from an interrupt", "N V D I Z C"),
    MNEMONIC("RTS", "Return from a routine", ""),
    MNEMONIC("SBC", "Subtract from A; a clear carry takes one more", "N V Z C"),
    MNEMONIC("SEC", "Set the carry", "C"),
    MNEMONIC("SED", "Enter decimal mode", "D"),
    MNEMONIC("SEI", "Block interrupts", "I"),
    MNEMONIC("STA", "Store A", ""),
    MNEMONIC("STX", "Store X", ""),
    MNEMONIC("STY", "Store Y", ""),
    MNEMONIC("STZ", "Store zero", ""),
    MNEMONIC("TAX", "Copy A to X", "N Z"),
    MNEMONIC("TAY", "Copy A to Y", "N Z"),
    MNEMONIC("TRB", "Test memory against A, then clear those bits", "Z"),
    MNEMONIC("TSB", "Test memory against A, then set those bits", "Z"),
    MNEMONIC("TSX", "Copy the stack pointer to X", "N Z"),
    MNEMONIC("TXA", "Copy X to A", "N Z"),
    MNEMONIC("TXS", "Copy X to the stack pointer", ""),
    MNEMONIC("TYA", "Copy Y to A", "N Z"),
    MNEMONIC("ANC", "AND with A, and copy bit 7 to the carry", "N Z C"),
    MNEMONIC("ARR", "AND with A, then rotate A right", "N V Z C"),
    MNEMONIC("ASR", "AND with A, then shift A right", "N Z C"),
    MNEMONIC("DCP", "DEC, then CMP", "N Z C"),
    MNEMONIC("ISB", "INC, then SBC", "N V Z C"),
    MNEMONIC("LAX", "Load A and X", "N Z"),
    MNEMONIC("LDS", "Load A, X and the stack pointer with memory AND the stack pointer", "N Z"),
    MNEMONIC("RLA", "ROL, then AND", "N Z C"),
    MNEMONIC("RRA", "ROR, then ADC", "N V Z C"),
    MNEMONIC("SAX", "Store A AND X", ""),
    MNEMONIC("SBX", "Set X to A AND X, less the operand", "N Z C"),
    MNEMONIC("SLO", "ASL, then ORA", "N Z C"),
    MNEMONIC("SRE", "LSR, then EOR", "N Z C"),
    MNEMONIC("BBR", "Branch if a bit in zero page is clear", ""),
    MNEMONIC("BBS", "Branch if a bit in zero page is set", ""),
    MNEMONIC("RMB", "Clear a bit in zero page", ""),
    MNEMONIC("SMB", "Set a bit in zero page", ""),

    DIRECTIVE("EQUB", "Emit bytes, strings and lists"),
    DIRECTIVE("EQUW", "Emit 16-bit words, low byte first"),
    DIRECTIVE("EQUS", "Emit strings, bytes and lists"),
    DIRECTIVE("EQUD", "Emit 32-bit words, low byte first"),
    DIRECTIVE("SKIP", "Leave so many bytes free"),
    DIRECTIVE("SKIPTO", "Leave the bytes up to an address free"),
    DIRECTIVE("IF", "Assemble what follows if the condition is not 0"),
    DIRECTIVE("ELIF", "Try another condition"),
    DIRECTIVE("ELSE", "Assemble what follows if no condition held"),
    DIRECTIVE("ENDIF", "End an IF"),
    DIRECTIVE("FOR", "Repeat up to NEXT, at least once"),
    DIRECTIVE("NEXT", "End a FOR"),
    DIRECTIVE("MACRO", "Define a macro, up to ENDMACRO"),
    DIRECTIVE("ENDMACRO", "End a MACRO"),
    DIRECTIVE("PRINT", "Show values while assembling; ~ gives hexadecimal"),
    DIRECTIVE("ORG", "Set the address"),
    DIRECTIVE("ALIGN", "Move on to a multiple of a power of two"),
    DIRECTIVE("GUARD", "Refuse code that reaches this address"),
    DIRECTIVE("CLEAR", "Free a range of memory, and its guards, for other code"),
    DIRECTIVE("COPYBLOCK", "Copy assembled bytes to another address"),
    DIRECTIVE("INCLUDE", "Assemble another source file here"),
    DIRECTIVE("INCBIN", "Emit the bytes of a file"),
    DIRECTIVE("ASSERT", "Fail unless each condition holds"),
    DIRECTIVE("ERROR", "Fail with a message"),
    DIRECTIVE("SAVE", "Save a range of memory as a file"),
    DIRECTIVE("PUTFILE", "Put a file on the disc as it is"),
    DIRECTIVE("PUTTEXT", "Put a text file on the disc, with the BBC's line ends"),
    DIRECTIVE("PUTBASIC", "Tokenise a BASIC program and put it on the disc"),
    DIRECTIVE("CPU", "Choose the 6502 (0) or the 65C02 (1)"),
    DIRECTIVE("MAPCHAR", "Change the codes that strings are emitted as"),
    DIRECTIVE("RANDOMIZE", "Seed RND"),
    DIRECTIVE("ASM", "Assemble the instruction in a string"),
    DIRECTIVE("SOURCELINE", "Set the line and the file that messages name"),

    FUNCTION("LO", "value", "The low byte"),
    FUNCTION("HI", "value", "The high byte"),
    FUNCTION("SIN", "radians", "The sine"),
    FUNCTION("COS", "radians", "The cosine"),
    FUNCTION("TAN", "radians", "The tangent"),
    FUNCTION("ASN", "value", "The arc sine"),
    FUNCTION("ACS", "value", "The arc cosine"),
    FUNCTION("ATN", "value", "The arc tangent"),
    FUNCTION("SQR", "value", "The square root"),
    FUNCTION("RAD", "degrees", "Degrees as radians"),
    FUNCTION("DEG", "radians", "Radians as degrees"),
    FUNCTION("INT", "value", "The whole part"),
    FUNCTION("ABS", "value", "The size, without the sign"),
    FUNCTION("SGN", "value", "-1, 0 or 1"),
    FUNCTION("RND", "limit", "A random whole number below the limit; for 1, a fraction"),
    FUNCTION("NOT", "value", "Each of 32 bits inverted"),
    FUNCTION("LOG", "value", "The logarithm to base 10"),
    FUNCTION("LN", "value", "The natural logarithm"),
    FUNCTION("EXP", "value", "e to this power"),
    FUNCTION("TIME$", "format", "The time of assembly, as strftime writes it"),
    FUNCTION("STR$", "value", "A number in decimal"),
    FUNCTION("STR$~", "value", "A number in hexadecimal"),
    FUNCTION("VAL", "text", "The number that a string starts with"),
    FUNCTION("EVAL", "text", "The value of the expression in a string"),
    FUNCTION("LEN", "text", "The length of a string"),
    FUNCTION("CHR$", "code", "The character with this code"),
    FUNCTION("ASC", "text", "The code of the first character"),
    FUNCTION("MID$", "text, start, count", "Part of a string, counting from 1"),
    FUNCTION("LEFT$", "text, count", "The start of a string"),
    FUNCTION("RIGHT$", "text, count", "The end of a string"),
    FUNCTION("STRING$", "count, text", "A string, repeated"),
    FUNCTION("UPPER$", "text", "A string in capitals"),
    FUNCTION("LOWER$", "text", "A string in small letters"),
    {0},
};

static const WordHelp OCTO_WORDS[] = {
    KEYWORD(":", "name", "Define a label"),
    KEYWORD(":next", "name", "Label the second byte of the next instruction"),
    KEYWORD(":const", "name value", "Define a constant"),
    KEYWORD(":calc", "name { expression }", "Define a constant, or change one. Operators group to the right"),
    KEYWORD(":alias", "name register", "Name a register"),
    KEYWORD(":macro", "name parameters... { body }", "Define a macro"),
    KEYWORD(":stringmode", "name alphabet { body }", "Define a macro that runs for each character of a string"),
    KEYWORD(":assert", "message { expression }", "Fail if the expression is 0"),
    KEYWORD(":breakpoint", "name", "Stop here in a debugger"),
    KEYWORD(":monitor", "address length", "Show memory or registers in a debugger"),
    KEYWORD(":org", "address", "Set the address"),
    KEYWORD(":byte", "value", "Emit one byte"),
    KEYWORD(":pointer", "address", "Emit a 16-bit address"),
    KEYWORD(":call", "address", "Call a routine"),
    KEYWORD(":unpack", "nybble address", "Put an address in v0 and v1, under a nybble or after 'long'"),
    KEYWORD(":include", "path", "Bring in a source file, a picture or bytes"),
    KEYWORD(":segment", "code-or-data", "Send what follows to the code, or to the data after it"),
    KEYWORD(":if", "option", "Keep the lines up to :else or :end if the option is on"),
    KEYWORD(":unless", "option", "Keep the lines up to :else or :end if the option is off"),
    KEYWORD(":else", "", "Start the other arm of an :if"),
    KEYWORD(":end", "", "End an :if"),
    KEYWORD("if", "condition", "Test a register, for 'then' or 'begin'. <, >, <= and >= change vF"),
    KEYWORD("then", "", "Run the next instruction only if the condition holds"),
    KEYWORD("begin", "", "Run all up to 'else' or 'end' only if the condition holds"),
    KEYWORD("else", "", "Start the other arm of a 'begin'"),
    KEYWORD("end", "", "End a 'begin'"),
    KEYWORD("loop", "", "Start a loop"),
    KEYWORD("while", "condition", "Leave the loop unless the condition holds"),
    KEYWORD("again", "", "Go back to 'loop'"),
    KEYWORD("key", "", "In a condition: the key is down. After := it waits for one"),
    KEYWORD("-key", "", "In a condition: the key is up"),
    KEYWORD("return", "", "Return from a routine"),
    KEYWORD(";", "", "Return from a routine"),
    KEYWORD("clear", "", "Clear the screen"),
    KEYWORD("scroll-left", "", "Scroll 4 pixels left"),
    KEYWORD("scroll-right", "", "Scroll 4 pixels right"),
    KEYWORD("scroll-down", "rows", "Scroll down"),
    KEYWORD("scroll-up", "rows", "Scroll up"),
    KEYWORD("lores", "", "Use the 64 by 32 screen"),
    KEYWORD("hires", "", "Use the 128 by 64 screen"),
    KEYWORD("audio", "", "Take the sound pattern from the 16 bytes at i"),
    KEYWORD("exit", "", "Stop the program"),
    KEYWORD("jump", "address", "Jump"),
    KEYWORD("jump0", "address", "Jump to the address plus v0"),
    KEYWORD("native", "address", "Call a machine code routine"),
    KEYWORD("plane", "mask", "Choose the planes to draw on"),
    KEYWORD("bcd", "register", "Store three decimal digits at i"),
    KEYWORD("save", "register", "Store v0 up to this register at i, or a range such as v2 - v5"),
    KEYWORD("load", "register", "Load v0 up to this register from i, or a range such as v2 - v5"),
    KEYWORD("saveflags", "register", "Store v0 up to this register in the lasting flags"),
    KEYWORD("loadflags", "register", "Load v0 up to this register from the lasting flags"),
    KEYWORD("buzzer", ":= register", "Sound for so many frames"),
    KEYWORD("pitch", ":= register", "Set the rate of the sound pattern"),
    KEYWORD("delay", ":= register", "The timer that counts down once a frame"),
    KEYWORD("sprite", "x y rows", "Draw the sprite at i by exclusive OR. 0 rows is 16 by 16"),
    KEYWORD("i", ":= address", "The address register"),
    KEYWORD("hex", "register", "After i := it is the small glyph of a digit"),
    KEYWORD("bighex", "register", "After i := it is the large glyph of a digit"),
    KEYWORD("random", "mask", "After := it is a random byte, ANDed with the mask"),
    KEYWORD("long", "address", "After i := it is a 16-bit address"),
    {0},
};
// clang-format on

static const char *statement_summary(const char *name) {
    static const char *const summaries[][2] = {
        {"section", "Assemble up to @end at an address of its own, apart from the rest."},
        {"pool", "Name the ranges of memory that @reserve hands out."},
        {"def", "Define a function."},
        {"for", "Repeat up to @end, once for each item."},
        {"if", "Assemble up to @else or @end if the condition is not 0."},
        {"elif", "Try another condition."},
        {"else", "Start the other arm of an @if."},
        {"end", "End a @section, a @for or an @if."},
        {"print", "Show values while assembling."},
        {"error", "Fail with a message, at the outermost macro call."},
        {"save", "Save a list or a string as a file."},
        {"lock", "Lock files on the disc."},
        {"cpu", "Choose the instruction set."},
    };
    for (size_t i = 0; i < COUNT_OF(summaries); i++) {
        if (strcmp(summaries[i][0], name) == 0) {
            return summaries[i][1];
        }
    }
    return "";
}

const WordHelp *reference_words(Syntax syntax) {
    return syntax == SYNTAX_OCTO ? OCTO_WORDS : BEEB_WORDS;
}

const WordHelp *reference_find(Syntax syntax, Text word) {
    for (const WordHelp *help = reference_words(syntax); help->word && word.length > 0; help++) {
        if (ascii_upper(word.chars[0]) == ascii_upper(help->word[0]) &&
            (syntax == SYNTAX_OCTO ? text_is(word, help->word)
                                   : text_equal_nocase(word, text_of(help->word)))) {
            return help;
        }
    }
    return NULL;
}

const char *reference_usage(Arena *arena, Syntax syntax, const WordHelp *help) {
    const char *operands =
        help->operands ? help->operands : beeb_find_directive(text_of(help->word))->usage;
    bool has_brackets = syntax == SYNTAX_BEEB && help->role == ROLE_OF_OPERAND;
    return has_brackets
               ? arena_format(arena, "%s(%s)", help->word, operands)
               : arena_format(arena, "%s%s%s", help->word, operands[0] ? " " : "", operands);
}

bool reference_next_call(Syntax syntax, size_t *cursor, CallHelp *help) {
    size_t left = (*cursor)++;
    for (const GeneratorFamily *family = GENERATOR_FAMILIES; family->title; family++) {
        for (const Generator *generator = family->members; generator->name; generator++) {
            if (left-- == 0) {
                *help = (CallHelp){generator->name, generator->signature, generator->help, false};
                return true;
            }
        }
    }
    for (const AtStatement *row = AT_STATEMENTS; row->name; row++) {
        if ((syntax == SYNTAX_BEEB || !row->beebasm_only) && left-- == 0) {
            *help = (CallHelp){row->name, row->signature, statement_summary(row->name), true};
            return true;
        }
    }
    *help = (CallHelp){AT_DEFINITION.name, NULL, statement_summary(AT_DEFINITION.name), true};
    return left == 0;
}

bool reference_find_call(Syntax syntax, Text name, bool as_statement, CallHelp *help) {
    bool found = false;
    CallHelp each;
    for (size_t cursor = 0; reference_next_call(syntax, &cursor, &each);) {
        if (text_is(name, each.name) && (!found || each.is_statement == as_statement)) {
            *help = each;
            found = true;
        }
    }
    return found;
}
