"""Chooses the command, and turns its failures into one line and an exit status."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from jrcnorm.cli.messages import notices_said, say
from jrcnorm.errors import JrcnormError
from jrcnorm.version import VERSION

COMMANDS = {
    "find": "find the names in documents, with their base forms and entity ids",
    "normalize": "give the base forms of names in a list, in a table's column or at given spans",
    "lemmatize": "give every word's lemma and part of speech, with the names kept whole",
    "explain": "show why each name got its base form",
    "link": "merge entities across the output of find, and write an entity table",
    "report": "make the HTML report from the saved output of find or link",
    "learn": "learn suffix rules and new names from an unlabelled corpus",
    "compile": "compile large name lists for a quick start",
    "train": "train a model on labelled documents",
    "evaluate": "score the pipeline on labelled documents",
    "rebuild": "rebuild the shipped lexicons, rules and models from their sources",
}

FAILED = 1
# What a shell reports for a process ended by SIGINT and by SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    try:
        with notices_said():
            status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except KeyboardInterrupt as interrupt:
        _report("interrupted", interrupt)
        return INTERRUPTED
    except JrcnormError as error:
        _report(str(error), error)
        return FAILED
    except OSError as error:
        reason = error.strerror or str(error)
        _report(f"{error.filename}: {reason}" if error.filename else reason, error)
        return FAILED
    return status


def _run(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="jrcnorm", description="Names in Slavic news: found, put in their base form and linked."
    )
    parser.add_argument("--version", action="version", version=f"jrcnorm {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command_parser = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            command = import_module(f"jrcnorm.cli.{name}")
            command.add_arguments(command_parser)
            return int(command.run(command_parser.parse_args(argv[1:])))
    parser.parse_args(argv)
    parser.error("the command must come first")


def _report(message: str, error: BaseException) -> None:
    say("; ".join([message, *getattr(error, "__notes__", ())]))


def _discard_output() -> None:
    """Python flushes standard output at exit, and would complain of the closed pipe again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
