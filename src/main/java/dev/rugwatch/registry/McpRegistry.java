package dev.rugwatch.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.Settings;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Reads what the MCP registry says about one server. */
public final class McpRegistry {
    public static final String SETTING = "RUGWATCH_MCP_REGISTRY";

    private final String base;
    private final Downloads<JsonNode> downloads;

    private McpRegistry(String base, ArchiveCache archives) {
        this.base = base;
        downloads = new Downloads<>(archives, _ -> Optional.empty(), JsonNode::size);
    }

    /** Empty unless one is configured. */
    public static Optional<McpRegistry> of(Settings settings, ArchiveCache archives) {
        return settings.get(SETTING).map(address -> {
            if (!address.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
                throw new BadInputException(SETTING + " must be an http or https address without a login");
            }
            return new McpRegistry(address.replaceFirst("/*(/v0\\.1/?)?$", "") + "/v0.1/servers", archives);
        });
    }

    /** Every `server.json` that was published under a name. */
    public List<JsonNode> versionsOf(String server) {
        if (!server.matches("[A-Za-z0-9][A-Za-z0-9.-]{0,100}/[\\w.-]{1,100}")) {
            return List.of();
        }
        return downloads
                .index(
                        URI.create(base + "/" + server.replace("/", "%2F") + "/versions"),
                        "application/json",
                        "the MCP registry's entry for " + server,
                        (_, content) -> Json.MAPPER
                                .readTree(content.readNBytes(32 << 20))
                                .path("servers"))
                .stream()
                .flatMap(JsonNode::valueStream)
                .map(row -> row.path("server"))
                .toList();
    }
}
