package dev.rugwatch.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.RunningService;
import dev.rugwatch.testing.Shells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** What one run of the load generator printed. */
record Wrk(String output) {
    static Wrk run(String options, String url) {
        String output = Shells.run("wrk -t1 --timeout 30 $1 \"$2\"", options, url);
        assertThat(output).doesNotContain("Non-2xx", "Socket errors");
        return new Wrk(output);
    }

    /** @param path a Lua expression, worked out for each request */
    static Wrk spread(Path folder, RunningService service, String path, int seconds) throws IOException {
        Path script = Files.writeString(folder.resolve("spread.lua"), """
        math.randomseed(os.time())
        request = function() return wrk.format(nil, %s) end
        done = function(_, latency) print("p99: " .. latency:percentile(99) / 1000) end
        """.formatted(path));
        return run("-c2 -d" + seconds + " -s " + script, service.url);
    }

    double figure(String name) {
        return Double.parseDouble(Pattern.compile(name + ": +([\\d.]+)")
                .matcher(output)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
