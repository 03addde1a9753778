"""Runs the tests named, or else those that apply, against the Windows program in $ADDER."""

import fnmatch
import pathlib
import sys
import unittest

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "commands"))
import lsp_harness  # noqa: E402

# A start under Wine takes 50 ms, so these are the modules that lean on the host.
MODULES = """test_windows test_advice test_assemble test_build test_build_features
    test_disk_outputs test_files test_gen test_init test_lost_work test_lsp test_lsp_features
    test_reports""".split()

# These need signals, links, pipes, devices or programs of Linux, or a case-sensitive disc.
LEFT_OUT = """test_lost_work.Steps temporary_files_of_dead_runs test_build_features.Printing
    an_interrupt_leaves a_failed_write_leaves a_full_device links_and_pipes
    written_for_windows written_on_windows found_in_another_case behind_a_symbolic_link
""".split()


def each_test(suite):
    for item in suite:
        yield from each_test(item) if isinstance(item, unittest.TestSuite) else [item]


def speak_of_drive_z():
    """To Wine, the root folder is Z:, and an editor on Windows would say so."""
    as_uri, file_of = pathlib.PurePath.as_uri, lsp_harness.ServerTest.file_of
    pathlib.PurePath.as_uri = lambda path: as_uri(path).replace("///", "///Z:/", 1)
    lsp_harness.ServerTest.file_of = lambda test, uri: file_of(test, uri.replace("/Z:/", "/", 1))


if __name__ == "__main__":
    speak_of_drive_z()
    found = unittest.defaultTestLoader.loadTestsFromNames(sys.argv[1:] or MODULES)
    chosen = [test for test in each_test(found)
              if not any(fnmatch.fnmatch(test.id(), f"*{pattern}*") for pattern in LEFT_OUT)]
    sys.exit(not unittest.TextTestRunner().run(unittest.TestSuite(chosen)).wasSuccessful())
