package dev.rugwatch.store;

import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * One release to scan.
 *
 * @param drift whether it is a second look at a release, for dependencies that have moved
 * @param integrity the digest that the registry gave for it; empty text if none
 * @param baseline the version before it; null for the first one that is scanned
 * @param asReleased whether it is history, and not what would be installed today
 */
public record Job(
        long id,
        PackageRef release,
        boolean drift,
        String integrity,
        @Nullable String baseline,
        boolean asReleased,
        Priority priority,
        State state,
        int attempts,
        @Nullable String error) {
    /** The most urgent first. */
    public enum Priority implements Labelled {
        REQUESTED(0),
        RELEASE(1),
        DRIFT(2),
        BACKFILL(3);

        /** As the database holds it. */
        final int rank;

        Priority(int rank) {
            this.rank = rank;
        }

        /** Whether someone is waiting for it. */
        public boolean urgent() {
            return compareTo(RELEASE) <= 0;
        }
    }

    public enum State implements Labelled {
        QUEUED,
        RUNNING,
        /** Its result is waiting to be checked. */
        SUBMITTED,
        DONE,
        /** Set aside. */
        FAILED,
        /** Only a request or a new watch queues it again. */
        CANCELLED;

        /** Whether it will come to an end by itself. */
        public boolean underWay() {
            return compareTo(DONE) < 0;
        }
    }

    static Job read(ResultSet row) throws SQLException {
        return new Job(
                row.getLong("id"),
                PackageName.parse(row.getString("package")).at(row.getString("version")),
                row.getBoolean("drift"),
                row.getString("integrity"),
                row.getString("baseline"),
                row.getBoolean("as_released"),
                Priority.values()[row.getInt("priority")],
                Sql.label(State.class, row.getString("state")),
                row.getInt("attempts"),
                row.getString("error"));
    }
}
