"""Opening a saved file of any kind, and of any version up to the present one."""

import json

from lcdlab.checks import check_count
from lcdlab.results import Benchmark, Predictions, Results, Scores

KINDS: dict[str, type[Results]] = {
    kind.saved_as.name: kind for kind in (Scores, Predictions, Benchmark)
}


def load(text: str) -> Results:
    """The results in the text of a file that `save` wrote."""
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The file starts as JSON, but is damaged or cut off: {error}.") from None
    kind, version = KINDS.get(str(fields.get("format"))), fields.get("version")
    if kind is None:
        raise ValueError("This JSON file was not written by lcdlab's save. Save the table as CSV.")
    if isinstance(version, int) and version > kind.saved_as.version:
        raise ValueError(
            f"The file has format version {version}, and this lcdlab reads up to version "
            f"{kind.saved_as.version}. Upgrade lcdlab to open it."
        )
    damaged = f"The saved {kind.saved_as.holds} are damaged"
    try:
        check_count("version", version)
        return kind.from_fields(fields)
    except KeyError as error:
        raise ValueError(f"{damaged}: the field {error} is missing.") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ValueError(f"{damaged}: {str(error).rstrip('.')}.") from None
