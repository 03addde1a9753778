"""Tunes for the SN76489, VGM files and recordings, and what can be heard of them."""

import gzip
import math
import struct
import wave

from generating import GeneratorTest


def vgm(commands, clock=3579545, version=0x150):
    header = struct.pack("<4sIII", b"Vgm ", 60 + len(commands), version, clock)
    return header.ljust(64, b"\0") + commands


def writes(*values):
    return b"".join(bytes([0x50, value]) for value in values)


def wav(levels, rate, form="<h", channels=1, encoding=1, extra=b""):
    """`form` is a format of struct's, or "24", or "24 in 32"."""
    def sample(level):
        if form.startswith("24"):
            return round(level * 8000000).to_bytes(3, "little", signed=True) + bytes(form != "24")
        scale = {"B": 120, "<h": 30000, "<i": 2 ** 30}.get(form)
        return struct.pack(form, round(level * scale) + 128 * (form == "B") if scale else level)

    size = len(sample(0))
    bits = 24 if form.startswith("24") else 8 * size
    data = b"".join(sample(level) * channels for level in levels)
    body = (b"WAVEfmt " + struct.pack("<IHHIIHH", 16 + len(extra), encoding, channels, rate,
                                      rate * size * channels, size * channels, bits) + extra
            + b"LIST\3\0\0\0abc\0data" + struct.pack("<I", len(data)) + data)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def sine(hertz, rate, count):
    return [math.sin(2 * math.pi * hertz * (n + 0.5) / rate) for n in range(count)]


class SoundTest(GeneratorTest):
    def heard(self, start, end):
        """The frequency of a.wav between two times."""
        with wave.open(str(self.folder / "a.wav")) as file:
            rate = file.getframerate()
            file.setpos(int(start * rate))
            samples = memoryview(file.readframes(int((end - start) * rate))).cast("h")
        middle = (max(samples) + min(samples)) / 2
        rises = [n for n in range(1, len(samples)) if samples[n - 1] <= middle < samples[n]]
        return (len(rises) - 1) * rate / (rises[-1] - rises[0])


class Tunes(SoundTest):
    def test_rows(self):
        # 125,000 / 440 is 284, or &11C.
        self.gives_grid('@tune("A4:2 R @3 A4", chip="sn76489", beat=5, envelope=1)',
                        [[0x1C, 0x11, 10], [0, 0x80, 5], [0x3C, 0x11, 5], [0, 0, 0]])
        self.gives('@tune("N4 @1 n7", chip="sn76489", end=0)', [4, 0, 1, 0x17, 0, 1])

    def test_faults(self):
        self.refuses('@tune("A2", chip="sn76489")', "'A2' is too low")
        self.refuses('@tune("R C N4", chip="sn76489")', "'N4' cannot share a voice with 'C'")
        self.refuses('@tune("@16 C", chip="sn76489")', "@0 to @15")
        self.refuses('@tune("N4", chip="xo")', "is noise")
        self.refuses('@patterns("@1 C")', "has an envelope")
        for levels, part in [("16", "'16' is not a level"), ("1 |", "after a |"),
                             ("1 " * 250, "limit is 256")]:
            self.refuses(f'@envelopes("{levels}")', part)

    def test_preview(self):
        self.adder("gen", '@tune("A4 E5", chip="sn76489", beat=25)', "-o", "a.wav")
        self.assertAlmostEqual(self.heard(0, 0.45), 440, delta=1)
        self.assertAlmostEqual(self.heard(0.5, 0.95), 659.3, delta=1)
        refusal = self.adder("gen", "@list(1)", "-o", "a.wav", status=1).err
        self.assertIn("needs the result", refusal)


