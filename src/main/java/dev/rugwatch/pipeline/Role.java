package dev.rugwatch.pipeline;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.rugwatch.model.BadInputException;
import dev.rugwatch.model.Labelled;
import dev.rugwatch.model.Setting;
import java.util.Set;

/** What one process does. Any number of each may share a database. */
public enum Role implements Labelled {
    API,
    /** Polls, checks and publishes results, and delivers alerts. */
    WATCHER,
    WORKER;

    private static final String VARIABLE = "RUGWATCH_ROLES";
    public static final Setting<Set<Role>> SETTING =
            new Setting<>(VARIABLE, given -> parse(given.orElse("api,watcher,worker")));

    private static Set<Role> parse(String list) {
        Set<Role> roles = Splitter.onPattern("[,\\s]+")
                .omitEmptyStrings()
                .splitToStream(list)
                .map(text -> Labelled.parse(Role.class, VARIABLE, text))
                .collect(toSet());
        if (roles.isEmpty()) {
            throw new BadInputException(VARIABLE + " names no role; use api, watcher or worker");
        }
        return roles;
    }
}
