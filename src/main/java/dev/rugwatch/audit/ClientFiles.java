package dev.rugwatch.audit;

import com.google.common.collect.Streams;
import dev.rugwatch.model.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where clients keep their configuration. */
public final class ClientFiles {
    private static final List<String> IN_PROJECT = List.of(
            ".mcp.json",
            ".cursor/mcp.json",
            ".vscode/mcp.json",
            ".vscode/settings.json",
            ".zed/settings.json",
            ".codex/config.toml",
            ".gemini/settings.json",
            "opencode.json",
            "opencode.jsonc");
    private static final List<String> IN_HOME = List.of(
            ".claude.json",
            ".cursor/mcp.json",
            ".codeium/windsurf/mcp_config.json",
            ".codex/config.toml",
            ".gemini/settings.json",
            ".continue/config.yaml");
    private static final List<String> IN_APPLICATION_DATA = List.of(
            "Claude/claude_desktop_config.json",
            "Code/User/mcp.json",
            "Code/User/settings.json",
            "Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json",
            "zed/settings.json",
            "Zed/settings.json",
            "opencode/opencode.json",
            "opencode/opencode.jsonc");

    private ClientFiles() {}

    public static List<Path> ofProject(Path folder) {
        return existing(Stream.concat(IN_PROJECT.stream().map(folder::resolve), continueServers(folder)));
    }

    public static List<Path> ofUser(Settings settings) {
        Path home = Path.of(settings.get("HOME").orElse(System.getProperty("user.home")));
        Stream<Path> applicationData = Stream.concat(
                Stream.of(".config", "Library/Application Support", "AppData/Roaming")
                        .map(home::resolve),
                Stream.of("XDG_CONFIG_HOME", "APPDATA")
                        .flatMap(name -> settings.get(name).stream())
                        .map(Path::of));
        return existing(Streams.concat(
                IN_HOME.stream().map(home::resolve),
                continueServers(home),
                settings.get("CODEX_HOME").map(folder -> Path.of(folder, "config.toml")).stream(),
                settings.get("CLAUDE_CONFIG_DIR").map(folder -> Path.of(folder, ".claude.json")).stream(),
                applicationData.flatMap(folder -> IN_APPLICATION_DATA.stream().map(folder::resolve))));
    }

    /** Whether a file holds other settings too, which must not be taken for servers. */
    static boolean isShared(Path file) {
        return String.valueOf(file.getFileName())
                .matches("settings\\.json|\\.claude\\.json|config\\.\\w+|opencode\\.jsonc?");
    }

    private static Stream<Path> continueServers(Path folder) {
        Path servers = folder.resolve(".continue/mcpServers");
        if (!Files.isDirectory(servers)) {
            return Stream.empty();
        }
        try (Stream<Path> files = Files.list(servers)) {
            return files.filter(file -> file.toString().matches(".*\\.(ya?ml|jsonc?)")).sorted().toList().stream();
        } catch (IOException e) {
            // Reading it fails too, and is reported with the other faults.
            return Stream.of(servers);
        }
    }

    private static List<Path> existing(Stream<Path> files) {
        return files.filter(Files::exists).toList();
    }
}
