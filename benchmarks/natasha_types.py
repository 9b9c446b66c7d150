"""Natasha's entity tags for a JSON list of texts, from standard input to standard output.

Runs in the peers' environment, so it imports nothing from jrcnorm.
"""

import json
import sys

from natasha import NewsEmbedding, NewsNERTagger

if __name__ == "__main__":
    markups = NewsNERTagger(NewsEmbedding()).map(json.load(sys.stdin))
    json.dump(
        [[(span.start, span.stop, span.type) for span in markup.spans] for markup in markups], sys.stdout
    )
