package dev.rugwatch.decoy;

import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The one relay out of a sandbox. Once sealed it serves only what it has already fetched. */
public abstract class RegistryGateway {
    private final String host;
    private volatile boolean sealed;
    private volatile @Nullable RuntimeException failure;

    private final Stopwatch waiting = Stopwatch.createUnstarted();
    private final Set<String> gaps = ConcurrentHashMap.newKeySet();
    private int unanswered;

    protected RegistryGateway(String host) {
        this.host = host;
    }

    /** The name that it answers to inside the sandbox. */
    public final String host() {
        return host;
    }

    public final void seal() {
        sealed = true;
    }

    protected final boolean sealed() {
        return sealed;
    }

    /** False, with a gap, at the cap: an installer may go on without what it was refused. */
    protected final boolean hasRoom(int served, int most, String what) {
        if (served >= most) {
            gaps.add("the registry gateway refused " + what + " beyond " + most);
        }
        return served < most;
    }

    public final List<String> gaps() {
        return gaps.stream().sorted().toList();
    }

    /** A registry that failed is Rugwatch's problem, and must not be recorded against the package. */
    public final void requireNoFailure() {
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }

    /** For how long the installer has been kept waiting. */
    public final synchronized Duration waited() {
        return waiting.elapsed();
    }

    /** Begins to fetch what the installer is likely to ask for. None of it is served once sealed, unless it did ask. */
    public void readAhead() {}

    private synchronized void countUnanswered(int change) {
        unanswered += change;
        if (unanswered > 0 && !waiting.isRunning()) {
            waiting.start();
        } else if (unanswered == 0 && waiting.isRunning()) {
            waiting.stop();
        }
    }

    final boolean answersAt(String name) {
        return host.equals(name);
    }

    /** Whether a request is the installer's business, and so not worth recording. */
    public boolean isInstallTraffic(String name, String method, String target) {
        return !sealed && answersAt(name);
    }

    public final Reply answer(String method, String target, boolean encrypted) {
        Reply notFound = Reply.text(404, Reply.JSON, "{\"error\":\"Not found\"}");
        int relayed = sealed ? 0 : 1;
        countUnanswered(relayed);
        try {
            return method.equals("GET")
                    ? get(target.replaceFirst("\\?.*", ""), encrypted).orElse(notFound)
                    : notFound;
        } catch (RuntimeException e) {
            failure = e;
            return notFound;
        } finally {
            countUnanswered(-relayed);
        }
    }

    protected abstract Optional<Reply> get(String path, boolean encrypted);
}
