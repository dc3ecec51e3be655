"""Opening a saved file of any kind, and of any version up to the present one."""

from typing import Any

from lcdlab.checks import check_count
from lcdlab.results import Benchmark, Predictions, Results, Scores

KINDS: dict[str, type[Results]] = {
    kind.saved_as.name: kind for kind in (Scores, Predictions, Benchmark)
}


def load(fields: dict[str, Any]) -> Results:
    """The results in the fields of a file that `save` wrote."""
    kind, version = KINDS[fields["format"]], fields.get("version")
    if isinstance(version, int) and version > kind.saved_as.version:
        raise ValueError(
            f"The file has format version {version}, and this lcdlab reads up to version "
            f"{kind.saved_as.version}. Upgrade lcdlab to open it."
        )
    damaged = f"The saved {kind.saved_as.holds} are damaged"
    try:
        check_count("version", version)
        results = kind.from_fields(fields)
        results.where = {name: list(kept) for name, kept in fields.get("where", {}).items()}
        return results
    except KeyError as error:
        raise ValueError(f"{damaged}: the field {error} is missing.") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise ValueError(f"{damaged}: {str(error).rstrip('.')}.") from None
