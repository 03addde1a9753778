// With no project file, the includes are all that say which source a program starts from.
#ifndef ADDER_EDITOR_LSP_INCLUDERS_H
#define ADDER_EDITOR_LSP_INCLUDERS_H

#include "editor/lsp/analysis.h"

// Whether a string after this directive is the path of a source file, or of any file.
bool word_takes_a_source(Text word);
bool word_takes_a_path(Text word);

// Lists the sources that seem to include the document, directly or not, and that nothing includes.
// It looks in whichever of `folders` holds the document, or else in the document's own folder and
// the one above. Only names are compared, so the caller must check by assembling.
void includers_find(const Surroundings *surroundings, const StringList *folders, Arena *arena,
                    const Document *document, StringList *roots);

// BeebAsm's paths start from the working folder. This gives the source's own folder, or the
// one above it from which most of the paths in the source lead to a file.
Text includers_working_folder(const Surroundings *surroundings, Arena *arena, const char *source,
                              Syntax syntax);

#endif
