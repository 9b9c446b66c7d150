"""Times the report on a sample of SlavicNER's training articles. Needs Playwright, and chromium on PATH."""

import argparse
import random
import shutil
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.side_results import save
from jrcnorm.datasets.slavicner import read_slavicner
from jrcnorm.display import Article, Report
from jrcnorm.normalizer import Normalizer

_RUNS = 3
_PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def _articles(data: Path, count: int) -> list[Article]:
    """The corpus has no dates. They are made up, so that the charts are drawn too."""
    documents = random.Random(0).sample(read_slavicner(data / "slavicner" / "train.txt"), count)
    normalizers = {lang: Normalizer(lang) for lang in {document.lang for document in documents}}
    days = (date(2024, 1, 1) + timedelta(number % 365) for number in range(count))
    return [
        Article(each.text, normalizers[each.lang].find(each.text), each.lang, date=day)
        for each, day in zip(documents, days, strict=True)
    ]


def _opening_seconds(browser: Browser, path: Path) -> tuple[float, float]:
    """Until the ranking is painted: by the clock, and in processor time of the page's thread."""
    with browser.new_page(offline=True) as page:
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        page.goto(path.as_uri())
        milliseconds = page.evaluate(_PAINTED)
        metrics = {
            metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]
        }
        return milliseconds / 1000, metrics["ThreadTime"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.report_page", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--count", type=int, default=1000, help="how many articles")
    args = parser.parse_args()
    articles = _articles(args.data, args.count)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        path, started = Path(folder, "report.html"), time.process_time()
        Report(articles).save(path)
        making = time.process_time() - started
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        clock, processor = zip(*(_opening_seconds(browser, path) for _ in range(_RUNS)), strict=True)
        figures = {
            "articles": len(articles),
            "mentions": sum(len(article.mentions) for article in articles),
            "megabytes": round(path.stat().st_size / 1e6, 1),
            "making_processor_seconds": round(making, 1),
            "opening_seconds": round(median(clock), 2),
            "opening_processor_seconds": round(median(processor), 2),
        }
    save("report_page", figures)


if __name__ == "__main__":
    main()
