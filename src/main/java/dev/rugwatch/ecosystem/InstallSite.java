package dev.rugwatch.ecosystem;

import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Command;
import dev.rugwatch.sandbox.OutputTail;
import dev.rugwatch.sandbox.SandboxShell;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;

/** What an installer may do with the sandbox that it installs into. */
public interface InstallSite {
    /** @param exitCode empty if it was still running at its time limit */
    record Run(OptionalInt exitCode, OutputTail stderr) {
        public boolean finished() {
            return exitCode.isPresent();
        }

        public boolean failed() {
            return exitCode.orElse(0) != 0;
        }
    }

    Identity identity();

    /** A fresh copy of what a developer's shell would pass on. */
    Map<String, String> environment();

    /** Ends every process first, since nothing is recorded while the shell runs. */
    SandboxShell shell();

    /** Runs a command that runs no package code, so that all it does is the installer's doing. */
    Run fetch(Command command, Duration limit);

    /** Runs a command whose children are package code. */
    Run runPackageCode(Command command, Duration limit);

    void killAll();

    /** Watches whatever a finished command left running, and then ends it. */
    void outwaitDescendants();

    /** False, with a gap, once the scan's time is used up. */
    boolean hasTime();

    /** Why a run did not finish in its time, which may be the registry's fault. */
    RuntimeException timedOut();

    void gap(String what);
}
