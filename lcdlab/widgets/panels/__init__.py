"""Each panel's controls, wired to its simulation and its scene."""
