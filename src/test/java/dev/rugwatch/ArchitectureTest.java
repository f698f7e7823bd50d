package dev.rugwatch;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.rugwatch.model.Json;
import dev.rugwatch.testing.Lab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importUrl(Json.class.getProtectionDomain().getCodeSource().getLocation());

    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("model", ""),
            Map.entry("registry", "model"),
            Map.entry("sandbox", "model"),
            Map.entry("trace", "model"),
            Map.entry("mcp", "model"),
            Map.entry("launch", "model"),
            Map.entry("manifest", "model"),
            Map.entry("store", "model"),
            Map.entry("decoy", "model registry trace"),
            Map.entry("diff", "model manifest"),
            Map.entry("scan", "model registry sandbox trace decoy mcp launch manifest diff"),
            Map.entry("corpus", "model registry diff scan"),
            Map.entry("pipeline", "model registry diff scan store feed"),
            Map.entry("feed", "model registry diff store"),
            Map.entry("advice", "model registry manifest diff scan feed"),
            Map.entry("audit", "model registry feed advice"),
            Map.entry("live", "model trace decoy manifest diff audit"),
            Map.entry("web", "model manifest diff store pipeline feed advice api"),
            Map.entry("api", "model store pipeline feed"),
            Map.entry("cli", "model registry diff scan corpus store pipeline feed advice audit live"));

    @Test
    void dependenciesRunOneWay() {
        assertThat(CLASSES.getPackage("dev.rugwatch").getSubpackages())
                .extracting(child -> child.getRelativeName())
                .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
        MAY_USE.forEach((name, allowed) -> noClasses()
                .that()
                .resideInAPackage("dev.rugwatch." + name)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(MAY_USE.keySet().stream()
                        .filter(other -> !(name + " " + allowed).contains(other))
                        .map(other -> "dev.rugwatch." + other)
                        .toArray(String[]::new))
                .because("each part must be usable and testable without those above it")
                .check(CLASSES));
    }

    @ParameterizedTest
    @CsvSource({
        "registry, java.net.http..",
        "sandbox, com.github.dockerjava..",
        "trace, jnr..",
        "decoy, io.netty.channel..",
        "decoy, io.netty.handler..",
        "decoy, org.xbill..",
        "decoy, org.bouncycastle..",
        "store, java.sql..",
        "store, jakarta.persistence..",
        "store, io.quarkus.hibernate..",
        "pipeline, io.quarkus.scheduler..",
        "web, io.quarkus.qute..",
        "cli, picocli.."
    })
    void onePackageTouchesEachOutsideSystem(String owner, String library) {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.rugwatch." + owner)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .because("what can reach that system should be readable in one place")
                .check(CLASSES);
    }

    /** The launcher gives `check` only these libraries when it scans nothing. */
    @Test
    void aClientNeedsOnlyTheListedLibraries() {
        Pattern client = Pattern.compile(
                "dev\\.rugwatch\\.((cli|advice|audit|model|diff|manifest|registry|launch)\\..*|feed\\.(Mirror|Envelope|Statement|VerifyingKey|PackageRecord)\\b.*)");
        Set<String> used = CLASSES.stream()
                .filter(ours -> client.matcher(ours.getName()).matches()
                        && !ours.getName().matches(".*\\.(Serve|Export)Command.*"))
                .flatMap(ours -> ours.getDirectDependenciesFromSelf().stream())
                .map(dependency -> dependency.getTargetClass().getBaseComponentType())
                // A missing annotation is ignored.
                .filter(target -> !target.isAnnotation() && !target.isPrimitive())
                .map(target -> target.reflect().getProtectionDomain().getCodeSource())
                .filter(source ->
                        source != null && source.getLocation().getPath().endsWith(".jar"))
                .map(source -> source.getLocation().getPath().replaceAll(".*/|-\\d.*", ""))
                .collect(toSet());

        assertThat(used)
                .contains("picocli")
                .isSubsetOf(Lab.read(Path.of("launcher/client-libraries.txt"))
                        .lines()
                        .toList());
    }

    @Test
    void onlyTheDoorsSpeakHttp() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.rugwatch.api", "dev.rugwatch.web")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta.ws..")
                .check(CLASSES);
    }

    @Test
    void manifestsAndDiffsArePure() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.rugwatch.manifest", "dev.rugwatch.diff", "dev.rugwatch.launch")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.util.random..")
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .because("the same observations must give the same result anywhere")
                .check(CLASSES);
    }
}
