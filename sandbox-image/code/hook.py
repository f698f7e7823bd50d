"""Python's `sitecustomize`. In a launch that is measured or forced, it does what `hook.cjs` does for Node."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from types import CodeType
    from typing import Any

PLAN = "/run/code/plan"
MOST_TIMES = 200
CALL_AFTER_SECONDS = 1.5


def report(entry: "dict[str, object]") -> None:
    import contextlib
    import json

    # If it is full, the rest counts as not run.
    with contextlib.suppress(OSError), open("/run/code/report", "ab", buffering=0) as file:
        file.write(json.dumps(entry).encode() + b"\n")


def measure() -> None:
    import atexit
    import signal

    lines: dict[str, list[int]] = {}
    tool = 4

    def started(code: "CodeType", _: int) -> object:
        if "/site-packages/" in code.co_filename:
            sys.monitoring.set_local_events(tool, code, sys.monitoring.events.LINE)
        return sys.monitoring.DISABLE

    def reached(code: "CodeType", line: int) -> object:
        lines.setdefault(code.co_filename, []).append(line)
        return sys.monitoring.DISABLE

    def write() -> None:
        sys.monitoring.set_events(tool, 0)
        for file, ran in list(lines.items()):
            report({"file": file, "lines": ran})

    def terminated(number: int, _: object) -> None:
        write()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    sys.monitoring.use_tool_id(tool, "profile")
    sys.monitoring.register_callback(tool, sys.monitoring.events.PY_START, started)
    sys.monitoring.register_callback(tool, sys.monitoring.events.LINE, reached)
    sys.monitoring.set_events(tool, sys.monitoring.events.PY_START)
    atexit.register(write)
    signal.signal(signal.SIGTERM, terminated)


class Anything(str):
    """Stands for whatever a function expects."""

    def __getattr__(self, name: str) -> "Anything":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __getitem__(self, _: object) -> "Anything":
        return self

    def __call__(self, *_: object, **__: object) -> "Anything":
        return self

    def __iter__(self) -> "Iterator[str]":
        return iter([self])


def later(action: "Callable[[], object]") -> None:
    import threading

    def run() -> None:
        result = action()
        if hasattr(result, "__await__"):
            import asyncio

            asyncio.run(result)  # type: ignore[arg-type]

    timer = threading.Timer(CALL_AFTER_SECONDS, run)
    timer.daemon = True
    timer.start()


class Forcing:
    def __init__(self, plan: "dict[str, Any]") -> None:
        self.sites: dict[str, int] = plan["sites"]
        self.targets: list[dict[str, Any]] = plan["targets"]
        self.times: dict[int, int] = {}
        self.last = (-1, -1)
        for target in self.targets:
            if target.get("load"):
                self.load(target["gates"][0], target["load"])

    def load(self, gate: int, file: str) -> None:
        name = file.rpartition("/site-packages/")[2].removesuffix(".py").removesuffix("/__init__").replace("/", ".")

        def run() -> None:
            report({"opened": gate})
            __import__(name)

        later(run)

    def opens(self, gate: int) -> bool:
        site = self.sites[str(gate)]
        if self.last[0] == site and gate < self.last[1]:
            self.last = (site, gate)
            return False
        times = self.times.get(gate, 0)
        wanted = times < MOST_TIMES and any(
            gate in target["gates"] and self.times.get(target["gates"][-1], 0) < target["turns"]
            for target in self.targets
        )
        self.last = (site if wanted else -1, gate)
        if wanted:
            self.times[gate] = times + 1
            if not times:
                report({"opened": gate})
        return wanted

    def truthy(self, gate: int, value: object) -> object:
        return (value or True) if self.opens(gate) else value

    def falsy(self, gate: int, value: object) -> object:
        return None if self.opens(gate) else value

    def choose(self, gate: int, value: object, label: "Callable[[], object]") -> object:
        return label() if self.opens(gate) else value

    def fail(self, gate: int, caught: "Callable[[], Any]") -> None:
        if self.opens(gate):
            kind = caught()
            kind = kind[0] if isinstance(kind, tuple) else kind
            # Made without its constructor, whose arguments are not known.
            raise kind.__new__(kind)

    def call(self, gate: int, action: "Any") -> "Any":
        def run() -> object:
            report({"opened": gate})
            return action(*[Anything("sample")] * (action.__code__.co_argcount - len(action.__defaults__ or ())))

        if gate not in self.times and any(gate in target["gates"] for target in self.targets):
            self.times[gate] = 0
            later(run)
        return action

    def calling(self, gate: int) -> "Callable[[Any], Any]":
        return lambda action: self.call(gate, action)


def start() -> None:
    import builtins
    import json

    with open(PLAN) as file:
        plan = json.load(file)
    if plan["targets"]:
        vars(builtins)["_rugwatch"] = Forcing(plan)
    else:
        measure()


if os.path.exists(PLAN):
    start()
