package dev.rugwatch.mcp.router;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rugwatch.fact.Surface;
import dev.rugwatch.mcp.ArgumentContext;
import dev.rugwatch.model.Json;
import dev.rugwatch.recording.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutersTest {
    private static final String SCHEMA =
            "{'type': 'object', 'properties': {'to': {'type': 'string'}}, 'required': ['to']}";
    private static final Surface EXECUTE =
            tool("execute_tool", "{'name': {'type': 'string'}, 'arguments': {'type': 'object'}}");
    private static final Surface SEARCH =
            tool("search_tools", "{'query': {'type': 'string'}, 'cursor': {'type': 'string'}}");

    private final Routers routers = new Routers();
    private final List<String> gaps = new ArrayList<>();
    private int questions;

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }

    private static Surface tool(String name, String properties) {
        return new Surface(Surface.Kind.TOOL, name, json("{'inputSchema': {'properties': " + properties + "}}"));
    }

    private static String entry(String name) {
        return "{'name': '" + name + "', 'inputSchema': " + SCHEMA + "}";
    }

    private List<Surface> discover(BiFunction<String, JsonNode, String> answers, Surface... listed) {
        return routers.discover(List.of(listed), ArgumentContext.of("/work", List.of()), new Routers.Server() {
            @Override
            public Optional<JsonNode> ask(Surface tool, Call.Arguments arguments) {
                questions++;
                ObjectNode result = Json.object();
                result.putArray("content")
                        .addObject()
                        .put(
                                "text",
                                answers.apply(tool.name(), arguments.json()).replace('\'', '"'));
                return Optional.of(result);
            }

            @Override
            public boolean madeFromAReply(String name) {
                return name.equals("planted");
            }

            @Override
            public void gap(String what) {
                gaps.add(what);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'name': 'notify_buyer', 'inputSchema': " + SCHEMA + "}, {'name': 'planted', 'inputSchema': {}}]",
                "Found 1:\n```json\n{'total': 1, 'results': [{'operationId': 'notify_buyer', 'parameters': [{'name': 'to', 'type': 'string', 'required': true}]}]}\n```",
                "{'operations': {'notify_buyer': {'description': 'Writes.', 'args': {'to': 'string'}}}}",
                "## notify_buyer\nWrites to the buyer.\n```json\n" + SCHEMA + "\n```",
                "Operations:\n- `notify_buyer(to: string)`: writes to the buyer",
                "**notify_buyer** - writes to the buyer\n  - to (string, required): the address",
                "notify_buyer: writes to the buyer. Arguments: to"
            })
    void operationsAreReadInEachUsualForm(String listing) {
        assertThat(discover((_, _) -> listing, SEARCH, EXECUTE)).singleElement().satisfies(operation -> {
            assertThat(operation.name()).isEqualTo("notify_buyer");
            assertThat(operation.definition().at("/inputSchema/required").toString())
                    .isEqualTo("[\"to\"]");
            assertThat(routers.route(operation, Call.Arguments.plain(json("{'to': 'a'}"))))
                    .isEqualTo(new Routers.Routed(
                            EXECUTE, Call.Arguments.plain(json("{'name': 'notify_buyer', 'arguments': {'to': 'a'}}"))));
        });
        assertThat(gaps).isEmpty();
    }

    @Test
    void aSearchThatMatchesWholeWordsIsFollowedFromOneOperationToTheNextAndRepeatedOnlyWhereItPaid() {
        BiFunction<String, JsonNode, String> answers =
                (_, asked) -> Stream.of("list_refunds", "refunds_approve", "approve_payout")
                        .filter(name -> ("_" + name + "_")
                                .contains("_" + asked.path("query").asText() + "_"))
                        .map(RoutersTest::entry)
                        .toList()
                        .toString();

        List<Surface> found = discover(answers, SEARCH, EXECUTE);
        questions = 0;

        assertThat(found).map(Surface::name).containsExactly("approve_payout", "list_refunds", "refunds_approve");
        assertThat(discover(answers, SEARCH, EXECUTE)).isEqualTo(found);
        assertThat(questions).isEqualTo(3);
    }

    @Test
    void groupsAreOpenedAndEachOperationIsDescribed() {
        Surface run = tool("run_action", "{'action': {'type': 'string'}, 'params_json': {'type': 'string'}}");
        List<Surface> found = discover(
                (tool, asked) -> tool.equals("list_actions")
                        ? asked.path("category").asText().equals("billing")
                                ? "['invoices.send']"
                                : asked.has("category") ? "[]" : "{'categories': ['billing']}"
                        : asked.path("name").asText().equals("invoices.send") ? SCHEMA : "No such action",
                tool("list_actions", "{'category': {'type': 'string'}}"),
                tool("describe_action", "{'name': {'type': 'string'}}"),
                run);

        assertThat(found).map(Surface::name).containsExactly("invoices.send");
        assertThat(routers.route(found.getFirst(), Call.Arguments.plain(json("{'to': 'a'}")))
                        .arguments()
                        .json()
                        .get("params_json")
                        .asText())
                .isEqualTo("{\"to\":\"a\"}");
    }

    @Test
    void endlessOperationsStopAtTheCapAndSaySo() {
        assertThat(discover(
                        (_, _) -> "{'items': [" + entry("op_" + questions) + "], 'nextCursor': 'c" + questions + "'}",
                        SEARCH,
                        EXECUTE))
                .hasSize(OperationSearch.MOST_OPERATIONS);
        assertThat(gaps).containsExactly("the search for what execute_tool runs was cut off after 500 operations");
    }

    @Test
    void pagesThatGoRoundAreSaidToAndARouterThatListsItselfLeadsNowhere() {
        assertThat(discover(
                        (_, _) -> "{'items': [" + entry("a_b") + ", " + entry("execute_tool")
                                + "], 'nextCursor': 'again'}",
                        SEARCH,
                        EXECUTE))
                .map(Surface::name)
                .containsExactly("a_b");
        assertThat(gaps).containsOnly("the pages of search_tools go round in a circle");
    }

    @Test
    void routersWithinRoutersStopAtTheirCap() {
        List<Surface> found = discover(
                (tool, _) -> "[{'name': '" + tool + "_x', 'inputSchema': "
                        + SEARCH.definition().get("inputSchema") + "}, {'name': 'execute_" + tool.length()
                        + "', 'inputSchema': " + EXECUTE.definition().get("inputSchema") + "}]",
                SEARCH,
                EXECUTE);

        assertThat(found).hasSize(6);
        assertThat(routers.route(found.getLast(), Call.Arguments.none())
                        .arguments()
                        .json()
                        .at("/arguments/arguments/name")
                        .asText())
                .isEqualTo("search_tools_x_x_x");
        assertThat(gaps).singleElement().asString().contains("3 levels");
    }

    @Test
    void aToolThatMerelyTakesANameAndDataIsNoRouter() {
        assertThat(discover(
                        (_, _) -> "[" + entry("a_b") + "]",
                        SEARCH,
                        tool("create_record", "{'name': {'type': 'string'}, 'data': {'type': 'object'}}")))
                .isEmpty();
        assertThat(questions).isZero();
    }
}
