package dev.rugwatch.advice;

import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.registry.WebFiles;
import java.util.Map;

/** A service's admin routes, as a command uses them. */
public record Operator(String site, String token, WebFiles web) {
    public void watch(PackageName name) {
        send("/v1/watches", name);
    }

    public void scan(PackageRef release) {
        send("/v1/scans", release);
    }

    private void send(String route, Object subject) {
        var _ = web.post(site + route, Json.write(Map.of("package", subject)), token);
    }

    @Override
    public String toString() {
        return site;
    }
}
