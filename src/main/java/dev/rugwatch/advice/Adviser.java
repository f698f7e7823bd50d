package dev.rugwatch.advice;

import dev.rugwatch.model.PackageRef;
import org.jspecify.annotations.Nullable;

/** Says what is known about a release. */
public sealed interface Adviser permits LocalAdviser, RemoteAdviser {
    /** @param from the version to compare with; null for the one before */
    Advice about(PackageRef release, @Nullable String from);

    /** The exact version that a tag stands for, or the same text if that is not known. */
    String resolve(PackageRef release);
}
