package dev.rugwatch.sandbox;

import dev.rugwatch.testing.Lab;

/** Looks into the engine that the tests share. */
public final class Containers {
    private Containers() {}

    public static long ownedBy(long pid) {
        return Lab.scanner().engine().docker().listContainersCmd().withShowAll(true).exec().stream()
                .filter(container -> container
                        .getLabels()
                        .getOrDefault(Engine.OWNER_LABEL, "")
                        .startsWith(pid + ":"))
                .count();
    }
}
