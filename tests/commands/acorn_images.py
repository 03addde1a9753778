"""Builds Acorn images byte by byte from their published layouts, for adder to read."""

import binascii
import struct


def dfs_catalogue(entries, title=b"", sectors=800, option=0):
    """Entries are (b"D.NAME", load, exec, length, start, locked), lowest on the disc first."""
    names = title[:8].ljust(8, b"\0")
    numbers = title[8:].ljust(4, b"\0")
    numbers += bytes([0, 8 * len(entries), option << 4 | sectors >> 8, sectors & 255])
    for name, load, run, length, start, locked in reversed(entries):
        names += name[2:].ljust(7) + bytes([name[0] | locked << 7])
        top = (run >> 16 & 3) << 6 | (length >> 16) << 4 | (load >> 16 & 3) << 2 | start >> 8
        numbers += struct.pack("<HHHBB", load & 0xFFFF, run & 0xFFFF, length & 0xFFFF, top,
                               start & 255)
    return names.ljust(256, b"\0") + numbers.ljust(256, b"\0")


def dfs_disc(files, **header):
    """Files are (name, contents), or (name, contents, load, exec, locked)."""
    entries, data = [], b""
    for name, contents, *rest in files:
        load, run, locked = rest or (0x1900, 0x1900, False)
        entries.append((name, load, run, len(contents), 2 + len(data) // 256, locked))
        data += contents + bytes(-len(contents) % 256)
    return dfs_catalogue(entries, **header) + data


def interleave(first, second, track_bytes):
    first, second = (side.ljust(80 * track_bytes, b"\0") for side in (first, second))
    return b"".join(first[at:at + track_bytes] + second[at:at + track_bytes]
                    for at in range(0, len(first), track_bytes))


def with_crc(data):
    return data + binascii.crc_hqx(data, 0).to_bytes(2, "big")


def tape_blocks(name, contents, load=0x1900, run=0x1900, flags=0):
    parts = [contents[at:at + 256] for at in range(0, len(contents), 256)] or [b""]
    return [
        b"*" + with_crc(name + b"\0" + struct.pack(
            "<IIHHBI", load, run, number, len(part),
            flags | (number == len(parts) - 1) << 7 | (not part) << 6, 0,
        )) + (with_crc(part) if part else b"")
        for number, part in enumerate(parts)
    ]


def chunk(kind, body):
    return struct.pack("<HI", kind, len(body)) + body


def tape(blocks, extra=b""):
    played = b"".join(chunk(0x110, b"\xdc\x05") + chunk(0x100, block) for block in blocks)
    return b"UEF File!\0\x0a\0" + chunk(0, b"test\0") + extra + played


def data_chunks(image):
    at, found = 12, []
    while at < len(image):
        kind, length = struct.unpack_from("<HI", image, at)
        found += [image[at + 6:at + 6 + length]] * (kind == 0x100)
        at += 6 + length
    return found


def adfs_checksum(sector):
    total = 255
    for byte in reversed(sector[:255]):
        total = (total & 255) + (total >> 8) + byte
    return bytes([total & 255])


def adfs_directory(name, parent, entries):
    """Entries are (name, places of the top bits, length, start)."""
    body = b"\0Hugo"
    for leaf, bits, length, start in entries:
        body += bytes(c | (i in bits) << 7 for i, c in enumerate(leaf.ljust(10, b"\r")))
        body += struct.pack("<III", 0x1900, 0x8023, length) + start.to_bytes(4, "little")
    tail = name.ljust(10, b"\r") + parent.to_bytes(3, "little") + name.ljust(19, b"\r")
    return (body.ljust(0x4CC, b"\0") + tail).ljust(0x4FA, b"\0") + b"\0Hugo\0"


def adfs_disc(root_entries, contents, first_free, sectors=1280):
    """`contents` maps start sectors to bytes. The sectors are in logical order."""
    starts = first_free.to_bytes(3, "little").ljust(0xFC, b"\0") + sectors.to_bytes(3, "little")
    lengths = (sectors - first_free).to_bytes(3, "little").ljust(0xFE, b"\0") + b"\3"
    image = bytearray(sectors * 256)
    parts = {0: starts + adfs_checksum(starts), 1: lengths + adfs_checksum(lengths),
             2: adfs_directory(b"$", 2, root_entries), **contents}
    for start, data in parts.items():
        image[start * 256:start * 256 + len(data)] = data
    return bytes(image)
