package dev.rugwatch.audit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One server as a client's configuration gives it.
 *
 * @param project the folder that it is limited to, in a file that holds several
 * @param command with its arguments
 * @param settings variables, headers and the like, by name
 */
record Entry(
        String label,
        @Nullable String project,
        int offset,
        boolean disabled,
        List<Node.Text> command,
        Map<String, String> settings,
        @Nullable String url,
        Start start) {}
