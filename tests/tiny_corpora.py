"""A few invented documents, saved in the published corpora's own layouts."""

import json
from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

NEWS = {
    "cs": (
        "Včera přijel do Prahy Jan Novák.",
        [("Prahy", "Praha", "LOC", "prague"), ("Jan Novák", "Jan Novák", "PER", "jn")],
    ),
    "pl": (
        "Wczoraj w Pradze był Jan Novák.",
        [("Pradze", "Praga", "LOC", "prague"), ("Jan Novák", "Jan Novák", "PER", "jn")],
    ),
}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def write_records(path, records):
    return write(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))


def span(text, form, **fields):
    return {"start": text.index(form), "end": text.index(form) + len(form), **fields}


def write_runormas(root, documents=1):
    for split in ("train", "test"):
        for track in ("named", "generic"):
            for number in range(documents):
                name = f"{split}{number // 2}_part_{number % 2}" if track == "generic" else f"{split}{number}"
                folder = root / split / track
                write(folder / "texts_and_ann" / f"{name}.txt", "Из Москвы\r\nв Тульскую и Курскую области")
                write(folder / "texts_and_ann" / f"{name}.ann", "3 9\n13 21 32 39\n")
                write(folder / "norm" / f"{name}.norm", "Москва\nТульская область\n")
    return root


def write_slavicner(root):
    lists = {
        "train.txt": "floods",
        "SPLIT_cross-topic_test.txt": "fairs",
        "SPLIT_single_out_topic_test.txt": "visits",
    }
    for listing, topic in lists.items():
        write(root / listing, "".join(f"raw/{topic}/{lang}/a.b.txt\n" for lang in NEWS))
        for lang, (sentence, names) in NEWS.items():
            text = f"\ufeffZ\r\n{sentence}"
            rows = [map(str, [*span(text, name[0]).values(), *name]) for name in names]
            write(root / "raw" / topic / lang / "a.b.txt", text)
            write(root / "ner" / topic / lang / "a.b.tsv", "".join("\t".join(row) + "\n" for row in rows))
    return root


def write_bsnlp(root):
    for lang, (text, names) in NEWS.items():
        for number, (body, rows) in enumerate([(text, names), ("ale ne", [])]):
            header = f"{lang}-{number}\r\n{lang}\r\n2020-01-01\r\n\r\n"
            write(root / "raw" / "visits" / lang / f"{number}.txt", header + body)
            lines = [f"{lang}-{number}", *map("\t".join, rows)]
            write(root / "annotated" / "visits" / lang / f"{number}.out", "\n".join(lines))
    return root
