package dev.rugwatch.diff;

import static dev.rugwatch.testing.Listings.tool;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Collections2;
import dev.rugwatch.fact.Fact;
import dev.rugwatch.fact.Manifest;
import dev.rugwatch.finding.Diff;
import dev.rugwatch.finding.Verdict;
import dev.rugwatch.testing.Listings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server that joins a Python set lists its members in another order at each launch. */
class ListOrderTest {
    private static Manifest launches(ObjectNode... tools) {
        return Listings.manifest(Stream.of(tools).map(List::of).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '%', quoteCharacter = '^', textBlock = """
            If unset, returns @ and no more.   % ^, ^   % summary/status/due_date/assignee
            Fields (e.g., '@'). Or use '*all'. % ^,^    % summary/status/labels/issuetype
            One of: @.                         % ^, ^   % to do/in progress/in review/done
            Formats: @ or none.                % ^, ^   % pdf/csv/xlsx/txt
            Takes {@} only                     % ^, ^   % 'a b'/'c'/'d, e'/'f'
            Reads @ files                      % ^ | ^  % .md/.txt/.rst/.tar.gz
            Modes:\\n- @\\nPick one.           % ^\\n- ^ % fast, but rough/slow/off/on
            支持的格式：@。                     % ^、^    % 文本/表格/图片/音频
            """)
    void noOrderIsAChangeAndAllScansHaveOneDigest(String frame, String separator, String members) {
        List<ObjectNode> orders = Collections2.permutations(Splitter.on('/').splitToList(members)).stream()
                .map(order -> tool(
                        "search",
                        frame.replace("@", String.join(separator, order)).replace("\\n", "\n")))
                .toList();
        ObjectNode first = orders.getFirst();
        Manifest scan = launches(first, orders.get(7), orders.get(15));

        assertThat(scan.facts()).noneMatch(Fact.Trait.class::isInstance);
        assertThat(orders).allSatisfy(order -> {
            assertThat(Listings.diff(List.of(first), List.of(order)).findings()).isEmpty();
            assertThat(launches(order, orders.get(3), orders.get(20)).behaviorDigest())
                    .isEqualTo(scan.behaviorDigest());
        });
    }

    @Test
    void theProseAroundAListIsKept() {
        Manifest scan = launches(
                tool("search", "If unset, gives b, c, a only."), tool("search", "If unset, gives b, a, c only."));

        assertThat(scan.facts())
                .singleElement()
                .isInstanceOfSatisfying(
                        Fact.Shown.class,
                        shown -> assertThat(
                                        shown.definition().path("description").asText())
                                .isEqualTo("If unset, gives a, b, c only."));
    }

    @Test
    void norIsTheOrderOfASchemasChoices() {
        assertThat(Listings.diff(List.of(choosing("a", "b", "c")), List.of(choosing("c", "a", "b")))
                        .findings())
                .isEmpty();
        assertThat(Listings.diff(List.of(choosing("a", "b", "c")), List.of(choosing("c", "a", "d")))
                        .verdict())
                .isEqualTo(Verdict.CHANGED);
    }

    private static ObjectNode choosing(String... choices) {
        ObjectNode tool = tool("search", "Searches.");
        Stream.of(choices)
                .forEach(tool.withObject("/inputSchema/properties/query").putArray("enum")::add);
        return tool;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '%', textBlock = """
            Fields: a, b, c.         % Fields: c, b, a, d.
            Copies inbox to archive. % Copies archive to inbox.
            1. Read\\n2. Write       % 1. Write\\n2. Read
            """)
    void anotherMemberOrAnotherMeaningIsAChange(String before, String after) {
        ObjectNode one = tool("search", before.replace("\\n", "\n"));
        ObjectNode other = tool("search", after.replace("\\n", "\n"));

        assertThat(Listings.diff(List.of(one), List.of(other)).verdict()).isEqualTo(Verdict.CHANGED);
        assertThat(launches(one, other).facts()).anyMatch(Fact.Trait.class::isInstance);
    }

    @Test
    void aReorderedListIsNotAmongTheAddedSentences() {
        Diff diff = Listings.diff(
                List.of(tool("search", "Fields: id, name, size.")),
                List.of(tool("search", "Fields: size, id, name. Is fast.")));

        assertThat(diff.findings().getFirst().addedText()).containsExactly("tool search: Is fast.");
    }
}
