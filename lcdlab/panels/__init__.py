"""The panels, without their widgets. Each is a folder with a screen.toml, which `Spec` reads."""

from pathlib import Path

from lcdlab.panels.common.spec import Spec

_FOUND = [Spec(screen.parent.name) for screen in Path(__file__).parent.glob("*/screen.toml")]
SPECS = {spec.name: spec for spec in sorted(_FOUND, key=lambda spec: (spec.order, spec.name))}
