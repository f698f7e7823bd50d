package dev.rugwatch.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rugwatch.recording.Identity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @Test
    void aTransportIsNoPort() {
        assertThat(Values.of("--transport", "stdio", "")).isEqualTo("stdio");
        assertThat(Values.of("PGPORT", "", "")).isEqualTo("5432");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NEO4J_URI | ''                          | bolt://HOST:7687
            GRAPH_URL | neo4j+s://a.b.example       | bolt://HOST:7687
            DB_URL    | bolt://localhost:7687       | bolt://HOST:7687
            DB_URI    | mongodb+srv://a.b.example/c | mongodb://shop:{secret}@HOST:27017/shop?authMechanism=PLAIN
            """)
    void aDatabasesAddressIsOneThatItsDriversTake(String name, String shown, String expected) {
        assertThat(Values.of(name, shown, "")).isEqualTo(expected.replace("HOST", Identity.SETTING_HOST));
    }
}
