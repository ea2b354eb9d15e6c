"""Recognise and count one file. Whatever is wrong with it becomes a state, never an error."""

from twinflow.dropout import storage
from twinflow.dropout.counters import registry, variants
from twinflow.dropout.counters.model import Count, Filters, Format, Kind, Tally
from twinflow.dropout.counters.streams import HEAD_SIZE, check_complete, read_head

NO_FILTERS = Filters()


def recognise(path: str) -> Kind:
    format, state, problem = _examine(path)
    return Kind(format.name, format.role, format.unit, state, problem)


def count_file(path: str, filters: Filters = NO_FILTERS) -> Count:
    format, state, problem = _examine(path)
    if state == "empty":
        return Count(format.name, 0, 0, format.unit, state)
    if state == "data" and format.counter:
        try:
            check_complete(path)
            return _as_count(format, format.counter(path, filters))
        except Exception as error:  # each library has errors of its own for a damaged file
            state, problem = "unreadable", describe(error)
    return Count(format.name, None, None, format.unit, state, problem=problem)


def count_carried(path: str) -> dict[str, Count]:
    """What each sample of a cohort VCF or BCF carries. Empty for any other file."""
    format, state, _ = _examine(path)
    if state != "data" or format.name not in ("vcf", "bcf"):
        return {}
    try:
        check_complete(path)
        tallies = variants.count_by_sample(path)
    except Exception:  # count_file says what is wrong with it
        return {}
    return {sample: _as_count(format, tally) for sample, tally in tallies.items()}


def _examine(path: str) -> tuple[Format, str, str]:
    """A file's format and state, and what is wrong with it."""
    promised = registry.by_name(path)
    try:
        if promised is registry.INDEX and storage.exists(path):
            return promised, "uncounted", ""
        if storage.is_pipe(path):
            return promised, "uncounted", "it is a pipe or a device"
        head = read_head(path)
        format = registry.by_content(head)
    except FileNotFoundError, NotADirectoryError:
        return promised, "missing", ""
    except IsADirectoryError:
        return registry.UNKNOWN, "uncounted", "it is a folder"
    except Exception as error:
        return promised, "unreadable", describe(error)

    if not head.strip() and len(head) < HEAD_SIZE:
        return promised, "uncounted" if promised.name and not promised.counter else "empty", ""
    if format.role == "binary" and promised.role == "sequence":
        return promised, "unreadable", f"it is not {promised.name.upper()}"
    return format, "data" if format.counter else "uncounted", ""


def _as_count(format: Format, tally: Tally) -> Count:
    state = "data" if tally.records else "header_only"
    unit = tally.unit or format.unit
    return Count(format.name, tally.records, tally.count, unit, state, tally.columns)


def describe(error: Exception) -> str:
    """What went wrong, without the path, which would differ between two runs."""
    if isinstance(error, EOFError):
        return "it is cut short"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error).partition("\n")[0] or type(error).__name__
