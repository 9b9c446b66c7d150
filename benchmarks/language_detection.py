"""How often a document with no `lang` gets its language: `python -m benchmarks.language_detection FOLDER`.

FOLDER is the unpacked `text` archive. Croatian, Serbian and Bosnian count as one.
"""

import json
import sys
from itertools import islice
from pathlib import Path

from jrcnorm.corpus.detection import detect_language
from jrcnorm.language import LANGUAGES, load_language

WEB_PAGES = ("cc100", "hplt2", "hplt3")
PAGES_PER_SOURCE = 200


def main(folder: Path) -> None:
    for lang in LANGUAGES:
        texts = []
        for source in WEB_PAGES:
            with (folder / lang / f"{source}.jsonl").open(encoding="utf-8") as lines:
                texts += [json.loads(line)["text"] for line in islice(lines, PAGES_PER_SOURCE)]
        right = sum(
            load_language(detect_language(text)).tables == load_language(lang).tables for text in texts
        )
        print(f"{lang}: {right} of {len(texts)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
