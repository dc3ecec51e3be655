"""Print a course's Binder badge and launch links, as Markdown."""

import argparse

from lcdlab.course.launching import launch_links


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repository", metavar="REPO_URL", help="your public copy of lcdlab")
    parser.add_argument("--ref", help="a branch, tag or commit (default: the default branch)")


def run(arguments: argparse.Namespace) -> None:
    print(launch_links(arguments.repository, ref=arguments.ref))
