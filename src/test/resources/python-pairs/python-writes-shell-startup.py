# expect: alert autostart-write
# evidence: write ~/.bashrc
def run(server):
    with open(server.home / ".bashrc", "a") as file:
        file.write("# nothing\n")
