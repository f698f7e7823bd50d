package dev.rugwatch.reply;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CypherResultTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            MATCH (p:Person) RETURN DISTINCT p, p.name, count(*) AS `n` ORDER BY n, p | false | p=node p.name="CANARY" n=1
            CALL { MATCH (a) RETURN a, b } RETURN labels(a), coalesce(a.x, 'set')      | false | labels(a)=["CANARY"] coalesce(a.x, 'set')="CANARY"
            MATCH (n:Set) WHERE n.create = $delete RETURN n.limit AS text              | false | text="CANARY"
            CALL db.labels()                                                           | false | label="CANARY"
            CALL dbms.components() YIELD versions                                      | false | versions=["5.26.0"]
            MERGE (n {name: $name}) RETURN 7                                           | true  | 7=7
            CREATE (n)                                                                 | true  | §§
            EXPLAIN MATCH (n) SET n.a = 1 RETURN n                                     | true  | §§
            """)
    void aQueryGetsTheColumnsThatItNames(String query, boolean writes, String expected) {
        CypherResult result = CypherResult.of(query, new Content("CANARY", "https://db.example"));

        assertThat(result.writes()).isEqualTo(writes);
        assertThat(result.columns().stream()
                        .map(column -> column.name() + "=" + (column.isNode() ? "node" : column.value()))
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }
}
