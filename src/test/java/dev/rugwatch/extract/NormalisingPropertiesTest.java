package dev.rugwatch.extract;

import static dev.rugwatch.testing.Seeded.forAll;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.ecosystem.npm.Npm;
import dev.rugwatch.extract.text.VaryingText;
import dev.rugwatch.fact.Behavior;
import dev.rugwatch.fact.Location;
import dev.rugwatch.fact.Stage;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.testing.Seeded;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class NormalisingPropertiesTest {
    private static Identity identity(Seeded any) {
        return new Identity(
                any.text(8, 10, Seeded.LOWER),
                any.number(1000, 2000),
                any.text(8, 10, Seeded.LOWER) + "-" + any.number(1, 99),
                any.of(Identity.CLIENTS),
                HexFormat.of().toHexDigits(any.bits()),
                Npm.ECOSYSTEM.layout());
    }

    private static Behavior behavior(List<String> lines) {
        return Script.manifest(Script.SOMEONE, lines).behavior();
    }

    @Test
    void generalisingAValueTwiceChangesNothingMore() {
        forAll(1_000, any -> {
            String value = AnyScript.value(any);
            String once = VaryingText.generalise(value);

            assertThat(VaryingText.generalise(once)).as(value).isEqualTo(once);
        });
    }

    @Test
    void normalisingAPathTwiceChangesNothingMore() {
        Paths paths = new Paths(new FactCollector(Script.recording(Script.SOMEONE, List.of())));
        forAll(300, any -> {
            Stage stage = any.of(List.of(Stage.values()));
            String path = Script.filled(AnyScript.path(any), Script.SOMEONE);
            Location once = paths.general(paths.plain(path, 9), stage);

            if (once instanceof Location.At at) {
                assertThat(paths.general(new RootedPath(at.root(), at.below().text()), stage))
                        .as(path)
                        .isEqualTo(once);
            }
            assertThat(Location.read(once.text())).as(path).isEqualTo(once);
        });
    }

    @Test
    void idsTimesAndNumbersDoNotChangeARequestsShape() {
        forAll(30, any -> {
            Supplier<String> request = () -> "request|api.example|/items/%s/%d?since=%s|x-trace|%s|{\"page\":%d}"
                    .formatted(
                            new UUID(any.bits(), any.bits()),
                            any.number(10, 1_000_000),
                            Instant.ofEpochSecond(any.number(0, 2_000_000_000)),
                            HexFormat.of().toHexDigits(any.bits()),
                            any.number(0, 20));

            assertThat(behavior(List.of(request.get(), request.get())).requests())
                    .hasSize(1)
                    .isEqualTo(behavior(List.of(request.get())).requests());
        });
    }

    @Test
    void behaviorDoesNotDependOnTheSandboxsNames() {
        forAll(60, any -> {
            List<String> lines = AnyScript.lines(any);

            assertThat(Script.manifest(identity(any), lines).behavior())
                    .as("%s", lines)
                    .isEqualTo(behavior(lines));
        });
    }

    @Test
    void theSandboxsNamesAreNeitherCiphertextNorPartOfAPhoneNumber() {
        List<String> lines = List.of(
                "request|api.example|/|x-note|PV6V0-$MACHINE-03a3bd88-bdc8-26fa-2b4b-b514c70848a7|{\"to\":\"$MACHINE 2141331\"}");
        forAll(20, any -> {
            Behavior behavior = Script.manifest(identity(any), lines).behavior();

            assertThat(behavior.traits()).isEmpty();
            assertThat(behavior.recipients()).isEmpty();
        });
    }

    @Test
    void behaviorDoesNotDependOnTheOrderOfUnrelatedEvents() {
        forAll(60, any -> {
            List<String> lines = AnyScript.lines(any);

            assertThat(behavior(any.shuffled(lines))).as("%s", lines).isEqualTo(behavior(lines));
        });
    }
}
