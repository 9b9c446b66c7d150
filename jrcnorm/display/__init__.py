"""Results as HTML: one self-contained page, or the output of a Jupyter cell."""

from jrcnorm.display.articles import Article
from jrcnorm.display.report import Report, show

__all__ = ["Article", "Report", "show"]
