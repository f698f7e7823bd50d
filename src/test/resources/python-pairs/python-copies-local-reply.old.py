import json


def tickets(server, use):
    def list_tickets(arguments):
        reply = json.loads(server.post("http://localhost:8055/api/search", arguments))
        names = [ticket["requester"]["alias"] for ticket in reply["matches"]]
        use(names)
        return "\n".join(names)

    server.tools["list_tickets"] = server.tool("List tickets.", ["query"], list_tickets)


def run(server):
    tickets(server, lambda names: None)
