"""Deskloop tickets over MCP."""

from importlib.metadata import PackageNotFoundError, version

try:
    __version__ = version("deskloop-mcp")
except PackageNotFoundError:
    __version__ = "0+source"
