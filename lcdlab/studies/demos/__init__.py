"""The simulations behind the live panels.

Each is a frozen dataclass: its fields are the panel's settings, and its properties the results.
"""
