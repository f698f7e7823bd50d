package dev.rugwatch.probe;

import com.google.common.base.Splitter;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.recording.KernelEvent.Change;
import dev.rugwatch.recording.KernelEvent.Link;
import dev.rugwatch.recording.KernelEvent.Open;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Resolves names for calls that leave no open file to ask, such as rename. It follows the links that the
 * traced processes made, and never looks at the file system, which they could change under it.
 */
final class PathResolver {
    private static final int MOST_LINKS_FOLLOWED = 40;
    private static final int MOST_REMEMBERED = 100_000;
    private static final Splitter NAMES = Splitter.on('/').omitEmptyStrings();
    private static final Pattern PROCESS_LINK =
            Pattern.compile("(?:/proc/(self|thread-self|\\d+)|/dev)/(root|cwd|fd/\\d+)");

    private final NavigableMap<String, String> links = new TreeMap<>();
    private final Map<String, String> descriptors = new HashMap<>();

    /** @param base the real path of the directory that a relative name starts from */
    String resolve(int pid, String base, String name, boolean followLast) {
        Deque<String> pending = new ArrayDeque<>(names(name));
        String resolved = name.startsWith("/") || base.equals("/") ? "" : base;
        int followed = 0;
        while (!pending.isEmpty()) {
            String next = pending.removeFirst();
            if (next.equals("..")) {
                resolved = resolved.substring(0, Math.max(0, resolved.lastIndexOf('/')));
                continue;
            }
            String candidate = resolved + "/" + next;
            String target = pending.isEmpty() && !followLast ? null : target(pid, base, candidate);
            if (target == null || followed++ >= MOST_LINKS_FOLLOWED) {
                resolved = candidate;
            } else {
                names(target).reversed().forEach(pending::addFirst);
                resolved = target.startsWith("/") ? "" : resolved;
            }
        }
        return resolved.isEmpty() ? "/" : resolved;
    }

    private @Nullable String target(int pid, String base, String path) {
        if (!path.startsWith("/proc/") && !path.startsWith("/dev/fd/")) {
            return links.get(path);
        }
        Matcher link = PROCESS_LINK.matcher(path);
        if (!link.matches()) {
            return null;
        }
        String process = link.group(1) == null || link.group(1).endsWith("self") ? String.valueOf(pid) : link.group(1);
        return switch (link.group(2)) {
            case "root" -> "/";
            case "cwd" -> base;
            default -> descriptors.get(process + "/" + link.group(2));
        };
    }

    private static List<String> names(String path) {
        List<String> names = new ArrayList<>();
        NAMES.split(path).forEach(names::add);
        names.removeIf("."::equals);
        return names;
    }

    void learn(int pid, KernelEvent.Action action) {
        if (action instanceof Open open && open.result() >= 0) {
            if (descriptors.size() >= MOST_REMEMBERED) {
                descriptors.clear();
            }
            descriptors.put(pid + "/fd/" + open.result(), open.path());
        } else if (action instanceof Change change && change.kind() == Change.Kind.UNLINK && change.result() == 0) {
            links.remove(change.path());
        } else if (action instanceof Link link && link.result() == 0) {
            switch (link.kind()) {
                case SYMBOLIC -> remember(link.path(), link.source());
                case HARD ->
                    Optional.ofNullable(links.get(link.source())).ifPresent(target -> remember(link.path(), target));
                case RENAME, EXCHANGE -> {
                    Map<String, String> moved = take(link.source());
                    Map<String, String> replaced = take(link.path());
                    moved.forEach((rest, target) -> links.put(link.path() + rest, target));
                    if (link.kind() == Link.Kind.EXCHANGE) {
                        replaced.forEach((rest, target) -> links.put(link.source() + rest, target));
                    }
                }
            }
        }
    }

    private void remember(String path, String target) {
        if (links.size() >= MOST_REMEMBERED) {
            throw new IllegalStateException("too many symbolic links to follow");
        }
        links.put(path, target);
    }

    /** Removes the links at and below a path, and returns them by the rest of their path. */
    private Map<String, String> take(String path) {
        Map<String, String> taken = new HashMap<>();
        Optional.ofNullable(links.remove(path)).ifPresent(target -> taken.put("", target));
        Map<String, String> below = links.subMap(path + "/", path + "0");
        below.forEach((link, target) -> taken.put(link.substring(path.length()), target));
        below.clear();
        return taken;
    }
}
