"""Prose is read without asking any format."""

import subprocess
import sys


def test_a_plain_text_file_loads_no_service(tmp_path):
    (tmp_path / "story.txt").write_text("The Mill, by Ann\n\nIt was late. We walked on.\n")
    code = "import sys, markov_nlp; markov_nlp.read_text(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path / "story.txt"], text=True)
    assert "markov_nlp.reading.recognition" in loaded
    assert "markov_nlp.reading.services" not in loaded
