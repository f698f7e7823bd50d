package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.Settings;
import java.util.Set;

/** What one process does. Any number of each may share a database. */
public enum Role implements Labelled {
    API,
    /** Polls, checks and publishes results, and delivers alerts. */
    WATCHER,
    WORKER;

    public static Set<Role> of(Settings settings) {
        Set<Role> roles = Splitter.onPattern("[,\\s]+")
                .omitEmptyStrings()
                .splitToStream(settings.get("RUGWATCH_ROLES").orElse("api,watcher,worker"))
                .map(text -> Labelled.parse(Role.class, "RUGWATCH_ROLES", text))
                .collect(toSet());
        if (roles.isEmpty()) {
            throw new BadInputException("RUGWATCH_ROLES names no role; use api, watcher or worker");
        }
        return roles;
    }
}
