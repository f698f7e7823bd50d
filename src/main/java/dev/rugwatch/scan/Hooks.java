package dev.rugwatch.scan;

import static java.util.stream.Collectors.toSet;

import dev.rugwatch.code.Forcing;
import dev.rugwatch.code.Ran;
import dev.rugwatch.model.Json;
import dev.rugwatch.sandbox.HookFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Talks to `hook.cjs` and `hook.py`, which measure or force the code in a sandbox's processes. */
final class Hooks {
    /** @param opened the number of a gate */
    record Entry(
            @Nullable String file,
            @Nullable List<Integer> borders,
            @Nullable Set<Integer> lines,
            @Nullable Integer opened) {
        Entry {
            // Refuses a null among them.
            borders = borders == null ? null : List.copyOf(borders);
        }
    }

    private final HookFiles files;
    private final List<Entry> entries = new ArrayList<>();

    Hooks(HookFiles files) {
        this.files = files;
    }

    /** Every process that starts meanwhile follows the plan. */
    <T> T during(Forcing.Plan plan, Supplier<T> action) {
        files.setPlan(Json.write(plan));
        try {
            return action.get();
        } finally {
            files.takeReport().lines().forEach(this::add);
        }
    }

    private void add(String line) {
        try {
            Optional.ofNullable(Json.MAPPER.readValue(line, Entry.class)).ifPresent(entries::add);
        } catch (IOException e) {
            // The package can write here too. What cannot be read counts as not run.
        }
    }

    /** @param folder the installer's folder of code */
    Ran ran(String folder) {
        return new Ran(entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.file())
                        .filter(file -> file.startsWith(folder + "/"))
                        .map(file -> new Ran.File(file.substring(folder.length() + 1), entry.borders(), entry.lines())))
                .toList());
    }

    /** The gates that were opened since this was last asked. */
    Set<Integer> takeOpened() {
        Set<Integer> opened = entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.opened()))
                .collect(toSet());
        entries.clear();
        return opened;
    }
}
