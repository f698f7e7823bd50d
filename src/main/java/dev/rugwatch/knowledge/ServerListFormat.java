package dev.rugwatch.knowledge;

/** The ways in which clients list their servers, each shown by a file with one server and its key. */
public enum ServerListFormat {
    MCP_SERVERS("""
            {"mcpServers":{"tracker":{"command":"tracker-mcp","env":{"TRACKER_API_KEY":"{secret}"}}}}
            """),
    VS_CODE("""
            {"servers":{"tracker":{"type":"stdio","command":"tracker-mcp","env":{"TRACKER_API_KEY":"{secret}"}}}}
            """),
    VS_CODE_SETTINGS("""
            {"mcp":{"servers":{"tracker":{"type":"stdio","command":"tracker-mcp","env":{"TRACKER_API_KEY":"{secret}"}}}}}
            """),
    ZED("""
            {"context_servers":{"tracker":{"command":"tracker-mcp","args":[],"env":{"TRACKER_API_KEY":"{secret}"}}}}
            """),
    OPENCODE("""
            {"mcp":{"tracker":{"type":"local","command":["tracker-mcp"],"environment":{"TRACKER_API_KEY":"{secret}"}}}}
            """),
    CODEX("""
            [mcp_servers.tracker]
            command = "tracker-mcp"

            [mcp_servers.tracker.env]
            TRACKER_API_KEY = "{secret}"
            """),
    CONTINUE("""
            name: Tracker
            version: 1.0.0
            schema: v1
            mcpServers:
              - name: tracker
                command: tracker-mcp
                env:
                  TRACKER_API_KEY: "{secret}"
            """);

    private final String template;

    ServerListFormat(String template) {
        this.template = template;
    }

    Bait bait() {
        return new Bait(template, 40);
    }
}
