package dev.rugwatch.sandbox;

import com.sun.security.auth.module.UnixSystem;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.RugwatchException;
import dev.rugwatch.model.Settings;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine that all of a process's sandboxes share. It is opened on first use, and again if it has stopped. */
public final class SharedEngine implements AutoCloseable {
    private final Settings settings;
    private final Consumer<String> progress;
    private @Nullable Engine engine;
    private boolean closed;

    public SharedEngine(Settings settings, Consumer<String> progress) {
        this.settings = settings;
        this.progress = progress;
    }

    public synchronized Engine get() {
        if (closed) {
            throw new RugwatchException("Rugwatch is stopping");
        }
        if (engine != null && !engine.running()) {
            progress.accept("The Docker engine stopped answering");
            Engine lost = engine;
            engine = null;
            lost.close();
        }
        if (engine == null) {
            requirePrivileges();
            engine = Engine.open(settings, progress);
        }
        return engine;
    }

    public static void requirePrivilegesFor(PackageName name) {
        if (name.ecosystem().runsHere()) {
            requirePrivileges();
        }
    }

    /** Loading the probe and entering a sandbox's network both need root. */
    public static void requirePrivileges() {
        if (new UnixSystem().getUid() != 0) {
            throw new RugwatchException("scanning needs root, to load the eBPF probe; run the command with sudo");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (engine != null) {
            engine.close();
        }
    }
}
