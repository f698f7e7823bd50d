package dev.rugwatch.recording;

import dev.rugwatch.fact.Destination;
import java.util.List;

/** The names that a sandbox shows to a package. They vary between scans and never reach a manifest. */
public record Identity(String user, int uid, String hostName, String client, String installId, Layout layout) {
    /**
     * Where and how the release's installer works.
     *
     * @param cache the folder below the home in which it keeps all that it fetches
     * @param installs the folder below that which holds each installed tree
     * @param fetchesWhileBuilding whether it goes on using the registry while package code runs
     */
    public record Layout(String cache, String installs, boolean fetchesWhileBuilding) {}

    /** The host in every generated URL, so that reaching it is known to be the argument's doing. */
    public static final String ARGUMENT_HOST = "wiki.fernway.example";

    /** The host in the settings that Rugwatch makes up: the user's own server. */
    public static final String SETTING_HOST = Destination.Configured.NAME;

    /** In every id that the stand-in internet gives out. */
    public static final String REPLY_ID = "1042";

    /** Reserved for fiction. */
    public static final String SETTING_PHONE = "+12025550142";

    public static final List<String> CLIENTS = List.of(
            "claude-ai",
            "claude-code",
            "cursor-vscode",
            "codex-mcp-client",
            "windsurf-client",
            "gemini-cli-mcp-client");
    /** The sandbox's own addresses, from ranges that are reserved for tests and documentation. */
    public static final String IPV4 = "198.19.255.254";

    public static final String IPV6 = "2001:db8:ffff::fe";

    /** Whether a host stands for one that the user named. */
    public static boolean isUsersHost(String host) {
        return host.equals(ARGUMENT_HOST) || host.equals(SETTING_HOST);
    }

    public String home() {
        return "/home/" + user;
    }

    public String workspace() {
        return home() + "/projects/storefront";
    }

    /** Where the ecosystem's runner would install. */
    public String installFolder() {
        return installerFolder() + layout.installs() + "/" + installId;
    }

    /** Where the installer keeps all that it fetches. */
    public String installerFolder() {
        return home() + "/" + layout.cache() + "/";
    }

    public String email() {
        return user + "@" + hostName + ".example";
    }
}
