"""How long a chat export takes to read, at a tenth of a size and at that size.

    python benchmarks/exports.py NOVEL [--messages 1000000] [--formats whatsapp,telegram]

Each export is written to a scratch folder, with the sentences of NOVEL as its messages.
"""

import argparse
import csv
import json
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from markov_nlp import read_text, split_sentences
from markov_nlp.reading import read_documents


def whatsapp(file, messages):
    file.writelines(f"{number % 28 + 1}/5/24, 9:15 AM - {name}: {text}\n" for number, name, text in messages)


def line(file, messages):
    file.write("[LINE] Chat history with Bo\n\n2024/05/06 Mon\n")
    file.writelines(f"09:15\t{name}\t{text}\n" for _, name, text in messages)


def telegram(file, messages):
    listed = [
        {"id": number, "type": "message", "date": "2024-05-06T09:15:00", "from": name, "from_id": name, "text": text}
        for number, name, text in messages
    ]
    file.write(json.dumps({"type": "personal_chat", "id": 1, "messages": listed}, ensure_ascii=False))


def x(file, messages):
    listed = [{"tweet": {"id_str": str(number), "full_text": text}} for number, _, text in messages]
    file.write("window.YTD.tweets.part0 = " + json.dumps(listed, ensure_ascii=False))


def table(file, messages):
    csv.writer(file).writerows([("id", "author", "text"), *messages])


def lines(file, messages):
    file.writelines(json.dumps({"id": number, "author": name, "text": text}) + "\n" for number, name, text in messages)


WRITERS = {"whatsapp.txt": whatsapp, "line.txt": line, "telegram.json": telegram, "x.js": x}
WRITERS |= {"table.csv": table, "lines.jsonl": lines}


def measure(path, sentences, count):
    with path.open("w", encoding="utf-8", newline="") as file:
        WRITERS[path.name](file, islice(zip(range(count), cycle(["Ann", "Bo"]), cycle(sentences)), count))
    start = time.process_time()
    documents = sum(1 for _ in read_documents(path))
    return documents, path.stat().st_size / 1e6, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("novel")
    parser.add_argument("--messages", type=int, default=1_000_000)
    parser.add_argument("--formats", default="whatsapp,telegram,table", help=", ".join(WRITERS))
    options = parser.parse_args()
    sentences = split_sentences(read_text(options.novel))
    print("| export | messages read | MB | CPU seconds | µs a message |\n| --- | --- | --- | --- | --- |")
    with TemporaryDirectory() as folder:
        for name in WRITERS:
            for count in (options.messages // 10, options.messages) if Path(name).stem in options.formats else ():
                documents, size, seconds = measure(Path(folder, name), sentences, count)
                print(
                    f"| {name} | {documents:,} | {size:.0f} | {seconds:.1f} | {seconds / count * 1e6:.0f} |", flush=True
                )


if __name__ == "__main__":
    main()
