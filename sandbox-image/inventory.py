"""Prints what is installed in a virtual environment, as JSON. Reads its files and imports none of them."""

import json
import re
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path


def start_up_hooks(distribution: Distribution) -> dict[str, str]:
    """What the interpreter runs of a package whenever it starts, by file name."""
    hooks = {}
    for file in distribution.files or []:
        if len(file.parts) == 1 and file.suffix == ".pth":
            lines = file.read_binary().decode("utf-8-sig", "replace").splitlines()
            code = [line for line in lines if line.startswith(("import ", "import\t"))]
            if code:
                hooks[file.name] = "\n".join(code)[:2000]
        elif file.parts[0].removesuffix(".py") in ("sitecustomize", "usercustomize"):
            hooks[file.parts[0]] = "import " + file.parts[0].removesuffix(".py")
    return hooks


def for_other_systems(distribution: Distribution) -> dict[str, str]:
    """The range of versions of each requirement that depends on the system, by name."""
    found = [
        re.fullmatch(r"([\w.-]+)(?:\[.*])?\s*\(?([^;()]*)\)?\s*;(.*)", line) for line in distribution.requires or []
    ]
    return {
        parts[1]: parts[2].strip() or ">=0"
        for parts in found
        if parts
        and re.search(r"sys_platform|platform_system|os_name", parts[3])
        and not re.search(r"extra|emscripten|[jJ]ava", parts[3])
    }


def describe(distribution: Distribution) -> dict[str, object]:
    files = distribution.files or []
    return {
        "name": distribution.metadata.get("Name", ""),
        "version": distribution.metadata.get("Version", ""),
        "otherSystems": for_other_systems(distribution),
        "hooks": start_up_hooks(distribution),
        "programs": sorted(file.name for file in files if file.parts[:-1] == ("..", "..", "..", "bin")),
        "modules": sorted(".".join(file.parts[:-1]) for file in files if file.name == "__main__.py" and file.parts[1:]),
    }


def readable(distribution: Distribution) -> list[dict[str, object]]:
    """Metadata that cannot be read is a stray folder's: the installer has read that of every real package."""
    try:
        return [describe(distribution)]
    except (OSError, ValueError, TypeError):
        return []


folders = [str(folder) for folder in Path(sys.argv[1]).glob("lib/python*/site-packages")]
json.dump([entry for distribution in distributions(path=folders) for entry in readable(distribution)], sys.stdout)
