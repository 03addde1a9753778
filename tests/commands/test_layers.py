"""The rules under "Folders" in docs/architecture.md, whose table this reads."""

import graphlib
import re
import unittest
from pathlib import PurePosixPath

from harness import ROOT

NOT_LAYERS = {"bench", "tests"}
SYSTEM_CALL = re.compile(
    r"(?<![\w>.])(fopen|open|remove|rename|exit|_exit|getenv|system|popen|printf|fprintf|puts|fputs"
    r"|putchar|perror|time|clock|localtime|gmtime|rand|strtok|setlocale|fork|chdir)\("
    r"|<(unistd|fcntl|dirent|signal|termios|pthread|threads|windows|io|sys/\w+)\.h>"
)
SYSTEM_TEST = re.compile(r"#\s*(el)?if.*\b(_WIN32|_WIN64|__MINGW\w+|__linux__|__APPLE__)\b")


def read_table():
    """Each folder, and those that it may include."""
    table = {}
    page = (ROOT / "docs/architecture.md").read_text()
    for folder, allowed in re.findall(r"(?m)^\| `(\w+)/` \|.*\| (.*) \|$", page):
        table[folder] = set(table if allowed == "all above" else re.findall(r"`(\w+)`", allowed))
    return table


def code_of(text):
    """C without its comments, and with its strings and characters emptied."""
    return re.sub(r"//.*|/\*(?s:.*?)\*/|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'",
                  lambda found: "" if found[0][0] == "/" else '""', text)


def mutable_globals(code, function_types=()):
    """The declarations of variables that last for the whole run and are not constant."""
    code = re.sub(r"(?m)^#(?:.*\\\n)*.*", "", code)
    found = []
    for head in re.findall(r"(?m)(?:\bstatic\b|^(?!typedef|_Static|extern)(?=\w))[^;={]*", code):
        if head.startswith("enum") or re.fullmatch(r"(struct|union) \w+ ?", head):
            continue
        head = re.sub(r"\[.*?\]|\bARRAY\(.*?\)", " ", head, flags=re.S)
        is_function = re.match(r"[^(]*\((?!\*)", head) or set(head.split()) & set(function_types)
        outermost = head.split(")")[0].split("*")[-1]
        if not is_function and "const" not in outermost.split():
            found.append(" ".join(head.split()))
    return found


MAY_INCLUDE = read_table()
SOURCES = {
    PurePosixPath(path.relative_to(ROOT).as_posix()): path.read_text()
    for folder in MAY_INCLUDE
    for path in (ROOT / folder).rglob("*")
    if path.suffix in {".c", ".h", ".l", ".y"}
}
INCLUDES = [(path, PurePosixPath(name)) for path, text in SOURCES.items()
            for name in re.findall(r'#\s*include "([^"]*)"', text)]


def sources_outside(*folders):
    return [(path, text) for path, text in SOURCES.items() if path.parts[0] not in folders]


class Layers(unittest.TestCase):
    maxDiff = None

    def test_the_table_has_every_folder(self):
        folders = {path.name for path in ROOT.iterdir() if path.is_dir() and
                   not path.name.startswith(("build", ".")) and any(path.glob("**/*.h"))}
        self.assertEqual(folders - NOT_LAYERS - {"editors"}, set(MAY_INCLUDE))

    def test_a_type_in_a_header_has_a_name_of_its_own(self):
        headers = {}
        for path, text in SOURCES.items():
            if path.suffix == ".h" and path.parts[0] != "host":
                for name in re.findall(r"(?m)^(?:typedef .*)?\} (\w+);", text):
                    headers.setdefault(name, []).append(str(path))
        self.assertEqual(headers["Statement"], ["asm/ir/statement.h"])
        self.assertEqual({name: paths for name, paths in headers.items() if len(paths) > 1}, {})

    def test_includes_point_down_the_table(self):
        self.assertGreater(len(INCLUDES), 0)
        self.assertEqual([
            f"{path} includes {name}" for path, name in INCLUDES
            if ".." in name.parts
            or name.parts[0] not in MAY_INCLUDE[path.parts[0]] | {path.parts[0]}
        ], [])

    def test_subfolders_form_no_cycle(self):
        """Seen from any folder, a subfolder counts as one thing, and so does each loose file."""
        needs = {}
        for path, name in INCLUDES:
            depth = next((i for i, part in enumerate(path.parts) if part != name.parts[i]), 0) + 1
            needs.setdefault("/".join(path.parts[:depth]), set()).add("/".join(name.parts[:depth]))
        graphlib.TopologicalSorter(needs).prepare()

    def test_only_host_knows_the_system(self):
        self.assertEqual([
            f"{path}: {found[0]}" for path, text in sources_outside("host")
            for found in [SYSTEM_CALL.search(code_of(text)) or SYSTEM_TEST.search(text)] if found
        ], [])
        self.assertRegex(code_of(SOURCES[PurePosixPath("host/posix/files.c")]), SYSTEM_CALL)

    def test_the_library_has_no_mutable_globals(self):
        types = re.findall(r"(?m)^typedef [\w *]+?(\w+)\((?!\*)", "".join(SOURCES.values()))
        self.assertEqual([
            f"{path}: {head}" for path, text in sources_outside("host", "cli")
            if path.suffix in {".c", ".h"} for head in mutable_globals(code_of(text), types)
        ], [])
        for path, text in SOURCES.items():
            if path.suffix in {".l", ".y"}:
                self.assertRegex(text, r"%option.*\breentrant\b|%define api.pure", path)
                statics = "\n".join(re.findall(r"\bstatic\b.*", code_of(text)))
                self.assertEqual(mutable_globals(statics, types), [], path)

    def test_what_counts_as_a_mutable_global(self):
        for code in ("static int n;", "int n = 1;", "static const char *names[] = {0};",
                     "void f(void) {\n    static Buffer kept;\n}", "static void (*hook)(void);",
                     "static struct {\n    int n;\n} state;", "static ARRAY(int) list;"):
            self.assertEqual(len(mutable_globals(code)), 1, code)
        for code in ("static const int n = 1;", "const char *const NAMES[] = {0};", "enum { A };",
                     "static char *f(int n) {\n    int m;\n}", "struct S {\n    int n;\n};"):
            self.assertEqual(mutable_globals(code), [], code)
