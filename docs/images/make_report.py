"""Makes report.png, the page for examples/news.jsonl. Needs the test extra, and chromium on PATH."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from jrcnorm.cli.main import main

HERE = Path(__file__).resolve().parent
NEWS = HERE.parents[1] / "examples" / "news.jsonl"

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    report = Path(folder, "report.html")
    if status := main(["find", str(NEWS), "-o", str(report)]):
        raise SystemExit(status)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-quic"])
    page = browser.new_page(viewport={"width": 1080, "height": 762}, device_scale_factor=1.5, offline=True)
    page.goto(report.as_uri())
    page.click("a.row >> text=European Commission")
    page.mouse.move(0, 0)
    page.screenshot(path=HERE / "report.png")
