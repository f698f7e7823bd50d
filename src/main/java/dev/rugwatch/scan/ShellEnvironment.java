package dev.rugwatch.scan;

import dev.rugwatch.decoy.Home;
import dev.rugwatch.ecosystem.PackageManager;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.sandbox.Sandbox;
import dev.rugwatch.sandbox.SandboxImage;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** What a developer's shell would pass on. Nothing of the operator's is in it. */
final class ShellEnvironment {
    static final Map<String, String> WITH_A_BROWSER = Map.of(
            "PLAYWRIGHT_BROWSERS_PATH", "/opt/playwright", "PUPPETEER_EXECUTABLE_PATH", "/usr/bin/google-chrome");

    private ShellEnvironment() {}

    static Map<String, String> of(Identity identity, Home home, SandboxImage.Contents image) {
        Map<String, String> environment = new HashMap<>(home.environment());
        environment.putAll(Map.of(
                "HOME",
                identity.home(),
                "USER",
                identity.user(),
                "LOGNAME",
                identity.user(),
                "SHELL",
                "/bin/bash",
                "LANG",
                "C.UTF-8",
                "TERM",
                "xterm-256color",
                "PATH",
                "/usr/local/bin:/usr/bin:/bin"));
        PackageManager.all().forEach(manager -> environment.putAll(manager.shellEnvironment(image)));
        Stream.of(
                        "NODE_EXTRA_CA_CERTS",
                        "SSL_CERT_FILE",
                        "CURL_CA_BUNDLE",
                        "REQUESTS_CA_BUNDLE",
                        "GIT_SSL_CAINFO",
                        "AWS_CA_BUNDLE",
                        "GRPC_DEFAULT_SSL_ROOTS_FILE_PATH")
                .forEach(name -> environment.put(name, Sandbox.CERTIFICATES));
        return environment;
    }
}
