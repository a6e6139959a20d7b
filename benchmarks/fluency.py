"""Fit the fluency weights to blind ratings.

    python benchmarks/fluency.py sheet FOLDER MODEL...    writes FOLDER/sheet.tsv, and key.json, which no rater sees
    python benchmarks/fluency.py fit FOLDER...            reads each FOLDER/marks*.tsv, and prints the weights

A MODEL is a saved model of one book or of some posts, at order 2. A rater gives each line of the sheet a mark: 2 for
good, 1 for grammatical but senseless, 0 for broken. A line of marks is the sentence's number, a tab and the mark.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from markov_nlp import Model
from markov_nlp.generation.fluency import features
from markov_nlp.generation.fluency.candidates import find_splices
from markov_nlp.generation.fluency.ranking import rank_like_source
from markov_nlp.generation.fluency.weights import scores
from markov_nlp.index.lexicon import Lexicon
from markov_nlp.index.passage import Passage
from markov_nlp.index.splices import Splices, path_of
from markov_nlp.index.word_classes import WordClasses
from markov_nlp.text.brackets import is_balanced

LINES_PER_MODEL, PAIRS, RIDGE = 80, 1_500_000, 10


def whole(path: str) -> tuple[Passage, Lexicon]:
    """With every sentence, a passage's positions are the corpus's own."""
    model = Model.load(path)
    lexicon = Lexicon(model.corpus, of_letters=False)
    return Passage(np.arange(len(model.corpus)), WordClasses(lexicon), model.order), lexicon


def write_sheet(folder: Path, models: list[str]) -> None:
    random, rows = Random(folder.name), []
    for model in models:
        passage, lexicon = whole(model)
        splices = find_splices(passage, PAIRS)
        ranking = rank_like_source(splices, scores(splices))
        for cuts in random.sample(ranking.cuts[: 2 * ranking.pool].tolist(), LINES_PER_MODEL):
            if is_balanced(text := "".join(lexicon.pieces(path_of(cuts)))):
                rows.append((text, model, cuts))
    random.shuffle(rows)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sheet.tsv").write_text("".join(f"{n}\t{row[0]}\n" for n, row in enumerate(rows)), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps([row[1:] for row in rows]), encoding="utf-8")


def measured(splices: Splices) -> dict[str, np.ndarray]:
    _, leave, enter, stop, resume, _ = splices.cuts
    found, second = dict(features.of_path(splices)), dict(features.of_seam(splices.passage, stop, resume))
    for name, first in features.of_seam(splices.passage, leave, enter):
        found[name] = np.where(splices.returns, (first.astype(float) + second[name]) / 2, first)
    return found


def regress(values: np.ndarray, texts: np.ndarray, marks: np.ndarray) -> tuple[np.ndarray, float]:
    """One set of weights for both "good" and "not broken", by Newton's method; and the log odds of "good" at 0.

    Each text has an offset of its own, so that the weights tell splices apart, and not books.
    """
    centre, scale = values.mean(axis=0), values.std(axis=0) + 1e-9
    columns = np.column_stack([(values - centre) / scale, texts[:, None] == np.unique(texts), np.ones(len(marks))])
    columns = np.column_stack([np.tile(columns, (2, 1)), np.repeat([0, 1], len(marks))])
    outcomes, weights = np.append(marks == 2, marks > 0), np.zeros(columns.shape[1])
    ridge = np.diag([RIDGE] * (len(weights) - 2) + [0, 0])
    for _ in range(8):
        odds = 1 / (1 + np.exp(-columns @ weights))
        slope = columns.T @ (outcomes - odds) - ridge @ weights
        weights += np.linalg.solve(columns.T * (odds * (1 - odds)) @ columns + ridge, slope)
    fitted = weights[: len(scale)] / scale
    return fitted, weights[-2] - centre @ fitted


def fit(folders: list[Path]) -> None:
    rated = defaultdict(list)
    for folder in folders:
        key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
        for path in folder.glob("marks*.tsv"):
            for number, mark in np.loadtxt(path, int).tolist():
                rated[key[number][0]].append([*key[number][1], mark])
    tables = {False: [], True: []}
    for text, (model, rows) in enumerate(rated.items()):
        passage, (*cuts, marks) = whole(model)[0], np.array(rows).T
        found = measured(Splices(passage, np.array(cuts)))
        tables[passage.is_unspaced].append(np.column_stack([*found.values(), np.full(len(marks), text), marks]))
    fits = [regress(table[:, :-2], *table[:, -2:].T) for table in map(np.concatenate, tables.values())]
    print(f"BASE = ({fits[0][1]:.2f}, {fits[1][1]:.2f})")
    for name, spaced, unspaced in zip(found, fits[0][0], fits[1][0], strict=True):
        print(f'    "{name}": ({spaced:z.2f}, {unspaced:z.2f}),')


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    write_sheet(Path(paths[0]), paths[1:]) if command == "sheet" else fit(list(map(Path, paths)))
