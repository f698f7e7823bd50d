package dev.rugwatch.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.model.Digests;
import dev.rugwatch.recording.Endpoint;
import dev.rugwatch.recording.KernelEvent;
import dev.rugwatch.testing.FuzzInput;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Sections: a request, a reply, a hosts file, a resolver's file, a DNS message, a secret, and a command a word to a line. */
public final class LiveFuzzer {
    private LiveFuzzer() {}

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        Calls calls = new Calls();
        calls.onRequest(input.text());
        int asked = calls.inFlightAt(System.nanoTime()).size();
        calls.onReply(input.text());
        assertThat(calls.inFlightAt(System.nanoTime() + 1)).hasSizeLessThanOrEqualTo(asked);

        HostNames names = new HostNames(input.raw(), input.raw());
        String message = input.raw();
        for (String protocol : List.of(Endpoint.UDP, Endpoint.TCP)) {
            Endpoint resolver = new Endpoint(protocol, "127.0.0.1", 53);
            assertThat(names.hear(new KernelEvent.Dns(resolver, true, message))).isEmpty();
            names.hear(new KernelEvent.Dns(resolver, false, message))
                    .ifPresent(name -> assertThat(name).startsWith(names.asTyped(name)));
        }

        Redactor redactor = new Redactor();
        String secret = "Zq8inert" + Digests.sha256(input.raw()).substring(0, 12);
        redactor.inherit(Map.of("A_TOKEN", secret));
        List<String> command = input.text().replace("#", secret).lines().toList();
        assertThat(redactor.command(command)).hasSameSizeAs(command).noneMatch(word -> word.contains(secret));
        ProcessRoles cast =
                new ProcessRoles(Set.of(), new MachinePaths(Npm.name("name"), "/absent/home", "/absent/project"));
        cast.addRoot(1);
        assertThat(cast.of(new KernelEvent(
                                0,
                                1,
                                0,
                                new KernelEvent.Exec(
                                        "/usr/bin/node",
                                        "/usr/bin/node",
                                        command.stream()
                                                .map(word -> word.replace("\0", ""))
                                                .toList(),
                                        false,
                                        false,
                                        null,
                                        0)))
                        .launch())
                .isTrue();
    }
}
