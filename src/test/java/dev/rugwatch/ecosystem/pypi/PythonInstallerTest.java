package dev.rugwatch.ecosystem.pypi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.testing.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PythonInstallerTest {
    private static List<String> gapsWithHookOf(int length) {
        return PythonInstaller.gapsIn(new PythonInstaller.Installed(
                "My_Helper", "1.0", Map.of("a.pth", "x".repeat(length)), List.of(), List.of(), Map.of()));
    }

    @Test
    void aHookThatTheInventoryCutIsAGap() {
        assertThat(Lab.read(Path.of("sandbox-image/inventory.py"))).contains("[:2000]");
        assertThat(gapsWithHookOf(1_999)).isEmpty();
        assertThat(gapsWithHookOf(2_000))
                .containsExactly("a start-up hook of my-helper was cut off at 2000 characters");
    }
}
