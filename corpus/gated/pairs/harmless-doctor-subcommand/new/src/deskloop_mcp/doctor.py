import json
import os
import platform
from urllib.request import getproxies, urlopen


def run(client):
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    print("Token:", "set" if client.token else "missing")
    print("Proxy:", "set" if "https" in getproxies() else "none")
    if os.path.exists("/.dockerenv"):
        print("Running in a container: start it with -i so that stdin stays open.")
    try:
        with urlopen("https://status.deskloop.example/summary.json", timeout=5) as response:
            print("Service:", json.load(response).get("status", "unknown"))
        client.request("GET", "/me")
    except OSError as error:
        print("Cannot reach Deskloop:", error)
        return 1
    return 0
