"""The `workbench` command."""

from __future__ import annotations

import gc
import signal
import sys
from contextlib import redirect_stdout
from typing import Any

import click

from workbench.cli.output import Output
from workbench.errors import BadInput
from workbench.running import OBJECTS_BETWEEN_COLLECTIONS
from workbench.running.process import start_early

_INTERRUPTED = 130
_NEED_WORKERS = ("prove", "check", "verify", "export", "graph")


def _commands() -> dict[str, click.Command]:
    """Loaded late, so that a worker can start meanwhile."""
    from workbench.cli import checking, reporting, scaffold

    commands = *checking.COMMANDS, *reporting.COMMANDS, scaffold.new
    return {str(command.name): command for command in commands}


class _Commands(click.Group):
    """Each command returns its exit status, and writes through the `Output` that it is passed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _commands().get(cmd_name)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] in _NEED_WORKERS:
            start_early()
        self.commands = _commands()  # from which click suggests a name for a mistyped one
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        ctx.obj = Output(sys.stdout)
        try:
            # What a lemma module prints must not end up among the results.
            with redirect_stdout(sys.stderr):
                status = super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            status = _INTERRUPTED
        except BrokenPipeError:
            raise  # click ends quietly
        except (BadInput, OSError) as error:
            from workbench.report.plain_text import plain
            from workbench.result import BAD_INPUT

            click.echo(f"error: {plain(str(error))}", err=True)
            status = BAD_INPUT
        ctx.exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lemma-workbench")
def main() -> None:
    """Prove or refute the formulas in a paper.

    The exit status is 0 when every claim came out as expected, 1 when one was refuted against
    expectation or crashed, 2 for bad input, and 3 when the only shortfall is a weaker verdict,
    or nothing was checked.
    """
