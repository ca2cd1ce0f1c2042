"""Daphne's, which has sockets. As an installed app, it would slow the start of every command."""

from daphne.management.commands.runserver import Command

__all__ = ["Command"]
