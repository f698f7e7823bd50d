package dev.rugwatch.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.NpmGateway;
import dev.rugwatch.ecosystem.pypi.PypiGateway;
import dev.rugwatch.ecosystem.pypi.PythonArchive;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.model.Recipe;
import dev.rugwatch.registry.Integrity;
import dev.rugwatch.registry.Release;
import dev.rugwatch.reply.Hints;
import dev.rugwatch.reply.JsonReplies;
import dev.rugwatch.testing.FuzzInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Sections: a request's target, its body, and a DNS question. */
public final class RepliesFuzzer {
    private static final Replies REPLIES = new Replies(
            List.of(new Recipe.CannedReply("*.example", "*", "/canned/*/items/*", 200, Reply.JSON, "{}")),
            new JsonReplies(() -> Hints.NONE));

    private static final List<RegistryGateway> GATEWAYS = List.of(
            sealed(new NpmGateway(null, "registry.test", subject("npm:name@1.0.0")), "/name"),
            sealed(new PypiGateway(null, "index.test", subject("pypi:name@1.0")), "/simple/name/"));

    private RepliesFuzzer() {}

    /** An empty file stands for its archive. */
    private static Release subject(String reference) {
        return new Release(
                PackageRef.parse(reference),
                Path.of("/dev/null"),
                Integrity.ofDigest("sha256:" + "0".repeat(64)).orElseThrow(),
                Json.object().put(PythonArchive.FILE_NAME, "name-1.0.tar.gz"),
                Manifest.Origin.of("local"));
    }

    /** A sealed gateway needs no registry. */
    private static RegistryGateway sealed(RegistryGateway gateway, String index) {
        assertThat(gateway.answer("GET", index, true).status()).isEqualTo(200);
        gateway.seal();
        return gateway;
    }

    public static void fuzzerTestOneInput(byte[] data) {
        FuzzInput input = new FuzzInput(data);
        String target = input.raw();
        Reply reply = REPLIES.to("api.example", "POST", target, "*/*", input.raw());
        if (reply.type().equals(Reply.JSON)) {
            assertThat(Json.tryParse(UTF_8.decode(reply.body()).toString())).isPresent();
        }
        for (RegistryGateway gateway : GATEWAYS) {
            assertThat(gateway.answer("GET", target, true).status()).isIn(200, 404);
            gateway.requireNoFailure();
        }

        WireLog log = new WireLog();
        byte[] question = input.bytes();
        Optional<byte[]> answer = new Resolver(log).answer(question);
        assertThat(log.events()).hasSize(answer.isPresent() ? 1 : 0);
        answer.ifPresent(bytes -> assertThat(bytes).as("the question's id").startsWith(question[0], question[1]));
    }
}
