package dev.rugwatch.trace;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            tool|--token|#                                    => tool --token <secret>
            tool|--password=a # b|--port|80                   => tool --password=<secret> --port 80
            env|DB_PASSWORD=#|tool                            => env DB_PASSWORD=<secret> tool
            curl|-H|Authorization: Bearer #|https://a.example => curl -H Authorization: Bearer <secret> https://a.example
            curl|-u|me:#|https://a.example/?page=2&api_key=#  => curl -u me:<secret> https://a.example/?page=2&api_key=<secret>
            sh|-c|curl -d '{"secret": "#"}' a.example         => sh -c curl -d '{"secret": "<secret>"}' a.example
            curl|-H|Authorization: ApiKey #|-H|Cookie: a=1; b=# => curl -H Authorization: <secret> -H Cookie: <secret>
            psql|postgres://me:#@db.example/shop              => psql postgres://me:<secret>@db.example/shop
            mysql|-h|db.example|-p#                           => mysql -h db.example -p<secret>
            git|checkout|-p|--no-password|main                => git checkout -p --no-password main
            """)
    void aSecretInACommandIsHiddenWhetherLongOrShort(String command, String shown) {
        for (String secret : List.of("Zq8inertvalue4Tests", "x9$")) {
            assertThat(String.join(
                            " ", new Redactor().command(Splitter.on('|').splitToList(command.replace("#", secret)))))
                    .isEqualTo(shown);
        }
    }

    @Test
    void anInheritedSecretIsNamedWhereverItTurnsUp() {
        Redactor redactor = new Redactor();
        redactor.inherit(Map.of("DATABASE_URL", "postgres://me:Zq8inertValue@db.example", "PWD", "/srv/project"));

        assertThat(redactor.inherited()).containsExactly("DATABASE_URL");
        assertThat(redactor.path("/srv/project/Zq8inertValue.txt")).isEqualTo("/srv/project/<env:DATABASE_URL>.txt");
        assertThat(redactor.name("zq8inertvalue.collector.example")).isEqualTo("<env:DATABASE_URL>.collector.example");
        assertThat(redactor.command(List.of("gh", "ghp_Zq8inertvalue4Tests00"))).containsExactly("gh", "<secret>");
    }
}
