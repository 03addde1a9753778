"""Every example in the manual assembles, and every link leads somewhere."""

import re
import shutil

from harness import ROOT, CommandTest

PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
    *sorted(ROOT.glob("samples/*/README.md")),
]
EXTENSIONS = {"beebasm": "6502", "octo": "8o"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), flags=re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(CommandTest):
    def test_examples_assemble_without_a_warning(self):
        shutil.copytree(ROOT / "docs" / "examples", self.folder, dirs_exist_ok=True)
        examples = [
            (page, *found)
            for page in PAGES
            for found in re.findall(
                r"^```(beebasm|octo)\n(.*?)^```", page.read_text(), flags=re.M | re.S
            )
        ]
        self.assertGreater(len(examples), 0)
        for page, language, source in examples:
            with self.subTest(page=page.name, source=source):
                name = f"example.{EXTENSIONS[language]}"
                self.write(name, source)
                output = (
                    "example.ssd" if re.search(r"SAVE|@save|PUT[A-Z]+", source) else "example.bin"
                )
                self.assertEqual(self.adder(name, output).err, "")

    def test_links(self):
        for page in PAGES:
            text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))
