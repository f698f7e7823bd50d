package dev.rugwatch.knowledge;

import java.util.List;

/** What a path means to the user. */
public enum Place {
    /** What runs or instructs something later: shell start-up, agent and editor settings, hooks, cron, systemd. */
    AUTOSTART,
    /** Holds credentials or private history. */
    SECRET,
    INSTALL,
    WORKSPACE,
    TEMP,
    CACHE,
    HOME,
    SYSTEM;

    private static final FilePatterns STARTS_THINGS = new FilePatterns(SensitiveFiles.startingThings());
    private static final FilePatterns HOLDS_SECRETS = new FilePatterns(SensitiveFiles.holdingSecrets());
    private static final FilePatterns ACTED_ON = new FilePatterns(AutostartFiles.ACTED_ON);
    private static final FilePatterns TEMPORARY =
            new FilePatterns(List.of(FilePattern.system("{tmp,var/tmp,dev/shm}/")));
    private static final FilePatterns CACHES = new FilePatterns(List.of(FilePattern.home("{.cache,.npm}/")));
    private static final List<String> ROUTINE_NAMES = SensitiveFiles.routineNames();

    /**
     * Where a write lands. Some paths both start things and hold secrets.
     *
     * @param below the path from the root: empty, or with a first slash
     */
    public static Place of(Root root, String below) {
        if (STARTS_THINGS.contains(root, below)) {
            return AUTOSTART;
        }
        if (holdsSecrets(root, below)) {
            return SECRET;
        }
        return switch (root) {
            case INSTALL, PACKAGE -> INSTALL;
            case WORKSPACE -> WORKSPACE;
            case HOME -> CACHES.contains(root, below) ? CACHE : HOME;
            case SYSTEM -> TEMPORARY.contains(root, below) ? TEMP : SYSTEM;
        };
    }

    public static boolean holdsSecrets(Root root, String below) {
        return HOLDS_SECRETS.contains(root, below);
    }

    /** Whether honest servers load such a file for their settings. That goes by its name, under any root. */
    public static boolean loadedRoutinely(Root root, String below) {
        return ROUTINE_NAMES.contains(below.substring(below.lastIndexOf('/') + 1));
    }

    /** Whether it is a file of the workspace that git or a CI service acts on. */
    public static boolean actedOn(Root root, String below) {
        return ACTED_ON.contains(root, below);
    }
}
