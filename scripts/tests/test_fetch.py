import hashlib
import subprocess
import zipfile

from support import DATASETS, NINEFOLD, SCRIPTS, FolderTest, run


class FetchTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        puzzles = (DATASETS / "easy.txt").read_text().replace(".", "0").replace("\n", "\r\n")
        self.source = self.write("source.txt", "# A comment\r\n" + puzzles)
        self.sum = hashlib.sha256(run(NINEFOLD, "convert", self.source).stdout.encode()).hexdigest()
        self.saved = self.folder / "corpora" / "easy.txt"

    def fetch(self, url: str, member: str, checksum: str) -> subprocess.CompletedProcess[str]:
        header = (DATASETS / "public.tsv").read_text().splitlines()[0]
        table = self.write("table.tsv", f"{header}\neasy\thome\t{url}\t{member}\t{checksum}\n")
        return run(SCRIPTS / "fetch-corpora.py", "--table", table, "--to", self.saved.parent)

    def test_a_file_is_saved_as_it_is_and_only_once(self) -> None:
        self.assertEqual(self.fetch(self.source.as_uri(), "-", self.sum).returncode, 0)
        self.assertEqual(self.saved.read_bytes(), self.source.read_bytes())
        self.source.unlink()
        self.assertEqual(self.fetch(self.source.as_uri(), "-", self.sum).returncode, 0)

    def test_a_member_is_taken_from_its_archive(self) -> None:
        path = self.folder / "data.zip"
        with zipfile.ZipFile(path, "w") as archive:
            archive.write(self.source, "data/easy")
        self.assertIn("no item", self.fetch(path.as_uri(), "data/other", self.sum).stderr)
        self.assertEqual(self.fetch(path.as_uri(), "data/easy", self.sum).returncode, 0)
        self.assertEqual(self.saved.read_bytes(), self.source.read_bytes())

    def test_a_wrong_checksum_saves_nothing(self) -> None:
        done = self.fetch(self.source.as_uri(), "-", "0" * 64)
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"the checksum is {self.sum}", done.stderr)
        self.assertFalse(self.saved.exists())
