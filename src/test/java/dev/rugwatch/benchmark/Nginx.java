package dev.rugwatch.benchmark;

import dev.rugwatch.testing.Lab;
import dev.rugwatch.testing.RunningService;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Holds the service's rate against that of nginx, which sends the same bytes from files. */
record Nginx(Path folder, Report report) {
    void compare(RunningService service, List<String> paths) throws IOException {
        int port = Lab.freePort();
        Path site = folder.resolve("site");
        Path config = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; worker_processes auto; pid nginx.pid; events {}
                http { access_log off; sendfile on; tcp_nopush on; open_file_cache max=10; keepalive_requests 1000000;
                       server { listen 127.0.0.1:%d reuseport; root %s; } }
                """.formatted(port, site));
        Process nginx = new ProcessBuilder("nginx", "-p", folder.toString(), "-e", "stderr", "-c", config.toString())
                .inheritIO()
                .start();
        try {
            for (String path : paths) {
                Path file = site.resolve(URI.create(path).getPath().substring(1));
                Files.createDirectories(file.getParent());
                Files.writeString(file, service.send("GET", path, "", "none").body());
                Wrk.run("-c32 -d8", service.url + path);
                List<Double> ours = new ArrayList<>();
                List<Double> theirs = new ArrayList<>();
                for (int round = 0; round < 3; round++) {
                    ours.add(Wrk.run("-c32 -d3", service.url + path).figure("Requests/sec"));
                    theirs.add(Wrk.run("-c32 -d3", "http://127.0.0.1:" + port + path)
                            .figure("Requests/sec"));
                }
                report.detail("%s, %,d bytes: %,.0f requests a second, nginx %,.0f"
                        .formatted(path, Files.size(file), Report.median(ours), Report.median(theirs)));
                report.atLeast(
                        file.getFileName() + " requests a second, to nginx",
                        Report.median(ours) / Report.median(theirs),
                        0.5);
            }
        } finally {
            nginx.destroy();
            nginx.onExit().join();
        }
    }
}
