"""Files as people save them, and outputs that are never lost."""

import os
import resource
import signal
import subprocess

from harness import ADDER, CommandTest

PROGRAMS = {
    "a.6502": ('\\ café\n\tLDA #1 ; one\n\nEQUS "£"\n\\ last\nRTS\n', b"\xa9\x01\x60\x60"),
    "a.8o": (
        '# café\n: main\t0x01 0x02 # two\n:if NO\n9\n:end\n:byte { strlen "é" }\n',
        b"\x01\x02\x01",
    ),
}
SAVINGS = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "a DOS end-of-file byte": lambda text: text.encode() + b"\x1a",
}
SAVES_TWO = 'EQUS STRING$(5000, "x") : SAVE "one", 0, 9 : SAVE "two", 0, 5000'


class Inputs(CommandTest):
    def test_every_way_of_saving_gives_the_same_bytes(self):
        for name, (text, expected) in PROGRAMS.items():
            for how, save in SAVINGS.items():
                with self.subTest(name=name, how=how):
                    self.write(f"my gâme/{name}", save(text))
                    self.assertEqual(self.adder(f"my gâme/{name}", "-").stdout, expected)

    def test_a_path_written_on_windows_is_found_with_a_warning(self):
        self.write("Art/Héro.bin", b"\x07")
        self.write("a.6502", 'INCBIN "art\\HéRO.BIN"')
        self.write("a.8o", ': main\n:include "ART\\héro.bin"')
        for name in "a.6502", "a.8o":
            done = self.adder(name, "-")
            self.assertEqual(done.stdout, b"\x07")
            self.assertRegex(done.err, "warning: .* using 'Art/Héro.bin'")

    def test_the_order_of_search(self):
        self.write("src/a.6502", 'INCLUDE "part"')
        for expected, path in enumerate(["lib/part", "src/part", "part"]):
            self.write(path, f"EQUB {expected}")
            self.assertEqual(self.adder("src/a.6502", "-", "-I", "lib").stdout, bytes([expected]))
        self.write("src/a.8o", ': main\n:include "part.8o"')
        self.write("part.8o", "9")
        for expected, path in enumerate(["lib/part.8o", "src/part.8o"]):
            self.write(path, str(expected))
            self.assertEqual(self.adder("src/a.8o", "-Ilib").stdout, bytes([expected]))

    def test_a_nul_is_refused_outside_a_comment(self):
        for name, good, bad in ("a.6502", "NOP \\ \0", "NOP\nLDA \0"), (
            "a.8o",
            ": main # \0",
            ": main\n1 \0",
        ):
            self.write(name, good)
            self.adder(name, "out.bin")
            self.write(name, bad)
            self.assertRegex(self.adder(name, "out.bin", status=1).err, f"{name}:2:.*a NUL byte")

    def test_a_folder_is_not_a_file(self):
        (self.folder / "dir.8o").mkdir()
        self.assertIn("it is a folder", self.adder("dir.8o", status=1).err)
        for directive in 'INCLUDE "dir.8o"', 'INCBIN "dir.8o"', 'PUTFILE "dir.8o", 0':
            self.write("a.6502", directive)
            self.assertRegex(self.adder("a.6502", status=1).err, "a.6502:1:.*it is a folder")


class Outputs(CommandTest):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_a_failed_build_leaves_the_last_output(self):
        self.write("a.ssd", "good")
        self.write("a.6502", 'NOP : SAVE "A", 0, 1 : LDA #256')
        self.adder("a.6502", "a.ssd", status=1)
        self.assertEqual(self.read("a.ssd"), b"good")

    def test_a_failed_write_leaves_every_output_and_no_litter(self):
        self.write("a.6502", SAVES_TWO)
        self.write("one", "old")
        done = subprocess.run(
            [ADDER, "a.6502"],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("cannot write 'two': file too large", done.stderr)
        self.assertEqual((self.read("one"), self.names()), (b"old", ["a.6502", "one"]))

    def test_an_interrupt_leaves_the_outputs_and_no_litter(self):
        self.write("a.8o", ": main 1")
        self.write("a.ch8", "old")
        os.mkfifo(self.folder / "part.8o")
        with subprocess.Popen([ADDER, "part.8o", "a.ch8"], cwd=self.folder) as process:
            with open(self.folder / "part.8o", "w"):
                process.send_signal(signal.SIGTERM)
                self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertEqual((self.read("a.ch8"), self.names()), (b"old", ["a.8o", "a.ch8", "part.8o"]))

    def test_a_full_device_is_an_error(self):
        self.write("a.8o", ": main 1")
        self.assertIn("no space left", self.adder("a.8o", "/dev/full", status=1).err)
        self.write("a.6502", "PRINT 1")
        for arguments in ["a.8o"], ["a.6502"], ["--help"]:
            with open("/dev/full", "wb") as full:
                done = subprocess.run(
                    [ADDER, *arguments],
                    cwd=self.folder,
                    stdout=full,
                    stderr=subprocess.DEVNULL,
                    check=False,
                )
            self.assertEqual(done.returncode, 1)

    def test_an_output_never_replaces_a_source(self):
        self.write("a.8o", ': main\n:include "part.8o"')
        self.write("part.8o", "1")
        (self.folder / "link.ch8").symlink_to("part.8o")
        for output in "a.8o", "./part.8o", "link.ch8":
            self.assertIn("own inputs", self.adder("a.8o", output, status=1).err)
        self.write("a.6502", 'NOP : SAVE "a.6502", 0, 1')
        self.assertIn("own inputs", self.adder("a.6502", status=1).err)
        self.assertEqual(self.read("part.8o"), b"1")

    def test_links_and_pipes_work_as_outputs(self):
        self.write("a.8o", ": main 1")
        (self.folder / "link.ch8").symlink_to("real.ch8")
        os.mkfifo(self.folder / "pipe")
        reader = os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.adder("a.8o", "link.ch8", "pipe")
        self.assertTrue((self.folder / "link.ch8").is_symlink())
        self.assertEqual((self.read("real.ch8"), os.read(reader, 9)), (b"\x01", b"\x01"))
