"""Installs packages from conda-forge. Takes a cache folder, a folder to fill, where that will end up, and packages."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def create(cache: Path, folder: str, final: str, packages: list[str]) -> None:
    channel = os.environ.get("RUGWATCH_CONDA_FORGE") or "conda-forge"
    records = await solve(
        [channel], packages, gateway=Gateway(cache_dir=cache), virtual_packages=VirtualPackage.detect()
    )
    await install(records, folder, cache_dir=cache, alternative_target_prefix=final, show_progress=False)


asyncio.run(create(Path(sys.argv[1]), sys.argv[2], sys.argv[3], sys.argv[4:]))
# The library's threads can call back into Python while it shuts down, which aborts it.
os._exit(0)
