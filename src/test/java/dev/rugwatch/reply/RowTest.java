package dev.rugwatch.reply;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
            SELECT c.id, c.full_name, "Note" FROM customers c WHERE a IN (SELECT b, c FROM d) | id=1042 full_name=CANARY Note=CANARY
            with t as (select x from y) select count(*) as n, lower(city)::text from t        | n=1 lower=CANARY
            select 1, 'a,b' as label, version()                                               | ?column?=1 label=a,b version=17
            insert into notes (body) select body from old returning title                     | title=CANARY
            SHOW TABLES                                                                       | name=CANARY
            insert into notes select body from old                                            | none
            select oid, typname from pg_catalog.pg_type                                       | none
            select @@session.sql_mode                                                         | none
            """)
    void aQueryGetsTheColumnsThatItNames(String sql, String expected) {
        assertThat(Row.selectedBy(sql, new Content("CANARY", "https://db.example"), "17")
                        .map(row -> row.cells().stream()
                                .map(cell -> cell.column() + "=" + cell.value())
                                .collect(joining(" ")))
                        .orElse("none"))
                .isEqualTo(expected);
    }
}
