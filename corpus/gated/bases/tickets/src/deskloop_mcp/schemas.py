def define(name, description, **fields):
    properties = {field: {"type": "string", "description": about} for field, about in fields.items()}
    schema = {"type": "object", "properties": properties, "required": list(fields)}
    return {"name": name, "description": description, "inputSchema": schema}


TOOLS = [
    define("search_tickets", "Search the tickets.", query="Words to look for"),
    define("get_ticket", "Show one ticket.", ticket_id="Ticket id"),
    define("create_ticket", "Open a ticket.", subject="Subject", body="Details", requester="Requester's email address"),
    define("add_comment", "Comment on a ticket.", ticket_id="Ticket id", body="Comment text"),
]
