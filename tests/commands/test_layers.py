"""Includes point one way, and only host/ calls the host."""

import re
import unittest

from harness import ROOT

MAY_INCLUDE = {
    "base": set(),
    "backends": {"base"},
    "disk": {"base"},
    "macros": {"base", "disk"},
    "asm": {"base", "backends", "macros"},
}
UPPER = {"machine", "output", "project", "host", "cli"}
MAY_INCLUDE |= {folder: set(MAY_INCLUDE) | UPPER for folder in UPPER}
HOST_CALL = re.compile(
    r"(?<![\w>.@\"'])(fopen|open|exit|_exit|getenv|system|popen|printf|fprintf|puts|time|fork)\("
    r"|<(unistd|fcntl|dirent|signal|termios|sys/\w+)\.h>"
)


def sources(folder):
    return [path for path in (ROOT / folder).rglob("*") if path.suffix in {".c", ".h", ".l", ".y"}]


class Layers(unittest.TestCase):
    def test_includes_point_one_way(self):
        seen = 0
        for folder, allowed in MAY_INCLUDE.items():
            for path in sources(folder):
                for included in re.findall(r'#\s*include "([^"]*)"', path.read_text()):
                    seen += 1
                    self.assertNotIn("..", included, path)
                    self.assertIn(included.split("/")[0], allowed | {folder}, path)
        self.assertGreater(seen, 0)

    def test_only_one_folder_calls_the_host(self):
        callers = {
            str(path.relative_to(ROOT))
            for folder in MAY_INCLUDE
            for path in sources(folder)
            if HOST_CALL.search(re.sub(r"//.*", "", path.read_text()))
        }
        self.assertEqual({caller.split("/")[0] for caller in callers}, {"host"})