class Vgm(SoundTest):
    NOTE = writes(0x8E, 0x0F, 0x90)  # a period of 254

    def test_every_kind_of_wait_and_compression(self):
        self.write("a.vgm", vgm(self.NOTE + b"\x63" * 5 + b"\x66"))
        expected = self.numbers('@vgm("a.vgm")')
        self.assertEqual(expected[18], 5)
        for data in [vgm(self.NOTE + b"\x62" * 6 + b"\x66", version=0x101),
                     gzip.compress(vgm(b"\x4f\xff" + self.NOTE + b"\x61\x2a\x11\x7f\x66"))]:
            self.write("a.vgm", data)
            self.gives('@vgm("a.vgm")', expected)
        self.gives('@at(@vgm("a.vgm", rate=60), 18)', [6])

    def test_notes_keep_their_pitch(self):
        bass = writes(0x9F, 0xC4, 0x06, 0xE3, 0xF0)
        self.write("a.vgm", vgm(self.NOTE + b"\x63" * 25 + bass + b"\x63" * 25 + b"\x66"))
        self.adder("gen", '@vgm("a.vgm")', "-o", "a.wav")
        self.assertAlmostEqual(self.heard(0, 0.5), 3579545 / 32 / 254, delta=1)
        self.assertAlmostEqual(self.heard(0.51, 1), 3579545 / 32 / 100 / 16, delta=0.3)

    def test_notes_that_are_too_low(self):
        self.write("a.vgm", vgm(writes(0x80, 0x3F, 0x90) + b"\x63\x66"))
        self.warns('@vgm("a.vgm")', "in 1 of its 1 frames")

    def test_faults(self):
        whole = vgm(self.NOTE + b"\x63\x66")
        for data, part in [
            (vgm(b"\x52\x28\0\x66"), "another chip, the YM2612"), (vgm(b"\x66", 0), "another chip"),
            (vgm(self.NOTE + b"\x30\x90\x66"), "a second SN76489"), (whole[:-1], "cut short"),
            (whole[:30], "cut short"), (vgm(self.NOTE + b"\x61"), "cut short"),
            (gzip.compress(whole)[:-12], "cut short"), (b"MThd", "not a VGM"),
            (vgm(b"\x01\x66"), "byte 64, &01"), (vgm(b"\x61\xff\xff" * 900), "limit of 65535"),
        ]:
            self.write("a.vgm", data)
            self.refuses('@vgm("a.vgm")', "a.vgm", part)


class Recordings(SoundTest):
    def test_every_encoding(self):
        extensible = struct.pack("<HHIH14x", 22, 16, 3, 1)
        for rate, options in [
            (4000, {}), (44100, {"channels": 2}), (8000, {"form": "B"}), (48000, {"form": "24"}),
            (8000, {"form": "<i"}), (8000, {"form": "<f", "encoding": 3}),
            (8000, {"form": "<d", "encoding": 3}), (8000, {"form": "24 in 32"}),
            (8000, {"encoding": 0xFFFE, "extra": extensible}),
        ]:
            self.write("a.wav", wav(sine(250, rate, rate * 256 // 4000), rate, **options))
            self.gives('@wav("a.wav", pitch=64)', [0xFF, 0] * 16)

    def test_hiss_below_the_gate_is_silent(self):
        self.write("a.wav", wav([1, -1] * 4 + [0.02, -0.02] * 4, 4000))
        self.gives('@wav("a.wav", pitch=64)', [0xAA] + [0] * 15)
        self.gives('@wav("a.wav", pitch=64, gate=0)', [0xAA] * 2 + [0] * 14)

    def test_the_player_keeps_pitch_and_time(self):
        self.write("in.wav", wav(sine(240, 22050, 11025) + sine(480, 22050, 11025), 22050))
        self.write("a.8o", """:include "adder/sample"
            : main sample-play sound sound-end 109
              loop sample-tick v0 := 1 delay := v0 loop v0 := delay while v0 != 0 again again
            : sound @wav("in.wav") : sound-end""")
        self.adder("run", "a.8o", "--option", "tickrate=200", "--frames", 60, "--audio", "a.wav")
        self.assertAlmostEqual(self.heard(0.05, 0.45), 240, delta=5)
        self.assertAlmostEqual(self.heard(0.55, 0.95), 480, delta=10)

    def test_faults(self):
        for data, part in [(wav([0, 1] * 9, 8000)[:-3], "cut short by at least 3"),
                           (wav([0], 8000, encoding=2), "compressed"), (b"ID3", "not a WAV"),
                           (wav([], 8000), "no samples"), (wav([0] * 99, 1), "limit of 64 KB")]:
            self.write("a.wav", data)
            self.refuses('@wav("a.wav")', "a.wav", part)
        self.write("a.wav", wav([0.5] * 9, 8000))
        self.warns('@wav("a.wav")', "silent")
