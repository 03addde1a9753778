import sys
from pathlib import Path

action, path = sys.argv[1], Path(sys.argv[2])
if action == "make":
    Path(sys.argv[3]).write_bytes(path.read_bytes().upper())
elif action == "mark":
    path.write_bytes(b"M" + path.read_bytes()[1:])
else:
    assert path.exists()
