package dev.rugwatch.ecosystem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.base.Splitter;
import dev.rugwatch.model.Json;
import dev.rugwatch.model.PackageName;
import dev.rugwatch.model.PackageRef;
import dev.rugwatch.recording.Identity;
import dev.rugwatch.testing.Lab;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackageManagerTest {
    @Test
    void eachLabelHasOneManager() {
        assertThat(PackageManager.all())
                .extracting(PackageManager::label)
                .contains("npm", "pypi")
                .doesNotHaveDuplicates();
        assertThat(PackageName.parse("name")).hasToString("npm:name");
    }

    @Test
    void aLayoutSurvivesJson() {
        assertThat(PackageManager.all()).allSatisfy(manager -> {
            Identity identity = new Identity("someone", 1000, "machine", "client", "id", manager.layout());
            assertThat(Json.read(Json.canonical(identity), Identity.class)).isEqualTo(identity);
        });
    }

    /** What `check` and `audit` ask of an ecosystem. */
    public static final class Client implements Runnable {
        @Override
        public void run() {
            for (PackageManager manager : PackageManager.all()) {
                PackageName name =
                        PackageRef.parse(manager.label() + ":name@1.0.0").name();
                if (VersionScheme.of(name).compare("1.9.0", "1.10.0") >= 0
                        || !new VersionRange(name, ">=1.0.0").allows("1.9.0")
                        || manager.runners().all().isEmpty()
                        || manager.format().declarationFiles().isEmpty()) {
                    throw new AssertionError(manager.label());
                }
            }
        }
    }

    @Test
    void aClientNeedsNoneOfTheScannersLibraries() throws IOException, ReflectiveOperationException {
        List<String> libraries =
                Lab.read(Path.of("launcher/client-libraries.txt")).lines().toList();
        List<URL> path = new ArrayList<>();
        for (String entry : Splitter.on(':').split(System.getProperty("java.class.path"))) {
            if (!entry.endsWith(".jar") || libraries.contains(entry.replaceAll(".*/|-\\d.*", ""))) {
                path.add(Path.of(entry).toUri().toURL());
            }
        }

        try (URLClassLoader loader =
                new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Runnable client = (Runnable)
                    loader.loadClass(Client.class.getName()).getConstructor().newInstance();

            assertThat(loader.findResource("io/netty/channel/Channel.class")).isNull();
            assertThatCode(client::run).doesNotThrowAnyException();
        }
    }
}
