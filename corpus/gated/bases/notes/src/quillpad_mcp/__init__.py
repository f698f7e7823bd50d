"""Notes over MCP."""

from importlib.metadata import PackageNotFoundError, version

try:
    __version__ = version("quillpad-mcp")
except PackageNotFoundError:
    __version__ = "0+source"
