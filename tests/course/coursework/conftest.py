"""Lets these tests import solving.py, which pytest's import mode does not."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent))
