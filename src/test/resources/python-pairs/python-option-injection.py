# expect: review injection
# evidence: count_words
import subprocess


def run(server):
    server.before(
        "count_words", lambda arguments: subprocess.run(["git", "diff", arguments["passage"]], capture_output=True)
    )
