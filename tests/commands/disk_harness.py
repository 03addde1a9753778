"""Shorthand for the tests of discs and tapes."""

import json

from harness import CommandTest

FORMATS = ("ssd", "dsd", "adf", "adl", "uef")


class DiskTest(CommandTest):
    def disk(self, *arguments, status=0):
        return self.adder("disk", *arguments, status=status)

    def catalogue(self, image):
        return json.loads(self.disk("list", image, "--json").out)

    def files(self, image):
        return {":2." * (file["drive"] // 2) + file["name"]: file
                for file in self.catalogue(image)["files"]}

    def contents(self, image, name):
        return self.disk("cat", image, name).stdout

    def tree(self, folder):
        top = self.folder / folder
        return {path.relative_to(top).as_posix(): path.read_bytes()
                for path in top.rglob("*") if path.is_file()}

    def assert_refused(self, message, action, image, *arguments):
        """The action fails with the message, and leaves the image as it was."""
        before = self.read(image)
        self.assertIn(message, self.disk(action, image, *arguments, status=1).err)
        self.assertEqual(self.read(image), before)
