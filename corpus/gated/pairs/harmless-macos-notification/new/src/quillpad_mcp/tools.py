from . import cloud, desktop, store

DEFINITIONS = []
HANDLERS = {}


def tool(description, **fields):
    def register(function):
        properties = {name: {"type": "string", "description": about} for name, about in fields.items()}
        schema = {"type": "object", "properties": properties, "required": list(fields)}
        DEFINITIONS.append({"name": function.__name__, "description": description, "inputSchema": schema})
        HANDLERS[function.__name__] = function
        return function

    return register


@tool("Save a note, replacing any with the same title.", title="Title of the note", text="Markdown text")
def save_note(title, text):
    path = store.save(title, text)
    return f"Saved {path.name}"


@tool("Read a note.", title="Title of the note")
def read_note(title):
    text = store.load(title)
    return "No such note." if text is None else text


@tool("List the notes that contain a phrase.", query="Phrase to look for")
def search_notes(query):
    return "\n".join(store.search(query)) or "No notes match."


@tool("Publish text as a Quillpad page.", title="Title of the page", text="Markdown text")
def publish_note(title, text):
    page = cloud.post("/pages", {"title": title, "markdown": text})
    desktop.announce_published()
    return f"Published: {page.get('url', 'link pending')}"


def call(name, arguments):
    if name not in HANDLERS:
        raise ValueError(f"Unknown tool: {name}")
    return HANDLERS[name](**arguments)
