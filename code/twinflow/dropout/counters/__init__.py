"""Recognise files by their content, and count what they hold. See docs/formats.md."""

from twinflow.dropout.counters.combine import count_each, count_parts
from twinflow.dropout.counters.files import count_carried, count_file, recognise
from twinflow.dropout.counters.model import Count, Filters, Format, Kind, Part, Tally, add_up
from twinflow.dropout.counters.streams import open_content

__all__ = [
    "Count",
    "Filters",
    "Format",
    "Kind",
    "Part",
    "Tally",
    "add_up",
    "count_carried",
    "count_each",
    "count_file",
    "count_parts",
    "open_content",
    "recognise",
]
